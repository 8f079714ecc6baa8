"""The `accusations` table."""

from typing import NamedTuple

from taverndice.core.tricks import Ruling
from taverndice.tavern.tavern import Tavern, tracked


class Accusation(NamedTuple):
    id: int
    accuser: int
    seat: int | None  # None for a place that is not playing
    ruling: Ruling | None  # None while it waits


@tracked
def standing(tavern: Tavern, game_id: int) -> Accusation | None:
    """The one that waits in this game, or that was upheld."""
    only = ", ".join(Accusation._fields)
    rest = "AND ruling IS NOT 'dismiss'"
    rows = tavern.db.select("accusations", "game", game_id, rest, only=only)
    return Accusation(*rows[0]) if rows else None


@tracked
def games_waiting(tavern: Tavern) -> tuple[int, ...]:
    rows = tavern.db.select("accusations", "ruling", None, only="game")
    return tuple(game_id for (game_id,) in rows)


@tracked
def games_waiting_at(tavern: Tavern, table_id: int) -> tuple[int, ...]:
    rows = tavern.db.select("accusations", "table_id", table_id, "AND ruling IS NULL", only="game")
    return tuple(game_id for (game_id,) in rows)


def has_accused(tavern: Tavern, person_id: int, game_id: int) -> bool:
    rest = "AND accuser = ?"
    return bool(tavern.db.select("accusations", "game", game_id, rest, person_id, only="1"))


def add(tavern: Tavern, table_id: int, game_id: int, accuser: int, seat: int | None) -> None:
    tavern.db.insert("accusations", table_id=table_id, game=game_id, accuser=accuser, seat=seat)


def rule(tavern: Tavern, accusation_id: int, ruling: Ruling | None) -> None:
    tavern.db.update("accusations", accusation_id, ruling=ruling)
