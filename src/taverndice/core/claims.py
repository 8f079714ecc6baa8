"""What a side bet can claim about the next roll."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

Totals = Mapping[int, int]


@dataclass(frozen=True)
class Claim:
    kind: str
    seat: int
    number: int = 0


@dataclass(frozen=True)
class ClaimKind:
    """Each function takes the state just before the roll. Totals are what each seat rolled."""

    words: str  # with {name} and {number}
    chance: Callable[[Any, Claim], Fraction]
    came_true: Callable[[Any, Claim, Totals], bool]
    applies: Callable[[Any], bool] = lambda state: True
    needs_roller: bool = True  # whether the seat that it names must be among those rolling

    @property
    def takes_number(self) -> bool:
        return "{number}" in self.words


def about_one_roll(words: str, test: Callable[[Any, int, int], bool]) -> ClaimKind:
    """A claim that one seat's roll decides. `test` takes the state, the roll and the number."""

    def chance(state: Any, claim: Claim) -> Fraction:
        dice = state.prompt.dice[claim.seat]
        hits = sum(ways for total, ways in dice.ways().items() if test(state, total, claim.number))
        return Fraction(hits, dice.sides**dice.count)

    return ClaimKind(
        words, chance, lambda state, claim, totals: test(state, totals[claim.seat], claim.number)
    )


ANY_ROLL = {
    "odd": about_one_roll("{name} rolls odd", lambda state, total, n: total % 2 == 1),
    "even": about_one_roll("{name} rolls even", lambda state, total, n: total % 2 == 0),
    "over": about_one_roll("{name} rolls over {number}", lambda state, total, n: total > n),
    "under": about_one_roll("{name} rolls under {number}", lambda state, total, n: total < n),
    "shows": about_one_roll("{name} rolls exactly {number}", lambda state, total, n: total == n),
}
