"""Many games at once, roll by roll. A game is one number: its hand's row, then its total."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from taverndice.core.errors import TavernError
from taverndice.core.text import counted
from taverndice.games.crabjack.rules import CrabjackRules
from taverndice.games.crabjack.solver import solve
from taverndice.games.crabjack.strategy import picks

BATCH = 32_768  # small enough to stay in the processor's cache
DEFAULT_STYLES = ("perfect",)
UNIT = "return per unit bet"

Games = NDArray[np.intp]
Sides = NDArray[np.uint8]


def simulator(
    rules: CrabjackRules, styles: Sequence[str]
) -> Callable[[int, Generator], NDArray[np.float64]]:
    """Plays so many games and gives what each returned, the shortest games first."""
    if len(styles) != 1:
        raise TavernError(
            f"The house makes no choices in {rules.name}, so it takes one style, not "
            f"{counted(len(styles), 'style')}. Try perfect."
        )
    solution = solve(rules)
    width = rules.limit + rules.dice[-1] + 1
    pick = _picker(rules, styles[0], width)
    # Rolling a die moves a game to a smaller hand's row, and along that row by 1 or more.
    moves = np.zeros(rules.dice[-1] + 1, np.intp)
    moves[list(solution.steps)] = [1 - step * width for step in solution.steps.values()]
    ends = [None, *rules.payouts]
    pays = np.array([0, *rules.payouts.values()], float)
    by_count = [
        [ends.index(rules.decide(total, left)) for total in range(width)]
        for left in range(len(rules.dice) + 1)
    ]
    endings = np.array(by_count, np.uint8)[[len(hand) for hand in solution.hands]].ravel()

    def play(count: int, rng: Generator) -> NDArray[np.float64]:
        games: Games = np.full(count, (len(solution.hands) - 1) * width)
        ended = []
        for held in range(len(rules.dice), 0, -1):
            sides = pick(games, held, rng)
            games += moves.take(sides) + (rng.random(games.size) * sides).astype(np.intp)
            ending = endings.take(games)
            ended.append(ending.compress(ending > 0))
            games = games.compress(ending == 0)
        return pays.take(np.concatenate(ended))[None]

    return play


def _picker(
    rules: CrabjackRules, style: str, width: int
) -> Callable[[Games, int, Generator], Sides]:
    """The die that each game rolls next, given how many dice they all hold."""
    hands, rows = solve(rules).hands, solve(rules).rows
    if style == "random":
        dice = np.array([hand + (0,) * (len(rules.dice) - len(hand)) for hand in hands], np.uint8)
        return lambda games, held, rng: dice[games // width, rng.integers(held, size=games.size)]
    picked = picks(rules, style)
    everywhere = {die: rows.pack(die for _ in rows.totals) for die in rules.dice}
    table = np.zeros((len(hands), width), np.uint8)
    for row, hand in zip(table, hands, strict=True):
        row[: len(rows.totals)] = rows.unpack(
            sum(everywhere[die] & totals for die, totals in picked(hand).items())
        )
    return lambda games, held, rng: table.take(games)
