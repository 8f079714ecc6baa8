import csv
import json

import pytest

from taverndice.core.errors import TavernError
from taverndice.live.viewers import Viewer
from taverndice.tavern import luck
from taverndice.tavern.economy import cashing_out, nights, recaps, requests
from taverndice.tavern.economy import recap_reports as reports
from taverndice.tavern.economy.purses import Give
from taverndice.tavern.people import characters
from taverndice.tavern.people.access import OpenUp
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.downtime import downtime
from taverndice.tavern.play.evening.closing_up import ClearAway, CloseUp
from taverndice.tavern.play.evening.friends import TableRealDice
from taverndice.tavern.rows import table_rows

HOUR, WEEK = 3_600, 7 * 86_400


def win(scene):
    scene.pick("d8")
    scene.roll(7)


def summed(recap):
    return recap.games, reports.data(recap)["net"].get("Ada")


@pytest.mark.parametrize("unfinished", [False, True])
def test_real_dice_outlast_a_night_that_nobody_closed_only_in_mid_game(scene, wait, unfinished):
    scene.crabjack()
    scene.do(TableRealDice(table=scene.table, real=True))
    if not unfinished:
        win(scene)
    wait(WEEK)
    scene.do(Give(person=scene.ada, amount=1))
    assert characters.member(scene.tavern, scene.ada).real_dice == unfinished


def test_a_night_owns_its_games_and_a_visit_spans_nights(scene, wait):
    for gap in (nights.QUIET - 1, WEEK, 0):
        scene.crabjack()
        win(scene)
        wait(gap)
    assert summed(recaps.evening(scene.tavern)) == (1, 500)
    assert summed(recaps.recap(scene.tavern, scene.do(cashing_out.CashOut()))) == (3, 1_500)
    assert [summed(recaps.evening(scene.tavern, night)) for night in (1, 2)] == [
        (2, 1_000),
        (1, 500),
    ]


def test_a_new_night_closes_idle_tables_and_ends_no_game_or_visit(scene, wait, db):
    scene.crabjack()
    win(scene)
    scene.crabjack()
    wait(WEEK)
    scene.do(Give(person=scene.bram, amount=1))
    assert table_rows.open_tables(scene.tavern) == (scene.table,)
    assert (scene.match.ended, scene.purse(scene.ada)) == (None, 9_500)
    assert len(list(db.with_name("tavern.db.backups").iterdir())) == 1


def test_starting_the_server_the_morning_after_begins_no_night(scene, wait, db):
    scene.crabjack()
    win(scene)
    scene.do(Give(person=scene.bram, amount=1))
    scene.do(cashing_out.CashOut(person=scene.ada))
    wait(12 * HOUR)
    scene.do(OpenUp(new_link=True))
    scene.do(ClearAway())
    assert (
        not table_rows.open_tables(scene.tavern) and not db.with_name("tavern.db.backups").exists()
    )
    so_far, closed = recaps.recap(scene.tavern), recaps.recap(scene.tavern, scene.do(CloseUp()))
    assert [reports.data(recap)["left_earlier"] for recap in (so_far, closed)] == [{"Ada": 500}] * 2


def test_a_night_can_begin_at_last_weeks_table(scene, wait):
    scene.crabjack()
    win(scene)
    wait(WEEK)
    scene.do(Start(table=scene.table, person=scene.ada), scene.ada)
    assert (nights.current(scene.tavern).id, table_rows.open_tables(scene.tavern)) == (2, (1,))


def test_downtime_neither_begins_a_night_nor_joins_two(scene, wait):
    wait(WEEK)
    scene.do(downtime.Downtime(name="Thorin", rules="crabjack", brings=900, bet=2, days=1))
    assert nights.current(scene.tavern).id == 1
    wait(HOUR)
    scene.do(requests.Join(token="phone", name="Dov", brings=500))
    assert (nights.current(scene.tavern).id, requests.waiting(scene.tavern)) == (2, [])


@pytest.mark.parametrize(
    ("way", "endings"),
    [("play", ["played"] * 2), ("time", ["played", "time"]), ("return", ["abandoned"] * 2)],
)
def test_closing_up_ends_games_as_the_game_master_chooses(scene, way, endings):
    scene.crabjack()
    scene.kings_dice(rules="kings-dice", sitters=[scene.bram, scene.ada])
    scene.roll(9)
    scene.do(requests.Join(token="late", name="Dov", brings=500))
    with pytest.raises(TavernError, match="would end 2 games"):
        scene.do(CloseUp())
    recap = recaps.recap(scene.tavern, scene.do(CloseUp(games=way)))
    assert [ended for (ended,) in scene.tavern.db.rows("SELECT ended FROM games")] == endings
    assert (recap.games, sum(line.net for line in recap.totals)) == (2 * (way != "return"), 0)
    assert not (table_rows.open_tables(scene.tavern) or requests.waiting(scene.tavern))
    assert {scene.purse(who) for who in (scene.ada, scene.bram, scene.cora)} == {0}
    with pytest.raises(TavernError, match="closed already"):
        scene.do(CloseUp())


def test_closing_up_next_morning_still_includes_those_who_left_early(scene, wait):
    scene.crabjack()
    win(scene)
    scene.do(cashing_out.CashOut(person=scene.ada))
    wait(10 * HOUR)
    recap, coins = recaps.recap(scene.tavern, scene.do(CloseUp())), scene.tavern.coins
    assert reports.text(recap, coins)[-1] == "Left earlier: Ada +5 gp"
    *_, ada = csv.DictReader(reports.spreadsheet(recap, coins).splitlines())
    assert (ada["name"], ada["net"], ada["left_earlier"]) == ("Ada", "0", "500")


def test_a_night_begins_after_closing_up(run):
    for seed in (1, 2):
        run("play", "crabjack", "--npc", "Grum", "--seed", seed)
        assert json.loads(run("recap", "--evening", "--json").stdout)["games"] == 1
        assert json.loads(run("close-up", "--json").stdout)["games"] == 1
    assert "The night of" in run("recap", "--evening", 1).stdout
    assert "no night 9" in run("recap", "--evening", 9, status=2).stderr


def test_a_wrong_clock_hides_no_private_line_and_splits_no_night(scene, wait):
    scene.crabjack()
    wait(-24 * HOUR)
    scene.do(requests.AskToBring(person=scene.ada, amount=100))
    (asked,) = requests.waiting(scene.tavern)
    scene.do(requests.Answer(knock=asked.id, allow=False))
    assert scene.heard(Viewer(scene.ada)) == ["The game master says no to your bringing 1 gp."]
    wait(24 * HOUR)
    win(scene)
    assert nights.current(scene.tavern).id == 1


def test_last_nights_private_lines_are_gone_though_the_clock_went_back(scene, wait):
    scene.crabjack()
    scene.do(requests.AskToBring(person=scene.ada, amount=100))
    scene.do(CloseUp(games="return"))
    wait(-WEEK)
    scene.do(requests.Join(token="phone", name="Dov", brings=500))
    assert not requests.waiting(scene.tavern)  # as tonight's play has not begun
    scene.crabjack()
    assert scene.heard(Viewer(scene.ada)) == []


def test_every_form_of_a_recap_holds_whoever_left_early(scene):
    scene.crabjack()
    win(scene)
    scene.do(cashing_out.CashOut(person=scene.ada))
    so_far, coins = recaps.recap(scene.tavern), scene.tavern.coins
    for found in (so_far, recaps.recap(scene.tavern, scene.do(CloseUp()))):
        rows = csv.DictReader(reports.spreadsheet(found, coins).splitlines())
        assert "Ada" in [row["name"] for row in rows]
        assert "Ada +5 gp" in " ".join(reports.text(found, coins))
        assert reports.data(found)["left_earlier"] == {"Ada": 500}
        assert sum(luck.luck(scene.tavern, found)["Ada"].parts) == 500
