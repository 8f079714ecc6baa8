"""The styles that look no further than the target, and so can be played by hand."""

from collections.abc import Sequence
from itertools import groupby

from taverndice.core.text import ranges
from taverndice.games.kings_dice.rules import KingsDiceRules

# Dice to add to the target divided by the die's mean, before rounding. A die that is not thrown
# cannot be lost, so it pays to aim a little short: with d6, exactly one pip short.
LEAN = {"steady": -2 / 7, "naive": 0, "reckless": 1}
SWAY = 2  # dice


def mean(rules: KingsDiceRules) -> float:
    return (rules.die + 1) / 2


def wanted(rules: KingsDiceRules, style: str) -> list[int]:
    """How many dice this style declares from a full hand, indexed by the target."""
    targets = range(rules.kings_die + 1)
    return [max(1, round(target / mean(rules) + LEAN[style])) for target in targets]


def tipsy(rules: KingsDiceRules, target: int, held: int) -> range:
    """What a drunk at a table may declare."""
    aim = min(wanted(rules, "naive")[target], held)
    return range(max(aim - SWAY, 1), min(aim + SWAY, held) + 1)


def bands(counts: Sequence[int]) -> list[tuple[str, int]]:
    """Counts indexed by the target, as runs such as ("7–9", 2)."""
    runs = groupby(range(1, len(counts)), counts.__getitem__)
    return [(ranges(targets), count) for count, targets in runs]
