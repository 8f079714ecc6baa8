from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import cases, crabjack_rules, rules_from

from taverndice.games.crabjack import GAME, advice
from taverndice.games.crabjack.chart import MAX_ROWS, chart
from taverndice.games.crabjack.solver import solve
from taverndice.games.rules_files import preset, read_rules


def read_chart(section, hand, total):
    """What someone holding the printed chart would roll."""
    totals = []
    for shown, *condition, order in section.rows:
        if shown:
            runs = [run.split("–") for run in shown.split(", ")]
            totals = [t for run in runs for t in range(int(run[0]), int(run[-1]) + 1)]
        words = [w for w in "".join(condition).split(", ") if w not in ("", "anything else")]
        needed = Counter(int(word[1:]) for word in words if word[0] == "d")
        barred = {int(word[4:]) for word in words if word.startswith("no d")}
        if total in totals and needed <= Counter(hand) and not barred & set(hand):
            return next(die for name in order.split() if (die := int(name[1:])) in hand)
    raise AssertionError(f"no row for {hand} at {total}")


def check_every_choice(rules, strayed, rolls=20):
    section = advice.strategy_chart(rules, strayed)
    positions = {(rules.dice, 0)}
    for _ in range(min(rolls, len(rules.dice) - 1)):
        reached = set()
        for hand, total in positions:
            best = read_chart(section, hand, total)
            assert best == solve(rules).best(hand, total)
            for at in range(len(hand)) if strayed else [hand.index(best)]:
                rest = hand[:at] + hand[at + 1 :]
                landings = range(total + 1, total + hand[at] + 1)
                reached |= {(rest, t) for t in landings if not rules.decide(t, len(rest))}
        positions = reached


@pytest.mark.parametrize(
    ("name", "strayed"),
    [(name, False) for name in GAME.presets]
    + [(name, True) for name in ("crabjack", "crabjack-half", "crabjack-21-friendly")],
)
def test_every_presets_chart_is_complete_and_perfect(name, strayed):
    assert chart(preset(name), strayed).complete
    check_every_choice(preset(name), strayed)


@given(crabjack_rules(), st.booleans())
def test_any_small_variants_chart_is_complete_and_perfect(rules, strayed):
    assert chart(rules, strayed).complete
    check_every_choice(rules, strayed)


@pytest.mark.parametrize(("name", "most"), [("crabjack", 5), ("crabjack-21", 11)])
def test_the_chart_fits_in_a_hand(name, most):
    assert len(advice.strategy_chart(preset(name)).rows) <= most


def test_a_long_chart_gives_way_to_the_openings():
    rules = rules_from(cases("odds")["benchmarks"][1]["rules"])
    section = advice.strategy_chart(rules, strayed=True)
    assert "first two rolls only" in section.text[0]
    assert len(section.rows) <= MAX_ROWS
    check_every_choice(rules, False, rolls=2)


def test_one_die_needs_no_chart():
    section = advice.strategy_chart(read_rules({"game": "crabjack", "dice": ["d12"]}))
    assert not section.rows
    assert "nothing to choose" in section.text[0]
