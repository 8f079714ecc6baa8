from collections import Counter
from math import sqrt
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import crabjack_rules

from taverndice.core.errors import TavernError
from taverndice.core.moves import Choose, Roll
from taverndice.core.styles import STYLES
from taverndice.games.crabjack import batch, strategy
from taverndice.games.crabjack.play import start
from taverndice.games.rules_files import preset


def simulated(rules, style, games, seed=1):
    return batch.simulator(rules, [style])(games, np.random.default_rng(seed))


@given(crabjack_rules(), st.sampled_from(list(STYLES)))
def test_each_payout_comes_as_often_as_the_exact_odds_say(rules, style):
    games, exact = 40_000, Counter()
    for end, chance in strategy.outcomes(rules, style).items():
        exact[float(rules.payouts[end])] += chance
    returns = simulated(rules, style, games)
    assert returns.shape == (1, games)
    assert set(np.unique(returns)) <= {pays for pays, chance in exact.items() if chance}
    for pays, chance in exact.items():
        slack = 5 * sqrt(games * chance * (1 - chance)) + 2
        assert abs(int((returns == pays).sum()) - games * chance) <= slack


@pytest.mark.parametrize("style", ["perfect", "random"])
def test_it_agrees_with_the_game_played_move_by_move(style):
    rules, rng, returns = preset("crabjack-21-half"), Random(3), []
    for _ in range(1_500):
        state = start(rules, 2)
        while not state.outcome:
            state = state.apply(Choose(0, strategy.choose(state, style, rng)))
            state = state.apply(Roll.of(0, rng.randint(1, state.picked)))
        returns.append(1 + state.prompt.net[0] / 2)
    error = np.std(returns) / sqrt(len(returns))
    assert simulated(rules, style, 200_000).mean() == pytest.approx(np.mean(returns), abs=4 * error)


def test_the_seed_decides_the_games():
    first, again, other = (simulated(preset("crabjack"), "random", 999, seed) for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()


def test_the_house_takes_no_style():
    with pytest.raises(TavernError, match="one style, not 2 styles"):
        batch.simulator(preset("crabjack"), ["perfect", "naive"])
