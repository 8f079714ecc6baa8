"""Two players, solved outright: each makes the most of the dice they hold at the game's end."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from taverndice.games.kings_dice.chances import EQUAL, Floats, Ints, best
from taverndice.games.kings_dice.endings import OUTRIGHT, Endings
from taverndice.games.kings_dice.rules import KingsDiceRules

SETTLED = 1e-9
MAX_LEAPS = 100
MAX_TOTAL = 120  # counts are kept in a byte
# Limits on the numbers in a table, and on those read in all rounds: about a second's work.
MAX_TABLE = 4_500_000
MAX_SWEPT = 400_000_000


@dataclass(frozen=True)
class Round:
    """Perfect play of one round."""

    ahead: Floats  # the speaker's worth in each position that the round can lead to
    worth: Floats  # the holder's, by dice held, before the King's Die is rolled
    offers: Floats  # the speaker's, by [count, target - 1, speaker's dice]
    said: Ints  # the speaker's count, by [target - 1, speaker's dice]
    replies: Ints  # the holder's, by [speaker's count, target - 1, speaker's dice left]


class Departure(NamedTuple):
    """A count that is better for the speaker than the one that a chart gives."""

    gain: float
    held: int
    target: int
    instead: int


def sweep(endings: Endings, later: Floats) -> Round:
    """Play one round perfectly, where `later` is the holder's worth at the start of the next."""
    total = endings.total
    ahead = np.concatenate([total - later[::-1], later, [0]])
    least = np.full((total, endings.kings_die, total), np.inf)
    replies = np.ones(least.shape, np.int8)
    for pool, chances in endings.chances.items():
        worths = chances @ ahead[endings.positions[pool].T]
        fits = np.s_[1:pool, :, : total - pool + 1]
        counts = np.arange(pool - 1, 0, -1, dtype=np.int8)[:, None, None]
        np.copyto(replies[fits], counts, where=worths < least[fits] - EQUAL)
        np.minimum(least[fits], worths, out=least[fits])
    offers = np.full((total, endings.kings_die, total + 1), -1.0)
    for count in range(1, total):
        offers[count, :, count:total] = least[count, :, : total - count]
    worth = total - offers.max(0).mean(0)[::-1]
    worth[0], worth[total] = 0, total
    return Round(ahead, worth, offers, best(offers[1:]), replies)


def _replied(play: Round, said: Ints) -> Ints:
    """The holder's best answers to these counts, by [target - 1, speaker's dice]."""
    targets, held = np.indices(said.shape)
    replies: Ints = play.replies[said, targets, np.minimum(held - said, len(play.replies) - 1)]
    return replies


def _settle(endings: Endings) -> Round:
    """Policy iteration: find what the best counts so far are worth, then look for better ones."""
    total = endings.total
    worth = np.arange(total + 1.0)
    for _ in range(MAX_LEAPS):
        play = sweep(endings, worth)
        moves = endings.moves(play.said, _replied(play, play.said))[::-1]
        # A holder's worth rises with the next holder's if that is the same player, or else falls.
        hangs = moves[:, total::-1] - moves[:, total + 1 :]
        leap = np.linalg.solve(np.eye(total + 1) - hangs, play.worth - worth)
        if abs(leap).max() < SETTLED:
            return play
        worth = worth + leap
    raise ArithmeticError("The duel's values did not settle.")


class Duel:
    """Worths are dice expected at the game's end. `round` matters only with `max_rounds`."""

    def __init__(self, endings: Endings, max_rounds: int | None) -> None:
        self.endings = endings
        self.total = endings.total
        self.max_rounds = max_rounds
        cashed = np.arange(self.total + 1.0)
        self.rounds = [sweep(endings, cashed) if max_rounds else _settle(endings)]
        for _ in range(1, max_rounds or 1):
            self.rounds.insert(0, sweep(endings, self.rounds[0].worth))

    def at(self, round: int) -> Round:
        return self.rounds[min(round, len(self.rounds)) - 1]

    def thrown(self, round: int, target: int, held: int, said: int, replied: int) -> float:
        """The worth of the speaker, who began with `held`, once both have declared."""
        after = self.endings.positions[said + replied][held - said]
        chances = self.endings.chances[said + replied][said - 1, target - 1]
        return float(chances @ self.at(round).ahead[after])

    def tied(self, round: int, distance: int, hand: int, pool: int) -> float:
        """The speaker's worth before a turn of a tie-break."""
        after = self.endings.positions[pool][hand, OUTRIGHT:]
        return float(self.endings.ties[distance, : len(after)] @ self.at(round).ahead[after])

    def values(self, round: int, target: int, held: int, declared: Sequence[int]) -> list[float]:
        """What each count from 1 up is worth to whoever speaks next."""
        if declared:
            counts = range(1, self.total - held + 1)
            return [self.total - self.thrown(round, target, held, declared[0], n) for n in counts]
        return [float(worth) for worth in self.at(round).offers[1 : held + 1, target - 1, held]]

    def departures(self, wanted: Sequence[int]) -> list[Departure]:
        """From these counts by target, in the first round."""
        found = []
        for held, target in product(range(1, self.total), range(1, len(wanted))):
            values = self.values(1, target, held, [])
            count = int(self.at(1).said[target - 1, held])
            usual = min(wanted[target], held)
            if count != usual:
                found.append(Departure(values[count - 1] - values[usual - 1], held, target, count))
        return found

    def against(self, wanted: Sequence[int]) -> float:
        """Dice that the solved strategy gains from a rival who goes by the target."""
        dice = np.arange(self.total + 1)
        if self.max_rounds:
            rival = np.tile(dice.astype(float), 2)
            over = np.tile((dice == 0) | (dice == self.total), 2)
            for play in reversed(self.rounds):
                rival = np.where(over, rival, self._rival_moves(play, wanted) @ rival)
        else:
            moves = self._rival_moves(self.at(1), wanted)
            cashed = np.tile(np.where(dice == self.total, dice, 0), 2)
            rival = np.linalg.solve(np.eye(len(moves)) - moves, cashed)
        return self.total / 2 - float(rival[self.total // 2 :: self.total + 1].mean())

    def _rival_moves(self, play: Round, wanted: Sequence[int]) -> Floats:
        """Chances by [position, next position], both from the rival's side."""
        dice = np.arange(self.total + 1)
        counts = np.array(wanted[1:])[:, None]
        said = np.minimum(counts, np.minimum(dice, self.total - 1))
        speaking = self.endings.moves(said, _replied(play, said))
        holding = self.endings.moves(play.said, np.minimum(counts, self.total - dice))
        return np.vstack([speaking, holding[::-1, ::-1]])  # the speaker's positions, mirrored


def solved(rules: KingsDiceRules, players: int, total: int) -> Duel | None:
    """The solution with so many dice in play, unless it is no duel or too much work."""
    if players != 2 or total > MAX_TOTAL:
        return None
    endings = rules.kings_die * total**3 * 5 // 12
    reach = rules.kings_die + rules.die * total
    landings = (3 * rules.kings_die + 3 * rules.die // 4) * total * reach
    swept = (rules.max_rounds or 1) * (endings + 30_000 * total)
    kept = (rules.max_rounds or 1) * rules.kings_die * total**2
    if max(endings, landings, kept) > MAX_TABLE or swept > MAX_SWEPT:
        return None
    bonus = min(rules.exact_bonus, total)
    return _solve(rules.die, rules.kings_die, bonus, total, rules.max_rounds)


@lru_cache(maxsize=4)
def _solve(die: int, kings_die: int, bonus: int, total: int, max_rounds: int | None) -> Duel:
    return Duel(Endings(die, kings_die, bonus, total), max_rounds)
