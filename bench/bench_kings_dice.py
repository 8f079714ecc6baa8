"""King's Dice: the duel's solver, the batch simulator, and what the cardsharp gains."""

import tracemalloc
from random import Random

import numpy as np
from measure import TINY, at_least, at_most, finish, seconds

from taverndice.analysis.simulate import simulate
from taverndice.core.moves import Choose, Roll
from taverndice.core.prompts import Choosing, Over
from taverndice.games.kings_dice import batch, duel, play, strategy
from taverndice.games.kings_dice.endings import Endings
from taverndice.games.rules_files import preset, read_rules

RULES = preset("kings-dice")
# Known gains from a table of novices, by its size, and the error on those figures.
KNOWN_GAINS, KNOWN_ERROR = {3: 1.4, 4: 1.15, 6: 1.1}, 0.09


def from_cold(total):
    duel._solve.cache_clear()
    return duel.solved(RULES, 2, total).at(1).worth


def value_iteration(exact):
    """The solver's own tables and sweep, stopped the moment that it is within 1e-6 dice."""
    endings = Endings(RULES.die, RULES.kings_die, RULES.exact_bonus, len(exact) - 1)
    worth = np.arange(float(len(exact)))
    while abs(worth - exact).max() > 1e-6:
        worth = duel.sweep(endings, worth).worth


def move_by_move(styles, games):
    rng = Random(1)
    for _ in range(games):
        state = play.start(RULES, 20, len(styles), rng.randrange(len(styles)))
        while not isinstance(prompt := state.prompt, Over):
            seat = prompt.seats[0]
            if isinstance(prompt, Choosing):
                move = Choose(seat, strategy.choose(state, styles[seat], rng))
            else:
                dice = prompt.dice[seat]
                move = Roll.of(seat, *(rng.randint(1, dice.sides) for _ in range(dice.count)))
            state = state.apply(move)


def peak_megabytes(rules, games):
    tracemalloc.start()
    simulate(rules, games, 1, ["naive", "naive"])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def solver():
    total = 8 if TINY else 40
    exact = from_cold(total)
    fast, slow = seconds(lambda: from_cold(total)), seconds(lambda: value_iteration(exact), 2)
    at_least(f"20-dice duel, {fast:.3f} s against value iteration's {slow:.2f} s", slow / fast, 5)
    print(f"{'':6} 30-dice duel: {seconds(lambda: from_cold(total * 3 // 2), 2):.3f} s")


def simulation(styles):
    games, few = (100, 2) if TINY else (2 * batch.BATCH, 200)
    fast = games / seconds(lambda: simulate(RULES, games, 1, styles), 3)
    slow = few / seconds(lambda: move_by_move(styles, few), 3)
    at_least(f"{','.join(styles)}, {fast:,.0f} games/s against {slow:,.0f}", fast / slow, 300)


def memory():
    # Memory peaks in a batch's first round, so one-round games show it in a fraction of the time.
    rules = read_rules({"game": "kings-dice", "max_rounds": 1})
    few, many = (peak_megabytes(rules, 100 if TINY else games) for games in (10**6, 10**8))
    at_most(f"memory, {many:.1f} MB for 10^8 games against {few:.1f} for 10^6", many / few, 1.1)


def cardsharp(players):
    def gain(style, others):
        found = simulate(RULES, 100 if TINY else 500_000, 1, [style] + [others] * (players - 1))
        return found.mean[0] - RULES.dice_each, found.stderr[0]

    won, error = gain("perfect", "naive")
    least = KNOWN_GAINS[players] - KNOWN_ERROR
    at_least(f"{players} players, cardsharp from novices, ±{error:.2f}", won, least, " dice")
    print(f"{'':6} regular from novices: {gain('steady', 'naive')[0]:.2f} dice")
    print(f"{'':6} cardsharp from regulars: {gain('perfect', 'steady')[0]:.2f} dice")


if __name__ == "__main__":
    solver()
    for styles in (["naive"] * 2, ["perfect"] * 2, ["steady"] * 4):
        simulation(styles)
    memory()
    for players in KNOWN_GAINS:
        cardsharp(players)
    finish()
