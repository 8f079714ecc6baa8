"""The solver, the cardsharp at a crowded table, hints and worth, against the game itself."""

import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import islice, product
from math import prod
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import cases, kings_dice_rules, random_game

import taverndice
from taverndice.core.dice import Dice
from taverndice.core.moves import Choose, Roll
from taverndice.core.prompts import Choosing, Over
from taverndice.games.kings_dice import strategy, styles
from taverndice.games.kings_dice.duel import solved
from taverndice.games.kings_dice.play import start
from taverndice.games.kings_dice.weighing import weigh
from taverndice.games.rules_files import preset, read_rules

DUEL = cases("duel")
RULES = preset("kings-dice")


def variant(**keys):
    return read_rules({"game": "kings-dice", **keys})


def one_move_on(state, value):
    """Seat 0's value, from that of each state that the next move can lead to."""
    prompt = state.prompt
    if isinstance(prompt, Over):
        return prompt.net[0]
    if isinstance(prompt, Choosing):
        pick = max if prompt.seat == 0 else min
        return pick(value(state.apply(Choose(prompt.seat, option))) for option in prompt.options)
    seat = prompt.seats[-1]
    chances = prompt.dice[seat].chances().items()
    return sum(chance * value(state.apply(Roll(seat, total))) for total, chance in chances)


def brute_force(state, known):
    """Every declaration, call and roll to the game's end, with no solver."""
    parts = () if state.between_rounds else [(t.declared, t.total, t.call) for t in state.parts]
    target = 0 if state.between_rounds else state.target
    key = replace(state, parts=tuple(parts), target=target)
    if key not in known:
        known[key] = one_move_on(state, lambda after: brute_force(after, known))
    return known[key]


@pytest.mark.parametrize("case", DUEL["holder_worth_by_dice_held"], ids=lambda case: case["rules"])
def test_the_holders_worth_is_the_known_one(case):
    solution = taverndice.solve(preset(case["rules"]))
    assert solution.expected_return == 1
    assert list(solution.duel.at(1).worth) == pytest.approx(case["worth"], abs=1e-6)


@pytest.mark.parametrize(("style", "gain"), [("naive", 2.71), ("steady", 0.03)])
def test_perfect_play_gains_what_is_known(style, gain):
    duel = strategy.solve(RULES).duel
    assert duel.against(styles.wanted(RULES, style)) == pytest.approx(gain, abs=0.005)


@pytest.mark.parametrize(
    ("dice_each", "die", "kings_die", "bonus", "rounds"),
    [(1, 3, 5, 0, 3), (2, 2, 3, 1, 3), (2, 3, 4, 0, 2), (3, 2, 3, 2, 1)],
)
def test_short_duels_agree_with_brute_force(dice_each, die, kings_die, bonus, rounds):
    rules = variant(
        dice_each=dice_each, die=die, kings_die=kings_die, exact_bonus=bonus, max_rounds=rounds
    )
    known = {}
    for held in range(1, 2 * dice_each):
        state = replace(start(rules, dice_each, 2, 0), held=(held, 2 * dice_each - held))
        assert strategy.worth(state) == pytest.approx(float(brute_force(state, known)), abs=1e-9)


@settings(max_examples=25)
@given(kings_dice_rules(), st.integers(0, 2**32).map(Random))
def test_worth_is_a_martingale_under_perfect_play_from_any_state(rules, rng):
    opening = start(rules, 10 * rules.dice_each, 2, rng.randrange(2))
    for _, _, state in islice(random_game(opening, rng), 40):
        worth = pytest.approx(strategy.worth(state), abs=1e-6)
        assert one_move_on(state, strategy.worth) == worth
        if isinstance(state.prompt, Choosing):
            best = strategy.choose(state, "perfect", rng)
            assert strategy.worth(state.apply(Choose(state.prompt.seat, best))) == worth
            assert strategy.hint(state).option == best


def test_worth_follows_a_tie_break_in_which_a_call_is_wrong():
    state = start(RULES, 2000, 2, 1)
    for move in [Roll(1, 9), Choose(0, 2), Choose(1, 2), Roll(0, 6), Roll(1, 12)]:
        state = state.apply(move)
    assert strategy.worth(state) == pytest.approx(0, abs=1e-6)
    assert strategy.hint(state).reason == "add: you are 3 under the target, so head toward it"
    wrong = state.apply(Choose(0, "subtract"))
    assert strategy.hint(wrong).option == "subtract"
    assert strategy.worth(wrong) == pytest.approx(one_move_on(wrong, strategy.worth))
    assert strategy.worth(wrong) < -250


def test_worth_is_unknown_beyond_a_solved_duel():
    assert strategy.worth(start(RULES, 20, 3, 0)) is None
    assert strategy.worth(start(variant(dice_each=100), 100, 2, 0)) is None


@pytest.mark.parametrize(("die", "kings_die", "bonus"), [(6, 20, 1), (2, 2, 0), (2, 20, 60)])
def test_sixty_dice_are_solved(die, kings_die, bonus):
    worth = solved(variant(die=die, kings_die=kings_die, exact_bonus=bonus), 2, 60).at(1).worth
    assert worth[30] == pytest.approx(30, abs=0.5) and list(worth) == sorted(worth)


@pytest.mark.parametrize(
    ("keys", "seats"),
    [({}, 3), ({"dice_each": 100}, 2), ({"die": 100}, 2), ({"max_rounds": 10**6}, 2)],
)
def test_beyond_what_is_solved_a_hint_says_so(keys, seats):
    state = start(variant(**keys), 100, seats, 0).apply(Roll(0, 14))
    hint = strategy.hint(state)
    assert hint.option in state.prompt.options
    assert "not exact" in hint.reason and "perfect" not in hint.reason


def dice_after_the_round(rules, held, target, counts, seat):
    """Over every roll, with a tied pool shared equally."""
    expected = 0
    for rolls in product(*(Dice(count, rules.die).chances().items() for count in counts)):
        off = [abs(total - target) for total, _ in rolls]
        nearest = Counter(off)[min(off)]
        left = [hand - count for hand, count in zip(held, counts, strict=True)]
        paid = [min(rules.exact_bonus, hand) * (min(off) == 0 and nearest == 1) for hand in left]
        won = (sum(counts) + sum(paid)) / nearest * (off[seat] == min(off))
        expected += prod(chance for _, chance in rolls) * (left[seat] - paid[seat] + won)
    return expected


@settings(max_examples=25)
@given(st.data(), st.lists(st.integers(1, 3), min_size=3, max_size=4), st.integers(1, 8))
def test_at_a_crowded_table_each_count_is_weighed_for_the_round(data, held, target):
    rules = variant(die=3, exact_bonus=data.draw(st.integers(0, 2)))
    seat = data.draw(st.integers(0, len(held) - 1))
    declared = [data.draw(st.integers(1, hand)) for hand in held[:seat]]
    later = [min(hand, styles.wanted(rules, "naive")[target]) for hand in held[seat + 1 :]]
    assert weigh(rules, held, target, declared).values == pytest.approx(
        [
            dice_after_the_round(rules, held, target, [*declared, count, *later], seat)
            for count in range(1, held[seat] + 1)
        ]
    )


def test_styles_are_described_with_their_costs():
    assert "1–6, 2 for 7–9, 3 for 10–13, 4 for 14–16 and 5 for 17–20" in strategy.describe(
        RULES, "steady"
    )
    assert "Divide the target by 1.5" in strategy.describe(variant(die=2), "naive")
    costs = strategy.costs(RULES)
    assert costs["perfect"] == "gives up nothing"
    assert costs["naive"] == "gives up 13.6 of every 100 staked in a duel"


def test_the_forecast_gives_the_likely_length():
    assert "about 9 rounds" in strategy.forecast(RULES, 3)[0]
    assert strategy.forecast(variant(max_rounds=1), 2) == ["With 2 players, a game is one round."]
    endless = variant(dice_each=100, die=100, kings_die=2, exact_bonus=0)
    assert "most games run past" in strategy.forecast(endless, 2)[0]


def test_a_regular_plays_without_numpy():
    script = """
import sys, taverndice
from taverndice.core.moves import Roll
from taverndice.games.kings_dice import play, strategy
state = play.start(taverndice.load_rules("kings-dice"), 20, 2, 0).apply(Roll(0, 14))
print(strategy.choose(state, "steady", None), "numpy" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "4 False\n"
