"""Wrapping up by a deadline. Only commands read the time, so no view depends on it."""

from typing import Annotated

from taverndice.core.errors import TavernError
from taverndice.core.models import whole
from taverndice.tavern.play.dealing.start_and_end import CallTime
from taverndice.tavern.play.tables import matches, tables
from taverndice.tavern.rows import (
    game_rows,
)
from taverndice.tavern.tavern import Command, Id, Tavern

USUAL_MINUTES, MOST_MINUTES = 5, 180


class _Clock(Command):
    table: Id | None = None  # with none, every open table

    def _tables(self, tavern: Tavern) -> tuple[int, ...]:
        if self.table is not None:
            return (tables.open_table(tavern, self.table).id,)
        if every := tables.open_tables(tavern):
            return every
        raise TavernError("No table is open. Open one first.")


class WrapUp(_Clock):
    """The round in which the time runs out is the last, and no game starts after that."""

    verb = "wrap-up"
    minutes: Annotated[int, whole(1, MOST_MINUTES)] = USUAL_MINUTES

    def check(self, tavern: Tavern) -> None:
        self._tables(tavern)

    def run(self, tavern: Tavern) -> None:
        for at in self._tables(tavern):
            _stop(tavern, at)
            deadline = tavern.now + 60 * self.minutes
            tavern.db.insert("clocks", table_id=at, deadline=deadline, round_began=tavern.now)
            tavern.tell("wrap-up", at, minutes=self.minutes)


class StopTheClock(_Clock):
    """Stop the clock, and take back its last round and last call."""

    verb = "stop-the-clock"

    def _wrapping(self, tavern: Tavern) -> list[int]:
        every = (tables.terms(tavern, at) for at in self._tables(tavern))
        return [at.id for at in every if at.deadline or at.last_call]

    def check(self, tavern: Tavern) -> None:
        if not self._wrapping(tavern):
            raise TavernError("Nothing is being wrapped up, so play goes on as it is.")

    def run(self, tavern: Tavern) -> None:
        for at in self._wrapping(tavern):
            _stop(tavern, at)
            tavern.tell("clock-stops", at)


class LastCall(Command):
    """The program's step, when the time runs out between games."""

    in_night = False
    table: Id

    def run(self, tavern: Tavern) -> None:
        tables.call_last(tavern, tables.terms(tavern, self.table))


def _stop(tavern: Tavern, table_id: int) -> None:
    if tables.terms(tavern, table_id).last_call:
        for game_id in matches.open_games(tavern, table_id):
            game_rows.update(tavern, game_id, last_round=None)
    tavern.db.rows("DELETE FROM clocks WHERE table_id = ?", table_id)


def shut(tavern: Tavern, table_id: int) -> None:
    """No more games, with no countdown."""
    tavern.db.rows("REPLACE INTO clocks (table_id, last_call) VALUES (?, 1)", table_id)


def after_move(tavern: Tavern, at: tables.Terms, game_id: int) -> None:
    if not at.deadline:
        return
    playing, now = matches.match(tavern, game_id), tavern.now
    if not playing.ended and playing.state.between_rounds:
        # The coming round is taken to last as long as the one just played.
        began = tavern.db.value("SELECT round_began FROM clocks WHERE table_id = ?", at.id)
        tavern.db.rows("UPDATE clocks SET round_began = ? WHERE table_id = ?", now, at.id)
        if now + (now - max(began, playing.time)) < at.deadline:
            return
        tavern.do(CallTime(game=game_id, one_more=now < at.deadline))
    elif now < at.deadline:
        return
    elif not (playing.ended or playing.last_round):
        tavern.attempt(CallTime(game=game_id))  # a game with no rounds is simply finished
    tables.call_last(tavern, at)
