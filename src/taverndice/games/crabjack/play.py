"""Crabjack, move by move."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from taverndice.core.dice import Dice
from taverndice.core.game import State
from taverndice.core.moves import Choose, Roll
from taverndice.core.prompts import Choosing, Over, Prompt, Rolling
from taverndice.games.crabjack.rules import CrabjackRules, Outcome, without

PLAYER, HOUSE = 0, 1


@dataclass(frozen=True)
class Crabjack(State):
    rules: CrabjackRules
    stake: int
    left: tuple[int, ...]  # the sides of each die not yet picked up
    rolled: tuple[tuple[int, int], ...] = ()  # sides and face
    picked: int | None = None
    outcome: Outcome | None = None
    typed: tuple[bool, ...] = field(default=(), compare=False)  # which were real dice

    @property
    def total(self) -> int:
        return sum(face for _, face in self.rolled)

    @cached_property
    def prompt(self) -> Prompt:
        if self.outcome:
            profit = self.rules.profit(self.outcome, self.stake)
            return Over((profit, -profit))
        if self.picked:
            return Rolling({PLAYER: Dice(1, self.picked)})
        options = tuple(f"d{sides}" for sides in dict.fromkeys(self.left))
        return Choosing(PLAYER, options, "Which die?")

    @property
    def at_climax(self) -> bool:
        return self.picked is not None and self.decides(1) == "jackpot"

    def decides(self, face: int) -> Outcome | None:
        """What this face of the picked die would decide."""
        return self.rules.decide(self.total + face, len(self.left))

    def _choose(self, move: Choose) -> Self:
        die = int(str(move.option).removeprefix("d"))
        return replace(self, picked=die, left=without(self.left, die))

    def _roll(self, move: Roll) -> Self:
        assert self.picked
        return replace(
            self,
            rolled=(*self.rolled, (self.picked, move.total)),
            typed=(*self.typed, move.typed),
            picked=None,
            outcome=self.decides(move.total),
        )


def start(rules: CrabjackRules, stake: int, seats: int = 2, first: int = 0) -> Crabjack:
    return Crabjack(rules, stake, rules.dice)
