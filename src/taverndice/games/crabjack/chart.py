"""Perfect play as a chart short enough to use at the table.

At most totals, one order of preference among the dice is right whatever is still in hand. Where
it is not, rows with a condition come first, and the first row that fits decides.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, islice

from taverndice.games.crabjack.rules import CrabjackRules, without
from taverndice.games.crabjack.solver import Hand, solve

MAX_ROWS = 200
MAX_POSITIONS = 50_000  # about a second's work

Choices = dict[Hand, int]  # the die to roll from each hand


@dataclass(frozen=True)
class Row:
    holding: Hand  # dice that must all be unrolled for this row to fit
    without: Hand  # dice of which none may be left
    order: tuple[int, ...]  # roll the first of these that is left


@dataclass(frozen=True)
class Block:
    totals: tuple[int, ...]
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Chart:
    blocks: tuple[Block, ...]
    complete: bool  # or else it covers the first two rolls only


@lru_cache(maxsize=8)
def chart(rules: CrabjackRules, strayed: bool = False) -> Chart:
    """Every choice met by following the chart, or by any play at all if one has `strayed`."""
    blocks = _blocks(_choices(rules, strayed, len(rules.dice)))
    if blocks is not None:
        return Chart(blocks, complete=True)
    return Chart(_blocks(_choices(rules, False, 2)) or (), complete=False)


def _choices(rules: CrabjackRules, strayed: bool, rolls: int) -> Iterator[tuple[int, Choices]]:
    """Total by total, the best die from each hand that can stand there within so many rolls."""
    solution = solve(rules)
    picks = cache(solution.perfect_picks)
    fewest = max(2, len(rules.dice) - rolls + 1)  # the last die is no choice
    reach = {rules.dice: 0}  # the highest total that each hand has been seen to land on
    for total in solution.rows.totals:
        choices = {
            hand: next(die for die, at in picks(hand).items() if solution.rows.at(at, total))
            for hand, highest in reach.items()
            if total <= highest and len(hand) >= fewest and not rules.decide(total, len(hand))
        }
        for hand, best in choices.items():
            for die in set(hand) if strayed else [best]:
                rest = without(hand, die)
                reach[rest] = max(reach.get(rest, 0), total + die)
        if choices:
            yield total, choices


def _blocks(by_total: Iterator[tuple[int, Choices]]) -> tuple[Block, ...] | None:
    """Neighbouring totals share a block where that saves a row. None if the chart is too long."""
    blocks: list[Block] = []
    shared: Choices = {}
    positions = 0
    for total, choices in by_total:
        positions += len(choices)
        if positions > MAX_POSITIONS:
            return None
        block = Block((total,), tuple(islice(_rows(choices), MAX_ROWS + 1)))
        agreed = all(shared.get(hand, die) == die for hand, die in choices.items())
        if blocks and blocks[-1].totals != (0,) and agreed:
            apart = len(blocks[-1].rows) + len(block.rows)
            together = tuple(islice(_rows(shared | choices), apart))
            if len(together) < apart:
                block, choices = Block((*blocks.pop().totals, total), together), shared | choices
        blocks.append(block)
        shared = choices
        if sum(len(block.rows) for block in blocks) > MAX_ROWS:
            return None
    return tuple(blocks)


def _rows(choices: Choices) -> Iterator[Row]:
    """Each row settles as many hands as one can. A set of hands is an integer, a bit for each."""
    hands = sorted(choices, key=len)
    dice = sorted({die for hand in hands for die in hand})
    holds = {die: sum((die in hand) << at for at, hand in enumerate(hands)) for die in dice}
    rolls = {d: sum((choices[hand] == d) << at for at, hand in enumerate(hands)) for d in dice}

    def order(fitting: int) -> tuple[int, ...]:
        """One order of preference that is right for all these hands, if there is one."""
        found = []
        while die := next((d for d in dice if 0 < fitting & holds[d] == fitting & rolls[d]), 0):
            found.append(die)
            fitting &= ~holds[die]
        return () if fitting else tuple(found)

    left = (1 << len(hands)) - 1
    conditions: list[tuple[Hand, Hand, int]] = [((), (), left)]
    simple = [((die,), (), holds[die]) for die in dice] + [((), (d,), ~holds[d]) for d in dice]
    conditions += simple
    conditions += [(a[0] + b[0], a[1] + b[1], a[2] & b[2]) for a, b in combinations(simple, 2)]
    while left:
        # No other hand left holds all that the largest does, so some row always works.
        largest = left.bit_length() - 1
        tried = [*conditions, (hands[largest], (), 1 << largest)]
        tried.sort(key=lambda condition: -(condition[2] & left).bit_count())
        for holding, lacking, fitting in tried:
            if found := order(fitting & left):
                yield Row(holding, lacking, found)
                left &= ~fitting
                break
