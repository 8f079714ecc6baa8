"""What cheating is worth, exactly: a player's one trick, and a house that switches rolls.

As in the solver, the numbers count ways to roll rather than chances, so all of them are whole.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from math import lcm, prod
from operator import mul

from taverndice.core.errors import TavernError
from taverndice.core.tricks import Trick
from taverndice.games.crabjack.rules import CrabjackRules, without
from taverndice.games.crabjack.solver import Hand, solve

MAX_FACES = 30_000_000  # positions times the faces of one die of each kind: some seconds


def _honest(rules: CrabjackRules) -> Callable[[Hand], list[int]]:
    """What honest play makes of landing on each total, busts included, with a hand left."""
    solution = solve(rules)
    busts = [0] * rules.dice[-1]
    return cache(lambda hand: solution.landings(hand) + busts)


def _open_totals(rules: CrabjackRules, hand: Hand) -> Iterator[int]:
    """The totals at which a game can be going on with this hand."""
    lowest = len(rules.dice) - len(hand)
    highest = min(sum(rules.dice) - sum(hand), rules.limit)
    return (total for total in range(lowest, highest + 1) if not rules.decide(total, len(hand)))


def _switched(faces: Sequence[int]) -> int:
    """The better of each pair of faces, summed. The nth worst is the better in 2n − 1 pairs."""
    return sum(map(mul, sorted(faces), range(1, 2 * len(faces), 2)))


def _nudged(faces: Sequence[int]) -> int:
    """The best of each face and its neighbours, counted over pairs as a switch is."""
    return sum(map(max, faces, [0, *faces], [*faces[1:], 0])) * len(faces)


def check_trick(rules: CrabjackRules) -> None:
    faces = rules.positions * sum(set(rules.dice))
    if faces > MAX_FACES:
        raise TavernError(
            f"Pricing a trick at these rules means weighing {faces:,} faces, and the limit is "
            f"{MAX_FACES:,}. Use fewer kinds of dice, smaller dice or a lower limit."
        )


@lru_cache(maxsize=16)
def trick_return(rules: CrabjackRules, trick: Trick) -> Fraction:
    """For a player who readies it before the best roll, and is never caught."""
    check_trick(rules)
    honest = _honest(rules)
    played = {"switch": _switched, "nudge": _nudged}[trick]
    scale = lcm(*rules.dice)  # so that a second roll of any die stays whole

    @cache
    def in_hand(hand: Hand) -> list[int]:
        """What each total is worth while the trick is still to come."""
        ended = honest(hand) if hand != rules.dice else [0]
        row = [worth * scale for worth in ended]
        rests = [(die, without(hand, die)) for die in set(hand)]
        dice = [(die, in_hand(rest), honest(rest)) for die, rest in rests]
        for total in _open_totals(rules, hand):
            row[total] = max(
                max(sum(kept[faces]), played(spent[faces]) * (scale // die))
                for die, kept, spent in dice
                for faces in [slice(total + 1, total + 1 + die)]
            )
        return row

    return Fraction(in_hand(rules.dice)[0], scale * prod(rules.dice) * solve(rules).unit)


@lru_cache(maxsize=16)
def crooked_return(rules: CrabjackRules, share: Fraction) -> Fraction:
    """For honest perfect play, where this share of rolls is made twice and the worse one shown."""
    honest, solution = _honest(rules), solve(rules)
    switched, rolls = share.as_integer_ratio()
    picks = cache(solution.perfect_picks)

    @cache
    def worth(hand: Hand, total: int) -> int:
        if end := rules.decide(total, len(hand)):
            return int(rules.payouts[end] * solution.unit) * ways(hand)
        die = next(die for die, at in picks(hand).items() if solution.rows.at(at, total))
        rest = without(hand, die)
        faces = honest(rest)[total + 1 : total + 1 + die]
        ranked = sorted(faces)
        # A face is shown if it came first and the other is no worse, or second and is worse.
        shown = (2 * die - bisect_left(ranked, face) - bisect_right(ranked, face) for face in faces)
        return sum(
            ((rolls - switched) * die + switched * pairs) * worth(rest, landed)
            for landed, pairs in zip(range(total + 1, rules.limit + 1), shown, strict=False)
        )

    def ways(hand: Hand) -> int:
        return prod(rolls * die * die for die in hand)

    return Fraction(worth(rules.dice, 0), ways(rules.dice) * solution.unit)
