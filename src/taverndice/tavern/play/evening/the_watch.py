"""The plot will wait no longer."""

from taverndice.core.errors import TavernError
from taverndice.tavern.play.dealing import clock
from taverndice.tavern.play.evening import closing_up
from taverndice.tavern.play.evening.closing_up import Way
from taverndice.tavern.play.tables import tables
from taverndice.tavern.tavern import Command, Tavern


class WatchBurstsIn(Command):
    """Every game ends now, and no other starts. The tables stay, to show how it came out."""

    verb = "watch-bursts-in"
    games: Way

    def check(self, tavern: Tavern) -> None:
        if not tables.open_tables(tavern):
            raise TavernError("No table is open, so the watch finds nothing.")

    def run(self, tavern: Tavern) -> None:
        for at in tables.open_tables(tavern):
            clock.shut(tavern, at)
        closing_up.end_games(tavern, self.games)
        for at in tables.open_tables(tavern):  # last, or the moves played out would bury it
            tavern.tell("watch-bursts-in", at)
