"""One stored game at a table, and where its moves have brought it."""

import json
from dataclasses import dataclass, field, replace
from sqlite3 import Row
from typing import NamedTuple

from taverndice.core.errors import TavernError
from taverndice.core.game import Game, Rules, State
from taverndice.core.money import Coins
from taverndice.core.moves import Move, Roll
from taverndice.core.prompts import Over, Rolling
from taverndice.core.styles import DEFAULT_STYLE
from taverndice.core.text import listed
from taverndice.games.records import Ending, Record, read_move
from taverndice.games.registry import game_of
from taverndice.tavern.people import characters, places
from taverndice.tavern.people.characters import Person
from taverndice.tavern.play import tables
from taverndice.tavern.play.tables import Table
from taverndice.tavern.tavern import Stale, Tavern

MAX_REMEMBERED = 2_000


@dataclass(frozen=True)
class Position:
    state: State
    before_roll: State  # where several roll at once, the state before the first of them
    landed: dict[int, int] = field(default_factory=dict)  # their totals so far
    moves: int = 0
    last_move: int = 0

    def after(self, move: Move) -> "Position":
        state = self.state.apply(move)
        if isinstance(move, Roll) and len(self.state.prompt.seats) > 1:
            landed = self.landed | {move.seat: move.total}
            return Position(state, self.before_roll, landed, self.moves + 1)
        return Position(state, state, {}, self.moves + 1)


class Match(NamedTuple):
    id: int
    time: int
    table: Table
    account: int
    rules: Rules
    stake: int
    first: int
    step: int
    last_round: int | None
    called: bool  # whether betting on this roll was called closed
    ended: str | None
    owners: list[Person]
    position: Position

    @property
    def game(self) -> Game:
        return game_of(self.rules)

    @property
    def state(self) -> State:
        return self.position.state

    @property
    def names(self) -> list[str]:
        return [owner.name for owner in self.owners]

    @property
    def holds(self) -> tuple[int, ...]:
        return self.rules.holds(self.stake, len(self.owners))

    @property
    def net(self) -> tuple[int, ...]:
        """Each seat's result. It is nothing while the game is open, or once abandoned."""
        prompt = self.state.prompt
        return prompt.net if isinstance(prompt, Over) else (0,) * len(self.owners)

    @property
    def waiting(self) -> tuple[int, ...]:
        return () if self.ended else self.state.prompt.seats

    @property
    def awaited(self) -> list[str]:
        return [self.owners[seat].name for seat in self.waiting]

    @property
    def rolling(self) -> bool:
        return not self.ended and isinstance(self.state.prompt, Rolling)

    def summary(self, coins: Coins) -> str:
        if self.ended in ("played", "time"):
            nets = (coins.signed(net) if net else "breaks even" for net in self.net)
            return listed(f"{name} {net}" for name, net in zip(self.names, nets, strict=True))
        return f"{listed(self.names)}, {self.ended or f'under way at table {self.table.id}'}"

    def style(self, seat: int) -> str | None:
        """How the program plays this seat, or None where a person does."""
        if self.owners[seat].kind == "place":
            return DEFAULT_STYLE
        sitter = self.table.sitters.get(self.owners[seat].id)
        return sitter.style if sitter else self.owners[seat].style

    def real_dice(self, seat: int) -> bool:
        return bool(self.owners[seat].real_dice) and not self.style(seat)

    def seat_of(self, person_id: int) -> int | None:
        return next((seat for seat, who in enumerate(self.owners) if who.id == person_id), None)

    def check_step(self, step: int) -> None:
        if step != self.step:
            raise Stale("The game has moved on since then. Look again, and have another go.")

    def check_open(self) -> None:
        if self.ended:
            raise Stale("That game is over. Start another.")


def match(tavern: Tavern, game_id: int, at: Table | None = None) -> Match:
    for row in tavern.db.rows("SELECT * FROM games WHERE id = ?", game_id):
        with tavern.db.trusted(f"game {game_id} does not replay"):
            return _match(tavern, game_id, row, at)
    raise TavernError(f"There is no game {game_id}. Pick one from the list of games.")


def _match(tavern: Tavern, game_id: int, row: Row, at: Table | None) -> Match:
    at = at or tables.table(tavern, row["table_id"])
    known = {at.house.id: at.house} | {key: one.person for key, one in at.sitters.items()}
    seats = tavern.db.rows("SELECT owner FROM seats WHERE game = ? ORDER BY seat", game_id)
    owners = [known.get(owner) or characters.person(tavern, owner) for (owner,) in seats]
    rules = places.stored_rules(row["rules"])
    position: Position | None = tavern.positions.get(game_id)
    if position is None or position.last_move != row["last_move"]:
        start = game_of(rules).start(rules, row["stake"], len(owners), row["first"])
        position = Position(start, start)
        for written in written_moves(tavern, game_id):
            position = position.after(read_move(written, position.state))
        position = remember(tavern, game_id, position, row["last_move"])
    if row["ended"] == "time":
        position = replace(position, state=position.state.call_time())
    return Match(
        **{key: row[key] for key in ("id", "time", "account", "stake", "first", "step")},
        table=at,
        rules=rules,
        last_round=row["last_round"],
        called=row["bets_closed_at"] == row["step"],
        ended=row["ended"],
        owners=owners,
        position=position,
    )


def remember(tavern: Tavern, game_id: int, position: Position, last_move: int) -> Position:
    tavern.positions.pop(game_id, None)
    if len(tavern.positions) >= MAX_REMEMBERED:
        del tavern.positions[next(iter(tavern.positions))]
    position = tavern.positions[game_id] = replace(position, last_move=last_move)
    return position


def written_moves(tavern: Tavern, game_id: int) -> list[object]:
    sql = "SELECT written FROM moves WHERE game = ? AND NOT undone ORDER BY number"
    return [json.loads(written) for (written,) in tavern.db.rows(sql, game_id)]


def record(tavern: Tavern, played: Match) -> Record:
    endings: dict[str | None, Ending] = {"time": "time", "abandoned": "abandoned"}
    moves, ended = written_moves(tavern, played.id), endings.get(played.ended)
    return Record(
        played.rules, played.names, played.stake, played.first, moves, ended, tavern.coins
    )


def open_games(tavern: Tavern, table_id: int) -> list[int]:
    sql = "SELECT id FROM games INDEXED BY open_games WHERE table_id = ? AND ended IS NULL"
    return [row[0] for row in tavern.db.rows(sql, table_id)]


def latest_game(tavern: Tavern, table_id: int) -> int | None:
    found = tavern.db.value("SELECT max(id) FROM games WHERE table_id = ?", table_id)
    return int(found) if found else None


def on_show(tavern: Tavern, at: Table) -> list[int]:
    """What a table shows: its latest game, or against one house, each sitter's own."""
    latest = (
        [one.latest for one in at.sitters.values()] if at.solo else [latest_game(tavern, at.id)]
    )
    return [game_id for game_id in latest if game_id]


def standings(tavern: Tavern, at: Table) -> list[Row]:
    """Each sitter's name, latest stake, its result if any, and id, without replaying a game."""
    sql = """SELECT name, stake, CASE WHEN ended IS NOT NULL THEN coalesce((
            SELECT amount FROM results INDEXED BY results_of_game WHERE game = games.id
            AND person = people.id AND kind = 'game' AND NOT undone), 0) END, person
        FROM sitters JOIN people ON people.id = person JOIN games ON games.id = latest
        WHERE sitters.table_id = ? ORDER BY sitters.id"""
    return tavern.db.rows(sql, at.id)


def past_games(tavern: Tavern, count: int) -> list[Match]:
    rows = tavern.db.rows("SELECT id FROM games ORDER BY id DESC LIMIT ?", count)
    return [match(tavern, game_id) for (game_id,) in rows]
