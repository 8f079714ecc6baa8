"""How long a game of Crabjack is."""

from collections import defaultdict

from taverndice.games.crabjack.rules import CrabjackRules, without
from taverndice.games.crabjack.strategy import liking


def pauses(rules: CrabjackRules, seats: int) -> float:
    """How often a novice's game waits for someone: the bet, each pick and roll, and the payout."""
    reached = {(tuple(rules.dice), 0): 1.0}
    rolls = 0.0
    order = {total: liking(rules, "naive", total) for total in range(rules.limit + 1)}
    while reached:
        rolls += sum(reached.values())
        before, reached = reached, defaultdict(float)
        for (hand, total), chance in before.items():
            die = min(hand, key=order[total].index)
            rest = without(hand, die)
            for made in range(total + 1, total + die + 1):
                if not rules.decide(made, len(rest)):
                    reached[rest, made] += chance / die
    return 2 + 2 * rolls
