from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import crabjack_rules

from taverndice.core.errors import TavernError
from taverndice.games.crabjack import GAME, tuning, tuning_report
from taverndice.games.crabjack.rules import MAX_MULTIPLE
from taverndice.games.crabjack.solver import Solution
from taverndice.games.rules_files import preset, read_rules


def edge_with(rules, jackpot):
    return 1 - Solution(read_rules(rules.spelled() | {"jackpot_pays": jackpot})).expected_return


@given(crabjack_rules(), st.integers(-300, 90))
def test_the_jackpot_is_the_largest_that_keeps_the_edge(rules, points):
    edge = Fraction(points, 100)
    if edge_with(rules, 0) == edge_with(rules, MAX_MULTIPLE):
        with pytest.raises(TavernError, match="makes no difference"):
            tuning.tune(rules, edge)
    elif edge_with(rules, 0) < edge:
        with pytest.raises(TavernError, match="No jackpot gives"):
            tuning.tune(rules, edge)
    else:
        found = tuning.tune(rules, edge)
        jackpot = int(found.rules.jackpot_pays)
        assert found.edge == edge_with(rules, jackpot) >= edge > edge_with(rules, jackpot + 1)


@pytest.mark.parametrize("name", GAME.presets)
def test_tidy_tables_have_the_edge_or_a_little_more(name):
    edge = Fraction(5, 100)
    tables = tuning.tidy_tables(preset(name), edge)
    assert 2 <= len(tables) <= tuning.MAX_TABLES
    for table in tables:
        assert table.edge == edge_with(table.rules, int(table.rules.jackpot_pays))
        assert edge <= table.edge <= edge + tuning.NEAR


def test_it_says_so_where_no_table_comes_near():
    section = tuning_report.tidy_tables(preset("crabjack"), Fraction(9, 10))
    assert not section.rows
    assert "None comes near" in section.text[0]


def test_no_tables_are_tried_for_rules_too_heavy_for_it(monkeypatch):
    monkeypatch.setattr(tuning, "MAX_WORK", 100)
    assert "too long" in tuning_report.tidy_tables(preset("crabjack"), Fraction(1, 20)).text[0]
