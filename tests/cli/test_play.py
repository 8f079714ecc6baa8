import json
import re
import subprocess
import sys

import pytest


def purses(run):
    return json.loads(run("purses", "--json").stdout)


@pytest.mark.parametrize(
    ("rules", "npcs"),
    [("crabjack", 1), ("crabjack-21", 2), ("kings-dice-short", 2), ("kings-dice", 12)],
)
def test_npcs_alone_play_one_game_that_replays(run, tmp_path, rules, npcs):
    seats = [word for number in range(npcs) for word in ("--npc", f"Rat {number}")]
    record = tmp_path / "game.json"
    shown = run("play", rules, *seats, "--seed", 5, "--record", record).stdout
    assert max(map(len, shown.splitlines())) <= 80
    assert shown == run("play", rules, *seats, "--seed", 5, "--db", tmp_path / "again.db").stdout
    net = json.loads(run("replay", record, "--json").stdout)["net"]
    after = purses(run)["purses"]
    assert [after[f"Rat {n}"] - 100_000 for n in range(npcs)] == net[:npcs]


def test_real_dice_are_chosen_for_each_player_and_asked_for_again(run, tmp_path):
    record = tmp_path / "game.json"
    seats = ["--player", "Ada", "--player", "Bram", "--real-dice-for", "ada", "--first", "Ada"]
    answers = [50, 50, 21, 14, 1, 4, "3", "1 2 3 7", "13"]
    shown = run("play", "kings-dice", *seats, "--stake", 20, "--record", record, answers=answers)
    assert "A d20 shows 1 to 20, not 21." in shown.stdout
    assert "make 4 to 24, not 3." in shown.stdout
    rolls = [move for move in json.loads(record.read_text())["moves"] if "choose" not in move]
    assert {(move["seat"], move.get("typed", False)) for move in rolls} == {(0, True), (1, False)}
    assert {"seat": 0, "total": 13, "typed": True} in rolls


def test_several_take_turns_against_one_house(run):
    answers = ["crabjack", "Ada, Bram", "", "", "everyone", "2", "d8", "7", "", "d12", "12", "no"]
    run("play", answers=answers)
    assert purses(run)["purses"] == {"The house": 10_000_100, "Ada": 10_100, "Bram": 9_800}


def test_an_unfinished_game_can_be_abandoned(run):
    run("play", "crabjack", "--player", "Ada", "--stake", 5, answers=[20])
    run("play", answers=["abandon"], status=2)
    assert purses(run) == {
        "purses": {"The house": 10_000_000, "Ada": 2_000},
        "held": 0,
        "debts": [],
    }


def test_whoever_banks_is_warned_of_rules_that_favour_the_player(run):
    assert "favour the player" in run("play", "crabjack-21-half", "--npc", "Grum").stdout


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("crabjak --npc A", 'Did you mean "crabjack"'),
        ("crabjack --npc A --stake 1cp", "Try 2 cp"),
        ("crabjack --npc A --stake -5", "negative"),
        ("crabjack --npc A --stake 2000", "A has 1,000 gp"),
        ("crabjack --npc A --npc B --stake 100", "largest bet that works is 71 gp 4 sp 2 cp"),
        ("crabjack --npc A --npc a", "named twice"),
        ("crabjack --npc Ada", "Ada is a player"),
        ("crabjack --npc A --at Nowhere", "Nobody here is called"),
        ("crabjack --npc A --record no/such/folder.json", "Cannot write"),
        ("kings-dice --npc A", "2 to play"),
        ("kings-dice --npc A --npc B --turns 2", "no house"),
        ("kings-dice " + " ".join(f"--npc N{n}" for n in range(13)), "seats 12"),
        ("crabjack --player New", "answers ran out"),
    ],
)
def test_a_refused_table_changes_nothing(run, args, cause):
    run("purses", "set", "Ada", 10)
    before = purses(run)
    assert cause in run("play", *args.split(), status=2).stderr
    assert purses(run) == before


def test_bad_rules_make_no_campaign(run, db):
    run("play", "poker", "--npc", "A", status=2)
    run("odds", "crabjack")
    run("rules", "kings-dice")
    assert not db.exists()


def test_names_are_never_markup(run):
    name = "[bold]{0}%s <b>春</b>"
    assert re.search(re.escape(name) + " bets", run("play", "crabjack", "--npc", name).stdout)


def test_undo_reaches_a_players_game_behind_an_npcs(run):
    seats = ["--player", "Ada", "--npc", "Grum", "--house", "The house", "--real-dice"]
    run("play", "crabjack", *seats, "--stake", 10, answers=[37, "d12", 12, "undo", 7, "no"])
    assert purses(run)["purses"]["Ada"] == 4_200


def test_nobody_is_asked_about_other_peoples_games(run):
    run("play", "crabjack", "--player", "Ada", "--stake", 10, answers=[37])
    run("play", "crabjack", "--player", "Zed", "--stake", 10, "--real-dice", answers=[20, "d8", 7])
    assert purses(run)["purses"]["Zed"] == 2_500


def test_piped_answers_are_utf_8_whatever_the_console_is(run, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    answers = "\ufeff1\r\nCéline and Bram\r\n37\r\n37\r\n\r\n\r\n".encode()
    subprocess.run([sys.executable, "-m", "taverndice", "play"], input=answers, check=True)
    assert list(purses(run)["purses"]) == ["The house", "Céline", "Bram"]


def test_the_bet_offered_for_turns_can_be_banked(run):
    shown = run("play", "--player", "Ada", "--player", "Bram", "--turns", 1, answers=[37, 37, ""])
    assert "Ada bets 5 sp" in shown.stdout


def test_a_record_may_be_written_at_home(run, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    run("play", "crabjack", "--npc", "Grum", "--record=~/game.json")
    run("replay", tmp_path / "game.json")
