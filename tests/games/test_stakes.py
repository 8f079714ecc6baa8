from hypothesis import given
from hypothesis import strategies as st

from taverndice.core.money import DND
from taverndice.games.rules_files import read_rules


@given(st.integers(1, 100), st.integers(1, 10**6))
def test_an_example_stake_is_allowed_and_in_one_kind_of_coin(dice_each, near):
    rules = read_rules({"game": "kings-dice", "dice_each": dice_each})
    for stake in (rules.usual_stake(DND), rules.round_stake(near, DND)):
        assert stake in rules.stakes
        assert len(DND.show(stake).split()) == 2


def test_an_example_stake_keeps_within_limits_that_leave_no_round_one():
    rules = read_rules({"game": "crabjack", "min_bet": "1 gp 1 sp", "max_bet": "1 gp 3 sp"})
    assert (rules.usual_stake(DND), rules.usual_stake(DND, most=115)) == (130, 114)
