"""The `scenes` table: how each place sets its table."""

import json
from typing import NamedTuple

from taverndice.tavern.tavern import Tavern, tracked


class SceneRow(NamedTuple):
    rules: str = ""  # the key of one of its variants, or of a preset
    banker: int | None = None
    regulars: tuple[int, ...] = ()
    look: str = ""
    tricks: bool = False
    ready: str | None = None  # the ready place that it began as, whatever it is called now
    table_id: int | None = None


@tracked
def get(tavern: Tavern, place_id: int) -> SceneRow:
    rows = tavern.db.select("scenes", "place", place_id, only=", ".join(SceneRow._fields))
    if not rows:
        return SceneRow()
    row = SceneRow(*rows[0])
    return row._replace(regulars=tuple(json.loads(rows[0]["regulars"])), tricks=bool(row.tricks))


def began_as(tavern: Tavern) -> dict[int, str | None]:
    """Every place whose scene has been set."""
    return tavern.db.pairs("SELECT place, ready FROM scenes")


def update(tavern: Tavern, place_id: int, **changes: object) -> None:
    columns = get(tavern, place_id)._asdict() | changes
    columns["regulars"] = json.dumps(columns["regulars"])
    sql = f"REPLACE INTO scenes (place, {', '.join(columns)}) VALUES (?{', ?' * len(columns)})"
    tavern.db.rows(sql, place_id, *columns.values())
