"""The solver against the published cases, plain recursion over the game itself, and icepool."""

from collections import Counter
from fractions import Fraction
from functools import cache
from random import Random

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import cases, crabjack_rules, random_game, rules_from

import taverndice
from taverndice.core.moves import Choose, Roll
from taverndice.core.prompts import Choosing
from taverndice.core.styles import STYLES
from taverndice.games.crabjack import solver, strategy
from taverndice.games.crabjack.packed import Rows
from taverndice.games.crabjack.play import start
from taverndice.games.rules_files import preset, read_rules

ODDS = cases("odds")


def brute_force(rules):
    """What a die is worth from a hand and a total, straight from the written rules."""

    @cache
    def worth(hand, total, die):
        rest = list(hand)
        rest.remove(die)
        back = Fraction(0)
        for face in range(1, die + 1):
            if hand == rules.dice and face == 1 and rules.first_one is not None:
                back += rules.first_one
            elif total + face > rules.limit:
                continue
            elif not rest:
                back += rules.jackpot_pays
            elif total + face in rules.targets:
                back += rules.target_pays
            else:
                back += max(worth(tuple(rest), total + face, other) for other in rest)
        return back / die

    return worth


def played_out(state, style, seen):
    """The chance of each ending, from every game that an NPC of this style can play."""
    if state.outcome:
        return {state.outcome: Fraction(1)}
    if (state.left, state.total) not in seen:
        picks = [f"d{die}" for die in state.left]
        picks = picks if style == "random" else [strategy.choose(state, style, None)]
        chances = seen[state.left, state.total] = Counter()
        for pick in picks:
            held = state.apply(Choose(0, pick))
            for face in range(1, held.picked + 1):
                for end, chance in played_out(held.apply(Roll.of(0, face)), style, seen).items():
                    chances[end] += chance / held.picked / len(picks)
    return seen[state.left, state.total]


@pytest.mark.parametrize("case", ODDS["benchmarks"], ids=lambda case: case["name"])
def test_the_benchmark_workloads(case):
    assert taverndice.solve(rules_from(case["rules"])).expected_return == Fraction(case["return"])


@given(crabjack_rules(), st.integers(0, 999))
def test_every_die_is_worth_what_brute_force_says(rules, seed):
    solution, worth = solver.Solution(rules), brute_force(rules)
    assert solution.expected_return == max(worth(rules.dice, 0, die) for die in rules.dice)
    for state, _, _ in random_game(start(rules, rules.stake_step), Random(seed)):
        if isinstance(state.prompt, Choosing):
            values = {die: worth(state.left, state.total, die) for die in state.left}
            assert solution.values(state.left, state.total) == values
            best = min(die for die in values if values[die] == max(values.values()))
            assert strategy.hint(state).option == f"d{best}"
            assert strategy.worth(state) == (values[best] - 1) * state.stake


@settings(max_examples=30)
@given(crabjack_rules(most_dice=4))
def test_icepool_agrees(rules):
    @cache
    def game(hand, total):
        def landed(face, rest):
            end = rules.decide(total + face, len(rest))
            return rules.payouts[end] if end else game(rest, total + face)

        rolls = [
            icepool.d(die).map(lambda face, at=at: landed(face, hand[:at] + hand[at + 1 :]))
            for at, die in enumerate(hand)
        ]
        return max(rolls, key=icepool.Die.mean)

    solution, paid = solver.solve(rules), Counter()
    assert solution.expected_return == game(rules.dice, 0).mean()
    for end, chance in solution.outcomes.items():
        paid[rules.payouts[end]] += chance
    assert all(game(rules.dice, 0).probability(pays) == chance for pays, chance in paid.items())


@settings(max_examples=25)
@given(crabjack_rules(most_dice=4))
def test_each_styles_odds_are_those_of_its_npc(rules):
    for style in STYLES:
        possible = {end: p for end, p in strategy.outcomes(rules, style).items() if p}
        assert possible == played_out(start(rules, rules.stake_step), style, {})
        assert strategy.expected_return(rules, style) <= solver.solve(rules).expected_return


def test_the_largest_and_finest_payouts_stay_exact():
    keys = {"jackpot_pays": 10**15, "target_pays": "1/999999999999989", "first_one": "7/3"}
    rules = read_rules({"game": "crabjack", "dice": "d2 d99 d100", "limit": 200, **keys})
    worth = brute_force(rules)
    assert solver.solve(rules).expected_return == max(worth(rules.dice, 0, d) for d in rules.dice)


@given(st.lists(st.lists(st.integers(0, 7), min_size=6, max_size=6), min_size=1), st.integers(2, 9))
def test_packed_rows_do_what_lists_do(lists, sides):
    rows, first = Rows(5, 7), lists[0]
    packed = [rows.pack(numbers) for numbers in lists]
    columns = list(zip(*lists, strict=True))
    assert rows.unpack(rows.highest(packed)) == [max(column) for column in columns]
    for at, mask in enumerate(rows.leaders(packed)):
        assert mask == rows.mask(column.index(max(column)) == at for column in columns)
    ahead = rows.unpack(rows.within_reach(rows.sums_above(packed[0]), sides))
    assert ahead == [sum(first[total + 1 : total + 1 + sides]) for total in range(6)]
    behind = rows.unpack(rows.gather(rows.scatter(packed[0], sides)))
    assert behind == [sum(first[max(total - sides, 0) : total]) for total in range(6)]


def test_only_rules_that_favour_the_player_bring_a_warning():
    assert strategy.forecast(preset("crabjack-half")) == []
    assert "100.49%" in strategy.forecast(preset("crabjack-21-half"))[0]
