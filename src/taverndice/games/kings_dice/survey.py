"""What games are like, found by playing many. Samples are seeded, so a figure never wavers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from taverndice.core.text import counted
from taverndice.games.kings_dice import styles
from taverndice.games.kings_dice.batch import Played, Table
from taverndice.games.kings_dice.chances import Ints
from taverndice.games.kings_dice.duel import solved
from taverndice.games.kings_dice.rules import KingsDiceRules

ORDINARY = "naive"  # how most people play
FEWEST_GAMES = 100
LONGEST = 600  # rounds of a whole sample: more than anyone would sit through
# The most games in a sample, and the work after which time is called on those still going.
GLANCE = 4_000, 6_000_000
STUDY = 60_000, 24_000_000


@dataclass(frozen=True)
class Estimate:
    mean: float
    stderr: float = 0  # none where it is exact
    cut_short: bool = False  # time was called on many of the games behind it

    @property
    def clear(self) -> bool:
        """Whether it stands apart from zero."""
        return abs(self.mean) > max(3 * self.stderr, 1e-6)


@dataclass(frozen=True)
class Outlook:
    """A table of ordinary players. A length is None where it is past `longest`."""

    players: int
    games: int
    median_rounds: int | None
    long_rounds: int | None  # one game in twenty runs longer
    longest: int  # the last round that was played
    # One player's gain in dice, with time called after `longest` rounds.
    swing: float  # its standard deviation
    low: int  # one time in twenty it is worse
    high: int  # and one in twenty better
    broke: float  # the chance of losing the whole stake

    @property
    def length(self) -> str:
        table = f"With {self.players} players"
        if self.median_rounds is None:
            return (
                f"{table}, most games run past {counted(self.longest, 'round')}. "
                "Call time when you have had enough, or set max_rounds."
            )
        usual = f"{table}, a game lasts about {counted(self.median_rounds, 'round')}"
        if self.long_rounds is None:
            return f"{usual}, and many pass {self.longest:,}."
        if self.longest == 1:
            return f"{table}, a game is one round."
        if self.long_rounds == self.median_rounds:
            return f"{usual}."
        return f"{usual}, and one in twenty passes {self.long_rounds:,}."


def _sample(
    rules: KingsDiceRules, seats: Sequence[str], size: tuple[int, int], holder: int | None = None
) -> Played:
    as_npcs_play = ["drunk" if style == "random" else style for style in seats]
    table = Table(rules, as_npcs_play)
    most, budget = size
    games = min(max(int(budget / 2 / table.work), FEWEST_GAMES), most)
    allowed = min(budget, LONGEST * table.round_work(games))
    return table.play(games, np.random.default_rng(0), allowed, holder)


def _gain(rules: KingsDiceRules, played: Played, seat: int) -> Estimate:
    held = played.held[seat]
    stderr = held.std(ddof=1) / len(held) ** 0.5
    cut_short = played.unfinished > len(held) / 100
    return Estimate(float(held.mean() - rules.dice_each), float(stderr), cut_short)


def _quantile(values: Ints, share: float) -> int:
    return int(np.sort(values, axis=None)[int(share * values.size)])


@lru_cache(maxsize=64)
def outlook(rules: KingsDiceRules, players: int) -> Outlook:
    played = _sample(rules, [ORDINARY] * players, GLANCE)
    games = len(played.rounds)
    gains = played.held - rules.dice_each

    def rounds(share: float) -> int | None:
        known = share < 1 - played.unfinished / games
        return _quantile(played.rounds, share) if known else None

    return Outlook(
        players,
        games,
        median_rounds=rounds(0.5),
        long_rounds=rounds(0.95),
        longest=int(played.rounds.max()),
        swing=float(gains.std()),
        low=_quantile(gains, 0.05),
        high=_quantile(gains, 0.95),
        broke=float((played.held == 0).mean()),
    )


def loss(rules: KingsDiceRules, style: str) -> Estimate:
    """Dice a game that this style loses to the cardsharp in a duel."""
    return gain(rules, "perfect", style, 2)


@lru_cache(maxsize=256)
def gain(rules: KingsDiceRules, style: str, others: str, players: int) -> Estimate:
    """Dice a game that one player of this style wins from a table of the other."""
    if style == others:
        return Estimate(0)
    solvable = style == "perfect" and others in styles.LEAN
    if solvable and (duel := solved(rules, players, players * rules.dice_each)):
        return Estimate(duel.against(styles.wanted(rules, others)))
    return _gain(rules, _sample(rules, [style] + [others] * (players - 1), STUDY), 0)


@lru_cache(maxsize=64)
def seat_gains(rules: KingsDiceRules, players: int) -> list[Estimate]:
    """In the first round's speaking order: under perfect play if solved, else among regulars."""
    if duel := solved(rules, players, players * rules.dice_each):
        holder = float(duel.at(1).worth[rules.dice_each]) - rules.dice_each
        return [Estimate(-holder), Estimate(holder)]
    played = _sample(rules, ["steady"] * players, STUDY, holder=players - 1)
    return [_gain(rules, played, seat) for seat in range(players)]
