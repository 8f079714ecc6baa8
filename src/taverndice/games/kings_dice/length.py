"""How long a game of King's Dice is."""

from math import inf

from taverndice.games.kings_dice.rules import KingsDiceRules
from taverndice.games.kings_dice.survey import outlook


def pauses(rules: KingsDiceRules, seats: int) -> float:
    """How often the median game waits: for each target, count, throw together and verdict."""
    return (outlook(rules, seats).median_rounds or inf) * (seats + 3)
