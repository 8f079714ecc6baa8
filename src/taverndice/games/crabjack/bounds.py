"""Bounds on what any payouts return, from the few that have been solved.

Scaling the target and the jackpot together scales the return, and between two solved pairs of them
the return is convex. So it is at most the plane through that pair, and at least the plane through
the pair on either side. What a first 1 pays only adds to the worth of each opening die.
"""

from bisect import bisect_left
from fractions import Fraction
from math import gcd, prod
from typing import NamedTuple

from taverndice.games.crabjack.rules import CrabjackRules
from taverndice.games.crabjack.solver import Solution


class _Solved(NamedTuple):
    target: int
    jackpot: int
    openings: list[int]  # what each first die is worth


class Bounds:
    """Payouts are whole numbers of any one unit, and a return counts `ways` to each such unit."""

    def __init__(self, rules: CrabjackRules, one_ends_it: bool) -> None:
        self.rules = rules.model_copy(update={"first_one": Fraction(0) if one_ends_it else None})
        self.ways = prod(rules.dice)
        self._ones = [self.ways // die for die in dict.fromkeys(rules.dice)]
        self._solved = [self._solve(1, 0), self._solve(0, 1)]  # by jackpot over target

    def _solve(self, target: int, jackpot: int) -> _Solved:
        pays = {"target_pays": Fraction(target), "jackpot_pays": Fraction(jackpot)}
        values = Solution(self.rules.model_copy(update=pays)).values(self.rules.dice, 0)
        return _Solved(target, jackpot, [int(value * self.ways) for value in values.values()])

    def _place(self, target: int, jackpot: int) -> int:
        return bisect_left(
            self._solved, 0, 1, key=lambda pays: pays.jackpot * target - pays.target * jackpot
        )

    def _plane(self, at: int, target: int, jackpot: int, first_one: int) -> int:
        """Through the solved pair that ends at this place."""
        a, b = self._solved[at - 1 : at + 1]
        of_a = target * b.jackpot - jackpot * b.target
        of_b = jackpot * a.target - target * a.jackpot
        whole = a.target * b.jackpot - a.jackpot * b.target
        return max(
            (of_a * x + of_b * y) // whole + first_one * ones
            for x, y, ones in zip(a.openings, b.openings, self._ones, strict=True)
        )

    def most(self, target: int, jackpot: int, first_one: int) -> int:
        return self._plane(self._place(target, jackpot), target, jackpot, first_one)

    def least(self, target: int, jackpot: int, first_one: int) -> int:
        at = self._place(target, jackpot)
        sides = [side for side in (at - 1, at + 1) if 0 < side < len(self._solved)]
        around = self._solved[at - 1 : at + 1]
        if any(pays.jackpot * target == pays.target * jackpot for pays in around):
            sides = [at]
        return max((self._plane(side, target, jackpot, first_one) for side in sides), default=0)

    def settle(self, target: int, jackpot: int) -> None:
        """Make both bounds meet here, which also tightens them all around."""
        common = gcd(target, jackpot)
        solved = self._solve(target // common, jackpot // common)
        self._solved.insert(self._place(target, jackpot), solved)
