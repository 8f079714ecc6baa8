"""The `moves` table. An undone move stays, and is marked."""

import json
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from taverndice.core.dice import Dice
from taverndice.core.moves import Move, Roll
from taverndice.games.records import write_move
from taverndice.tavern.tavern import Tavern

# For an undone roll that has not been made again: whether its faces stand.
Again = Literal["same", "fresh"]


class NewMove(NamedTuple):
    number: int
    round: int
    seat: int
    dice: str | None  # None for a choice
    written: str  # as in a record
    by_npc: bool


def new_move(number: int, round: int, move: Move, dice: Dice | None, by_npc: bool) -> NewMove:
    written = json.dumps(write_move(move))
    return NewMove(number, round, move.seat, str(dice) if dice else None, written, by_npc)


class MoveRow(NamedTuple):
    id: int
    number: int
    round: int
    seat: int
    dice: str | None
    written: str
    by_npc: bool
    again: Again | None

    @property
    def roll(self) -> Roll:
        written = json.loads(self.written)
        faces = tuple(written.get("roll", ()))
        return Roll(self.seat, written.get("total", sum(faces)), faces, "typed" in written)

    @property
    def virtual_roll(self) -> bool:
        return bool(self.dice) and not self.roll.typed


def _select(tavern: Tavern, game_id: int, rest: str, *values: object) -> list[MoveRow]:
    only = ", ".join(MoveRow._fields)
    rows = tavern.db.select("moves", "game", game_id, rest, *values, only=only)
    return [MoveRow(*row) for row in rows]


def add(tavern: Tavern, game_id: int, move: NewMove) -> int:
    return tavern.db.insert("moves", game=game_id, **move._asdict())


def add_all(tavern: Tavern, game_id: int, moves: Sequence[NewMove]) -> None:
    columns = ", ".join(NewMove._fields)
    values = ", ".join(
        f"json_extract(value, '$[{index}]')" for index in range(len(NewMove._fields))
    )
    sql = f"INSERT INTO moves (game, {columns}) SELECT ?, {values} FROM json_each(?)"
    tavern.db.rows(sql, game_id, json.dumps(moves))


def written(tavern: Tavern, game_id: int) -> list[Any]:
    """The moves that stand, as a record has them."""
    rest = "AND NOT undone ORDER BY number"
    rows = tavern.db.select("moves", "game", game_id, rest, only="written")
    return [json.loads(text) for (text,) in rows]


def seat_of(tavern: Tavern, move_id: int) -> int:
    (row,) = tavern.db.select("moves", "id", move_id, only="seat")
    return int(row["seat"])


def last_id(tavern: Tavern, game_id: int) -> int:
    sql = "SELECT max(id) FROM moves WHERE game = ? AND NOT undone"
    return tavern.db.value(sql, game_id) or 0


def from_round(tavern: Tavern, game_id: int, round: int) -> list[MoveRow]:
    return _select(tavern, game_id, "AND NOT undone AND round >= ? ORDER BY number", round)


def from_number(tavern: Tavern, game_id: int, number: int) -> list[MoveRow]:
    return _select(tavern, game_id, "AND NOT undone AND number >= ? ORDER BY number", number)


def latest_typed(tavern: Tavern, game_id: int) -> dict[int, MoveRow]:
    """Each seat's latest roll of real dice."""
    typed = """instr(written, '"typed"')"""  # as the index typed_rolls has it
    rolls = _select(tavern, game_id, f"AND {typed} AND NOT undone")
    return {move.seat: move for move in sorted(rolls)}


def seen_rolls(tavern: Tavern, game_id: int, round: int) -> list[MoveRow]:
    """The undone rolls of a round that have not been made again, in the order first made."""
    rolls = _select(tavern, game_id, "AND round = ? AND again IS NOT NULL", round)
    return sorted(rolls, key=lambda move: (move.number, move.id))


def any_roll_stands(tavern: Tavern, game_id: int) -> bool:
    return bool(tavern.db.select("moves", "game", game_id, "AND again = 'same'", only="1"))


def undo(tavern: Tavern, move_id: int, again: Again | None) -> None:
    tavern.db.update("moves", move_id, undone=True, again=again)


def use_up(tavern: Tavern, move_id: int) -> None:
    """A roll that was seen has been made again."""
    tavern.db.update("moves", move_id, again=None)


def let_no_roll_stand(tavern: Tavern, game_id: int) -> None:
    tavern.db.rows("UPDATE moves SET again = 'fresh' WHERE game = ? AND again = 'same'", game_id)


def last_moved_in_by_a_person(tavern: Tavern, game_ids: Sequence[int]) -> int | None:
    marks = ", ".join("?" for _ in game_ids)
    sql = f"""SELECT game FROM moves WHERE game IN ({marks}) AND NOT undone AND NOT by_npc
        ORDER BY id DESC LIMIT 1"""
    found: int | None = tavern.db.value(sql, *game_ids)
    return found


def virtual_rolls(tavern: Tavern, game_id: int) -> list[MoveRow]:
    return [move for move in _select(tavern, game_id, "AND NOT undone") if move.virtual_roll]
