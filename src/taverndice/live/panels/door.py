"""How others get in: the room code, the addresses, and whatever runs beside the tavern."""

from typing import NamedTuple

from taverndice.core.text import listed
from taverndice.live.actions import Input, Offers, Panels, panel
from taverndice.live.viewers import Viewer
from taverndice.tavern.people import big_screen
from taverndice.tavern.people.access import ChangeLocks, SetPublicUrl
from taverndice.tavern.people.big_screen import HideCode, NewScreenKey
from taverndice.tavern.tavern import GM, Tavern, tracked

# What this run of the server knows, beyond the campaign.
SITE, SERVICES, TUNNEL = ("site",), ("services",), ("tunnel",)


class Site(NamedTuple):
    port: int
    addresses: tuple[str, ...] = ()  # on the local network; none unless it is shared


class WayIn(NamedTuple):
    code: str
    urls: tuple[str, ...]  # where others can reach the tavern, the likeliest first
    link: str


def public_url(tavern: Tavern) -> str:
    """A tunnel's address dies with the process, so it is not saved."""
    return str(tavern.db.tracker.recall(TUNNEL) or tavern.setting("public_url"))


@tracked
def way_in(tavern: Tavern) -> WayIn:
    site: Site = tavern.db.tracker.recall(SITE) or Site(0)
    local = (f"http://{address}:{site.port}" for address in site.addresses)
    urls, code = tuple(filter(None, [public_url(tavern), *local])), tavern.setting("code")
    base = urls[0] if urls else f"http://127.0.0.1:{site.port}"
    return WayIn(code, urls, f"{base}/?code={code}")


def on_screen(tavern: Tavern) -> WayIn:
    return WayIn("", (), "") if big_screen.hides_code(tavern) else way_in(tavern)


def panels(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    return _panels(tavern) if viewer.is_gm else ()


@tracked
def _panels(tavern: Tavern) -> Panels:
    offer, recall = Offers(tavern, GM), tavern.db.tracker.recall
    port, others = (recall(SITE) or Site(0)).port, way_in(tavern).urls[1:]
    url = Input("url", "Public address", tavern.setting("public_url"), "https://…", required=False)
    own_address = panel(
        "door",
        "address",
        f"If a tunnel or a proxy of your own leads to port {port}, paste its address here.",
        offer("Use it", SetPublicUrl(), url),
        title="An address of your own",
    )
    locked_out = panel(
        "door",
        "locked-out",
        f"They need the same Wi-Fi as this computer, and its firewall must allow port {port}. "
        "Guest networks often keep devices apart; a phone’s hotspot or a tunnel gets round that.",
        f"This computer is also at {listed(others)}." * bool(others),
        offer("Change the room code", ChangeLocks()),
        title="Phones can’t get in?",
    )
    hidden, sure = big_screen.hides_code(tavern), "Shut out every screen that has the old link?"
    screen = panel(
        "door",
        "screen",
        "Its link can only watch, and outlasts a new room code. Hide the code on a stream.",
        offer("Show the code" if hidden else "Hide the code", HideCode(hidden=not hidden)),
        offer("Replace its link", NewScreenKey(), confirm=sure),
        title="The big screen",
    )
    services: Panels = recall(SERVICES) or ()
    return screen + services + own_address + locked_out
