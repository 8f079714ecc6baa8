"""One game as JSON: reading it, replaying it and writing it."""

import json
import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from taverndice.core.errors import IllegalMove, TavernError, Unreadable
from taverndice.core.files import at_home, parse_json, read_file
from taverndice.core.game import Rules, State
from taverndice.core.models import Model, tidy_keys, whole
from taverndice.core.money import DND, Coins, stored_coins
from taverndice.core.moves import Choose, Move, Roll
from taverndice.core.prompts import Choosing, Over
from taverndice.core.text import MAX_NAME, clean_line, fold, quoted, tidy
from taverndice.games.registry import game_of
from taverndice.games.rules_files import preset, read_rules

FORMAT = 1
MAX_RECORD_BYTES = 20_000_000
MAX_NUMBER = 10**9
MAX_BESIDE_MOVES = 100_000  # characters

# A run of what look like moves, a run of spaces, or any one other character.
_MOVE = r"\{(?=[^{}]*?(?i:seat))[^][{}]{0,999}+(?:\[[^][{}]{0,50000}+\][^][{}]{0,999}+)?\}"
_PIECE = re.compile(rf"(?:{_MOVE}\s*+,?\s*+|(?!))++|\s++|.")

Ending = Literal["time", "abandoned"]
Transition = tuple[State, Move, State]
Watch = Callable[[Transition], object]
_Number = Annotated[int, whole(0, MAX_NUMBER)]
# A record tells of a game that was played, even by people whose names now count as blank or twins.
_Player = Annotated[str, BeforeValidator(lambda typed: clean_line(typed, "name", MAX_NAME))]


class _WrittenMove(Model):
    seat: _Number
    choose: Any = None
    roll: Annotated[list[_Number], Field(min_length=1, max_length=1_000)] | None = None
    total: _Number | None = None
    typed: bool = False


class _WrittenRecord(Model):
    format: _Number = FORMAT
    rules: Any
    coins: Any = None
    players: Annotated[list[_Player], Field(max_length=100)]
    stake: Any
    first: _Number = 0
    moves: list[Any]
    ended: Annotated[Ending, BeforeValidator(tidy)] | None = None


@dataclass(frozen=True)
class Record:
    rules: Rules
    players: Sequence[str]
    stake: int
    first: int
    moves: Sequence[Any]  # as written: each is read in the light of the state that it meets
    ended: Ending | None = None
    coins: Coins = DND

    def start(self) -> State:
        game = game_of(self.rules)
        return game.begin(self.rules, self.stake, len(self.players), self.first, self.coins)

    def steps(self) -> Iterator[Transition]:
        """Each move, between the states before and after it."""
        before = self.start()
        for number, written in enumerate(self.moves, 1):
            try:
                move = read_move(written, before)
                after = before.apply(move)
            except TavernError as error:
                raise type(error)(f"move {number}: {error}") from None
            yield before, move, after
            before = after

    def replay(self, watch: Watch | None = None) -> State:
        """The state after the last move. `watch` is shown each one."""
        state = self.start()
        for transition in self.steps():
            _, _, state = transition
            if watch:
                watch(transition)
        if self.ended == "time" and not isinstance(state.prompt, Over):
            return state.call_time()
        if self.ended == "abandoned" and isinstance(state.prompt, Over):
            raise IllegalMove('The game was played to its end. Leave out "ended".')
        return state

    def net(self, watch: Watch | None = None) -> tuple[int, ...] | None:
        """Each seat's result, or None while the game is unfinished."""
        prompt = self.replay(watch).prompt
        if self.ended == "abandoned":
            return (0,) * len(self.players)
        return prompt.net if isinstance(prompt, Over) else None

    def text(self) -> str:
        """The record as a file, a move to a line."""
        head = {
            "format": FORMAT,
            "rules": self.rules.spelled(self.coins),
            "coins": None if self.coins == DND else self.coins.spec,
            "players": list(self.players),
            "stake": self.coins.show(self.stake),
            "first": self.first,
            "ended": self.ended,
        }
        dump = json.JSONEncoder(ensure_ascii=False).encode
        lines = [f' "{key}": {dump(value)},' for key, value in head.items() if value is not None]
        moves = ",\n".join(f"  {dump(move)}" for move in self.moves)
        return "\n".join(["{", *lines, ' "moves": [', moves, " ]", "}", ""])


def load_record(path: str | os.PathLike[str]) -> Record:
    """The record in a file. Its moves are checked as they are replayed."""
    text = read_file(at_home(path), MAX_RECORD_BYTES)
    # Parsing can take thirty times a file's size, so a large one must look the part first.
    if len(list(islice(_PIECE.finditer(text), MAX_BESIDE_MOVES + 1))) > MAX_BESIDE_MOVES:
        raise Unreadable(
            f"It is not a record: over {MAX_BESIDE_MOVES // 1000} kB of it is something other "
            'than moves, which look like {"seat": 0, "roll": [7]}.'
        )
    return read_record(parse_json(text))


def read_record(data: object) -> Record:
    found = tidy_keys(data).get("format", FORMAT)
    if tidy(found) not in (str(FORMAT), f"{FORMAT}.0"):
        raise Unreadable(
            f"Its format is {quoted(found)}, and this version reads format {FORMAT}. "
            "If a newer Tavern Dice wrote it, upgrade."
        )
    written = _WrittenRecord.read(data)
    coins = stored_coins(written.coins or DND.spec)
    if len({fold(name) for name in written.players}) < len(written.players):
        raise Unreadable("players: One person is in two seats. Give each seat its own name.")
    named = isinstance(written.rules, str)
    rules = preset(written.rules) if named else read_rules(written.rules, coins)
    stake = coins.parse(written.stake)
    return Record(rules, written.players, stake, written.first, written.moves, written.ended, coins)


def read_move(data: object, state: State) -> Move:
    move = _WrittenMove.read(data)
    if (move.choose is None) == (move.roll is None and move.total is None):
        raise Unreadable('A move has a "seat", and one of "choose", "roll" and "total".')
    if move.roll:
        if move.total not in (None, sum(move.roll)):
            raise IllegalMove(f"The faces add up to {sum(move.roll)}, not {move.total}.")
        return Roll.of(move.seat, *move.roll, typed=move.typed)
    if move.total is not None:
        return Roll(move.seat, move.total, typed=True)
    prompt = state.prompt
    if isinstance(prompt, Choosing) and prompt.seat == move.seat:
        return Choose(move.seat, prompt.read(move.choose))
    return Choose(move.seat, move.choose)  # out of turn: the game says why


def write_move(move: Move) -> dict[str, Any]:
    if isinstance(move, Choose):
        return {"seat": move.seat, "choose": move.option}
    written: dict[str, Any] = {"seat": move.seat}
    if move.faces:
        written["roll"] = list(move.faces)
    else:
        written["total"] = move.total
    if move.typed:
        written["typed"] = True
    return written
