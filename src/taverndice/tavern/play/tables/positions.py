"""Where a stored game's moves have brought it. It is kept, so that a move costs one step."""

from dataclasses import dataclass, field, replace

from taverndice.core.game import State
from taverndice.core.moves import Move, Roll
from taverndice.games.records import read_move
from taverndice.games.registry import game_of
from taverndice.tavern.rows import game_rows, move_rows
from taverndice.tavern.rows.game_rows import GameRow
from taverndice.tavern.tavern import Tavern

MAX_REMEMBERED = 2_000


@dataclass(frozen=True)
class Position:
    state: State
    before_roll: State  # where several roll at once, the state before the first of them
    landed: dict[int, Roll] = field(default_factory=dict)  # their rolls so far
    moves: int = 0
    last_move: int = 0

    def after(self, move: Move) -> "Position":
        state = self.state.apply(move)
        if isinstance(move, Roll) and len(self.state.prompt.seats) > 1:
            landed = self.landed | {move.seat: move}
            return Position(state, self.before_roll, landed, self.moves + 1)
        return Position(state, state, {}, self.moves + 1)

    def seen_from(self, seat: int) -> State:
        """Until the last of those who roll at once has landed, each sees only their own."""
        return self.before_roll.apply(self.landed[seat])


def of(tavern: Tavern, game_id: int, row: GameRow) -> Position:
    position: Position | None = tavern.positions.get(game_id)
    if position is None or position.last_move != row.last_move:
        position = remember(tavern, game_id, _replay(tavern, game_id, row), row.last_move)
    if row.ended == "time":
        return replace(position, state=position.state.call_time())
    return position


def _replay(tavern: Tavern, game_id: int, row: GameRow) -> Position:
    rules = game_rows.rules(tavern, game_id)
    seats = len(game_rows.owner_ids(tavern, game_id))
    start = game_of(rules).start(rules, row.stake, seats, row.first)
    position = Position(start, start)
    for written in move_rows.written(tavern, game_id):
        position = position.after(read_move(written, position.state))
    return position


def remember(tavern: Tavern, game_id: int, position: Position, last_move: int) -> Position:
    kept = tavern.positions
    kept.pop(game_id, None)
    if len(kept) >= MAX_REMEMBERED:
        del kept[next(iter(kept))]  # the one that has gone longest without a move
    position = replace(position, last_move=last_move)
    kept[game_id] = position
    return position
