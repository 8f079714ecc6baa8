"""What character sheets have yet to be told. Each result is filed under a recap, once."""

from typing import Literal

from taverndice.tavern.economy import nights
from taverndice.tavern.tavern import Tavern

Occasion = Literal["one", "everyone", "between", "downtime"]


def untold(tavern: Tavern, person_id: int) -> int | None:
    """The sum of someone's results that are in no recap, or None where there are none."""
    rest = "AND recap IS NULL AND NOT undone"
    net: int | None = tavern.db.select("results", "person", person_id, rest, only="sum(amount)")[0][
        0
    ]
    return net


def new_recap(tavern: Tavern, kind: Occasion) -> int:
    night = None if kind == "downtime" else nights.current(tavern).id
    return tavern.db.insert("recaps", time=tavern.now, kind=kind, night=night)


def file(tavern: Tavern, person_id: int, recap_id: int) -> None:
    sql = "UPDATE results SET recap = ? WHERE recap IS NULL AND person = ?"
    tavern.db.rows(sql, recap_id, person_id)
    sql = """UPDATE recaps SET repeated_in = ?
        WHERE kind = 'between' AND id = (SELECT last_recap FROM people WHERE id = ?)"""
    tavern.db.rows(sql, recap_id, person_id)
    tavern.db.update("people", person_id, last_recap=recap_id)


def after(tavern: Tavern, recap_id: int) -> list[int]:
    """The recaps that have been filed since this one."""
    return [row[0] for row in tavern.db.rows("SELECT id FROM recaps WHERE id > ?", recap_id)]
