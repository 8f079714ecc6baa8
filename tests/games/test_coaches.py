"""Every claim that a coach makes is read back from its words, and checked from scratch."""

import re
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import crabjack_rules, kings_dice_rules, random_game

from taverndice import Choose, Choosing, Over, Record, Roll, start
from taverndice.analysis import coaching
from taverndice.core.money import DND
from taverndice.core.number_words import parse_in_words
from taverndice.games import crabjack
from taverndice.games.crabjack import coach as crabjack_coach
from taverndice.games.kings_dice import coach as kings_coach
from taverndice.games.kings_dice import strategy as kings_strategy
from taverndice.games.records import write_move
from taverndice.games.rules_files import preset, read_rules

AMOUNT = r"(less than 1 cp|(?:[\d,]+ [gsc]p ?)+)"
FACES = r"(\w+) faces? in (\w+) (?:win|hit)s?(?:,| and) (\w+) busts?"


def check_amount(said, cost):
    if said == "less than 1 cp":
        assert 0 < cost < 1
    else:
        assert abs(DND.parse(said) - cost) <= max(0.5001, cost / 20)


def number(word):
    return int(word) if word.isdecimal() else 0 if word in ("no", "none") else parse_in_words(word)


def check_every_position(rules):
    """Gives the kinds of reason that were met."""
    stake = rules.usual_stake(DND)

    @cache
    def landings(hand, total, die):
        rest = list(hand)
        rest.remove(die)
        ends = [(total + face, rules.decide(total + face, len(rest))) for face in range(1, die + 1)]
        return [(end, rules.payouts[end] if end else best_of(tuple(rest), at)) for at, end in ends]

    def value(hand, total, die):
        return sum(worth for _, worth in landings(hand, total, die)) / die

    @cache
    def best_of(hand, total):
        return max(value(hand, total, die) for die in hand)

    def chance(state, die, wins):
        ends = [(end, pays) for end, pays in landings(state.left, state.total, die) if end]
        return Fraction(sum((pays > 1) == wins for _, pays in ends), die)

    def check(state, die):
        remark = crabjack_coach.remark(state, f"d{die}", DND)
        hand, total = state.left, state.total
        assert remark.cost == (best_of(hand, total) - value(hand, total, die)) * stake
        assert not re.search(r"\d/\d|%|\d\.\d", remark.text)
        if not remark.cost:
            equals = [one for one in set(hand) if value(hand, total, one) == best_of(hand, total)]
            assert ("the best die" in remark.text) == (equals == [die])
            return "right"
        best, amount = re.match(rf"The d(\d+) was better by {AMOUNT}", remark.text).groups()
        best = int(best)
        assert value(hand, total, best) == best_of(hand, total)
        check_amount(amount, remark.cost)
        for sides, claimed in zip((best, die), re.findall(FACES, remark.text), strict=True):
            ends = [end for end, _ in landings(hand, total, sides)]
            assert [*map(number, claimed)] == [ends.count("target"), sides, ends.count("bust")]
        wins_more = chance(state, best, True) > chance(state, die, True)
        loses_less = chance(state, best, False) < chance(state, die, False)
        if not (wins_more or loses_less):
            assert "only for the dice and totals that it leaves" in remark.text
        if "it leaves" in remark.text and rules.target_pays > 1 and rules.first_one in (None, 0):
            ours, theirs = (
                sum(worth for end, worth in landings(hand, total, one) if not end) / one
                for one in (best, die)
            )
            assert (ours - theirs) * stake > remark.cost / 2
        return "later" if "it leaves" in remark.text else "now"

    seen, kinds, waiting = set(), set(), [start(rules, stake)]
    while waiting:
        state = waiting.pop()
        assert crabjack_coach.lesson(state, 0, DND).endswith(".")
        if state.outcome or (state.left, state.total) in seen:
            continue
        seen.add((state.left, state.total))
        for die in set(state.left):
            if len(set(state.left)) > 1:
                kinds.add(check(state, die))
            picked = state.apply(Choose(0, f"d{die}"))
            waiting += [picked.apply(Roll.of(0, face)) for face in range(1, die + 1)]
    return kinds


@pytest.mark.long
@pytest.mark.parametrize("name", crabjack.GAME.presets)
def test_every_position_of_a_crabjack_preset(name):
    assert check_every_position(preset(name)) == {"right", "now", "later"}


@given(crabjack_rules(most_dice=3))
def test_every_position_of_a_small_variant(rules):
    check_every_position(rules)


def totals(count, die):
    ways = {0: 1}
    for _ in range(count):
        before, ways = ways, {}
        for (total, many), face in product(before.items(), range(1, die + 1)):
            ways[total + face] = ways.get(total + face, 0) + many
    return {total: Fraction(many, die**count) for total, many in ways.items()}


def check_choice(state):
    """Against the solver's worth of the position after each option, for whoever chooses."""
    seat, die = state.prompt.seat, state.rules.die
    worths = {
        option: kings_strategy.worth(state.apply(Choose(seat, option))) * (-1 if seat else 1)
        for option in state.prompt.options
    }
    for option, worth in worths.items():
        remark = kings_coach.remark(state, option, DND)
        assert remark.cost == pytest.approx(max(worths.values()) - worth, abs=1e-4)
        assert "estimate" not in remark.text and not re.search(r"\d/\d|%|\d\.\d", remark.text)
        better = re.match(rf"\w+ (\w+)(?: dic?e)? was better by {AMOUNT}", remark.text)
        assert bool(better) == bool(remark.cost)
        if not better:
            continue
        best = int(better[1]) if better[1].isdecimal() else better[1]
        assert worths[best] == pytest.approx(max(worths.values()), abs=1e-4)
        check_amount(better[2], remark.cost)
        for count, low, high in re.findall(
            r"(\d+) dic?e \D+ (\d+) to (\d+)", remark.text.split(":")[1]
        ):
            chances = totals(int(count), die)
            assert sum(chances[total] for total in range(int(low), int(high) + 1)) >= Fraction(2, 3)
        if isinstance(option, int):
            ours, theirs = (
                sum(
                    chance * abs(total - state.target)
                    for total, chance in totals(count, die).items()
                )
                for count in (best, option)
            )
            assert ("no nearer" in remark.text) == (ours >= theirs)
            assert "fewer dice" not in remark.text or best < option


@pytest.mark.parametrize(
    "keys",
    [
        {"game": "kings-dice-short"},
        {"game": "kings-dice", "dice_each": 4, "max_rounds": 3, "kings_die": 8},
    ],
)
def test_choices_in_solved_duels(keys):
    rules, rng, phases = read_rules(keys), Random(3), set()
    for _ in range(8):
        for state, _, _ in random_game(start(rules, rules.usual_stake(DND)), rng):
            assert kings_coach.lesson(state, 0, DND).endswith(".")
            if isinstance(state.prompt, Choosing) and len(state.prompt.options) > 1:
                check_choice(state)
                phases.add(state.phase)
    assert phases == {"declare", "call"}


def test_an_estimate_says_so():
    state = start(preset("kings-dice"), "10 gp", seats=3).apply(Roll.of(0, 7))
    assert "by an estimate" in kings_coach.remark(state, 9, DND).text
    for move in [
        Choose(1, 1),
        Choose(2, 1),
        Choose(0, 1),
        *(Roll.of(seat, 4) for seat in range(3)),
    ]:
        state = state.apply(move)
    away = kings_coach.remark(state, "subtract", DND)
    assert away.cost > 0 and "by an estimate" in away.text and "3 under" in away.text


@given(crabjack_rules() | kings_dice_rules(), st.integers(2, 3), st.integers(0, 99).map(Random))
def test_luck_and_choices_add_up_to_the_result(rules, seats, rng):
    seats, stake = min(seats, rules.seats[-1]), rules.usual_stake(DND)
    played = list(random_game(start(rules, stake, seats=seats), rng))
    record = Record(rules, "ABC"[:seats], stake, 0, [write_move(move) for _, move, _ in played])
    assert isinstance(played[-1][-1].prompt, Over)
    said = coaching.luck_and_choices(record)
    parts = [
        DND.parse(amount) * (1 if sign == "+" else -1)
        for sign, amount in re.findall(rf"([+−]){AMOUNT}", said)
    ]
    assert sum(parts) == record.net()[0]
    assert ("estimate" in said) == (seats == 3)
