"""The `corrections` table: typed rolls that their players say were mistyped."""

from typing import NamedTuple

from taverndice.tavern.rows import game_rows, move_rows
from taverndice.tavern.tavern import Tavern, tracked


class Correction(NamedTuple):
    move: int
    game: int
    shown: str  # what the dice really showed, as it was typed
    seat: int
    asker: int


@tracked
def waiting(tavern: Tavern) -> tuple[Correction, ...]:
    found = []
    for move_id, game_id, shown in tavern.db.rows("SELECT move, game, shown FROM corrections"):
        seat = move_rows.seat_of(tavern, move_id)
        asker = game_rows.owner_ids(tavern, game_id)[seat]
        found.append(Correction(move_id, game_id, shown, seat, asker))
    return tuple(found)


def find(tavern: Tavern, game_id: int, seat: int) -> Correction | None:
    return next((one for one in waiting(tavern) if (one.game, one.seat) == (game_id, seat)), None)


def ask(tavern: Tavern, move_id: int, game_id: int, shown: str) -> None:
    tavern.db.rows("REPLACE INTO corrections VALUES (?, ?, ?)", move_id, game_id, shown)


def forget(tavern: Tavern, move_id: int) -> None:
    tavern.db.rows("DELETE FROM corrections WHERE move = ?", move_id)


def follow(tavern: Tavern, old_move: int, new_move: int) -> None:
    """A roll has been written again, and whoever asked about it is still to be answered."""
    tavern.db.rows("UPDATE corrections SET move = ? WHERE move = ?", new_move, old_move)
