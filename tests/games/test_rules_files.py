from fractions import Fraction

import pytest

from taverndice import TavernError, load_rules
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


def test_house_limits():
    rules = parse_rules(RAT)
    rules.check_stake(20, DND)
    for stake, cause in [(10, "minimum bet is 2 sp. Try 2 sp"), (5010, "maximum.*Try 50 gp")]:
        with pytest.raises(TavernError, match=cause):
            rules.check_stake(stake, DND)
