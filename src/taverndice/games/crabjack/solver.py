"""Crabjack solved exactly: what every die is worth, and how often each ending comes.

A position is a hand of unrolled dice and a total. Each hand has one row of numbers, a number for
each total (see `packed`). They count ways to roll rather than chances, so all of them are whole.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from math import factorial, prod
from operator import sub

from taverndice.games.crabjack.packed import Rows
from taverndice.games.crabjack.rules import CrabjackRules, Outcome

Hand = tuple[int, ...]  # the sides of each unrolled die, smallest first
Chances = dict[Outcome, Fraction]
Picks = Callable[[Hand], dict[int, int]]  # for each die, a mask of the totals at which it is picked


class Solution:
    """Perfect play. Values are what comes back for each unit bet, the bet included."""

    def __init__(self, rules: CrabjackRules) -> None:
        self.rules = rules
        # Hands are numbered so that giving up a die lowers the number by that die's step.
        self.hands: list[Hand] = [()]
        self.steps: dict[int, int] = {}
        for sides, count in Counter(rules.dice).items():
            self.steps[sides] = len(self.hands)
            self.hands = [hand + (sides,) * n for n in range(count + 1) for hand in self.hands]

        self.unit = rules.stake_step  # the smallest bet at which every payout is whole
        pays = {outcome: int(multiple * self.unit) for outcome, multiple in rules.payouts.items()}
        self.rows = Rows(rules.limit, max(1, *pays.values()) * prod(rules.dice))
        # What landing on each total decides, for each count of dice left.
        self._decided = [
            [rules.decide(total, left) for total in self.rows.totals]
            for left in range(len(rules.dice))
        ]
        self._sums = self._work_back(pays)
        self.expected_return = max(self.values(rules.dice, 0).values())

    def _work_back(self, pays: dict[Outcome, int]) -> list[int]:
        """From the empty hand up: landing on a total pays out, or is worth its best die."""
        rows, steps = self.rows, self.steps
        paid = [rows.pack([pays[end] if end else 0 for end in ends]) for ends in self._decided]
        goes_on = [rows.mask([not end for end in ends]) for ends in self._decided]
        sums: list[int] = []
        for number, hand in enumerate(self.hands[:-1]):
            dice = [rows.within_reach(sums[number - steps[die]], die) for die in set(hand)]
            worth = paid[len(hand)] * prod(hand) + (rows.highest(dice) & goes_on[len(hand)])
            sums.append(rows.sums_above(worth))
        return sums

    def _rows_by_die(self, hand: Hand) -> dict[int, int]:
        number = sum(self.steps[die] for die in hand)
        return {
            die: self.rows.within_reach(self._sums[number - self.steps[die]], die)
            for die in dict.fromkeys(hand)
        }

    def values(self, hand: Hand, total: int) -> dict[int, Fraction]:
        """What rolling each die is worth, with perfect play after it."""
        ways = prod(hand) * self.unit
        rows = self._rows_by_die(hand)
        return {die: Fraction(self.rows.at(row, total), ways) for die, row in rows.items()}

    def landings(self, hand: Hand) -> list[int]:
        """What landing on each total is worth, with this hand left, times its ways and `unit`."""
        above = self.rows.unpack(self._sums[sum(self.steps[die] for die in hand)])
        return [0, *map(sub, above, above[1:])]

    def best(self, hand: Hand, total: int) -> int:
        """Of equally good dice, the smallest."""
        values = self.values(hand, total)
        return max(values, key=values.__getitem__)

    def perfect_picks(self, hand: Hand) -> dict[int, int]:
        rows = self._rows_by_die(hand)
        return dict(zip(rows, self.rows.leaders(list(rows.values())), strict=True))

    def picks_by(self, liking: Callable[[int], Sequence[int]]) -> Picks:
        """The picks of a player who, at each total, likes the dice in this order."""
        orders = [liking(total)[::-1] for total in self.rows.totals]
        ranks = {die: self.rows.pack(order.index(die) for order in orders) for die in self.steps}

        def picks(hand: Hand) -> dict[int, int]:
            dice = dict.fromkeys(hand)
            return dict(zip(dice, self.rows.leaders([ranks[die] for die in dice]), strict=True))

        return picks

    @cached_property
    def outcomes(self) -> Chances:
        """The chance of each ending under perfect play."""
        return self.outcomes_of(self.perfect_picks)

    def outcomes_of(self, picks: Picks) -> Chances:
        return self._play_out(
            self.rows, 1, lambda hand, games: ((d, games & at) for d, at in picks(hand).items())
        )

    def outcomes_at_random(self) -> Chances:
        orders = factorial(len(self.rules.dice))  # a game for each, so that they always share out

        def share(hand: Hand, games: int) -> Iterable[tuple[int, int]]:
            each = games // len(hand)
            return ((die, each) for die in hand)

        return self._play_out(Rows(self.rules.limit, orders * prod(self.rules.dice)), orders, share)

    def _play_out(
        self, rows: Rows, start: int, share: Callable[[Hand, int], Iterable[tuple[int, int]]]
    ) -> Chances:
        """From the full hand down: `share` divides the games at each total among the dice."""
        endings = [
            {end: rows.mask(e == end for e in ends) for end in set(ends)} for ends in self._decided
        ]
        ended = dict.fromkeys(self.rules.payouts, 0)
        arriving: dict[int, int] = defaultdict(int)
        games = rows.pack([start])
        for number, hand in reversed(list(enumerate(self.hands))):
            if hand != self.rules.dice:
                landed = rows.gather(arriving.pop(number, 0))
                games = 0
                for end, totals in endings[len(hand)].items():
                    if end:
                        ended[end] += (landed & totals) * prod(hand)
                    else:
                        games = landed & totals
            if games:
                for die, rolling in share(hand, games):
                    arriving[number - self.steps[die]] += rows.scatter(rolling, die)
        ways = start * prod(self.rules.dice)
        chances = {end: Fraction(sum(rows.unpack(row)), ways) for end, row in ended.items()}
        return chances | {"bust": Fraction(1) - sum(chances.values())}


@lru_cache(maxsize=4)
def solve(rules: CrabjackRules) -> Solution:
    """A solution, kept for the next caller. `Solution(rules)` always works from scratch."""
    return Solution(rules)


def return_of(rules: CrabjackRules, chances: Chances) -> Fraction:
    return sum((chances[end] * pays for end, pays in rules.payouts.items()), Fraction(0))
