"""What holds for every registered game, in its presets and in random variants."""

import dataclasses
import json
import math
from itertools import islice, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import crabjack_rules, kings_dice_rules, random_game

from taverndice import IllegalMove
from taverndice.cli.table.drawings import DRAWINGS
from taverndice.core.claims import Claim
from taverndice.core.money import DND
from taverndice.core.moves import Choose, Roll
from taverndice.core.prompts import Choosing, Over, Rolling
from taverndice.core.styles import STYLES
from taverndice.games.records import Record, read_record, write_move
from taverndice.games.registry import GAMES, game_of
from taverndice.games.rules_files import PRESETS, parse_rules, preset, write_rules
from taverndice.web.templating import macros

ANY_RULES = st.sampled_from(list(PRESETS)).map(preset) | crabjack_rules() | kings_dice_rules()
SEEDS = st.integers(0, 2**32).map(Random)


def played(rules, rng, most_seats=12):
    seats = rng.choice([count for count in rules.seats if count <= max(most_seats, rules.seats[0])])
    names = [f"Player {seat}" for seat in range(seats)]
    record = Record(rules, names, rng.choice(rules.stakes[:50]), rng.randrange(seats), [])
    steps = list(islice(random_game(record.start(), rng), 50_000))
    assert isinstance(steps[-1][2].prompt, Over), "every game ends under fair dice"
    return dataclasses.replace(record, moves=[write_move(move) for _, move, _ in steps]), steps


@given(ANY_RULES, SEEDS)
def test_coins_are_conserved_and_nobody_loses_more_than_is_held(rules, rng):
    record, steps = played(rules, rng)
    net = steps[-1][2].prompt.net
    assert sum(net) == 0
    for won, held in zip(net, rules.holds(record.stake, len(net)), strict=True):
        assert isinstance(won, int) and won >= -held


@given(ANY_RULES, SEEDS)
def test_a_record_replays_to_the_same_state(rules, rng):
    record, steps = played(rules, rng)
    assert read_record(json.loads(record.text())).replay() == steps[-1][2]
    assert parse_rules(write_rules(rules)) == rules


@given(ANY_RULES, SEEDS)
def test_every_state_can_be_told_and_drawn(rules, rng):
    game, (record, steps) = game_of(rules), played(rules, rng)
    assert game.explain(rules).steps and game.posted(rules, record.stake, DND)
    for before, move, after in steps:
        told, *_ = map(game.wording.words, game.narrate(before, move, after, record.players))
        assert record.players[move.seat] in told
        assert json.dumps(game.view(after))
        assert set(game.moods(before, after).values()) <= {"won", "lost", "jackpot"}
        assert after.round >= before.round


@given(ANY_RULES, SEEDS)
def test_only_the_move_that_is_asked_for_is_taken(rules, rng):
    record, steps = played(rules, rng)
    for before, move, _ in steps[:40]:
        idle = set(range(len(record.players) + 1)) - set(before.prompt.seats)
        wrong = [Choose(move.seat, "nonsense"), Roll.of(move.seat, 0)]
        for bad in wrong + [dataclasses.replace(move, seat=seat) for seat in idle]:
            with pytest.raises(IllegalMove):
                before.apply(bad)
    with pytest.raises(IllegalMove):
        steps[-1][2].apply(steps[-1][1])
    with pytest.raises(dataclasses.FrozenInstanceError):
        steps[-1][2].stake = 1


@given(ANY_RULES, SEEDS)
def test_a_claims_chance_is_the_share_of_rolls_that_make_it_true(rules, rng):
    for state, move, _ in played(rules, rng, most_seats=3)[1][:25]:
        if not isinstance(state.prompt, Rolling):
            continue
        chances = {seat: dice.chances() for seat, dice in state.prompt.dice.items()}
        if math.prod(map(len, chances.values())) > 300:
            continue
        rolls = [dict(zip(chances, sums, strict=True)) for sums in product(*chances.values())]
        for key, kind in game_of(rules).claims.items():
            claim = Claim(key, move.seat, rng.randint(1, 8))
            if kind.is_open(state):
                assert kind.chance(state, claim) == sum(
                    math.prod(chances[seat][total] for seat, total in totals.items())
                    for totals in rolls
                    if kind.came_true(state, claim, totals)
                )


@pytest.mark.parametrize("name", PRESETS)
def test_every_style_and_hint_picks_a_legal_option(name):
    rules, rng = preset(name), Random(1)
    strategy = game_of(rules).strategy
    for seats in (2, 4):
        for state, _, _ in played(rules, rng, seats)[1][:60]:
            if isinstance(state.prompt, Choosing):
                assert all(state.prompt.read(option) == option for option in state.prompt.options)
                assert strategy.hint(state).option in state.prompt.options
                for style in STYLES:
                    assert strategy.choose(state, style, rng) in state.prompt.options
    assert all(strategy.describe(rules, style) for style in STYLES)


@pytest.mark.parametrize("name", GAMES)
def test_the_strategy_answers_all_that_faces_ask(name):
    rules, strategy = preset(name), GAMES[name].strategy
    record, steps = played(rules, Random(1), most_seats=2)
    end = steps[-1][2]
    assert strategy.solve(rules).expected_return > 0
    assert strategy.costs(rules).keys() == STYLES.keys()
    assert isinstance(strategy.forecast(rules, len(record.players)), list)
    assert strategy.worth(end) in (None, end.prompt.net[0])


@pytest.mark.parametrize("name", GAMES)
def test_both_tables_have_a_drawing(name):
    assert name in DRAWINGS
    assert callable(macros(f"games/{name}").board)
