"""Many games of any kind, a batch at a time, so that memory does not grow with their number."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from taverndice.core.errors import TavernError
from taverndice.core.game import Rules
from taverndice.games.registry import game_of


class Batch(Protocol):
    """A game's `batch` module, if it has one."""

    BATCH: int  # games to play at once
    DEFAULT_STYLES: Sequence[str]
    UNIT: str  # what a result counts

    def simulator(
        self, rules: Any, styles: Sequence[str]
    ) -> Callable[[int, np.random.Generator], NDArray[Any]]:
        """Something that plays so many games, and gives the results by [seat, game]."""


@dataclass(frozen=True)
class Simulation:
    games: int
    seed: int
    styles: list[str]  # by seat, as are the mean and its standard error
    mean: list[float]
    stderr: list[float]  # zero after a single game
    unit: str


def simulate(
    rules: Rules,
    games: int,
    seed: int,
    styles: Sequence[str] | None = None,
    progress: Callable[[int], object] = lambda played: None,
) -> Simulation:
    """`progress` hears how many games have been played, after each batch."""
    batch: Batch | None = game_of(rules).extra("batch")
    if not batch:
        raise TavernError(f"{rules.name} has no simulator. To watch a game, play it with --npc.")
    styles = styles or batch.DEFAULT_STYLES
    play = batch.simulator(rules, styles)
    rng = np.random.default_rng(seed)
    total, squares = np.zeros(1), np.zeros(1)
    for played in range(0, games, batch.BATCH):
        count = min(batch.BATCH, games - played)
        results = np.asarray(play(count, rng), float)
        total = total + results.sum(1)
        squares = squares + np.einsum("sg,sg->s", results, results)
        progress(played + count)
    mean = total / games
    stderr = np.sqrt(np.maximum(squares / games - mean**2, 0) / max(games - 1, 1))
    return Simulation(games, seed, list(styles), mean.tolist(), stderr.tolist(), batch.UNIT)
