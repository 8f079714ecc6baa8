"""Where the faces of virtual dice come from."""

from fractions import Fraction
from random import Random

from taverndice.core.dice import Dice
from taverndice.core.game import State
from taverndice.core.moves import Roll
from taverndice.games.registry import game_of


def fair(dice: Dice, seat: int, rng: Random) -> Roll:
    return Roll.of(seat, *(rng.randint(1, dice.sides) for _ in range(dice.count)))


def crooked(state: State, dice: Dice, first: Roll, share: Fraction, rng: Random) -> Roll:
    """With the place's chance the roll is made twice, and the second shown if it is worse."""
    if rng.random() >= share:
        return first
    second = fair(dice, first.seat, rng)
    was, now = (game_of(state.rules).strategy.merit(state, it.seat, it) for it in (first, second))
    return second if was is not None and now is not None and now < was else first
