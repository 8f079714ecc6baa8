"""The payout tables, fit to chalk on a board, that come nearest to a wanted edge."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count, islice, product
from math import lcm, prod
from typing import NamedTuple

from taverndice.core.errors import Unreadable
from taverndice.core.numbers import parse_percent
from taverndice.core.ranges import above, size
from taverndice.core.text import listed, slug, tidy
from taverndice.games.crabjack.bounds import Bounds
from taverndice.games.crabjack.rules import MAX_MULTIPLE, CrabjackRules

CLOSE = Fraction(1, 200)  # within this of the edge, fewer changes beat being nearer
FAR = Fraction(1, 100)
MAX_TABLES = 5
ROLL_ON = -1  # in place of what a first 1 pays
# Edges in a game master's words.
HOUSES = {
    "generous": Fraction(-5, 100),
    "fair": Fraction(0),
    "a respectable house": Fraction(5, 100),
    "a thieves' den": Fraction(20, 100),
}


@dataclass(frozen=True)
class Tuned:
    rules: CrabjackRules
    expected_return: Fraction

    @property
    def edge(self) -> Fraction:
        return 1 - self.expected_return


def parse_edge(typed: object) -> Fraction:
    """A percentage, or a kind of house, which any of its longer words will name."""
    words = set(slug(typed).split("-")) - {"a", "house"}
    for house, edge in HOUSES.items():
        if words and words <= set(slug(house).split("-")):
            return edge
    if tidy(typed) in ("1", "-1"):  # as a fraction it would be every coin, which no house keeps
        typed = f"{typed}%"
    try:
        return parse_percent(typed)
    except Unreadable as error:
        raise Unreadable(f"{error} Or say {listed(HOUSES, 'or')}.") from None


class _Box(NamedTuple):
    """Tables that change the same payouts."""

    changes: int
    targets: range
    jackpots: range
    first_one: int

    @property
    def one_target(self) -> bool:
        return len(self.targets) == 1

    def halves(self) -> list["_Box"]:
        if not self.one_target:
            cut = len(self.targets) // 2
            return [
                self._replace(targets=half) for half in (self.targets[:cut], self.targets[cut:])
            ]
        # Jackpots have no end in sight, so they are taken a doubling at a time.
        cut = min(size(self.jackpots) // 2, self.jackpots.start // self.jackpots.step or 1)
        return [self._replace(jackpots=half) for half in (self.jackpots[:cut], self.jackpots[cut:])]


def nearest(rules: CrabjackRules, edge: Fraction) -> list[Tuned]:
    """The best few, the best first."""
    return list(islice(_best_first(rules, edge), MAX_TABLES))


def _grid(rules: CrabjackRules, unit: int) -> Iterator[_Box]:
    def own(multiple: Fraction) -> range:
        return range(int(multiple * unit), int(multiple * unit) + 1)

    tenth, half = unit // 10, unit // 2
    targets = own(rules.target_pays), range(11 * tenth, 5 * unit + 1, tenth)
    jackpots = (
        own(rules.jackpot_pays),
        range(0, 5 * unit, tenth),
        range(5 * unit, 10 * unit, half),
        range(10 * unit, MAX_MULTIPLE * unit + 1, unit),
    )
    first_one = ROLL_ON if rules.first_one is None else int(rules.first_one * unit)
    first_ones = dict.fromkeys((first_one, ROLL_ON, 0, half, unit))
    for (a, target), (b, jackpot), (c, one) in product(
        enumerate(targets), enumerate(jackpots), enumerate(first_ones)
    ):
        yield _Box(bool(a) + bool(b) + bool(c), target, jackpot, one)


def _best_first(rules: CrabjackRules, edge: Fraction) -> Iterator[Tuned]:
    """The best jackpot for each target and first 1, less those that repeat a return or are far.

    The return rises with every payout, so a box's corners say how good its best table could be.
    The most promising box is halved until it is one table, which is solved if bounds do not meet.
    """
    unit = lcm(CLOSE.denominator, edge.denominator, rules.stake_step)
    whole = unit * prod(rules.dice)
    wanted = int((1 - edge) * whole)
    close, far = int(CLOSE * whole), int(FAR * whole)
    bounds = {ends: Bounds(rules, ends) for ends in (False, True)}
    heap: list[tuple[tuple[int, ...], int, int, int, _Box]] = []
    pushes = count()

    def push(box: _Box) -> None:
        jackpots = above(box.jackpots, box.targets[0] - 1)
        if not jackpots:
            return
        known = bounds[box.first_one != ROLL_ON]
        one = max(box.first_one, 0)
        least = known.least(box.targets[0], jackpots[0], one)
        most = known.most(box.targets[-1], jackpots[-1], one)
        off = max(least - wanted, wanted - most, 0)
        merit = (0, box.changes, off) if off <= close else (1, off, box.changes)
        rank = (*merit, box.targets[0], jackpots[0], box.first_one)
        heappush(heap, (rank, next(pushes), least, most, box._replace(jackpots=jackpots)))

    for box in _grid(rules, unit):
        push(box)
    offered: set[tuple[int, int]] = set()
    returns: set[int] = set()
    fresh = 0  # boxes pushed before this were weighed by looser bounds
    while heap:
        _, pushed, least, most, box = heappop(heap)
        target, jackpot = box.targets[0], box.jackpots[0]
        one = box.first_one
        if returns and max(least - wanted, wanted - most) > far:
            return
        if box.one_target and (target, one) in offered:
            continue
        if least == most and box.one_target:
            offered.add((target, one))
            if least not in returns:
                returns.add(least)
                pays = {
                    "target_pays": Fraction(target, unit),
                    "jackpot_pays": Fraction(jackpot, unit),
                    "first_one": None if one == ROLL_ON else Fraction(one, unit),
                }
                yield Tuned(rules.model_copy(update=pays), Fraction(least, whole))
        elif pushed < fresh:
            push(box)
        elif not box.one_target or size(box.jackpots) > 1:
            for half in box.halves():
                push(half)
        else:
            bounds[one != ROLL_ON].settle(target, jackpot)
            fresh = next(pushes)
            push(box)


def remedy(rules: CrabjackRules, edge: Fraction) -> tuple[str, Tuned] | None:
    """A change to one other rule, in words, after which a table does come near."""
    for words, keys in _small_changes(rules):
        try:
            changed = CrabjackRules.read(rules.spelled() | keys)
        except Unreadable:
            continue
        best = next(_best_first(changed, edge))
        if abs(best.edge - edge) <= FAR:
            return words, best
    return None


def _small_changes(rules: CrabjackRules) -> Iterator[tuple[str, dict[str, object]]]:
    dice, targets = rules.dice, rules.targets
    for step in (-1, 1, -2, 2, -4, 4, -8, 8):
        limit = rules.limit + step
        yield f"{'raise' if step > 0 else 'lower'} the limit to {limit}", {"limit": limit}
    for target in targets[:4]:
        yield f"drop the target {target}", {"targets": sorted(set(targets) - {target})}
    for die in (6, 12, 20):
        yield f"add a d{die}", {"dice": (*dice, die)}
    yield f"make {rules.limit} a target", {"targets": (*targets, rules.limit)}
    yield f"leave out a d{dice[-1]}", {"dice": dice[:-1]}
