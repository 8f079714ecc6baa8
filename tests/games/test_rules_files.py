import tomllib
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import cases

from taverndice import TavernError, load_rules
from taverndice.core.files import MAX_NESTING, parse_json, parse_toml
from taverndice.core.money import DND
from taverndice.games.rules_files import parse_rules

RAT = """name = "The Drowned Rat’s Crabjack"
game = "crabjack-21"
dice = ["d4", "d6", "d6", "d8", "d12"]  # repeats are allowed
targets = [7, 11]
limit = 13
target_pays = 1.1
min_bet = "2 sp"
max_bet = 50
"""


def test_keys_left_out_come_from_the_named_preset():
    rules = parse_rules(RAT)
    assert (rules.game, rules.jackpot_pays, rules.first_one) == ("crabjack", 2, None)
    assert (rules.target_pays, rules.min_bet, rules.max_bet) == (Fraction(11, 10), 20, 5000)


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + RAT.replace("\n", "\r\n"),
        f"```toml\n{RAT}```",
        RAT.replace("target_pays = 1.1", "Target-Pays\u00a0= 1,1"),
        RAT.replace("1.1", '"11/10"').replace('"d6", "d6"', '"2D6"'),
        RAT.replace("1.1", "‘1,1 ×’").replace('"crabjack-21"', "“Crabjack 21”"),
        RAT.replace('"The Drowned Rat’s Crabjack"', "‘The Drowned Rat’s Crabjack’"),
        RAT.replace("[7, 11]", '"11 or 7"').replace("13", "13.0"),
    ],
)
def test_a_file_as_people_type_it(typed, tmp_path):
    (tmp_path / "rat.toml").write_bytes(typed.encode())
    assert load_rules(tmp_path / "rat.toml") == parse_rules(RAT)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("jackpot = 3", 'Did you mean "jackpot_pays"'),
        ("limit = 201", "from 1 to 200"),
        ("limit = true", "limit"),
        ("limit = 9", "11 is above the limit"),
        ("limit = 12\nLimit = 13", "twice"),
        ('dice = ["d101"]', "d2 to d100"),
        ('dice = ["21d4"]', "1 to 20"),
        ('dice = ["999999999d4"]', "1 to 20"),
        ("dice = []", "1 to 20"),
        (f"dice = {list(range(2, 19))}", "65,536"),
        (f"dice = {list(range(2, 18))}\nlimit = 31", "limit of 30 or less"),
        ("target_pays = -1", "from 0 up"),
        ("target_pays = nan", "not a multiple"),
        ("target_pays = 1e999999999", "not a multiple"),
        ('target_pays = "1/0"', "not a multiple"),
        ('first_one = "lose"', '"continue"'),
        ("min_bet = 5\nmax_bet = 1", "below min_bet"),
        ("first_one = continue", "needs quotes"),
        ("limit = " + "[" * 40_000, "nested"),
        ("a." * 12_000 + "a = 1", "limit is 8 levels"),
        ("name = “x”\n[" + "“a” . " * 9_000 + "a]", "limit is 8 levels"),
        ("dice = {" + "'a'." * 9_000 + "a = 1}", "limit is 8 levels"),
        ("#" * 100_000, "100 kB"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_rules_name_the_cause(keys, cause, tmp_path):
    (tmp_path / "bad.toml").write_text(f'game = "crabjack"\n{keys}')
    with pytest.raises(TavernError, match=cause):
        load_rules(tmp_path / "bad.toml")


def test_rules_that_cannot_be_found_or_read(tmp_path):
    (tmp_path / "wide.toml").write_text(RAT, "utf-16")
    (tmp_path / "blank.toml").write_text("limit = 3")
    for source, cause in [
        ("crabjak", 'Did you mean "crabjack"'),
        (tmp_path / "gone.toml", "cannot be read"),
        (tmp_path / "wide.toml", "UTF-8"),
        (tmp_path / "blank.toml", '"game" is missing'),
    ]:
        with pytest.raises(TavernError, match=cause):
            load_rules(source)


@pytest.mark.parametrize("case", cases("typed-more")["toml"], ids=str)
@pytest.mark.parametrize("game", ['"crabjack"', "“crabjack”"])
def test_valid_toml_is_read_as_toml_even_beside_a_slip(case, game):
    key = case["line"].split()[0]
    assert getattr(parse_rules(f"game = {game}\n{case['line']}"), key) == case[key]


@given(
    st.sampled_from(["'", '"', "'" * 3, '"' * 3]),
    st.lists(st.sampled_from([*"'\"“”‘’\\\n#\u00a0", "True", "=1,5", "[" * 9, ".a" * 9])),
)
def test_no_valid_string_is_rewritten_or_counted_as_nesting(quote, inside):
    text = f"name = {quote}{''.join(inside)}{quote}\n"
    with suppress(tomllib.TOMLDecodeError):
        meant = tomllib.loads(text)
        assert parse_toml(text) == meant
        assert parse_toml(text + "flag = TRUE") == meant | {"flag": True}


@pytest.mark.parametrize(
    ("parse", "nest"),
    [
        (parse_json, lambda deep: "[1.5, " * deep + '"]"' + "]" * deep),
        (parse_toml, lambda deep: "a = " + "{b = " * deep + "1.5" + "}" * deep),
        (parse_toml, lambda deep: ".".join(['"a.b"'] * deep) + " = 1.5"),
    ],
)
def test_nesting_stops_at_its_limit(parse, nest):
    assert parse(nest(MAX_NESTING))
    with pytest.raises(TavernError, match="nested too deeply"):
        parse(nest(MAX_NESTING + 1))


def test_a_name_that_shows_nothing_gives_way_to_the_presets():
    assert parse_rules('game = "crabjack"\nname = "\u3164"') == load_rules("crabjack")


def test_a_tilde_is_the_home_folder(run, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "rat.toml").write_text(RAT, "utf-8")
    assert load_rules("~/rat.toml") == parse_rules(RAT)
    (tmp_path / "game.json").write_text(
        '{"rules": "crabjack", "players": ["A", "B"], "stake": 1, "moves": []}'
    )
    assert "unfinished" in run("replay", "~/game.json").stdout


def test_a_count_may_stand_apart_from_its_die():
    assert parse_rules('game = "crabjack"\ndice = "3 d6"').dice == (6, 6, 6)


def test_house_limits():
    rules = parse_rules(RAT)
    rules.check_stake(20, DND)
    for stake, cause in [(10, "minimum bet is 2 sp. Try 2 sp"), (5010, "maximum.*Try 50 gp")]:
        with pytest.raises(TavernError, match=cause):
            rules.check_stake(stake, DND)
