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
from taverndice.core.tricks import Ruling, ruled_nets
from taverndice.games.records import Ending, Record, read_move
from taverndice.games.registry import game_of
from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import Member
from taverndice.tavern.play.tables import tables
from taverndice.tavern.play.tables.tables import Sitter, Terms
from taverndice.tavern.store import events
from taverndice.tavern.store.rules import stored_rules
from taverndice.tavern.tavern import Stale, Tavern, tracked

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

    def seen_from(self, seat: int | None) -> State:
        """Until the last of those who roll at once has landed, each sees only their own."""
        own = self.landed.get(seat) if seat is not None else None
        return self.before_roll.apply(own) if own else self.before_roll


class Accusation(NamedTuple):
    id: int
    accuser: int
    seat: int | None  # None for a place that is not playing
    ruling: Ruling | None  # None while it waits


class Match(NamedTuple):
    id: int
    time: int
    table: Terms
    account: int
    rules: Rules
    stake: int
    first: int
    step: int
    last_round: int | None
    called: bool  # whether betting on this roll was called closed
    played_out: bool  # whether the program plays every seat
    npcs_wait: bool
    ended: str | None
    owners: list[Member]
    stand_ins: dict[int, str]
    position: Position
    accusation: Accusation | None  # one that waits, or that was upheld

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
    def accused(self) -> bool:
        """Whether it waits for a ruling."""
        return bool(self.accusation and not self.accusation.ruling)

    @property
    def ruling(self) -> Ruling | None:
        """The one that made it void, if any did."""
        ruling = self.accusation.ruling if self.accusation else None
        return None if ruling == "dismiss" else ruling

    @property
    def net(self) -> tuple[int, ...]:
        """Each seat's result. It is nothing while the game is open, or once abandoned."""
        if self.accusation and self.ruling:
            return ruled_nets(self.ruling, self.accusation.seat, self.stake, self.holds)
        prompt = self.state.prompt
        return prompt.net if isinstance(prompt, Over) else (0,) * len(self.owners)

    @property
    def counts(self) -> bool:
        """Whether it goes on the recap, once it has ended."""
        return self.ruling == "forfeit" if self.ruling else self.ended != "abandoned"

    @property
    def rollers(self) -> range:
        """The seats that ever roll."""
        return range(len(self.owners) - self.rules.banked)

    @property
    def waiting(self) -> tuple[int, ...]:
        return () if self.ended or self.accusation else self.state.prompt.seats

    @property
    def awaited(self) -> list[str]:
        return [self.owners[seat].name for seat in self.waiting]

    @property
    def rolling(self) -> bool:
        return not (self.ended or self.accusation) and isinstance(self.state.prompt, Rolling)

    @property
    def betting_closed(self) -> bool:
        """By the call, or by the roll's first face."""
        return self.called or bool(self.position.landed)

    def summary(self, coins: Coins) -> str:
        if self.ruling or self.ended in ("played", "time"):
            nets = events.results(list(zip(self.names, self.net, strict=True)), coins)
            return nets + f" (ruled {self.ruling})" * bool(self.ruling)
        return f"{listed(self.names)}, {self.ended or f'under way at table {self.table.id}'}"

    def style(self, seat: int) -> str | None:
        """How the program plays this seat, or None where a person does."""
        owner = self.owners[seat]
        own = self.stand_ins.get(owner.id) or owner.style
        return own or (DEFAULT_STYLE if self.played_out or owner.kind == "place" else None)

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

    def check_not_accused(self) -> None:
        if self.accused:
            raise Stale("The game waits for the game master's ruling on an accusation.")


@tracked
def match(tavern: Tavern, game_id: int) -> Match:
    for row in tavern.db.select("games", "id", game_id):
        with tavern.db.trusted(f"game {game_id} does not replay"):
            return _match(tavern, game_id, row)
    raise TavernError(f"There is no game {game_id}. Pick one from the list of games.")


@tracked
def owner_ids(tavern: Tavern, game_id: int) -> tuple[int, ...]:
    seats = tavern.db.select("seats", "game", game_id, "ORDER BY seat", only="owner")
    return tuple(owner for (owner,) in seats)


@tracked
def stake(tavern: Tavern, game_id: int) -> int:
    return int(tavern.db.select("games", "id", game_id, only="stake")[0][0])


def _match(tavern: Tavern, game_id: int, row: Row) -> Match:
    owners = [characters.member(tavern, owner) for owner in owner_ids(tavern, game_id)]
    rules = stored_rules(row["rules"])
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
        table=tables.terms(tavern, row["table_id"]),
        stand_ins=tables.stand_ins(tavern, row["table_id"]),
        rules=rules,
        last_round=row["last_round"],
        called=row["bets_closed_at"] == row["step"],
        played_out=bool(row["played_out"]),
        npcs_wait=bool(row["npcs_wait"] and not row["played_out"]),
        ended=row["ended"],
        owners=owners,
        position=position,
        accusation=_accusation(tavern, game_id),
    )


@tracked
def _accusation(tavern: Tavern, game_id: int) -> Accusation | None:
    rest, only = "AND ruling IS NOT 'dismiss'", ", ".join(Accusation._fields)
    rows = tavern.db.select("accusations", "game", game_id, rest, only=only)
    return Accusation(*rows[0]) if rows else None


def remember(tavern: Tavern, game_id: int, position: Position, last_move: int) -> Position:
    tavern.positions.pop(game_id, None)
    if len(tavern.positions) >= MAX_REMEMBERED:
        del tavern.positions[next(iter(tavern.positions))]
    position = tavern.positions[game_id] = replace(position, last_move=last_move)
    return position


def written_moves(tavern: Tavern, game_id: int) -> list[object]:
    rest = "AND NOT undone ORDER BY number"
    rows = tavern.db.select("moves", "game", game_id, rest, only="written")
    return [json.loads(written) for (written,) in rows]


def record(tavern: Tavern, played: Match) -> Record:
    endings: dict[str | None, Ending] = {"time": "time", "abandoned": "abandoned"}
    moves, ended = written_moves(tavern, played.id), endings.get(played.ended)
    return Record(
        played.rules, played.names, played.stake, played.first, moves, ended, tavern.coins
    )


@tracked
def open_games(tavern: Tavern, table_id: int) -> tuple[int, ...]:
    rows = tavern.db.select("games", "table_id", table_id, "AND ended IS NULL", only="id")
    return tuple(sorted(game_id for (game_id,) in rows))


@tracked
def latest_game(tavern: Tavern, table_id: int) -> int | None:
    ((found,),) = tavern.db.select("games", "table_id", table_id, only="max(id)")
    return int(found) if found else None


@tracked
def games_at(tavern: Tavern, table_id: int) -> dict[int, str | None]:
    """How each has ended, if it has."""
    rows = tavern.db.select("games", "table_id", table_id, "ORDER BY id", only="id, ended")
    return {row[0]: row[1] for row in rows}


@tracked
def results(tavern: Tavern, game_id: int) -> dict[int, int]:
    """What a game paid each of its players, without replaying it."""
    rest, only = "AND kind = 'game' AND NOT undone GROUP BY person", "person, sum(amount)"
    return {row[0]: row[1] for row in tavern.db.select("results", "game", game_id, rest, only=only)}


def is_playing(tavern: Tavern, sitter: Sitter) -> bool:
    return bool(sitter.latest and _under_way(tavern, sitter.latest))


@tracked
def _under_way(tavern: Tavern, game_id: int) -> bool:
    return bool(tavern.db.select("games", "id", game_id, "AND ended IS NULL", only="1"))


def past_games(tavern: Tavern, count: int) -> list[Match]:
    rows = tavern.db.rows("SELECT id FROM games ORDER BY id DESC LIMIT ?", count)
    return [match(tavern, game_id) for (game_id,) in rows]
