"""A throwaway game. Each names 10 or 15, and scores a d20 that is not over it. The best wins."""

from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

from taverndice.core.claims import ANY_ROLL
from taverndice.core.dice import Dice
from taverndice.core.game import Explanation, Game, Rules, State
from taverndice.core.prompts import Choosing, Over, Rolling
from taverndice.core.wording import phrase


class UnderRules(Rules):
    seats: ClassVar[range] = range(2, 13)


class Board(NamedTuple):
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Under(State):
    rules: UnderRules
    stake: int
    seats: int
    named: int = 0
    scores: tuple[int, ...] = ()

    @property
    def prompt(self):
        seat = len(self.scores)
        if seat == self.seats:
            best = self.scores.index(max(self.scores))
            return Over(
                tuple(self.stake * (seat * (earlier == best) - 1) for earlier in range(seat))
            )
        return Rolling({seat: Dice(1, 20)}) if self.named else Choosing(seat, ("10", "15"), "Top?")

    def _choose(self, move):
        return replace(self, named=int(move.option))

    def _roll(self, move):
        return replace(
            self, named=0, scores=(*self.scores, move.total * (move.total <= self.named))
        )


GAME = Game(
    package=__name__,
    presets=("under",),
    pitches={"under": "stay under your own number"},
    inventor="nobody",
    source="",
    rules=UnderRules,
    start=lambda rules, stake, seats, first: Under(rules, stake, seats),
    view=lambda state: Board(state.scores),
    claims=ANY_ROLL,
    explain=lambda rules: Explanation([__doc__], [], []),
    posted=lambda rules, stake, coins: [("Each puts up", coins.show(stake))],
    narrate=lambda before, move, after, names: [phrase("under.moves", who=names[move.seat])],
    moods=lambda before, after: {},
)
