"""Amounts as a sheet or a sentence gives them, and currencies as a rulebook does."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import cases

from taverndice import TavernError, load_rules
from taverndice.core.money import DND, PATHFINDER, parse_coins
from taverndice.core.wagers import part_of_purse

MORE, SUMS = cases("typed-more"), cases("typed-sums")
POUNDS = "£=240, s=12, d=1"
STERLING = "crown/crowns=240, shilling/shillings/s=12, penny/pence/pennies/d=1"


@pytest.mark.parametrize(
    "case", [case for case in MORE["amounts"] + SUMS["amounts"] if "refused" not in case], ids=str
)
def test_amounts(case):
    coins = parse_coins(case.get("coins", "dnd"))
    assert coins.parse(case["typed"]) == case.get("cp", case.get("smallest"))
    if "reads" in case:
        assert coins.show(case["smallest"]) == case["reads"]


@pytest.mark.parametrize(
    ("coins", "typed", "smallest"),
    [
        *[("dnd", typed, 150) for typed in ("1½ gp", "1 1/2", "3/2 gp", "1 and a half gold")],
        *[("dnd", typed, 50) for typed in ("half a gold piece", "1/2 of a gp", "GP ½", "5 S. P.")],
        ("dnd", "1.5k gp", 150_000),
        ("dnd", "gp. 2 thousand", 200_000),
        ("dnd", "CP=4 | SP=0\nGold: 1,200", 120_004),
        ("dnd", "a platinum piece plus 10 pieces of silver.", 1_100),
        ("dnd", "2 g.p., 3 s.p. & 1 c.p.", 231),
        ("dnd", "2 gp .5 sp", 205),
        ("dnd", '"currency": {"pp": 1, "gp": "15"}', 2_500),
        ("dnd", "{'gp':2,'cp':4}", 204),
        ("dnd", "two thousand three hundred and twenty-five cp", 2_325),
        ("dnd", "a hundred gold and sixteen copper", 10_016),
        ("dnd", "one and a half gp", 150),
        ("dnd", "1.234 gp", 123_400),
        *[(POUNDS, typed, 546) for typed in ("£2 5/6", "2/5/6", "£2, 5/6.", "2£ 5/6")],
        (POUNDS, "£2/–", 480),
        (POUNDS, "£1/10/-", 360),
        (POUNDS, "-/6", 6),
        (POUNDS, "£1 10/6d.", 366),
        (POUNDS, "£1.50", 360),
        ("1 crown = 20 shillings", "2/-", 40),
        ("$=100, ¢=1", "$.25", 25),
        ("$=100, ¢=1", "$1 25¢", 125),
        ("1 £ = 20 s = 240 d", "£1 2s. 6d.", 270),
        (STERLING, "1/2 crown", 120),
        ("1 crown = 20 shillings", "1 shilling", 1),
        ("k=10, half crown=5, a=1", "5k, 2 half crowns and 1 a", 61),
    ],
)
def test_more_amounts(coins, typed, smallest):
    assert parse_coins(coins).parse(typed) == smallest


@pytest.mark.parametrize(
    ("coins", "typed", "cause"),
    [
        (STERLING, "2/6", "fraction of 1 crown, or 2 shillings 6 pence"),
        (STERLING, "10/2d", "fraction of 1 penny, or 10 shillings 2 pence"),
        (POUNDS, "£2/10", "fraction of £1, or £2 10 s"),
        (POUNDS, "£1.10", "a decimal, or £1 10 s"),
        (POUNDS, "£1 1/2", "mixed number of £1, or £1 1 s 2 d"),
        (POUNDS, "2/6 s", "fraction of 1 s, or 2 s 6 d"),
        ("1 GC = 20 s = 240 d", "2 5/6", "mixed number of 1 GC, or 2 GC 5 s 6 d"),
        ("1 crown = 20 shillings", "2 half crowns", "2 of which coin"),
        ("dnd", "one half gp", "one of which coin"),
        ("dnd", "12/5", "fraction of 1 gp, or 12 gp 5 sp"),
        ("dnd", "1 10/4 gp", "no part of one coin"),
        ("dnd", "1/3 gp", "Try 3 sp 3 cp or 3 sp 4 cp"),
        ("dnd", "1/0 gp", "divides by nothing"),
        ("dnd", "GP: -5", "negative"),
        ("dnd", "GP: 12 3", "3 of which coin"),
        ("dnd", "1.500k", "could mean"),
        *[("dnd", typed, "not an amount") for typed in ("half", "gp", "gp.5", "gp 5 sp", "1e3")],
        ("dnd", "5 gp - 2 sp", "not an amount"),
    ],
)
def test_an_amount_is_never_guessed(coins, typed, cause):
    with pytest.raises(TavernError, match=cause):
        parse_coins(coins).parse(typed)


@given(
    st.lists(st.tuples(st.sampled_from(DND.coins), st.integers(0, 10**6)), min_size=1, max_size=5),
    st.sampled_from(["{n} {c}", "{n:,}{c}", "{c}: {n}", "{C} {n:,}", "{n} {c[0]}.{c[1]}."]),
    st.sampled_from([" ", ", ", " and ", ", and ", " + ", "; ", "\n"]),
)
def test_any_layout_gives_the_sum(held, layout, joiner):
    typed = joiner.join(layout.format(n=n, c=coin.name, C=coin.name.upper()) for coin, n in held)
    assert DND.parse(typed) == sum(coin.worth * n for coin, n in held)


@pytest.mark.parametrize("case", MORE["currencies"], ids=str)
def test_currencies(case):
    coins = parse_coins(parse_coins(case["coins"]).spec)
    assert coins.parse(case["typed"]) == case["smallest"]
    if "reads" in case:
        assert coins.show(case["smallest"]) == case["reads"]
    if "from" in case:
        assert coins.renames(parse_coins(case["from"]))


def test_only_a_change_of_worth_is_no_renaming():
    assert PATHFINDER.renames(DND) and parse_coins("sun=100, moon=10, star=1").renames(DND)
    assert not parse_coins("gp=100, sp=1, cp=10").renames(DND)
    assert not parse_coins("silver=100, gold=10, copper=1").renames(DND)
    assert not parse_coins(STERLING).renames(DND) and not parse_coins("credit=1").renames(DND)


@pytest.mark.parametrize(
    "typed",
    [
        "1 crown = 20 shillings, 1 shilling = 12 d",
        "12 d. = 1 shilling/shillings\n20 shillings = 1 crown.",
        "crown = 240 d and shilling/shillings = 12 d",
        "crown: 1; shilling/shillings: 1/20; d: 1/240",
    ],
)
def test_a_currency_as_rulebooks_write_it(typed):
    assert parse_coins(typed).spec == "crown=240, shilling/shillings=12, d=1"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1 a = 2 b, 1 a = 3 b", "given in two ways"),
        ("1 a = 2 b, 1 c = 3 d", "Nothing relates c and d"),
        ("2 a = 5 b", "5/2 of the smallest"),
        ("a=10, b=0.1", "worth 1"),
        ("x=1, xs=2, xss=4", "names of their own"),
        (SUMS["currencies"][0]["coins"], "pp=10, gp=1, ep=1/2, sp=1/10, cp=1/100"),
        ("GC=1, s=20, d=240", "GC=1, s=1/20, d=1/240"),
        ("a=0, b=1", "not a currency"),
        ("a=1.000, b=1", "could mean"),
    ],
)
def test_a_currency_that_does_not_add_up(typed, cause):
    with pytest.raises(TavernError, match=cause):
        parse_coins(typed)


@given(
    st.permutations(
        ["k", "half", "a", "$", "½ crown", "-", "\u3164", "❤\ufe0f", "❤", "金", "plus"]
    ),
    st.lists(st.integers(1, 20) | st.sampled_from([100, 250]), max_size=3),
    st.integers(0, 5),
    st.integers(0, 10**12),
)
def test_any_currency_reads_back_its_spec_and_what_it_shows(names, steps, main, amount):
    worths = [1]
    for step in steps:
        worths.append(worths[-1] * step)
    unit = worths[main % len(worths)]
    coins = parse_coins(", ".join(f"{n}={w}/{unit}" for n, w in zip(names, worths, strict=False)))
    stored = parse_coins(coins.spec)
    assert stored.coins == coins.coins and stored.parse(coins.show(amount)) == amount
    assert stored.parse("1") == (unit if unit > 1 else worths[-1])


@pytest.mark.parametrize("case", MORE["bets"] + SUMS["bets"], ids=str)
def test_bets(case):
    stakes = load_rules(case["rules"]).stakes
    assert part_of_purse(case["typed"], case["purse"], stakes) == case["cp"]


def test_a_part_of_the_purse_keeps_to_the_limits():
    stakes = range(100, 501, 2)
    said = ["All-in!", "half of my purse", "a quarter", "half a gp", "10"]
    assert [part_of_purse(typed, 606, stakes) for typed in said] == [500, 302, 150, None, None]
    assert part_of_purse("1/2 of my purse", 606, stakes) == 302
    for typed, cause in {"½": "part of the purse, or of a coin", "150%": "up to 100%"}.items():
        with pytest.raises(TavernError, match=cause):
            part_of_purse(typed, 606, stakes)
    assert [part_of_purse("all", purse, stakes) for purse in (99, -5)] == [99, 0]
