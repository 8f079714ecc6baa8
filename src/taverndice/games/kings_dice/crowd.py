"""The cardsharp where the game is not solved: make the most of the round at hand.

It works on many tables at once, so that an NPC and a simulation make the same choices.
"""

from functools import lru_cache
from random import Random

import numpy as np
from numpy.polynomial.legendre import leggauss

from taverndice.games.kings_dice import styles
from taverndice.games.kings_dice.chances import Floats, Ints, distances, farther
from taverndice.games.kings_dice.rules import MAX_DICE_EACH, MAX_PLAYERS, KingsDiceRules

EXPECTED_STYLE = "naive"  # of those who have yet to speak
MAX_REACH = 2_000  # throws that land farther off than this are taken to tie
MAX_CELLS = 2**19
MOST_DICE = MAX_PLAYERS * MAX_DICE_EACH
# Summing these gives tables with the same counts, in any order, the same key.
_KEYS = np.frombuffer(Random(0).randbytes(8 * (MOST_DICE + 1)), np.int64)


class Crowd:
    """Weighs counts up to `most`. A rival's throw of more than `known` dice is taken as that."""

    def __init__(self, rules: KingsDiceRules, targets: range, most: int, known: int) -> None:
        self.bonus = rules.exact_bonus
        self.most = most
        self.lowest = targets[0]
        self.expected = np.array(styles.wanted(rules, EXPECTED_STYLE))
        reach = min(max(rules.kings_die, most * rules.die), MAX_REACH)
        self.off = distances(rules.die, targets, known, reach)
        self.beyond = farther(self.off)
        self.at_once = MAX_CELLS // (reach + most)  # tables to weigh in one call

    def gains(self, targets: Ints, own: Ints, held: Ints, said: Ints) -> Floats:
        """Dice expected from this round, by [count - 1, table].

        `own` is the hand of the one to speak. `held` and `said` are by [rival, table], with hands
        as at the round's start, and 0 said by those who have yet to speak.
        """
        counts = np.where(said, said, np.minimum(self.expected[targets], held))
        keys = _KEYS[counts].sum(0) + targets
        _, first, alike = np.unique(keys, return_index=True, return_inverse=True)
        shares, hits, beaten = (
            chance.take(alike, 1) for chance in self._chances(targets[first], counts[:, first])
        )
        mine = np.arange(1, self.most + 1)[:, None]
        gains: Floats = shares * (counts.sum(0) + mine) - mine
        gains += hits * np.minimum(self.bonus, held - counts).sum(0)
        gains -= beaten * np.minimum(self.bonus, own - mine)
        gains[mine > own] = -np.inf
        return gains

    def _chances(self, targets: Ints, counts: Ints) -> tuple[Floats, Floats, Floats]:
        """For each count: its share of the pool, a lone exact hit, and a rival's lone exact hit."""
        rows, counts = targets - self.lowest, np.minimum(counts, self.off.shape[1] - 1)
        # Each of n tied players wins 1/n of the time, which is the integral of x**(n - 1) over
        # 0 to 1. So a few points of Gaussian quadrature add up ties of every size, exactly.
        points, weights = _quadrature(len(counts) // 2 + 1)
        unbeaten = np.ones((len(points), len(rows), self.off.shape[2]))
        none, one = np.ones(len(rows)), np.zeros(len(rows))
        for count in counts:
            off = self.off[rows, count]
            unbeaten *= self.beyond[rows, count] + points[:, None, None] * off
            hit = off[:, 0]
            none, one = none * (1 - hit), one * (1 - hit) + none * hit
        share = np.einsum("p,ptd->td", weights, unbeaten)
        mine = range(1, self.most + 1)
        shares = np.array([np.vecdot(self.off[rows, count], share) for count in mine])
        exact = self.off[rows, 1 : self.most + 1, 0].T
        return shares, exact * none, (1 - exact) * one


@lru_cache
def _quadrature(count: int) -> tuple[Floats, Floats]:
    points, weights = leggauss(count)
    return (points + 1) / 2, weights / 2


@lru_cache(maxsize=4)
def crowd(rules: KingsDiceRules) -> Crowd:
    """For any target, and the counts worth a thought: up to two past the most ever needed."""
    most = styles.wanted(rules, "naive")[-1] + 2
    return Crowd(rules, range(1, rules.kings_die + 1), most, 3 * most + 6)
