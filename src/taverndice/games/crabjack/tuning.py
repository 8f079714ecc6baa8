"""The edge that a house wants over a perfect player, and the largest jackpot that leaves it."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor

from taverndice.core.errors import TavernError, Unreadable
from taverndice.core.numbers import parse_percent, show_multiple, show_percent
from taverndice.core.text import listed, percent, slug
from taverndice.games.crabjack.rules import MAX_MULTIPLE, CrabjackRules
from taverndice.games.crabjack.solver import Solution

# Edges in a game master's words.
HOUSES = {
    "generous": Fraction(-5, 100),
    "fair": Fraction(0),
    "a respectable house": Fraction(5, 100),
    "a thieves' den": Fraction(20, 100),
}


@dataclass(frozen=True)
class Tuned:
    rules: CrabjackRules
    expected_return: Fraction

    @property
    def edge(self) -> Fraction:
        return 1 - self.expected_return


def parse_edge(typed: object) -> Fraction:
    """A percentage, or a kind of house, which any of its longer words will name."""
    words = set(slug(typed).split("-")) - {"a", "house"}
    for house, edge in HOUSES.items():
        if words and words <= set(slug(house).split("-")):
            return edge
    try:
        return parse_percent(typed)
    except Unreadable as error:
        raise Unreadable(f"{error} Or say {listed(HOUSES, 'or')}.") from None


def tune(rules: CrabjackRules, edge: Fraction) -> Tuned:
    """The largest whole jackpot that leaves the house at least this edge.

    For one way of playing, the return is a straight line in the jackpot, and perfect play is never
    below that line. So where the line passes the wanted return, the jackpot is as large as it
    could be. Solve again there, until the best play no longer shifts.
    """
    solution = _paying(rules, floor(rules.jackpot_pays))
    if not solution.outcomes["jackpot"]:
        solution = _paying(rules, MAX_MULTIPLE)
    if not solution.outcomes["jackpot"]:
        raise TavernError(
            "The jackpot makes no difference, since a perfect player never wins it. The edge stays "
            f"{percent(1 - solution.expected_return, 2)}. Raise the limit, or change target_pays."
        )
    while True:
        spare, chance = 1 - edge - solution.expected_return, solution.outcomes["jackpot"]
        jackpot = floor(solution.rules.jackpot_pays + spare / chance) if chance else 0
        solution = _paying(rules, min(max(jackpot, 0), MAX_MULTIPLE))
        if 1 - solution.expected_return >= edge:
            return Tuned(solution.rules, solution.expected_return)
        if jackpot <= 0:
            raise TavernError(
                f"No jackpot gives an edge of {show_percent(edge)}: with targets paying "
                f"{show_multiple(rules.target_pays)}, even a jackpot of 0x makes it only "
                f"{percent(1 - solution.expected_return, 2)}. Ask for less, or lower target_pays."
            )


def _paying(rules: CrabjackRules, jackpot: int) -> Solution:
    # Not `solve`, whose few kept solutions belong to the games being played.
    return Solution(rules.model_copy(update={"jackpot_pays": Fraction(jackpot)}))
