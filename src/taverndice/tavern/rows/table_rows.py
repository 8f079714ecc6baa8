"""The `tables` table: what each one plays, where, and with which switches."""

from typing import Literal, NamedTuple

from taverndice.core.errors import TavernError
from taverndice.core.game import Rules
from taverndice.tavern.store.rules import store_rules, stored_rules
from taverndice.tavern.tavern import Tavern, tracked

Driver = Literal["terminal", "web"]


class TableRow(NamedTuple):
    rules: Rules
    stake: int
    place: int
    house: int
    turns: int = 0
    pauses: bool = False
    hurried: bool = False
    driver: Driver = "web"
    open: bool = True
    stopped_in: int | None = None  # a night


def get(tavern: Tavern, table_id: int) -> TableRow:
    rows = tavern.db.select("tables", "id", table_id, only=", ".join(TableRow._fields))
    if not rows:
        raise TavernError(f"There is no table {table_id}. Pick one that is open.")
    rules, *rest = rows[0]
    with tavern.db.trusted(f"table {table_id} has lost its rules"):
        return TableRow(stored_rules(rules), *rest)


def add(tavern: Tavern, row: TableRow) -> int:
    return tavern.db.insert("tables", **row._asdict() | {"rules": store_rules(row.rules)})


def update(tavern: Tavern, table_id: int, **columns: object) -> None:
    tavern.db.update("tables", table_id, **columns)


def set_rules(tavern: Tavern, table_id: int, rules: Rules) -> None:
    update(tavern, table_id, rules=store_rules(rules))


@tracked
def open_tables(tavern: Tavern) -> tuple[int, ...]:
    return tuple(table_id for (table_id,) in tavern.db.rows("SELECT id FROM tables WHERE open"))


def ever_at(tavern: Tavern, place_id: int) -> list[int]:
    return [table_id for (table_id,) in tavern.db.select("tables", "place", place_id, only="id")]


def with_house(tavern: Tavern, person_id: int) -> list[int]:
    """The open tables that name them as the house, newest first."""
    rows = tavern.db.select("tables", "house", person_id, "AND open ORDER BY id DESC", only="id")
    return [table_id for (table_id,) in rows]


@tracked
def allows_tricks(tavern: Tavern, table_id: int) -> bool:
    return bool(tavern.db.select("tables", "id", table_id, "AND tricks", only="1"))


@tracked
def rolls_real_dice(tavern: Tavern, table_id: int) -> bool:
    return bool(tavern.db.select("tables", "id", table_id, "AND real_dice", only="1"))


def with_real_dice(tavern: Tavern) -> list[int]:
    """Closed ones too."""
    return [table_id for (table_id,) in tavern.db.select("tables", "real_dice", True, only="id")]
