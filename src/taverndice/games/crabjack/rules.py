"""A Crabjack variant: its dice, targets and payouts, and what each roll decides."""

import math
from collections import Counter
from collections.abc import Container
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Literal

from pydantic import (
    BeforeValidator,
    PlainSerializer,
    PlainValidator,
    ValidationInfo,
    field_validator,
)

from taverndice.core.dice import parse_handfuls
from taverndice.core.errors import Unreadable
from taverndice.core.game import Rules
from taverndice.core.models import whole
from taverndice.core.money import DND, Coins
from taverndice.core.numbers import parse_multiple, parse_whole, show_multiple
from taverndice.core.text import items, quoted, tidy

MAX_DICE = 20
MAX_LIMIT = 200
MAX_SETS = 65_536
MAX_POSITIONS = 2_000_000
MAX_MULTIPLE = 10**15

Outcome = Literal["target", "jackpot", "first_one", "bust"]


def _dice(typed: object) -> tuple[int, ...]:
    handfuls = parse_handfuls(typed)
    count = sum(dice.count for dice in handfuls)
    if not 1 <= count <= MAX_DICE:
        raise Unreadable(f"That is {count:,} dice. Crabjack takes 1 to {MAX_DICE}.")
    sides = tuple(sorted(dice.sides for dice in handfuls for _ in range(dice.count)))
    if _sets(sides) > MAX_SETS:
        raise Unreadable(
            f"These make {_sets(sides):,} sets of unrolled dice, and the limit is {MAX_SETS:,}. "
            "Use fewer kinds of dice."
        )
    return sides


def without(hand: tuple[int, ...], die: int) -> tuple[int, ...]:
    """The dice that are left once one of that kind is taken."""
    at = hand.index(die)
    return hand[:at] + hand[at + 1 :]


def _sets(dice: tuple[int, ...]) -> int:
    return math.prod(count + 1 for count in Counter(dice).values())


def _targets(typed: object) -> tuple[int, ...]:
    return tuple(sorted({parse_whole(item, 1, MAX_LIMIT) for item in items(typed)}))


def _multiple(typed: object) -> Fraction:
    multiple = parse_multiple(typed)
    if multiple > MAX_MULTIPLE or multiple.denominator > MAX_MULTIPLE:
        raise Unreadable(f"{quoted(typed)} is too large or too fine. The limit is 15 digits.")
    return multiple


def _first_one(typed: object) -> Fraction | None:
    if typed is None or tidy(typed) in ("continue", "roll on"):
        return None
    try:
        return _multiple(typed)
    except Unreadable as error:
        raise Unreadable(f'{error} To roll on after a first 1, use "continue".') from None


def _spell(multiple: Fraction | None) -> int | str:
    if multiple is None:
        return "continue"
    return int(multiple) if multiple.denominator == 1 else show_multiple(multiple)


Multiple = Annotated[Fraction, PlainValidator(_multiple), PlainSerializer(_spell)]


_NOTHING = Fraction(0)


def _profit(multiple: Fraction, bet: int) -> int:
    return bet * multiple.numerator // multiple.denominator - bet


class CrabjackRules(Rules):
    seats: ClassVar[range] = range(2, 3)
    banked: ClassVar[bool] = True
    stake_word: ClassVar[str] = "bet"

    dice: Annotated[  # each die's sides, smallest first
        tuple[int, ...],
        BeforeValidator(_dice),
        PlainSerializer(lambda dice: [f"d{sides}" for sides in dice]),
    ]
    limit: Annotated[int, whole(1, MAX_LIMIT)]
    targets: Annotated[tuple[int, ...], BeforeValidator(_targets)]
    target_pays: Multiple
    jackpot_pays: Multiple
    first_one: Annotated[Fraction | None, PlainValidator(_first_one), PlainSerializer(_spell)]

    @field_validator("limit")
    @classmethod
    def _few_enough_positions(cls, limit: int, info: ValidationInfo) -> int:
        sets = _sets(info.data.get("dice", ()))
        if sets * limit > MAX_POSITIONS:
            raise Unreadable(
                f"With these dice that makes {sets * limit:,} positions, past {MAX_POSITIONS:,}. "
                f"Use fewer kinds of dice, or a limit of {MAX_POSITIONS // sets} or less."
            )
        return limit

    @field_validator("targets")
    @classmethod
    def _within_limit(cls, targets: tuple[int, ...], info: ValidationInfo) -> tuple[int, ...]:
        limit = info.data.get("limit", MAX_LIMIT)
        if targets and targets[-1] > limit:
            raise Unreadable(
                f"{targets[-1]} is above the limit of {limit}, so it would be a bust. "
                "Drop that target, or raise the limit."
            )
        return targets

    @property
    def positions(self) -> int:
        """Sets of unrolled dice times totals, which is what a solver's time goes by."""
        return _sets(self.dice) * self.limit

    def spelled(self, coins: Coins = DND) -> dict[str, Any]:
        return super().spelled(coins) | {"first_one": _spell(self.first_one)}

    def decide(self, total: int, dice_left: int) -> Outcome | None:
        """How a roll that makes this total ends the game. None means roll again."""
        if self.first_one is not None and total == 1 and dice_left == len(self.dice) - 1:
            return "first_one"
        if total > self.limit:
            return "bust"
        if not dice_left:
            return "jackpot"
        return "target" if total in self.targets else None

    @property
    def payouts(self) -> dict[Outcome, Fraction]:
        """What each outcome hands back, as a multiple that includes the bet."""
        pays: dict[Outcome, Fraction] = {"target": self.target_pays, "jackpot": self.jackpot_pays}
        if self.first_one is not None:
            pays["first_one"] = self.first_one
        return pays | {"bust": _NOTHING}

    @property
    def has_targets(self) -> bool:
        """A lone die is the last, and so pays the jackpot wherever it lands."""
        return bool(self.targets) and len(self.dice) > 1

    @property
    def has_choices(self) -> bool:
        return len(set(self.dice)) > 1

    @property
    def posted(self) -> dict[Outcome, Fraction]:
        """The payouts, less those for an ending that these rules do not have."""
        lacking = {"target": not self.has_targets, "bust": sum(self.dice) <= self.limit}
        return {end: pays for end, pays in self.payouts.items() if not lacking.get(end)}

    def profit(self, outcome: Outcome, bet: int) -> int:
        return _profit(self.payouts[outcome], bet)

    @property
    def stake_step(self) -> int:
        return math.lcm(*(multiple.denominator for multiple in self.payouts.values()))

    def needs_solver(self, style: str) -> bool:
        return style in ("perfect", "steady")  # a regular opens with the best die

    def solves_slowly(self, styles: Container[str]) -> bool:
        return self.positions > MAX_POSITIONS // 20

    def why_uneven(self, stake: int, coins: Coins) -> str:
        multiple = next(m for m in self.payouts.values() if (m * stake).denominator != 1)
        paid = coins.uneven(multiple * stake)
        return f"{show_multiple(multiple)} on {coins.show(stake)} would pay {paid}"

    def holds(self, stake: int, seats: int = 2) -> tuple[int, ...]:
        return stake, max(0, *(_profit(multiple, stake) for multiple in self.payouts.values()))
