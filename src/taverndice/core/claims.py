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

    phrase: str  # the key of its words, which are given `who` and `number`
    chance: Callable[[Any, Claim], Fraction]
    came_true: Callable[[Any, Claim, Totals], bool]
    applies: Callable[[Any], bool] = lambda state: True
    needs_roller: bool = True  # whether the seat that it names must be among those rolling
    takes_number: bool = False
    unpriced: Callable[[Any], str] = lambda state: ""  # why its chance is too long a sum

    def is_open(self, state: Any) -> bool:
        return self.applies(state) and not self.unpriced(state)


def about_one_roll(
    phrase: str, test: Callable[[Any, int, int], bool], takes_number: bool = False
) -> ClaimKind:
    """A claim that one seat's roll decides. `test` takes the state, the roll and the number."""

    def chance(state: Any, claim: Claim) -> Fraction:
        dice = state.prompt.dice[claim.seat]
        hits = sum(ways for total, ways in dice.ways().items() if test(state, total, claim.number))
        return Fraction(hits, dice.sides**dice.count)

    def came_true(state: Any, claim: Claim, totals: Totals) -> bool:
        return test(state, totals[claim.seat], claim.number)

    return ClaimKind(phrase, chance, came_true, takes_number=takes_number)


ANY_ROLL = {
    "odd": about_one_roll("claim.odd", lambda state, total, n: total % 2 == 1),
    "even": about_one_roll("claim.even", lambda state, total, n: total % 2 == 0),
    "over": about_one_roll("claim.over", lambda state, total, n: total > n, takes_number=True),
    "under": about_one_roll("claim.under", lambda state, total, n: total < n, takes_number=True),
    "shows": about_one_roll("claim.shows", lambda state, total, n: total == n, takes_number=True),
}
