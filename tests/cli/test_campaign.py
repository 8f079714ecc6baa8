import json
from datetime import date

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


def test_a_name_stays_a_name(run):
    run("purses", "set", "Guard", "1")
    assert '"Guard 2" and 500 gp' in run("purses", "set", "Guard", "2", "500", status=2).stderr
    assert "could mean" in run("purses", "set", "Guard", "2", "500gp", status=2).stderr
    run("purses", "set", "Guard 2", "1")
    assert '"Guard" and 2,500 gp' in run("purses", "give", "Guard", "2", "500", status=2).stderr
    assert "No such option" in run("purses", "set", "--player=Ada", "5", status=2).stderr
    run("purses", "give", "Guard 2", "500")
    run("purses", "give", "Guard", "2", "gp", "5", "sp")
    run("purses", "give", "Guard", "2", "5", "gp")
    assert purses(run) == {"The house": 10_000_000, "Guard": 350, "Guard 2": 50_600}


def test_a_recap_for_a_spreadsheet_has_its_unit_its_date_and_its_accents(run, tmp_path):
    run("purses", "set", "Zoë", "1")
    run("purses", "give", "Zoë", "10")
    run("recap", "-o", tmp_path / "a.csv")
    written = (tmp_path / "a.csv").read_bytes()
    assert written == b"\xef\xbb\xbf" + run("recap", "--csv").stdout_bytes
    head, row = (line.split(",") for line in written.decode("utf-8-sig").splitlines())
    assert head[:6] == ["name", "games", "net", "side_bets", "gifts", "owes"]
    found = dict(zip(head, row, strict=True))
    assert (found["net"], found["unit"], found["date"]) == ("1000", "cp", str(date.today()))
    assert found["sheet"].startswith("Zoë +10 gp")


def test_a_variant_is_replaced_only_when_asked(run, tmp_path):
    run("places", "add", "Rat", "--purse", "1 sp")
    for pays in (2, 3, 900):
        (tmp_path / f"{pays}.toml").write_text(f'game="crabjack"\nname="Own"\njackpot_pays={pays}')
    run("places", "save", "Rat", tmp_path / "2.toml")
    assert "--replace" in run("places", "save", "Rat", tmp_path / "3.toml", status=2).stderr
    run("places", "save", "Rat", tmp_path / "3.toml", "--replace")
    refused = run("places", "save", "Rat", tmp_path / "900.toml", "--replace", status=2)
    assert "Rat has 1 sp" in refused.stderr


def test_coins_that_revalue_nothing_may_be_added_in_mid_campaign(run):
    run("purses", "set", "Ada", "10")
    run("settings", "--coins", "pp=10, gp=1, mark=0.5, sp=0.1, cp=0.01")
    run("purses", "give", "Ada", "2 marks")
    assert purses(run)["Ada"] == 1_100


def test_a_regular_comes_in_to_be_given_coin(run):
    run("purses", "take", "Old Maud", "99999", status=2)
    assert "Old Maud" not in purses(run)
    run("purses", "give", "old", "maud", "5")
    assert purses(run)["Old Maud"] == 60_500


def test_a_home_that_is_nobodys_is_a_path_like_any_other(run):
    assert "cannot be opened" in run("purses", "--db", "~nobody-here/a.db", status=2).stderr
