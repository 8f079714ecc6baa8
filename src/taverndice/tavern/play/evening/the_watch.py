"""The plot will wait no longer."""

from taverndice.core.errors import TavernError
from taverndice.tavern.play.evening import last_games
from taverndice.tavern.play.evening.last_games import Way
from taverndice.tavern.rows import table_rows
from taverndice.tavern.tavern import Command, Tavern


class WatchBurstsIn(Command):
    """Every game ends now, and no other starts. The tables stay, to show how it came out."""

    verb = "watch-bursts-in"
    in_night = False  # it ends games, in whichever night they were played
    games: Way

    def check(self, tavern: Tavern) -> None:
        if not table_rows.open_tables(tavern):
            raise TavernError("No table is open, so the watch finds nothing.")

    def run(self, tavern: Tavern) -> None:
        last_games.end_games(tavern, self.games)
        last_games.stop_tables(tavern)
        for at in table_rows.open_tables(tavern):  # last, or the moves played out would bury it
            tavern.tell("watch-bursts-in", at)
