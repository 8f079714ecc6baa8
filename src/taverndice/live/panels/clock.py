"""The game master's ways to bring the scene to an end."""

from typing import NamedTuple

from taverndice.live.actions import Action, Input, Offers, Panels, panel
from taverndice.tavern.play.dealing.clock import USUAL_MINUTES, StopTheClock, WrapUp
from taverndice.tavern.play.evening.last_games import WAYS
from taverndice.tavern.play.evening.the_watch import WatchBurstsIn
from taverndice.tavern.play.tables import tables
from taverndice.tavern.tavern import GM, Tavern, tracked


class Clock(NamedTuple):
    wrap_up: Action | None
    play_on: Action | None
    another_time: Action | None
    shared: bool  # between several tables
    watch: Panels

    @property
    def panels(self) -> Panels:
        told = "Every table wraps up together." if self.shared else ""
        actions = self.wrap_up, self.play_on, self.another_time
        own = panel("settings", "clock", told, *actions, title="The clock", more="Another time")
        return own + self.watch


@tracked
def clock(tavern: Tavern) -> Clock:
    offer = Offers(tavern, GM)
    minutes = Input("minutes", "Minutes to go", str(USUAL_MINUTES))
    ways = (
        offer(f"The watch bursts in: {words.lower()}", WatchBurstsIn(games=way))
        for way, words in WAYS.items()
    )
    told = "Every game at every table ends at once. Nobody is cashed out."
    return Clock(
        wrap_up=offer("Wrap up in five minutes", WrapUp()),
        play_on=offer("Play on", StopTheClock()),
        another_time=offer("Wrap up", WrapUp(), minutes, folded=True),
        shared=len(tables.open_tables(tavern)) > 1,
        watch=panel("settings", "watch", told, *ways, title="The watch bursts in"),
    )
