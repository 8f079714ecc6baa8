"""The two ends of a night: clearing last time's tables, and closing up."""

from collections.abc import Container

from taverndice.core.errors import TavernError
from taverndice.core.text import counted
from taverndice.tavern.economy import cashing_out, nights, requests
from taverndice.tavern.play.dealing.start_and_end import CloseTable
from taverndice.tavern.play.evening.friends import put_real_dice_away
from taverndice.tavern.play.evening.last_games import Way, end_games
from taverndice.tavern.rows import accusation_rows, correction_rows, game_rows, table_rows
from taverndice.tavern.tavern import Command, Tavern


def keep_nights(tavern: Tavern, command: Command) -> int | None:
    """Run a command, as the first of a new night where one is due."""
    if not (command.in_night and nights.current(tavern).over):
        return command.run(tavern)
    seen = tavern.last_event
    nights.begin(tavern)
    requests.forget_answered(tavern)
    put_real_dice_away(tavern)
    answer = command.run(tavern)
    # Only now, since the command was offered at its table and must find it open.
    _close_idle(tavern, {event.table_id for event in tavern.events_after(seen)})
    return answer


def _close_idle(tavern: Tavern, in_use: Container[int | None]) -> None:
    """A table is not idle while a game there waits for the game master's answer."""
    asked_about = [request.game for request in correction_rows.waiting(tavern)]
    games = (*game_rows.under_way(tavern), *accusation_rows.games_waiting(tavern), *asked_about)
    busy = {game_rows.table_of(tavern, game_id) for game_id in games}
    for table in table_rows.open_tables(tavern):
        if table not in in_use and table not in busy:
            tavern.do(CloseTable(table=table))


class ClearAway(Command):
    """Close last night's idle tables before anyone comes. A look at its recap begins no night."""

    in_night = False

    def run(self, tavern: Tavern) -> None:
        if nights.current(tavern).over:
            _close_idle(tavern, ())
            put_real_dice_away(tavern)


class CloseUp(Command):
    """End the games, close the tables and cash everyone out. The answer is the recap."""

    verb = "close-up"
    in_night = False  # the morning after, it still closes last night
    games: Way | None = None  # where a game has no rounds, calling time plays it out

    def check(self, tavern: Tavern) -> None:
        if not self.games and (unfinished := game_rows.under_way(tavern)):
            raise TavernError(
                f"Closing up would end {counted(len(unfinished), 'game')}. Say how: play them out "
                "(play), call time (time), or return the stakes (return)."
            )
        quiet = nights.current(tavern).over and not table_rows.open_tables(tavern)
        if quiet and not cashing_out.CashOut().leaving(tavern):
            raise TavernError("The tavern is closed already. Earlier recaps can be read again.")

    def run(self, tavern: Tavern) -> int:
        end_games(tavern, self.games or "return")
        for table in table_rows.open_tables(tavern):
            tavern.do(CloseTable(table=table))
        recap = cashing_out.cash_out(tavern, cashing_out.CashOut())
        requests.lapse_all(tavern)
        put_real_dice_away(tavern)
        nights.end(tavern)
        return recap
