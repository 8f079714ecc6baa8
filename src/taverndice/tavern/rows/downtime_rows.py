"""The `downtimes` table: the visits that were settled in one step."""

from typing import NamedTuple

from taverndice.tavern.tavern import Tavern


class DowntimeRow(NamedTuple):
    recap: int
    person: int
    table_id: int
    brings: int
    short: int | None  # who could not cover the bet, where it stopped early


def add(tavern: Tavern, row: DowntimeRow) -> None:
    tavern.db.insert("downtimes", **row._asdict())


def of_recap(tavern: Tavern, recap_id: int) -> DowntimeRow | None:
    rows = tavern.db.select("downtimes", "recap", recap_id, only=", ".join(DowntimeRow._fields))
    return DowntimeRow(*rows[0]) if rows else None


def was_at(tavern: Tavern, table_id: int) -> bool:
    return bool(tavern.db.select("downtimes", "table_id", table_id, only="1"))
