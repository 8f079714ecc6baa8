"""The `recaps` table. Each result is filed under a recap, once."""

from typing import Literal, NamedTuple

from taverndice.core.errors import TavernError
from taverndice.tavern.economy import nights, results, sheet_lines
from taverndice.tavern.people import characters
from taverndice.tavern.tavern import Tavern

Occasion = Literal["one", "everyone", "between", "downtime"]


class Filed(NamedTuple):
    id: int
    time: int
    kind: Occasion
    night: int | None
    event: int | None  # the last before it was filed; not kept before format 3


def _select(tavern: Tavern, column: str, key: object, rest: str = "") -> list[Filed]:
    only = ", ".join(Filed._fields)
    rows = tavern.db.select("recaps", column, key, f"{rest} ORDER BY id", only=only)
    return [Filed(*row) for row in rows]


def get(tavern: Tavern, recap_id: int) -> Filed:
    for filed in _select(tavern, "id", recap_id):
        return filed
    raise TavernError(f"There is no recap {recap_id}. Pick one from the list of recaps.")


def of_night(tavern: Tavern, night_id: int) -> list[Filed]:
    return _select(tavern, "night", night_id)


def repeated_in(tavern: Tavern, recap_id: int | None) -> list[Filed]:
    """What was filed between visits, just before the visits that this recap ends."""
    return _select(tavern, "repeated_in", recap_id, "AND kind = 'between'")


def latest(tavern: Tavern, count: int = -1, before: int | None = None) -> list[int]:
    """Newest first."""
    sql = "SELECT id FROM recaps WHERE id < ? ORDER BY id DESC LIMIT ?"
    return [row["id"] for row in tavern.db.rows(sql, before or 2**62, count)]


def last_of_everyone(tavern: Tavern) -> Filed | None:
    found = tavern.db.value(
        "SELECT id FROM recaps WHERE kind = 'everyone' ORDER BY id DESC LIMIT 1"
    )
    return get(tavern, found) if found else None


def after(tavern: Tavern, recap_id: int) -> list[int]:
    """The recaps that have been filed since this one."""
    return [row["id"] for row in tavern.db.rows("SELECT id FROM recaps WHERE id > ?", recap_id)]


def new_recap(tavern: Tavern, kind: Occasion) -> int:
    night = None if kind == "downtime" else nights.current(tavern).id
    return tavern.db.insert(
        "recaps", time=tavern.now, kind=kind, night=night, event=tavern.last_event
    )


def file(tavern: Tavern, person_id: int, recap_id: int) -> None:
    results.file(tavern, person_id, recap_id)
    sheet_lines.file(tavern, person_id, recap_id)
    last = characters.person(tavern, person_id).last_recap
    if last and get(tavern, last).kind == "between":
        tavern.db.update("recaps", last, repeated_in=recap_id)
    characters.update(tavern, person_id, last_recap=recap_id)


def of_downtime(tavern: Tavern) -> list[int]:
    return [filed.id for filed in _select(tavern, "night", None, "AND kind = 'downtime'")]
