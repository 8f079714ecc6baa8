"""Where the coin stands after many games against a house, worked out game by game.

Every result is a whole number of steps, so the chances of all results make one array, and one
more game adds up a shifted copy of it for each way that the game can end.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, log, sqrt

import numpy as np
from numpy.typing import NDArray

from taverndice.core.errors import TavernError
from taverndice.core.numbers import show_percent
from taverndice.core.ranges import largest
from taverndice.core.text import counted
from taverndice.games.crabjack.play import HOUSE
from taverndice.games.crabjack.rules import CrabjackRules
from taverndice.games.crabjack.strategy import outcomes

NEGLIGIBLE = 1e-30  # a chance at either end of the array that is not worth carrying
MIN_RISK = Fraction(1, 10**12)
ROUNDING = 1e-10  # chances within this share of each other count as equal
MAX_WORK = 10**10  # sums of two chances: some seconds
MAX_WIDTH = 4_000_000
GAME_WORK = 30_000  # what a game costs however short the array is
PERCENTILES = (5, 25, 50, 75, 95)


@dataclass(frozen=True)
class SafetyNet:
    bankroll: int
    risk: float


@dataclass(frozen=True)
class Band:
    games: int
    purses: tuple[int, ...]  # at each of PERCENTILES


@dataclass(frozen=True)
class Evening:
    ahead: float
    broke: float
    mean: float
    bands: Sequence[Band]


def check_risk(risk: Fraction) -> None:
    if risk and not MIN_RISK <= risk < 1:
        raise TavernError(
            f"A risk of {show_percent(risk)} is out of range. "
            f"Ask for 0%, or from {show_percent(MIN_RISK)} to below 100%."
        )


def safety_net(rules: CrabjackRules, bet: int, games: int, risk: Fraction) -> SafetyNet:
    """The smallest purse with at most this risk of refusing any of a perfect player's bets."""
    check_risk(risk)
    walk = _Walk(rules, bet, "perfect")
    cover = rules.holds(bet)[HOUSE]
    if not risk:
        return SafetyNet(cover + (games - 1) * max(0, *walk.moves) * walk.step, 0.0)
    # What matters is the player's greatest lead before the last bet. Read backwards, the same
    # games make that a purse which is never let below 0, so one pass serves every bankroll.
    walk.check(games, unplayed=1)
    for _ in range(games - 1):
        walk.play()
        walk.floor()
    beyond = np.append(walk.chances[:0:-1].cumsum()[::-1], 0)
    enough = int(np.argmax(beyond <= float(risk) * (1 + ROUNDING)))
    return SafetyNet(cover + walk.net(enough), min(float(beyond[enough]), float(risk)))


def evening(
    rules: CrabjackRules, bet: int, games: int, purse: int, style: str = "perfect", marks: int = 20
) -> Evening:
    """A player who stops on running short of the bet. `marks` bands follow the one at the start."""
    walk = _Walk(rules, bet, style)
    walk.check(games)
    fewest = -((purse - bet) // walk.step)  # the lowest result at which they can still bet
    marked = {-(-games * mark // marks) for mark in range(marks + 1)}
    bands = []
    for played in range(games + 1):
        if played:
            walk.play(fewest)
        if played in marked:
            shares = np.array(PERCENTILES) / 100 * (1 - ROUNDING)
            places = walk.chances.cumsum().searchsorted(shares)
            bands.append(Band(played, tuple(purse + walk.net(int(at)) for at in places)))
    results = walk.lowest + np.arange(len(walk.chances), dtype=np.int64)
    ahead, broke = (min(float(walk.chances[at].sum()), 1) for at in (results > 0, results < fewest))
    return Evening(ahead, broke, purse + float(results @ walk.chances) * walk.step, bands)


class _Walk:
    """The chance of each result for the player so far, from `lowest` steps up."""

    def __init__(self, rules: CrabjackRules, bet: int, style: str) -> None:
        profits: dict[int, float] = defaultdict(float)
        for outcome, chance in outcomes(rules, style).items():
            if chance:
                profits[rules.profit(outcome, bet)] += float(chance)
        self.step = gcd(*profits) or 1
        self.moves = {profit // self.step: chance for profit, chance in profits.items()}
        self.down = max(0, -min(self.moves))
        self.up = max(0, *self.moves)
        self.lowest = 0
        self.chances: NDArray[np.float64] = np.ones(1)

    def net(self, at: int) -> int:
        return (self.lowest + at) * self.step

    def check(self, games: int, unplayed: int = 0) -> None:
        """Refuse before starting what would take too long."""
        most = largest(range(1, games + 1), lambda count: not self._heavy(count - unplayed)) or 0
        if most < games:
            fewer = f"Ask for up to {counted(most, 'game')}, or use" if most else "Use"
            raise TavernError(
                f"It would take too long to work out {counted(games, 'game')} with these payouts. "
                f"{fewer} smaller or rounder multiples."
            )

    def _heavy(self, games: int) -> bool:
        mean = sum(move * chance for move, chance in self.moves.items())
        variance = sum((move - mean) ** 2 * chance for move, chance in self.moves.items())
        # Bernstein's bound on how far from the mean a result can be, and not be negligible.
        rarity = -log(NEGLIGIBLE)
        span = self.down + self.up
        reach = sqrt(2 * rarity * games * variance) + rarity * span / 3
        width = min(games * span, 2 * reach + games * max(mean, 0))
        return width > MAX_WIDTH or games * (width * len(self.moves) + GAME_WORK) > MAX_WORK

    def play(self, fewest: int | None = None) -> None:
        """One more game. Results below `fewest` steps stay as they are."""
        before = self.chances
        stopped = 0 if fewest is None else min(max(fewest - self.lowest, 0), len(before))
        after = np.zeros(self.down + len(before) + self.up)
        after[self.down : self.down + stopped] = before[:stopped]
        for move, chance in self.moves.items():
            at = self.down + move
            after[at + stopped : at + len(before)] += chance * before[stopped:]
        matters = after > NEGLIGIBLE
        first = int(matters.argmax())
        last = len(after) - int(matters[::-1].argmax())
        self.lowest, self.chances = self.lowest - self.down + first, after[first:last]

    def floor(self) -> None:
        """Raise every result below 0 to 0."""
        if self.lowest < 0:
            kept = 1 - self.lowest
            self.chances = np.append(self.chances[:kept].sum(), self.chances[kept:])
            self.lowest = 0
