"""King's Dice odds and advice as people and scripts get them."""

import json

import pytest
from support import cases

from taverndice import TavernError
from taverndice.cli.output import print_report
from taverndice.core.money import DND
from taverndice.games.kings_dice import report
from taverndice.games.kings_dice.advice import MAX_ROWS, advice, endgames, strategy_chart
from taverndice.games.rules_files import preset, read_rules

RULES = preset("kings-dice")


def variant(**keys):
    return read_rules({"game": "kings-dice", **keys})


@pytest.mark.parametrize("case", cases("duel")["advise"])
def test_advice_gives_the_known_values(case):
    data = advice(preset(case["rules"]), case["held"], case["target"], case["declared"]).data
    assert data["values"] == pytest.approx(case["values"], abs=1e-6)
    assert data["best"] == int(max(case["values"], key=case["values"].get))
    assert data["exact"] is True


def test_the_hands_set_the_dice_in_play():
    short = advice(preset("kings-dice-short"), [4, 7], 9, []).data
    assert short == advice(RULES, [4, 7], 9, []).data and short["exact"]


@pytest.mark.parametrize("held", [[20, 20, 20], [100, 100], [1189] + [1] * 11])
def test_advice_beyond_the_solver_says_that_it_is_not_exact(held):
    found = advice(RULES, held, 14, [])
    assert found.data["exact"] is False and len(found.data["values"]) == held[0]
    assert "not exact" in " ".join(found.sections[0].text)
    assert len(found.sections[0].rows) <= MAX_ROWS + 1


@pytest.mark.parametrize(
    ("held", "target", "declared", "message"),
    [
        ([], 5, [], "2 to 12 players, not 0"),
        ([5] * 13, 5, [], "2 to 12 players, not 13"),
        ([40, 0], 5, [], "game is over"),
        ([200, 1], 5, [], "up to 200"),
        ([20, 20], 21, [], "1 to 20, not 21"),
        ([20, 20], 5, [1, 1], "at most 1 declaration"),
        ([3, 20], 5, [4], "1 to 3, not 4"),
        ([3, 20], 5, [0], "1 to 3, not 0"),
    ],
)
def test_a_position_that_cannot_arise_is_refused(held, target, declared, message):
    with pytest.raises(TavernError, match=message):
        advice(RULES, held, target, declared)


@pytest.mark.parametrize("players", [2, 7])
def test_odds_fit_a_terminal_and_call_only_duels_perfect(players, capsys):
    odds = report.odds(RULES, DND, players)
    print_report(odds, as_json=False)
    text = capsys.readouterr().out
    assert max(map(len, text.splitlines())) <= 80
    assert ("perfect" in text) == (players == 2)
    data = json.loads(json.dumps(odds.data, default=str))
    assert data["players"] == len(data["seats"]) == players
    assert data["players"] in [table["players"] for table in data["by_players"]]
    assert data["skill"]["perfect"]["mean"] > 0 > data["skill"]["reckless"]["mean"]


def test_odds_need_a_table_that_the_game_seats():
    with pytest.raises(TavernError, match="seats 2 to 12, not 1"):
        report.odds(RULES, DND, 1)


def test_the_length_table_shows_the_charts_numbers():
    rows = report.length_and_swing(RULES, DND, 1_000).rows
    assert [row[:3] for row in rows] == [
        [str(table.players), str(table.median_rounds), str(table.long_rounds)]
        for table in report.outlooks(RULES)
    ]
    assert rows[0][3:] == ["50%", "−10 gp", "+10 gp"]


def test_the_charts_give_the_rule_of_thumb_and_its_exceptions():
    assert strategy_chart(RULES).rows[:2] == [["1–6", "1"], ["7–9", "2"]]
    assert ["3", "20", "1", "0.52"] in endgames(RULES).rows
    assert "too large" in endgames(variant(dice_each=100)).text[0]


def test_a_seats_advantage_is_exact_in_a_duel():
    assert "worth nothing" in report.seat_advantage(RULES, 2).text[0]


def test_games_that_hardly_end_are_cut_short_and_flagged():
    endless = variant(dice_each=100, die=100, kings_die=2, exact_bonus=0)
    section = report.length_and_swing(endless, DND, 1_000, [2])
    assert section.rows[0][1].startswith("over ") and "time was called" in section.warning
