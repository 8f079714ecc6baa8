"""The `requests` table: what waits for the game master's nod."""

from typing import Literal, NamedTuple

from taverndice.tavern.tavern import Tavern

Status = Literal["waiting", "refused", "lapsed"]


class RequestRow(NamedTuple):
    id: int
    device: int | None  # which asks to be a character; with none, a person asks to bring coin
    person: int | None  # None for a new character
    name: str
    amount: int | None  # None for what they have, or last had
    status: Status


def _select(tavern: Tavern, column: str, key: object, rest: str = "") -> list[RequestRow]:
    rows = tavern.db.select("requests", column, key, f"{rest} ORDER BY id")
    return [RequestRow(*row) for row in rows]


def waiting(tavern: Tavern) -> list[RequestRow]:
    return _select(tavern, "status", "waiting")


def answered(tavern: Tavern) -> list[RequestRow]:
    return _select(tavern, "status", "refused") + _select(tavern, "status", "lapsed")


def about(tavern: Tavern, person_id: int | None) -> list[RequestRow]:
    return _select(tavern, "person", person_id)


def for_coin(tavern: Tavern, person_id: int) -> RequestRow | None:
    return next(iter(_select(tavern, "person", person_id, "AND device IS NULL")), None)


def of_device(tavern: Tavern, device_id: int) -> RequestRow | None:
    return next(iter(_select(tavern, "device", device_id)), None)


def add(tavern: Tavern, name: str, **columns: int | None) -> int:
    return tavern.db.insert("requests", name=name, **columns)


def update(tavern: Tavern, request_id: int, **columns: object) -> None:
    tavern.db.update("requests", request_id, **columns)


def remove(tavern: Tavern, request_id: int) -> None:
    tavern.db.rows("DELETE FROM requests WHERE id = ?", request_id)
