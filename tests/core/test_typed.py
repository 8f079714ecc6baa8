"""What people type means what they meant, or gets a clear refusal."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import cases

from taverndice import TavernError, load_rules
from taverndice.core.dice import Dice, parse_dice, parse_die
from taverndice.core.files import parse_json, parse_toml
from taverndice.core.money import DND, MAX_AMOUNT, PATHFINDER, parse_coins
from taverndice.core.numbers import parse_multiple
from taverndice.core.prompts import Choosing
from taverndice.core.text import clean_name, tidy

TYPED = cases("typed")
STERLING = parse_coins("penny/pence=1, Crown/Crowns=240, silver mark=12")


@pytest.mark.parametrize("case", TYPED["amounts"], ids=str)
def test_amounts(case):
    if "refused" in case:
        with pytest.raises(TavernError):
            DND.parse(case["typed"])
    else:
        assert DND.parse(case["typed"]) == case["cp"]


@pytest.mark.parametrize(
    ("typed", "cp"),
    [
        ("1,234.5", 123450),
        ("1.234,5 gp", 123450),
        ("1.000.000 cp", 1_000_000),
        ("1\u00a0000 gp", 100_000),
        ("0.500 gp", 50),
        ("2gp,4cp", 204),
        ("2 gold and 4 coppers", 204),
        ("1 gp 100 cp", 200),
        ("１０ ｇｐ", 1000),
        ("٣ gp", 300),
        ("\ufeff+10 gp.\r", 1000),
    ],
)
def test_other_spellings_of_amounts(typed, cp):
    assert DND.parse(typed) == cp


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1.000 gp", "could mean 1 or 1,000"),
        ("1.125 pp", "Type 1.1250 or 1125"),
        ("0,500", "could mean 0.5 or 500"),
        ("10 dollars", "gp, sp, cp, pp and ep"),
        ("0.005 gp", "smallest coin"),
        ("−5", "negative"),
        ("10 gp 5", "which coin"),
        ("5 5", "which coin"),
        ("1½ gp", "unknown coin"),
        ("1,2,3", "separators"),
        ("10000000000001 gp", "past the limit"),
        ("9" * 5000, "too long"),
    ],
)
def test_refused_amounts_name_the_cause(typed, cause):
    with pytest.raises(TavernError, match=cause):
        DND.parse(typed)


@pytest.mark.parametrize("case", TYPED["shown"], ids=str)
def test_amounts_are_shown_as_players_think_of_them(case):
    assert DND.show(case["cp"]) == case["reads"]


@given(st.integers(0, MAX_AMOUNT), st.sampled_from([DND, PATHFINDER, STERLING]))
def test_what_is_shown_reads_back(amount, coins):
    assert parse_coins(coins.spec).parse(coins.show(amount)) == amount


def test_other_currencies():
    assert STERLING.show(494) == "2 Crowns 1 silver mark 2 pence"
    assert STERLING.parse("2") == 480
    with pytest.raises(TavernError, match="unknown coin"):
        PATHFINDER.parse("3 ep")
    for spec in ("florins", "a=2, b=4", "a=1, A=2", "a=1, b=1", "x1=1", ""):
        with pytest.raises(TavernError):
            parse_coins(spec)


@pytest.mark.parametrize(
    ("case", "offer"),
    list(zip(TYPED["stakes"], ["2 cp", "4 cp or 6 cp", "2 sp or 4 sp"], strict=True)),
)
def test_refused_stakes_offer_the_nearest(case, offer):
    with pytest.raises(TavernError, match=f"Try {offer}"):
        load_rules(case["rules"]).check_stake(DND.parse(case["typed"]), DND)


@pytest.mark.parametrize("case", TYPED["dice"], ids=str)
def test_dice(case):
    picking = Choosing(0, ("d6", "d8"), "Which die?")
    if "refused" in case:
        for read in (parse_die, picking.read):
            with pytest.raises(TavernError):
                read(case["typed"])
    else:
        assert parse_die(case["typed"]) == case["sides"]
        assert picking.read(case["typed"]) == f"d{case['sides']}"


@pytest.mark.parametrize("case", TYPED["real_rolls"], ids=str)
def test_real_rolls(case):
    dice = parse_dice(case["rolling"])
    if "refused" in case:
        with pytest.raises(TavernError):
            dice.read(0, case["typed"])
    else:
        roll, faces = dice.read(0, case["typed"]), case.get("faces", [])
        assert (list(roll.faces), roll.total) == (faces, case.get("total", sum(faces)))
        assert roll.typed


def test_names():
    for one, other in TYPED["same_person"]:
        assert tidy(clean_name(one)) == tidy(clean_name(other))
    for name in TYPED["names_shown_as_typed"]:
        assert clean_name(name) == name
    for name in ("", " \u200b", "\x1b[2J", "a\u202eb", "x" * 81, 7):
        with pytest.raises(TavernError):
            clean_name(name)


PARSERS = [
    DND.parse,
    STERLING.parse,
    parse_coins,
    parse_dice,
    parse_multiple,
    parse_json,
    parse_toml,
    clean_name,
    lambda typed: Dice(3, 10).read(0, typed),
    Choosing(0, (1, 2, 3), "").read,
    Choosing(0, ("d4", "d6"), "").read,
    Choosing(0, ("add", "subtract"), "").read,
]


@settings(max_examples=1500)
@given(st.text() | st.text("0123456789 .,'_+-/=:xdgpe“”\"[]{}\n²½٣", max_size=14))
def test_any_text_gives_a_value_or_a_refusal(typed):
    for parse in PARSERS:
        with suppress(TavernError):
            parse(typed)  # any other exception fails the test
