import json

import pytest
from support import cases

from taverndice.games.rules_files import PRESETS, load_rules, preset


def purses(run):
    return json.loads(run("purses", "--json").stdout)["purses"]


def test_the_game_master_sets_gives_takes_renames_and_retires(run):
    run("purses", "set", "Ada", "10", "gp")
    run("purses", "give", "ada", "5 sp")
    run("purses", "take", "ADA", "1,5")
    run("purses", "rename", "Ada", "D’Arcy")
    assert purses(run)["D’Arcy"] == 900
    assert "9 gp" in run("purses").stdout
    run("purses", "set", "d'arcy", "0")
    run("purses", "retire", "d'arcy")
    assert list(purses(run)) == ["The house"]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("purses take Ada 11", "Ada has 10 gp"),
        ("purses give Adda 1", 'Did you mean "Ada"'),
        ("purses give Ada 1.500", "could mean"),
        ("purses give Ada -3", "negative"),
        ("purses rename Ada the_house", None),
        ("npcs add Ada", "Ada is a player"),
        ("npcs add Grum --style clever", "not a style"),
        ("places limits Ada --max 5", "not a place"),
        ("settings --coins crown=7,penny=1", "ratios are fixed"),
        ("games export 4", "no game 4"),
        ("recap 3", "no recap 3"),
        ("undo", "nothing to undo"),
    ],
)
def test_refusals_change_nothing(run, args, cause):
    run("purses", "set", "Ada", "10")
    result = run(*(word.replace("_", " ") for word in args.split()), status=2)
    assert (cause or "already a place") in result.stderr
    assert purses(run) == {"The house": 10_000_000, "Ada": 1_000}


def test_a_campaign_in_its_own_currency_writes_records_that_replay(run, tmp_path):
    run("settings", "--coins", "crown/crowns=240, shilling/shillings=12, penny/pence=1")
    shown = run("play", "crabjack", "--npc", "Grum", "--record", tmp_path / "a.json").stdout
    assert "Grum bets 10 crowns" in shown
    net = json.loads(run("replay", tmp_path / "a.json", "--json").stdout)["net"]
    assert purses(run) == {"The house": 24_000_000 + net[1], "Grum": 240_000 + net[0]}


def test_pathfinder_has_no_electrum(run):
    run("settings", "--coins", "pathfinder")
    assert "unknown coin" in run("purses", "set", "Ada", "3 ep", status=2).stderr


@pytest.mark.parametrize("name", PRESETS)
def test_rules_explain_each_preset_and_print_it_as_a_file(run, tmp_path, name):
    assert name in run("rules").stdout
    assert "Invented by" in run("rules", name).stdout
    (tmp_path / "own.toml").write_text(run("rules", name, "--toml").stdout, "utf-8")
    assert load_rules(tmp_path / "own.toml") == preset(name)


def test_replay_prints_a_line_for_each_file_or_nothing_at_all(run, tmp_path):
    good, bad = cases("games")["games"][:3], cases("illegal")["illegal"][0]
    paths = [tmp_path / f"{number}.json" for number in range(4)]
    for path, case in zip(paths, [*good, bad], strict=True):
        path.write_text(json.dumps(case["record"]))
    lines = run("replay", *paths[:3], "--json").stdout.splitlines()
    assert [json.loads(line)["net"] for line in lines] == [case["net"] for case in good]
    assert "rolls" in run("replay", paths[0]).stdout
    refused = run("replay", *paths, "--json", status=2)
    assert (refused.stdout, "3.json: move " in refused.stderr) == ("", True)


def test_help_version_and_completion(run):
    assert "cash-out" in run("--help").stdout
    assert "version" in run("--version").stdout
    assert "_TAVERNDICE_COMPLETE" in run("completion", "zsh").stdout
