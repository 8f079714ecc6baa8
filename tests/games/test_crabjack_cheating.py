"""The price of a cheat, against playing out every pair of faces through the game itself."""

from fractions import Fraction
from functools import cache
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st
from support import crabjack_rules

from taverndice.core.moves import Choose, Roll
from taverndice.games.crabjack import strategy
from taverndice.games.crabjack.cheating import crooked_return, trick_return
from taverndice.games.crabjack.play import start


def mean(values):
    values = list(values)
    return Fraction(sum(values), len(values))


def faces_of(state, option):
    """For each face of this die, the state after it and its merit."""
    state = state.apply(Choose(0, option))
    rolls = [Roll.of(0, face) for face in range(1, state.picked + 1)]
    return [state.apply(roll) for roll in rolls], [strategy.merit(state, 0, roll) for roll in rolls]


@settings(max_examples=40)
@given(crabjack_rules(most_dice=3), st.sampled_from(["switch", "nudge"]))
def test_a_trick_is_worth_its_best_moment(rules, trick):
    def rolling(state, option):
        afters, merits = faces_of(state, option)
        if trick == "switch":
            now = mean(map(max, product(merits, merits)))
        else:
            now = mean(max(merits[max(at - 1, 0) : at + 2]) for at in range(len(merits)))
        return max(now, mean(map(worth, afters)))

    def worth(state):
        if state.outcome:
            return rules.payouts[state.outcome]
        return max(rolling(state, option) for option in state.prompt.options)

    assert trick_return(rules, trick) == worth(start(rules, rules.stake_step))


@settings(max_examples=40)
@given(crabjack_rules(most_dice=3), st.fractions(0, 1, max_denominator=100))
def test_a_crooked_house_shows_the_second_roll_where_it_is_worse(rules, share):
    @cache
    def worth(state):
        if state.outcome:
            return rules.payouts[state.outcome]
        afters, merits = faces_of(state, strategy.choose(state, "perfect", None))
        pairs = product(range(len(afters)), repeat=2)
        shown = (
            afters[second if merits[second] < merits[first] else first] for first, second in pairs
        )
        return (1 - share) * mean(map(worth, afters)) + share * mean(map(worth, shown))

    assert crooked_return(rules, share) == worth(start(rules, rules.stake_step))
