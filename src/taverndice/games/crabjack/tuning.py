"""Payouts that give the house a wanted edge over a perfect player."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product
from math import floor

from taverndice.core.errors import TavernError
from taverndice.core.numbers import show_multiple, show_percent
from taverndice.core.text import percent
from taverndice.games.crabjack.rules import MAX_MULTIPLE, CrabjackRules
from taverndice.games.crabjack.solver import Solution, solve

TIDY_TARGETS = tuple(map(Fraction, ("1.5", "2", "1.2", "2.5", "3", "4", "5")))
TIDY_FIRST_ONES = (None, Fraction(0), Fraction(1, 2), Fraction(1))
NEAR = Fraction(1, 50)  # how much more edge than wanted a tidy table may have
MAX_TABLES = 5
MAX_WORK = 10_000_000  # rolls weighed, over all the tables tried: a few seconds


@dataclass(frozen=True)
class Tuned:
    rules: CrabjackRules
    expected_return: Fraction

    @property
    def edge(self) -> Fraction:
        return 1 - self.expected_return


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


def tables_tried(rules: CrabjackRules) -> list[CrabjackRules]:
    """Tidy targets and first-roll rules, these rules' own first, as many as time allows."""
    targets = dict.fromkeys((rules.target_pays, *(TIDY_TARGETS if rules.targets else ())))
    first_ones = dict.fromkeys((rules.first_one, *TIDY_FIRST_ONES))
    work = len(solve(rules).hands) * len(set(rules.dice)) * max(rules.limit, 40)
    return [
        rules.model_copy(update={"target_pays": target, "first_one": first_one})
        for target, first_one in product(targets, first_ones)
    ][: MAX_WORK // work]


@lru_cache(maxsize=8)
def tidy_tables(rules: CrabjackRules, edge: Fraction) -> tuple[Tuned, ...]:
    """A few tables with round payouts and at least this edge, the nearest first."""
    found = filter(None, (_tidied(table, edge) for table in tables_tried(rules)))
    return tuple(sorted(islice(found, MAX_TABLES), key=lambda table: table.edge))


def _tidied(table: CrabjackRules, edge: Fraction) -> Tuned | None:
    try:
        most = int(tune(table, edge).rules.jackpot_pays)
    except TavernError:
        return None
    for jackpot in (_round(most), most):
        found = _paying(table, jackpot)
        if jackpot >= table.target_pays and 1 - found.expected_return <= edge + NEAR:
            return Tuned(found.rules, found.expected_return)
    return None


def _round(jackpot: int) -> int:
    """Down to a number that would be chalked on a board: 12, 35, 250."""
    return jackpot - jackpot % (5 * 10 ** (len(str(jackpot)) - 2)) if jackpot > 20 else jackpot
