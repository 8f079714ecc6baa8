"""What each count is worth to whoever speaks next: exactly in a solved duel, else for the round."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from taverndice.core.dice import dice_count
from taverndice.games.kings_dice.chances import best
from taverndice.games.kings_dice.crowd import Crowd
from taverndice.games.kings_dice.duel import solved
from taverndice.games.kings_dice.rules import KingsDiceRules


@dataclass(frozen=True)
class Weighed:
    values: list[float]  # dice expected, for each count from 1 up
    exact: bool  # if so, at the game's end; if not, at the round's end

    @property
    def best(self) -> int:
        return int(best(np.array(self.values)))

    @property
    def reason(self) -> str:
        expect = f"{dice_count(self.best)}: expect to hold {max(self.values):.1f}"
        if self.exact:
            return f"{expect} at the game's end, with perfect play on both sides"
        return f"{expect} after this round; this is not exact, and looks no further"


def weigh(
    rules: KingsDiceRules, held: Sequence[int], target: int, declared: Sequence[int], round: int = 1
) -> Weighed:
    """`held` is in speaking order, as at the round's start."""
    if duel := solved(rules, len(held), sum(held)):
        return Weighed(duel.values(round, target, held[0], declared), exact=True)
    place = len(declared)
    own = held[place]
    rivals = [*held[:place], *held[place + 1 :]]
    said = [*declared, *[0] * (len(rivals) - place)]
    crowd = Crowd(rules, range(target, target + 1), own, max(held))
    gains = crowd.gains(np.array([target]), np.array([own]), np.c_[rivals], np.c_[said])
    return Weighed((own + gains[:, 0]).tolist(), exact=False)
