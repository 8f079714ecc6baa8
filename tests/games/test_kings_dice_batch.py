"""Many games at once, against the move-by-move game and the exact values."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import kings_dice_rules, random_move

from taverndice import TavernError
from taverndice.core.moves import Choose, Roll
from taverndice.core.prompts import Choosing, Over
from taverndice.core.styles import STYLES, parse_style
from taverndice.games.kings_dice import batch, strategy, styles
from taverndice.games.kings_dice.play import start
from taverndice.games.rules_files import preset, read_rules

RULES = preset("kings-dice")


def variant(**keys):
    return read_rules({"game": "kings-dice", **keys})


def play(rules, seats, games, holder=None):
    return batch.Table(rules, seats).play(games, np.random.default_rng(1), batch.MAX_WORK, holder)


def move_by_move(rules, seats, rng):
    state = start(rules, rules.dice_each, len(seats), 0)
    while not isinstance(state.prompt, Over):
        if isinstance(state.prompt, Choosing) and seats[state.prompt.seat] != "random":
            seat = state.prompt.seat
            style = parse_style(seats[seat])
            state = state.apply(Choose(seat, strategy.choose(state, style, rng)))
        else:
            state = state.apply(random_move(state, rng))
    return state


def stderr(values):
    return values.std(-1) / values.shape[-1] ** 0.5


@settings(max_examples=25)
@given(kings_dice_rules(), st.lists(st.sampled_from(list(STYLES)), min_size=2, max_size=12))
def test_dice_are_conserved_and_games_end_by_the_rules(rules, seats):
    played = play(rules, seats, 100)
    assert played.held.min() >= 0 and not played.unfinished
    assert (played.held.sum(0) == rules.dice_each * len(seats)).all()
    assert ((played.held.min(0) == 0) | (played.rounds == rules.max_rounds)).all()


@pytest.mark.parametrize(
    ("keys", "seats"),
    [
        ({"dice_each": 3, "die": 2, "kings_die": 4}, ["random", "naive", "reckless"]),
        ({"dice_each": 8, "kings_die": 12}, ["drunk", "steady"]),
        ({"dice_each": 2, "die": 2, "kings_die": 3}, ["steady"] * 4),  # ties and shared pools
        ({"dice_each": 5, "die": 4, "exact_bonus": 3, "max_rounds": 2}, ["random", "perfect"]),
    ],
)
def test_a_batch_plays_as_the_move_by_move_game_does(keys, seats):
    rules, rng = variant(**keys), Random(1)
    ended = [move_by_move(rules, seats, rng) for _ in range(1500)]
    slow = np.array([(*state.held, state.rounds_played) for state in ended]).T
    played = play(rules, seats, 50_000, holder=0)
    fast = np.vstack([played.held, played.rounds])
    for measure in (lambda x: x, np.square, lambda x: x == 0):
        gap = abs(measure(fast).mean(1) - measure(slow).mean(1))
        assert (gap <= 4 * stderr(measure(slow)) + 1e-9).all()


@settings(max_examples=40)
@given(kings_dice_rules(20), st.data())
def test_a_batch_declares_as_npcs_do(rules, data):
    sure = st.sampled_from(["perfect", "perfect", *styles.LEAN])
    seats = data.draw(st.lists(sure, min_size=2, max_size=5))
    held = [data.draw(st.integers(1, 2 * rules.dice_each - 1)) for _ in seats]
    if len(seats) == 2:
        held[1] = 2 * rules.dice_each - held[0]
    holder = data.draw(st.integers(0, len(seats) - 1))
    target = data.draw(st.integers(1, rules.kings_die))
    state = replace(start(rules, rules.dice_each, len(seats), holder), held=tuple(held))
    state = state.apply(Roll(holder, target))
    for seat in state.order:
        state = state.apply(Choose(seat, strategy.choose(state, seats[seat], None)))
    table = batch.Table(rules, seats)
    said = table.declare(1, np.array([target]), np.c_[held], np.array([holder]), None)
    assert said[:, 0].tolist() == [throw.declared for throw in state.parts]


@pytest.mark.parametrize("keys", [{"dice_each": 10}, {"max_rounds": 4}, {"dice_each": 4, "die": 2}])
@pytest.mark.parametrize("style", styles.LEAN)
def test_a_batch_gains_what_the_solver_expects(keys, style):
    rules = variant(**keys)
    held = play(rules, [style, "perfect"], 40_000).held[1]
    exact = rules.dice_each + strategy.solve(rules).duel.against(styles.wanted(rules, style))
    assert held.mean() == pytest.approx(exact, abs=4 * stderr(held))


@pytest.mark.parametrize(("players", "known"), [(3, 1.4), (4, 1.15), (6, 1.1)])
def test_the_cardsharp_beats_novices_and_matches_the_rule_of_thumb(players, known):
    for others, least in (("naive", known - 0.09), ("steady", 0)):
        gains = play(RULES, ["perfect"] + [others] * (players - 1), 65_536).held[0] - 20
        assert gains.mean() > least - 3 * stderr(gains)


@pytest.mark.parametrize(("players", "rounds"), [(2, 20), (3, 9), (4, 6), (8, 6)])
def test_games_last_as_long_as_is_known(players, rounds):
    played = play(RULES, ["naive"] * players, 10_000)
    assert np.median(played.rounds) == pytest.approx(rounds, rel=0.05)


def test_games_that_outlast_the_estimate_are_stopped(monkeypatch):
    monkeypatch.setattr(batch, "MAX_WORK", 50_000)
    with pytest.raises(TavernError, match=r"still going after .* max_rounds"):
        batch.simulator(RULES, ["naive"] * 2)(100, np.random.default_rng(1))
