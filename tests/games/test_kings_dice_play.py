from random import Random

from hypothesis import given
from hypothesis import strategies as st
from support import kings_dice_rules, random_game

from taverndice.games.kings_dice.play import start


@given(kings_dice_rules(), st.integers(2, 12), st.integers(0, 2**32))
def test_dice_are_conserved(rules, seats, seed):
    for _, _, state in random_game(start(rules, rules.stake_step, seats, 0), Random(seed)):
        assert min(state.held) >= 0
        assert sum(state.held) + state.pool == rules.dice_each * seats
