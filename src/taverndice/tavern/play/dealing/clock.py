"""Wrapping up by the one clock. Only commands read the time, so no view depends on it."""

from typing import Annotated

from taverndice.core.errors import TavernError
from taverndice.core.models import whole
from taverndice.tavern.play.dealing.start_and_end import CallTime
from taverndice.tavern.play.tables import deadline, matches, tables
from taverndice.tavern.play.tables.deadline import Deadline
from taverndice.tavern.rows import game_rows, table_rows
from taverndice.tavern.tavern import Command, Tavern

USUAL_MINUTES = 5
MOST_MINUTES = 180


class WrapUp(Command):
    """The round in which the time runs out is the last, and no game starts after that."""

    verb = "wrap-up"
    minutes: Annotated[int, whole(1, MOST_MINUTES)] = USUAL_MINUTES

    def check(self, tavern: Tavern) -> None:
        if not table_rows.open_tables(tavern):
            raise TavernError("No table is open. Open one first.")

    def run(self, tavern: Tavern) -> None:
        _take_back_last_call(tavern)
        deadline.keep(tavern, Deadline(tavern.now + 60 * self.minutes, run_out=False))
        for table_id in table_rows.open_tables(tavern):
            tavern.tell("wrap-up", table_id, minutes=self.minutes)


class StopTheClock(Command):
    """Clear the clock, and take back its last round and last call."""

    verb = "stop-the-clock"

    def check(self, tavern: Tavern) -> None:
        if not (deadline.current(tavern) or _at_last_call(tavern)):
            raise TavernError("Nothing is being wrapped up, so play goes on as it is.")

    def run(self, tavern: Tavern) -> None:
        _take_back_last_call(tavern)
        deadline.keep(tavern, None)
        for table_id in table_rows.open_tables(tavern):
            tavern.tell("clock-stops", table_id)


class LookAtTheClock(Command):
    """For when the time is up and nobody is doing anything."""

    in_night = False

    def run(self, tavern: Tavern) -> None:
        keep_time(tavern)


def keep_time(tavern: Tavern) -> None:
    """If the clock has just run out, call time at every table."""
    due = deadline.current(tavern)
    if not due or due.run_out or tavern.now < due.time:
        return
    deadline.keep(tavern, due._replace(run_out=True))
    for table_id in table_rows.open_tables(tavern):
        tavern.tell("last-call", table_id)
    for game_id in game_rows.under_way(tavern):
        if not matches.match(tavern, game_id).last_round:
            tavern.attempt(CallTime(game=game_id, one_more=True))  # unless it has no rounds


def _at_last_call(tavern: Tavern) -> list[int]:
    return [at for at in table_rows.open_tables(tavern) if tables.terms(tavern, at).last_call]


def _take_back_last_call(tavern: Tavern) -> None:
    for table_id in _at_last_call(tavern):
        table_rows.update(tavern, table_id, stopped_in=None)
        for game_id in game_rows.open_games(tavern, table_id):
            game_rows.update(tavern, game_id, last_round=None)
