"""How much of a two-seat game's result was luck, and how much was choice."""

from dataclasses import dataclass
from fractions import Fraction

from taverndice.core.game import State
from taverndice.core.moves import Choose, Roll
from taverndice.core.prompts import Choosing, Rolling
from taverndice.games.records import Record
from taverndice.games.registry import game_of

Worth = Fraction | float


@dataclass(frozen=True)
class Split:
    """One seat's net in four parts, each measured against perfect play on both sides."""

    edge: Worth = 0  # what the game itself was worth to the seat
    own: Worth = 0  # what their choices gave away
    rivals: Worth = 0  # what the other seat's choices handed them
    luck: Worth = 0  # how the dice fell, against their average

    def __add__(self, other: "Split") -> "Split":
        return Split(*(a + b for a, b in zip(self.parts, other.parts, strict=True)))

    @property
    def parts(self) -> tuple[Worth, Worth, Worth, Worth]:
        return self.edge, self.own, self.rivals, self.luck


def split(record: Record) -> tuple[Split, Split] | None:
    """Both seats' parts, or None where the game is not solved."""
    strategy = game_of(record.rules).strategy
    last = record.start()
    edge = strategy.worth(last) if len(record.players) == 2 else None
    if edge is None:
        return None

    def worth(state: State) -> Worth:
        return strategy.worth(state) or 0

    luck: Worth = 0
    choices: list[Worth] = [0, 0]
    for before, move, last in record.steps():
        prompt, seat = before.prompt, move.seat
        if isinstance(prompt, Choosing):
            worths = [worth(before.apply(Choose(seat, option))) for option in prompt.options]
            choices[seat] += worth(last) - (min(worths) if seat else max(worths))
        elif isinstance(prompt, Rolling):
            rolls = prompt.dice[seat].chances().items()
            luck += worth(last) - sum(p * worth(before.apply(Roll(seat, n))) for n, p in rolls)
    # Calling time forgoes whatever edge the rest of the game held.
    edge += worth(record.replay()) - worth(last)
    return Split(edge, choices[0], choices[1], luck), Split(-edge, -choices[1], -choices[0], -luck)
