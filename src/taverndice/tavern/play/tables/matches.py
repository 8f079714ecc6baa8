"""One stored game at a table, whole: who plays it, where it stands and what it waits for."""

from typing import NamedTuple

from taverndice.core import wording
from taverndice.core.game import Game, Rules, State
from taverndice.core.money import Coins
from taverndice.core.prompts import Over, Rolling
from taverndice.core.styles import DEFAULT_STYLE
from taverndice.core.text import listed
from taverndice.core.tricks import Ruling, ruled_nets
from taverndice.games.records import Ending, Record
from taverndice.games.registry import game_of
from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import Member
from taverndice.tavern.play.tables import positions, tables
from taverndice.tavern.play.tables.positions import Position
from taverndice.tavern.play.tables.tables import Sitter, Terms
from taverndice.tavern.rows import accusation_rows, game_rows, move_rows, sitter_rows
from taverndice.tavern.rows.accusation_rows import Accusation
from taverndice.tavern.tavern import Stale, Tavern, tracked

MAX_MOVES = 2_000  # time is called after the round in which a game passes this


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
    def payouts(self) -> dict[int, int]:
        """What each owner gets back at the end: what was held for them, with their net."""
        seats = zip(self.owners, self.holds, self.net, strict=True)
        return {owner.id: hold + net for owner, hold, net in seats}

    @property
    def called_off(self) -> bool:
        return bool(self.ruling) or self.ended == "abandoned"

    @property
    def counts(self) -> bool:
        """Whether it goes on the recap, once it has ended."""
        return self.ruling == "forfeit" if self.ruling else self.ended != "abandoned"

    @property
    def rollers(self) -> range:
        """The seats that ever roll."""
        seats = len(self.owners)
        return range(seats - 1 if self.rules.banked else seats)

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
            nets = wording.results(list(zip(self.names, self.net, strict=True)), coins)
            return f"{nets} (ruled {self.ruling})" if self.ruling else nets
        return f"{listed(self.names)}, {self.ended or f'under way at table {self.table.id}'}"

    def style(self, seat: int) -> str | None:
        """How the program plays this seat, or None where a person does."""
        owner = self.owners[seat]
        if own := self.stand_ins.get(owner.id) or owner.style:
            return own
        return DEFAULT_STYLE if self.played_out or owner.kind == "place" else None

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
    row = game_rows.get(tavern, game_id)
    with tavern.db.trusted(f"game {game_id} does not replay"):
        return Match(
            id=game_id,
            time=row.time,
            table=tables.terms(tavern, row.table_id),
            account=row.account,
            rules=game_rows.rules(tavern, game_id),
            stake=row.stake,
            first=row.first,
            step=row.step,
            last_round=row.last_round,
            called=row.bets_closed_at == row.step,
            played_out=bool(row.played_out),
            npcs_wait=bool(row.npcs_wait and not row.played_out),
            ended=row.ended,
            owners=[characters.member(tavern, who) for who in game_rows.owner_ids(tavern, game_id)],
            stand_ins=sitter_rows.stand_ins(tavern, row.table_id),
            position=positions.of(tavern, game_id, row),
            accusation=accusation_rows.standing(tavern, game_id),
        )


def record(tavern: Tavern, played: Match) -> Record:
    endings: dict[str | None, Ending] = {"time": "time", "abandoned": "abandoned"}
    moves = move_rows.written(tavern, played.id)
    ended = endings.get(played.ended)
    return Record(
        played.rules, played.names, played.stake, played.first, moves, ended, tavern.coins
    )


def is_playing(tavern: Tavern, sitter: Sitter) -> bool:
    latest = tables.latest_game_of(tavern, sitter.table_id, sitter.person.id)
    return bool(latest and game_rows.is_open(tavern, latest))


def past_games(tavern: Tavern, count: int) -> list[Match]:
    return [match(tavern, game_id) for game_id in game_rows.newest(tavern, count)]
