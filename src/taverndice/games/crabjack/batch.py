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

BATCH = 16_384  # any larger, and each array is fresh memory from the system, at half the speed
DEFAULT_STYLES = ("perfect",)
UNIT = "return per unit bet"

Games = NDArray[np.intp]
Sides = NDArray[np.uint8]
Picker = Callable[[Games, int, int, Generator], tuple[Sides, Games]]


def simulator(
    rules: CrabjackRules, styles: Sequence[str]
) -> Callable[[int, Generator], NDArray[np.float64]]:
    """Plays so many games and gives what each returned, grouped by how they ended."""
    if len(styles) != 1:
        raise TavernError(
            f"The house makes no choices in {rules.name}, so it takes one style, not "
            f"{counted(len(styles), 'style')}. Try perfect."
        )
    solution = solve(rules)
    width = rules.limit + rules.dice[-1] + 1
    pick = _picker(rules, styles[0], width)
    ends = [None, *rules.payouts]
    pays = np.array([0, *rules.payouts.values()], float)
    by_count = [
        [ends.index(rules.decide(total, left)) for total in range(width)]
        for left in range(len(rules.dice) + 1)
    ]
    endings = np.array(by_count, np.uint8)[[len(hand) for hand in solution.hands]].ravel()

    def play(count: int, rng: Generator) -> NDArray[np.float64]:
        # All games start alike, so one stands for them until the first die is rolled.
        games: Games = np.array([(len(solution.hands) - 1) * width])
        ended = [0] * len(ends)
        for held in range(len(rules.dice), 0, -1):
            sides, after_a_one = pick(games, held, count, rng)
            landed = _below(sides.astype(np.intp), count, rng)
            landed += after_a_one
            ending = endings.take(landed)
            for end in range(1, len(ends)):
                ended[end] += int(np.count_nonzero(ending == end))
            games = landed.compress(ending == 0)
            count = len(games)
        return pays.repeat(ended)[None]

    return play


def _below(bounds: Games | int, count: int, rng: Generator) -> Games:
    """Random numbers from 32 bits each: quicker than `integers`, and fair to 1 in 40 million."""
    bits = rng.bit_generator.random_raw((count + 1) // 2).view(np.uint32)
    drawn = bits[:count].astype(np.int64)
    drawn *= bounds
    drawn >>= 32
    return drawn


def _picker(rules: CrabjackRules, style: str, width: int) -> Picker:
    """Each game's next die and where a 1 on it leads, given the dice held and the games' count."""
    solution = solve(rules)
    hands, rows = solution.hands, solution.rows
    # Rolling a die moves a game to a smaller hand's row, and along that row by 1 or more.
    moves = np.zeros(rules.dice[-1] + 1, np.intp)
    moves[list(solution.steps)] = [1 - step * width for step in solution.steps.values()]
    if style in ("random", "drunk"):
        dice = np.array([hand + (0,) * (len(rules.dice) - len(hand)) for hand in hands], np.uint8)

        def grab(games: Games, held: int, count: int, rng: Generator) -> tuple[Sides, Games]:
            sides = dice[games // width, _below(held, count, rng)]
            return sides, games + moves.take(sides)

        return grab
    picked = picks(rules, style)
    everywhere = {die: rows.pack(die for _ in rows.totals) for die in rules.dice}
    table = np.zeros((len(hands), width), np.uint8)
    for row, hand in zip(table, hands, strict=True):
        row[: len(rows.totals)] = rows.unpack(
            sum(everywhere[die] & totals for die, totals in picked(hand).items())
        )
    after_a_one = moves.take(table.ravel())
    after_a_one += np.arange(table.size)
    return lambda games, held, count, rng: (table.take(games), after_a_one.take(games))
