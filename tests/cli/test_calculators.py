"""odds, advise, tune and bankroll, as people and scripts use them."""

import json
import shlex
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from typing import ClassVar

import pytest
from support import cases

from taverndice import Rules
from taverndice.games.crabjack import GAME, solver, strategy
from taverndice.games.registry import GAMES
from taverndice.games.rules_files import preset

ODDS = cases("odds")


@pytest.fixture
def source(tmp_path):
    """A preset's name as it is, or the path of a file with these keys."""

    def source(rules):
        if isinstance(rules, str):
            return rules
        path = tmp_path / "rat.toml"
        path.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in rules.items()))
        return path

    return source


@pytest.fixture
def data(run):
    return lambda *args: json.loads(run(*args, "--json").stdout)


def prose(result):
    return " ".join(result.output.split())


@pytest.mark.parametrize("case", ODDS["odds"])
def test_odds(data, source, case):
    found = data("odds", source(case["rules"]))
    assert all(found[key] == case[key] for key in case.keys() - {"rules"})


@pytest.mark.parametrize("case", ODDS["advise"])
def test_advise(data, case):
    found = data("advise", case["rules"], "--rolled", case["rolled"])
    assert (found["best"], found["values"]) == (case["best"], case["values"])


def test_tune_gives_the_nearest_tables_which_a_rules_file_takes(run, data, source):
    keys = cases("tuning")["tuning"][0]["rules"]
    for table in data("tune", source(keys), "--edge", "5%")["tables"]:
        back = table.pop("return")
        assert abs(Fraction(back) - Fraction(95, 100)) <= Fraction(1, 100)
        assert data("odds", source(keys | table))["return"] == back


@pytest.mark.parametrize("case", cases("tricks")["tricks"] + cases("tricks")["crooked"])
def test_cheating(data, case):
    kind, value = ("trick", case["trick"]) if "trick" in case else ("crooked", case["share"])
    added = {f"{kind}_return": case["return"]}
    assert data("odds", case["rules"], f"--{kind}", value) == data("odds", case["rules"]) | added


def test_a_trick_past_its_limit_is_refused_before_any_sum(run, source, monkeypatch):
    monkeypatch.delattr(solver.Solution, "_work_back")
    heavy = source({"game": "crabjack", "dice": list(range(2, 16)), "limit": 60})
    assert "30,000,000" in run("odds", heavy, "--trick", "switch", status=2).stderr


def test_the_verdict_is_out_before_the_other_styles_are_tried(run, monkeypatch):
    def ctrl_c(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(solver.Solution, "outcomes_of", ctrl_c)
    monkeypatch.setattr(solver.Solution, "outcomes_at_random", ctrl_c)
    monkeypatch.setattr("taverndice.games.crabjack.report.QUICK", 0)
    strategy.outcomes.cache_clear()
    assert "100 gp from a perfect player." in run("odds", "crabjack", status=1).stdout


@pytest.mark.parametrize(
    ("rules", "ruled"),
    [
        ("crabjack-21-friendly", True),
        ({"game": "crabjack", "target_pays": 2}, False),
        ({"game": "crabjack-21", "target_pays": 2}, False),
    ],
)
def test_only_the_payouts_for_friends_get_their_ruling(run, source, rules, ruled):
    assert ("payouts for friends" in prose(run("rules", source(rules)))) == ruled


@pytest.mark.parametrize("case", ODDS["bankroll"])
def test_bankroll(data, case):
    found = data("bankroll", case["rules"], *(f"--{k}={case[k]}" for k in ("bet", "games", "risk")))
    risk = pytest.approx(case["actual_risk"], abs=1e-8)
    assert found == {"bankroll": case["bankroll"], "risk": risk}


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("odds crabjack", "keeps 2 gp 3 sp of every 100 gp from a perfect player, and 28 gp from"),
        ("odds crabjack-21-half", "loses 4 sp 9 cp of every 100 gp to a perfect player, but keeps"),
        ("odds crabjack-21-friendly", "and 21 gp to a careless one. These rules favour the player"),
        ("odds crabjack --coins crown/crowns=20,bit/bits=1", "2 crowns 7 bits of every 100 crowns"),
        ("odds crabjack-half --coins shell=1", "less than 1 shell of every 100 shell"),
        ("odds crabjack crabjack-21-half", "Whoever banks crabjack-21-half can expect to lose"),
        ("advise crabjack --rolled d8=3,d4=2", "d6: 2 faces in 6 win, none busts"),
        ("advise crabjack", "Followed from the first roll, it is perfect play"),
        ("advise crabjack --rolled d4=1 --chart", "perfect play from any position"),
        ("tune crabjack --edge -5%", "favour the player"),
        ("tune crabjack --edge -5%", "at an edge near −5%"),
        ("tune crabjack --edge 5%", "edge 1.5x 13x roll on 4.51%"),
        ("odds crabjack --trick nudge --sleight 7 --notice 12", "nudge a game 146.46% 45%"),
        ("odds crabjack --crooked 10%", "switches 10% of rolls 89.39% 45%"),
        ("odds crabjack-21-half", "100.49% −0.49%"),
        ("bankroll crabjack", "needs 615 gp to take 100 bets of 10 gp"),
        ("bankroll crabjack --games 1 --purse 10", "being ahead is 55.3%"),
        ("bankroll crabjack --purse 10000 --style drunk", "A random player brings 10,000 gp"),
    ],
)
def test_what_people_read(run, db, command, said):
    result = run(*shlex.split(command))
    assert said in prose(result)
    assert max(map(len, result.output.splitlines())) < 80
    assert not db.exists()


def test_every_preset_side_by_side(run, data):
    lines = run("odds", *GAME.presets).output.splitlines()
    assert max(map(len, lines)) < 80
    for case, found in zip(ODDS["odds"], data("odds", *GAME.presets), strict=False):
        (row,) = [line for line in lines if line.split()[:1] == [case["rules"]]]
        assert f"{float(Fraction(case['return'])):.2%}" in row
        assert found["return"] == case["return"]


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("advise crabjack --rolled d8=3,d4=2", "advise Crabjack --rolled ' D8 = 3; d 4: 2, '"),
        ("advise crabjack --rolled d8=3,d4=2", "advise crabjack --rolled 1d8=3 --rolled 4=2"),
        ("advise crabjack --rolled d10=10", "advise crabjack --rolled d10=0"),
        ("tune crabjack --edge 2.5%", "tune CRABJACK --edge ' 2,5 %'"),
        ("tune crabjack --edge 20%", "tune crabjack --edge 'Thieves’ den'"),
        ("tune crabjack --edge 5%", "tune crabjack --edge respectable"),
        ("odds crabjack --trick nudge --crooked 0%", "odds crabjack --trick Nudge --crooked 0"),
        ("tune crabjack --edge 5%", "tune crabjack --edge 5"),
        ("tune crabjack --edge 1%", "tune crabjack --edge 1"),
        ("tune crabjack --edge 0%", "tune crabjack --edge 0"),
        ("tune crabjack --edge -1%", "tune crabjack --edge '−1 per cent'"),
        (
            "bankroll crabjack --bet 1.5gp --games 1000 --risk 0.5%",
            "bankroll crabjack --bet '1 GP 5 sp' --games 1,000 --risk ',5％'",
        ),
    ],
)
def test_input_as_people_type_it(run, clean, typed):
    assert run(*shlex.split(typed)).output == run(*shlex.split(clean)).output


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("odds crabjack crabjak", 'Did you mean "crabjack"'),
        ("advise crabjack --rolled d8=7", "over after d8=7, at a total of 7"),
        ("advise crabjack --rolled d12=12,d4=1", "over after d12=12"),
        ("advise crabjack-lose --rolled d8=1", "first roll is 1"),
        ("advise crabjack --rolled d8=9", "shows 1 to 8, not 9"),
        ("advise crabjack --rolled d8=1,d8=2", "Choose d4, d6, d10 or d12"),
        ("advise crabjack --rolled d8", "like d8=3,d4=2"),
        ("advise crabjack --target 7", "no use for --target"),
        ("advise kings-dice --rolled d8=1", "no use for --rolled"),
        ("advise kings-dice --held 20,20", "needs the hands and the target"),
        ("advise kings-dice --held 20,lots --target 3", '--held: "lots"'),
        ("tune crabjack --edge 0.05", "Type 0.05% or 5%."),
        ("tune crabjack --edge much", "such as 5%"),
        ("tune crabjack --edge house", "Or say generous, fair"),
        ("odds crabjack kings-dice --trick nudge", "in Crabjack only"),
        ("odds crabjack --trick palm", "switch"),
        ("odds crabjack --crooked 101%", "0% to 100%"),
        ("odds crabjack --crooked 1", "Type 1% or 100%."),
        ("odds crabjack --trick nudge --notice +3", "Type 13"),
        ("odds crabjack --trick switch --notice 41", "0 to 40"),
        ("tune kings-dice --edge 5%", "has no house"),
        ("bankroll crabjack --risk 0.5", "Type 0.5% or 50%."),
        ("bankroll crabjack --risk -1%", "out of range"),
        ("bankroll crabjack --risk 100%", "below 100%"),
        ("bankroll crabjack --bet 5cp", "Try 4 cp or 6 cp"),
        ("bankroll crabjack --games 0", "from 1 to"),
        ("bankroll crabjack --games 1000000000", "Ask for up to"),
        ("bankroll crabjack --style naive", "Add a purse"),
        ("bankroll kings-dice", "has no house"),
    ],
)
def test_bad_input_names_the_cause(run, command, said):
    result = run(*shlex.split(command), "--json", status=2)
    assert said in prose(result)
    assert not result.stdout


@pytest.mark.parametrize("command", [["odds"], ["advise"], ["tune", "--edge=1%"], ["bankroll"]])
@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"dice": ["21d6"]}, "1 to 20"),
        ({"limit": 201}, "1 to 200"),
        ({"dice": list(range(2, 19))}, "65,536"),
        ({"dice": list(range(2, 18)), "limit": 31}, "2,000,000"),
    ],
)
def test_rules_past_the_limits_are_never_solved(run, source, monkeypatch, command, keys, said):
    monkeypatch.delattr(solver.Solution, "_work_back")
    assert said in run(*command, source({"game": "crabjack", **keys}), status=2).stderr


@pytest.mark.parametrize("command", ["odds", "advise"])
def test_crabjack_loads_neither_numpy_nor_the_web(command):
    line = [sys.executable, "-X", "importtime", "-m", "taverndice", command, "crabjack"]
    log = subprocess.run(line, capture_output=True, text=True, check=True).stderr
    loaded = {row.split()[-1] for row in log.splitlines()}
    assert "click" in loaded
    assert not loaded & {"numpy", "starlette", "sqlite3"}


def test_both_games_side_by_side(run):
    result = run("odds", "kings-dice", "crabjack", "kings-dice-short", "--players", 3)
    rows = {words[0]: words for line in result.output.splitlines() if (words := line.split())}
    assert "97.67%" in rows["crabjack"]
    assert int(rows["kings-dice-short"][3]) < int(rows["kings-dice"][3])
    assert max(map(len, result.output.splitlines())) < 80


def test_advice_on_kings_dice(data):
    found = data("advise", "kings-dice-short", "--held", "10, 10", "--target=14", "--declared=4")
    assert found["exact"]
    assert max(found["values"], key=found["values"].get) == str(found["best"])
    assert len(found["values"]) == 10


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("odds bare", "no table of odds"),
        ("odds crabjack bare", "no table of odds"),
        ("advise bare", "no table of advice"),
        ("simulate bare", "no simulator"),
        ("tune bare --edge 5%", "no tuner"),
        ("bankroll bare", "no exact chances"),
    ],
)
def test_a_game_without_the_extras_is_refused(run, monkeypatch, command, said):
    class Bare(Rules):
        banked: ClassVar[bool] = True

    monkeypatch.setitem(GAMES, "bare", replace(GAME, package="taverndice.games", rules=Bare))
    bare = Bare(game="bare", name="Bare")
    name, *args = command.split()
    monkeypatch.setattr(
        f"taverndice.cli.workshop.{name}.load_rules",
        lambda key, _: bare if key == "bare" else preset(key),
    )
    assert f"Bare has {said}" in run(name, *args, status=2).stderr
