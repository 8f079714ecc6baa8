"""The `sheet_lines` table: what a player is to write down. Each line is told once."""

import sqlite3
from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from taverndice.core.errors import TavernError
from taverndice.core.money import Coins
from taverndice.tavern.economy import results, totals
from taverndice.tavern.economy.totals import Total
from taverndice.tavern.tavern import Command, Id, Tavern, tracked

MOST_AT_ONCE = 500  # whose ids fit in one message


class SheetLine(NamedTuple):
    id: int
    total: Total
    told: bool

    def words(self, coins: Coins) -> str:
        words = self.total.words(coins)
        return f"{words} (already told)" if self.told else words


def _line(tavern: Tavern, row: sqlite3.Row) -> SheetLine:
    return SheetLine(row["id"], _total(tavern, row["id"], row["person"]), bool(row["told"]))


@tracked
def _total(tavern: Tavern, line_id: int, person_id: int) -> Total:
    return totals.of_person(tavern, person_id, results.sums_on_line(tavern, line_id))


def _select(tavern: Tavern, column: str, key: object, rest: str) -> list[SheetLine]:
    rows = tavern.db.select("sheet_lines", column, key, rest, only="id, person, told")
    return [_line(tavern, row) for row in rows]


@tracked
def new_for(tavern: Tavern, person_id: int) -> tuple[SheetLine, ...]:
    """Those that they have yet to be told, oldest first."""
    return tuple(_select(tavern, "person", person_id, "AND NOT told ORDER BY id"))


def latest_for(tavern: Tavern, person_id: int) -> SheetLine | None:
    return next(iter(_select(tavern, "person", person_id, "ORDER BY id DESC LIMIT 1")), None)


def latest_new(tavern: Tavern, count: int) -> list[SheetLine]:
    """Anyone's, oldest first."""
    return _select(tavern, "told", 0, f"ORDER BY id DESC LIMIT {count:d}")[::-1]


def filed_under(tavern: Tavern, recaps: Iterable[int | None]) -> tuple[SheetLine, ...]:
    """Those under None came between visits, and wait for the next to begin."""
    each = (_select(tavern, "recap", recap_id, "ORDER BY id") for recap_id in recaps)
    return tuple(line for lines in each for line in lines)


def last_event_covered(tavern: Tavern, person_id: int) -> int:
    """Whatever coin moved up to this event is on one of their lines."""
    (row,) = tavern.db.select("sheet_lines", "person", person_id, only="max(event)")
    return int(row[0] or 0)


def issue(tavern: Tavern, person_id: int, recap_id: int | None) -> None:
    """A new line, of their results in that recap which are on none yet."""
    columns = {"person": person_id, "recap": recap_id, "event": tavern.last_event}
    results.put_on_line(tavern, person_id, recap_id, tavern.db.insert("sheet_lines", **columns))


def file(tavern: Tavern, person_id: int, recap_id: int) -> None:
    sql = "UPDATE sheet_lines SET recap = ? WHERE recap IS NULL AND person = ?"
    tavern.db.rows(sql, recap_id, person_id)


def _owner(tavern: Tavern, line_id: int) -> int:
    for row in tavern.db.select("sheet_lines", "id", line_id, only="person"):
        return int(row["person"])
    raise TavernError(f"There is no line {line_id} for a sheet. Pick one that is on show.")


class MarkTold(Command):
    """It names its lines, so that one which has only just come is not marked unseen."""

    verb = "written-down"
    in_night = False
    lines: Annotated[Sequence[Id], Field(min_length=1)]

    def allows(self, tavern: Tavern, actor: int) -> bool:
        return all(_owner(tavern, line_id) == actor for line_id in self.lines)

    def check(self, tavern: Tavern) -> None:
        for line_id in self.lines:
            _owner(tavern, line_id)

    def run(self, tavern: Tavern) -> None:
        for line_id in self.lines:
            tavern.db.update("sheet_lines", line_id, told=True)
