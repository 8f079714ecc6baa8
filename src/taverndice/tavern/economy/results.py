"""What people win, lose and are given: all that belongs on a character sheet."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from taverndice.tavern.tavern import Tavern, tracked

Kind = Literal["game", "bet", "gift", "debt"]


class Result(NamedTuple):
    id: int
    person: int
    kind: Kind
    amount: int
    bet: int | None
    recap: int | None  # under which it is filed


_COLUMNS = ", ".join(Result._fields)


def add(tavern: Tavern, person_id: int, kind: Kind, amount: int, **columns: object) -> None:
    tavern.db.insert("results", person=person_id, kind=kind, amount=amount, **columns)


def undo(tavern: Tavern, taken_back: Iterable[Result]) -> None:
    for result in taken_back:
        tavern.db.update("results", result.id, undone=True)


def of_game(tavern: Tavern, game_id: int) -> list[Result]:
    """Those that stand, its side bets' too."""
    rows = tavern.db.select("results", "game", game_id, "AND NOT undone", only=_COLUMNS)
    return [Result(*row) for row in rows]


def of_recap(tavern: Tavern, recap_id: int) -> list[Result]:
    rest = "AND NOT undone ORDER BY id"
    rows = tavern.db.select("results", "recap", recap_id, rest, only=_COLUMNS)
    return [Result(*row) for row in rows]


@tracked
def paid_by_game(tavern: Tavern, game_id: int) -> dict[int, int]:
    """What a game paid each of its players, without replaying it."""
    rest = "AND kind = 'game' AND NOT undone GROUP BY person"
    rows = tavern.db.select("results", "game", game_id, rest, only="person, sum(amount)")
    return {row[0]: row[1] for row in rows}


@tracked
def latest_side_bets(tavern: Tavern, person_id: int) -> tuple[int | None, int]:
    """The game on which someone's side bet was last settled, and what they made on it in all."""
    rest = """AND recap IS NULL AND kind = 'bet' AND NOT undone
        GROUP BY game ORDER BY max(id) DESC LIMIT 1"""
    rows = tavern.db.select("results", "person", person_id, rest, only="game, sum(amount)")
    return (rows[0][0], rows[0][1]) if rows else (None, 0)
