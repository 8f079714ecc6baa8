"""How others get in: the room code, the addresses, and whatever runs beside the tavern."""

from typing import NamedTuple

from taverndice.live.actions import Action, Offers, Panels, panel
from taverndice.live.viewers import Viewer
from taverndice.tavern.people import big_screen
from taverndice.tavern.people.access import ChangeLocks
from taverndice.tavern.people.big_screen import HideCode, NewScreenKey
from taverndice.tavern.play.evening import sharing
from taverndice.tavern.play.evening.sharing import NewSharedKeys, ShareScreen
from taverndice.tavern.tavern import GM, Tavern, tracked

# What the host knows, beyond the campaign.
SITE = ("site",)
SERVICES = ("services",)


class Site(NamedTuple):
    """Where the host has put the tavern. Each address includes any prefix, and no last slash."""

    home: str  # as the game master reaches it
    shared: tuple[str, ...] = ()  # as others can, the likeliest first
    link: str = "{address}/?code={code}"  # for the players
    unshared: str = ""  # what the game master is told while nobody else can reach it
    opening: Action | None = None  # where letting people in is something that the host must do
    note: str = ""  # what that involves, or what is going wrong with it

    @property
    def address(self) -> str:
        return self.shared[0] if self.shared else self.home

    def players_link(self, code: str) -> str:
        return self.link.format(address=self.address, code=code)


class WayIn(NamedTuple):
    code: str
    urls: tuple[str, ...]  # where others can reach the tavern, the likeliest first
    link: str
    unshared: str = ""
    opening: Action | None = None
    note: str = ""

    @property
    def to_type(self) -> str:
        """Nobody could type an address that has a key in it."""
        return "" if "#" in self.urls[0] else self.urls[0].partition("://")[2]


def _site(tavern: Tavern) -> Site:
    return tavern.db.tracker.recall(SITE) or Site("")


@tracked
def way_in(tavern: Tavern) -> WayIn:
    site = _site(tavern)
    code = tavern.setting("code")
    return WayIn(code, site.shared, site.players_link(code), site.unshared, site.opening, site.note)


def shared_link(tavern: Tavern, table_id: int) -> str:
    return f"{_site(tavern).address}/shared?key={sharing.key(tavern, table_id)}"


def on_screen(tavern: Tavern) -> WayIn:
    return WayIn("", (), "") if big_screen.hides_code(tavern) else way_in(tavern)


def panels(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    return _panels(tavern) if viewer.is_gm else ()


@tracked
def _panels(tavern: Tavern) -> Panels:
    offer = Offers(tavern, GM)
    code = panel(
        "door",
        "code",
        "A new code keeps strangers out. Phones that have joined stay in.",
        offer("Change the room code", ChangeLocks()),
        title="The room code",
    )
    site = _site(tavern)
    hidden = big_screen.hides_code(tavern)
    sure = "Shut out every screen that has the old link?"
    screen = panel(
        "door",
        "screen",
        "Its link can only watch, and outlasts a new room code. Hide the code on a stream.",
        offer("Show the code" if hidden else "Hide the code", HideCode(hidden=not hidden)),
        offer("Replace its link", NewScreenKey(), confirm=sure),
        title="The big screen",
        copy=f"{site.address}/screen?key={big_screen.key(tavern)}" if site.shared else "",
    )
    services: Panels = tavern.db.tracker.recall(SERVICES) or ()
    sure = "Shut out every shared screen, at every table?"
    shared = panel(
        "door",
        "shared",
        "Whoever has a shared screen’s link can play for those at its table who have no device.",
        offer("Replace their links", NewSharedKeys(), confirm=sure),
        title="Shared screens",
    )
    return screen + shared + services + code


def to_share(tavern: Tavern, table_id: int) -> Panels:
    """For a script. The game master's page shows the link itself."""
    return panel("door", "share", Offers(tavern, GM)("Share a screen", ShareScreen(table=table_id)))
