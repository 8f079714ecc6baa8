"""What people type means what they meant, or gets a clear refusal."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import cases

from taverndice import TavernError, load_rules
from taverndice.core.dice import Dice, parse_dice, parse_die, parse_handfuls
from taverndice.core.files import parse_json, parse_toml
from taverndice.core.money import DND, MAX_AMOUNT, PATHFINDER, parse_coins
from taverndice.core.numbers import parse_multiple, parse_whole
from taverndice.core.prompts import Choosing
from taverndice.core.text import clean_name, tidy
from taverndice.core.wagers import part_of_purse

TYPED, MORE = cases("typed"), cases("typed-more")
SUMS = cases("typed-sums")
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
    for spec in ("florins", "a=2, b=4", "a=1, A=2", "x1=1", ""):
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
    for spellings in TYPED["same_person"] + MORE["same_person"] + SUMS["same_person"]:
        assert len({tidy(clean_name(name)) for name in spellings}) == 1
    for name in TYPED["names_shown_as_typed"]:
        assert clean_name(name) == name
    for name in (
        "",
        *MORE["no_name"],
        " \u200b",
        "\u034f \ufe0f",
        "\x1b[2J",
        "a\u202eb",
        "x" * 81,
        7,
    ):
        with pytest.raises(TavernError):
            clean_name(name)


@given(st.text("abé ’", min_size=1).filter(str.strip), st.data())
def test_invisible_characters_make_no_new_person(name, data):
    at = data.draw(st.integers(0, len(name)))
    unseen = data.draw(st.text("\u00ad\u034f\u115f\u17b4\u200d\u2800\u3164\ufe0f\uffa0\U000e0100"))
    assert tidy(name[:at] + unseen + name[at:]) == tidy(name) == tidy(tidy(name))


@pytest.mark.parametrize(
    ("typed", "dice"),
    [(case["typed"], case["dice"]) for case in MORE["dice_lists"] + SUMS["dice_lists"]]
    + [
        ("4 6 8", [4, 6, 8]),
        ("8, 2 d6", [8, 6, 6]),
        ("2 × D6 & d%.", [6, 6, 100]),
        ("d6 x2 + 2 d4s", [6, 6, 4, 4]),
        (["2 d 6", 8, "d4 d4"], [6, 6, 8, 4, 4]),
    ],
    ids=str,
)
def test_lists_of_dice(typed, dice):
    assert [one.sides for one in parse_handfuls(typed) for _ in range(one.count)] == dice


@pytest.mark.parametrize("typed", ["4 6 d8", "2d6+3", "d4 + 2", "2d6 3", "d4 6 8", "d4 6 d8"])
def test_a_number_that_may_not_be_a_die_is_not_taken_for_one(typed):
    with pytest.raises(TavernError, match="unclear which numbers are dice"):
        parse_handfuls(typed)


def test_answers():
    die, count, roll = MORE["answers"]
    assert Choosing(0, ("d6", "d100"), "").read(die["typed"]) == die["means"]
    how_many = Choosing(0, (1, 2, 3), "", die=6)
    assert how_many.read(count["typed"]) == count["means"]
    assert Dice(1, 100).read(0, roll["typed"]).total == roll["means"]
    with pytest.raises(TavernError, match="Choose 1 to 3"):
        how_many.read("3d8")


def test_rolls_as_people_call_them():
    natural, added, added_wrong, bracketed = SUMS["answers"][:4]
    assert Dice(1, 20).read(0, natural["typed"]).total == natural["means"]
    for case in (added, bracketed):
        assert list(Dice(3, 6).read(0, case["typed"]).faces) == case["means"]
    with pytest.raises(TavernError, match="make 9, not 10"):
        Dice(3, 6).read(0, added_wrong["typed"])


@pytest.mark.parametrize("typed", [SUMS["answers"][4]["typed"], "3 to 2", "3-2"])
def test_odds_are_not_taken_for_a_multiple(typed):
    with pytest.raises(TavernError, match=r"2\.5x .* 1\.5x"):
        parse_multiple(typed)


def test_percentile_dice_make_each_face_once():
    pairs = [(f"{tens}0", str(units)) for tens in range(10) for units in range(10)]
    for typed in ([f"{a} {b}" for a, b in pairs], [f"{b}, {a}" for a, b in pairs]):
        assert [Dice(1, 100).read(0, one).total for one in typed] == [100, *range(1, 100)]


@pytest.mark.parametrize("typed", ["1½", "1 1/2x", "x 1 ½", "3/2", "1 500/1000"])
def test_multiples(typed):
    assert parse_multiple(typed) == 1.5


def test_whole_numbers_below_zero():
    assert [parse_whole(typed, -10, 30) for typed in ("-3", "− 3", "+3", -3)] == [-3, -3, 3, -3]
    with pytest.raises(TavernError, match="from −10 to 30"):
        parse_whole("-11", -10, 30)


PARSERS = [
    DND.parse,
    STERLING.parse,
    parse_coins("£=240, s=12, d=1").parse,
    lambda typed: part_of_purse(typed, 100, range(1, 99)),
    parse_coins,
    parse_dice,
    parse_handfuls,
    parse_multiple,
    parse_json,
    parse_toml,
    clean_name,
    lambda typed: Dice(3, 10).read(0, typed),
    Choosing(0, (1, 2, 3), "").read,
    Choosing(0, ("d4", "d6"), "").read,
    Choosing(0, ("add", "subtract"), "").read,
]


@settings(max_examples=600)
@given(st.text() | st.text("0123456789 .,'_+-/=:$£%kaxdgpe“”\"[]{}\n²½٣", max_size=14))
def test_any_text_gives_a_value_or_a_refusal(typed):
    for parse in PARSERS:
        with suppress(TavernError):
            parse(typed)  # any other exception fails the test
