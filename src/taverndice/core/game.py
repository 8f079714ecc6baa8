"""The protocol that every game follows: its rules, its states, and what else it supplies."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from math import lcm
from pathlib import Path
from random import Random
from typing import Annotated, Any, ClassVar, Protocol, Self, cast

from pydantic import BeforeValidator, ValidationInfo, field_validator

from taverndice.core.claims import ClaimKind
from taverndice.core.errors import IllegalMove, TavernError, Unreadable
from taverndice.core.models import Model, Name
from taverndice.core.money import DND, MAX_AMOUNT, Coins
from taverndice.core.moves import Choose, Move, Option, Roll
from taverndice.core.prompts import Choosing, Over, Prompt
from taverndice.core.ranges import above, up_to
from taverndice.core.report import Report, Section
from taverndice.core.text import listed
from taverndice.core.wording import Phrase, Wording, read_phrases


def _limit(typed: object, info: ValidationInfo) -> int | None:
    coins: Coins = info.context or DND
    if typed is None:
        return None
    if amount := coins.parse(typed):
        return amount
    raise TavernError("A limit of nothing allows no game. Leave it out to set none.")


class Rules(Model):
    """A variant of a game, as a rules file gives it."""

    seats: ClassVar[range]
    banked: ClassVar[bool] = False  # whether the last seat is the house
    stake_word: ClassVar[str] = "stake"

    game: str
    name: Name
    min_bet: Annotated[int | None, BeforeValidator(_limit)] = None
    max_bet: Annotated[int | None, BeforeValidator(_limit)] = None

    @field_validator("max_bet")
    @classmethod
    def _above_minimum(cls, most: int | None, info: ValidationInfo) -> int | None:
        if most and most < (info.data.get("min_bet") or 0):
            raise TavernError("It is below min_bet. Raise it, or lower min_bet.")
        return most

    @property
    def stake_step(self) -> int:
        """Stakes are multiples of this, so that nothing is ever rounded."""
        return 1

    def needs_solver(self, style: str) -> bool:
        """Whether an NPC of this style goes by more than a rule of thumb."""
        return True

    def solves_slowly(self, styles: Container[str]) -> bool:
        """Whether NPCs of these styles, or a cheat, could need more than a moment to think."""
        return False

    def why_uneven(self, stake: int, coins: Coins) -> str:
        """What would be a fraction of the smallest coin at this stake."""
        return f"{coins.show(stake)} would not pay out in whole coins"

    def holds(self, stake: int, seats: int) -> tuple[int, ...]:
        """The most that each seat can lose, which the table holds from the first move."""
        return (stake,) * seats

    def spelled(self, coins: Coins = DND) -> dict[str, Any]:
        """Every key that is set, as a rules file or a record writes it."""
        keys = self.model_dump(mode="json", exclude_none=True)
        limits = {key: coins.show(keys.pop(key)) for key in ("min_bet", "max_bet") if key in keys}
        return keys | limits

    @property
    def stakes(self) -> range:
        """Every stake that these rules allow."""
        step = self.stake_step
        return range(-(-(self.min_bet or 1) // step) * step, (self.max_bet or MAX_AMOUNT) + 1, step)

    def limits(self, coins: Coins) -> str:
        """The least and the most that would be taken, in words."""
        stakes = self.stakes
        if not stakes:
            return coins.span(self.min_bet, self.max_bet)
        return coins.span(self.min_bet and stakes[0], self.max_bet and stakes[-1])

    def check_limits(self, coins: Coins) -> None:
        if (self.min_bet or self.max_bet) and not self.stakes:
            raise Unreadable(
                f"No {self.stake_word} of {self.name} would fit limits of {self.limits(coins)}, "
                f"in steps of {coins.show(self.stake_step)}. Widen them."
            )

    def nearest_stakes(self, stake: int) -> list[int]:
        """The allowed stakes at or next below this one, and next above it."""
        return [*up_to(self.stakes, stake)[-1:], *above(self.stakes, stake)[:1]]

    def read_stake(self, given: int | str, coins: Coins) -> int:
        """Text is read as people type it. An integer counts the smallest coin."""
        return coins.parse(given) if isinstance(given, str) else given

    def allowed_stake(self, given: int | str, coins: Coins) -> int:
        """Read a stake, and refuse one that these rules do not allow."""
        stake = self.read_stake(given, coins)
        self.check_stake(stake, coins)
        return stake

    def usual_stake(self, coins: Coins, most: int = MAX_AMOUNT) -> int:
        """Ten of the main coin, or the roundest stake near that, where there is one."""
        main = coins.main.worth
        tenths = (100, 120, 150, 200, 90, 80, 70, 60, 50, 40, 30, 20, 10, 5, 2, 1)
        whole = [count * main // 10 for count in tenths]
        fitting = [stake for stake in whole if stake in self.stakes and stake <= most]
        return fitting[0] if fitting else self.round_stake(whole[0], coins, most)

    def round_stake(self, near: int, coins: Coins, most: int = MAX_AMOUNT) -> int:
        """An allowed stake near this amount, in one kind of coin wherever there is such a stake."""
        near, stakes = max(min(near, most), 1), self.stakes
        counts = [digit * 10**zeros for zeros in range(16) for digit in range(1, 10)]
        plain = []
        for coin, larger in zip(coins.change, [None, *coins.change], strict=False):
            highest = min(most, larger.worth - 1) if larger else most
            multiples = (count * lcm(stakes.step, coin.worth) for count in counts)
            plain += [stake for stake in multiples if stake <= highest and stake in stakes]
        found = plain or self.nearest_stakes(near) or [near]
        return min(found, key=lambda stake: (stake > most, max(stake / near, near / stake)))

    def check_stake(self, stake: int, coins: Coins) -> None:
        if stake in self.stakes:
            return
        word = self.stake_word
        if stake <= 0:
            cause = f"A {word} of nothing is no {word}."
        elif self.min_bet and stake < self.min_bet:
            cause = f"The house's minimum {word} is {coins.show(self.min_bet)}."
        elif stake > (self.max_bet or MAX_AMOUNT):
            cause = f"The house's maximum {word} is {coins.show(self.max_bet or MAX_AMOUNT)}."
        else:
            cause = f"{self.why_uneven(stake, coins)}, and nothing is ever rounded."
        if nearest := [coins.show(near) for near in self.nearest_stakes(stake)]:
            raise TavernError(f"{cause} Try {listed(nearest, 'or')}.")
        raise TavernError(
            f"{cause} These rules allow no {word}: it must be a multiple of "
            f"{coins.show(self.stake_step)} within min_bet and max_bet."
        )

    def check_seats(self, count: int) -> None:
        if count not in self.seats:
            allowed = " to ".join(map(str, sorted({self.seats[0], self.seats[-1]})))
            raise TavernError(f"{self.name} seats {allowed}, not {count}.")


class State(ABC):
    """A frozen moment of a game. No clock, chance or I/O lives here."""

    rules: Rules
    stake: int

    @property
    @abstractmethod
    def prompt(self) -> Prompt:
        """What the game is waiting for."""

    @abstractmethod
    def _choose(self, move: Choose) -> Self: ...

    @abstractmethod
    def _roll(self, move: Roll) -> Self: ...

    @property
    def round(self) -> int:
        """The round being played, or about to be."""
        return 1

    @property
    def between_rounds(self) -> bool:
        return False

    @property
    def at_climax(self) -> bool:
        """Whether the roll that is due could win the greatest prize."""
        return False

    def call_time(self) -> Self:
        """End the game between rounds."""
        raise IllegalMove(f"{self.rules.name} has no rounds between which to call time.")

    def apply(self, move: Move) -> Self:
        prompt = self.prompt
        if isinstance(prompt, Over):
            raise IllegalMove("The game is already over.")
        if isinstance(prompt, Choosing):
            if not isinstance(move, Choose) or move.seat != prompt.seat:
                raise IllegalMove(f"The game is waiting for seat {prompt.seat} to choose.")
            if move.option not in prompt.options:
                raise prompt.refusal(move.option)
            return self._choose(move)
        if not isinstance(move, Roll) or move.seat not in prompt.dice:
            raise IllegalMove(f"The game is waiting for seat {listed(prompt.seats)} to roll.")
        prompt.dice[move.seat].check(move)
        return self._roll(move)


@dataclass(frozen=True)
class Explanation:
    """A variant in words."""

    steps: list[str]  # enough to play by
    details: list[str]  # the rest of the inventor's rules
    rulings: list[str]  # what the inventor left open


@dataclass(frozen=True)
class Hint:
    option: Option
    reason: str


class Strategy(Protocol):
    """A game's `strategy` module. It may need a solver, so it is loaded on first use."""

    def solve(self, rules: Any) -> Any:
        """Perfect play, with an `expected_return` per unit staked."""

    def choose(self, state: Any, style: str, rng: Random) -> Option:
        """What an NPC of this style picks."""

    def describe(self, rules: Any, style: str) -> str:
        """How to play this style by hand."""

    def costs(self, rules: Any) -> dict[str, str]:
        """What each style gives up against the best play, in a few words."""

    def hint(self, state: Any) -> Hint: ...

    def forecast(self, rules: Any, seats: int) -> list[str]:
        """What the table should know before stakes go in."""

    def worth(self, state: Any) -> Fraction | float | None:
        """Seat 0's expected net under perfect play, or None where that is not known."""

    def merit(self, state: Any, seat: int, roll: Roll) -> Fraction | int | None:
        """Higher where this roll would be better for the seat. None where nobody cheats."""


@dataclass(frozen=True)
class Remark:
    """What a coach makes of a choice."""

    text: str
    cost: Fraction | float = 0  # on average, in the smallest coin


class Coach(Protocol):
    """A game's `coach` module, if it has one."""

    def lesson(self, state: Any, seat: int, coins: Coins) -> str:
        """The rule that matters to this seat now. It asks no solver."""

    def remark(self, state: Any, option: Option, coins: Coins) -> Remark:
        """On taking this option, where the state offers more than one."""


class Odds(Protocol):
    """A game's `report` module, if it has one."""

    def odds(self, rules: Any, coins: Coins, players: int) -> Report: ...

    def compare(self, variants: Sequence[tuple[str, Any]], coins: Coins, players: int) -> Section:
        """A row for each variant, under its label."""


Names = Sequence[str]


@dataclass(frozen=True)
class Game:
    """Everything that one folder under `games/` supplies."""

    package: str
    presets: tuple[str, ...]
    pitches: Mapping[str, str]  # the presets to offer a newcomer, each in a line
    inventor: str
    source: str
    rules: type[Rules]
    start: Callable[[Any, int, int, int], State]  # rules, stake, seats, first seat
    view: Callable[[Any], Any]  # a state as plain data, ready to be drawn
    claims: Mapping[str, ClaimKind]
    explain: Callable[[Any], Explanation]
    posted: Callable[[Any, int, Coins], list[tuple[str, str]]]  # when, and what it pays
    narrate: Callable[[Any, Move, Any, Names], list[Phrase]]  # before, move, after
    moods: Callable[[Any, Any], dict[int, str]]  # who has just "won", "lost" or had a "jackpot"
    short_duel: Mapping[str, str] = field(default_factory=dict)  # a quicker preset for two

    @property
    def strategy(self) -> Strategy:
        return cast(Strategy, import_module(f"{self.package}.strategy"))

    @cached_property
    def wording(self) -> Wording:
        """For what `narrate` gives, and for claims."""
        own = Path(import_module(self.package).__path__[0])
        return Wording(read_phrases(Path(__file__).parent) | read_phrases(own))

    def extra(self, module: str) -> Any:
        """A module that a game may do without, loaded on first use, or else None."""
        name = f"{self.package}.{module}"
        return import_module(name) if find_spec(name) else None

    @property
    def credit(self) -> str:
        return f"Invented by {self.inventor}: {self.source}"

    def begin(self, rules: Rules, stake: int, seats: int, first: int, coins: Coins) -> State:
        rules.check_seats(seats)
        rules.check_stake(stake, coins)
        if not 0 <= first < seats:
            raise TavernError(f"There is no seat {first} to go first. Seats are 0 to {seats - 1}.")
        return self.start(rules, stake, seats, first)
