"""The game master's ways to bring the scene to an end."""

from taverndice.live.actions import Input, Offers, Panels, panel
from taverndice.live.viewers import Viewer
from taverndice.tavern.play.dealing.clock import USUAL_MINUTES, StopTheClock, WrapUp
from taverndice.tavern.play.evening.closing_up import WAYS
from taverndice.tavern.play.evening.the_watch import WatchBurstsIn
from taverndice.tavern.play.tables import tables
from taverndice.tavern.tavern import GM, Tavern, tracked


def panels(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    return _panels(tavern) if viewer.is_gm and table_id else ()


@tracked
def _panels(tavern: Tavern) -> Panels:
    offer, minutes = Offers(tavern, GM), Input("minutes", "Minutes to go", str(USUAL_MINUTES))
    clock = panel(
        "table",
        "clock",
        "Every table wraps up together." * bool(tables.open_tables(tavern)[1:]),
        offer("Wrap up in five minutes", WrapUp()),
        offer("Play on", StopTheClock()),
        offer("Wrap up", WrapUp(), minutes, folded=True),
        title="The clock",
        more="Another time",
    )
    watch = (
        offer(f"The watch bursts in: {words.lower()}", WatchBurstsIn(games=way))
        for way, words in WAYS.items()
    )
    told = "Every game at every table ends at once. Nobody is cashed out."
    return clock + panel("table", "watch", told, *watch, title="The watch bursts in")
