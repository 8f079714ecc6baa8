"""The `sitters` table, and `whereabouts`: the one table that a player is at just now."""

from typing import NamedTuple

from taverndice.tavern.rows import table_rows
from taverndice.tavern.tavern import Tavern, tracked


class SitterRow(NamedTuple):
    person: int
    agreed: bool
    stand_in: str | None
    latest: int | None
    behind: bool
    leaving: bool


@tracked
def at(tavern: Tavern, table_id: int) -> list[SitterRow]:
    """In the order that they sat down."""
    only = ", ".join(SitterRow._fields)
    rows = tavern.db.select("sitters", "table_id", table_id, "ORDER BY id", only=only)
    return [SitterRow(*row) for row in rows]


@tracked
def stand_ins(tavern: Tavern, table_id: int) -> dict[int, str]:
    """The style of each NPC who plays a person's seat."""
    rest = "AND stand_in IS NOT NULL"
    rows = tavern.db.select("sitters", "table_id", table_id, rest, only="person, stand_in")
    return {row["person"]: row["stand_in"] for row in rows}


def tables_of(tavern: Tavern, person_id: int) -> list[int]:
    """The open tables where they have a seat, the latest taken first."""
    every = table_rows.open_tables(tavern)
    oldest = min(every, default=None)
    rest = "AND table_id >= ? ORDER BY id DESC"
    rows = tavern.db.select("sitters", "person", person_id, rest, oldest, only="table_id")
    return [table_id for (table_id,) in rows if table_id in every]


def add(tavern: Tavern, table_id: int, person_id: int) -> None:
    sql = "INSERT OR IGNORE INTO sitters (table_id, person) VALUES (?, ?)"
    tavern.db.rows(sql, table_id, person_id)


def update(tavern: Tavern, table_id: int, person_id: int, /, **columns: object) -> None:
    changes = ", ".join(f"{name} = ?" for name in columns)
    sql = f"UPDATE sitters SET {changes} WHERE table_id = ? AND person = ?"
    tavern.db.rows(sql, *columns.values(), table_id, person_id)


def remove(tavern: Tavern, table_id: int, person_id: int) -> None:
    tavern.db.rows("DELETE FROM sitters WHERE table_id = ? AND person = ?", table_id, person_id)


def leave_open_tables(tavern: Tavern, person_id: int) -> None:
    """Turns as the house keep their order, so those seats stay."""
    for table_id in tables_of(tavern, person_id):
        if not table_rows.get(tavern, table_id).turns:
            remove(tavern, table_id, person_id)


def put_others_behind(tavern: Tavern, table_id: int, person_id: int) -> None:
    sql = "UPDATE sitters SET behind = 1 WHERE table_id = ? AND person != ? AND NOT behind"
    tavern.db.rows(sql, table_id, person_id)


def forget_agreement(tavern: Tavern, table_id: int) -> None:
    tavern.db.rows("UPDATE sitters SET agreed = 0 WHERE table_id = ? AND agreed", table_id)


def whereabouts(tavern: Tavern, person_id: int) -> int | None:
    rows = tavern.db.select("whereabouts", "person", person_id, only="table_id")
    return int(rows[0]["table_id"]) if rows else None


def walk_to(tavern: Tavern, table_id: int, person_id: int) -> None:
    tavern.db.rows("REPLACE INTO whereabouts VALUES (?, ?)", person_id, table_id)


def last_at(tavern: Tavern, table_id: int) -> list[int]:
    """The players who have been at no other table since this one."""
    rows = tavern.db.select("whereabouts", "table_id", table_id, "ORDER BY person", only="person")
    return [person_id for (person_id,) in rows]
