"""The `clock` table: when tonight's play is to wrap up."""

from typing import NamedTuple

from taverndice.tavern.economy import nights
from taverndice.tavern.tavern import Tavern, tracked


class Deadline(NamedTuple):
    time: int  # in Unix seconds
    run_out: bool


@tracked
def tonight(tavern: Tavern) -> int | None:
    night = nights.current(tavern)
    return None if night.over else night.id


@tracked
def current(tavern: Tavern) -> Deadline | None:
    rows = tavern.db.select("clock", "night", tonight(tavern) or 0, only="deadline, run_out")
    return Deadline(rows[0]["deadline"], bool(rows[0]["run_out"])) if rows else None


def keep(tavern: Tavern, deadline: Deadline | None) -> None:
    tavern.db.rows("DELETE FROM clock WHERE night IS NOT NULL")
    if deadline:
        tavern.db.rows("INSERT INTO clock VALUES (?, ?, ?)", tonight(tavern), *deadline)
