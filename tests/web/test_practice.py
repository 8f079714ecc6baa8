"""Someone who has never read the rules learns each game, and the campaign never hears of it."""

import re
import sqlite3
from contextlib import closing

import pytest
from browsing import press, settled
from playwright.sync_api import expect
from serving import assert_accessible

from taverndice.core.money import DND


def contents(db):
    with closing(sqlite3.connect(db)) as campaign:
        return list(campaign.iterdump())


def play_to_the_end(page):
    """Always the first thing on offer. Gives all that the coach said."""
    said = ""
    while not page.locator(".payout").count():
        said += page.locator("#coach").inner_text() + "\n"
        page.locator(".dock.due :is(.as-die, .main), .payout").first.wait_for(state="attached")
        if move := page.locator(".dock.due :is(.as-die, .main)").all():
            move[0].click()
            settled(page)
    expect(page.locator(".reckoning")).to_contain_text("from luck")
    return said + page.locator("#coach").inner_text()


def test_crabjack_is_learnt_from_the_first_page(db, gm):
    before = contents(db)
    press(gm, "Try Crabjack")
    expect(gm.locator(".lesson")).to_contain_text("exactly 7 or 11 and your 10 gp comes back as 15")
    press(gm, "d4", exact=True)
    expect(gm.locator(".dice .die").first).to_have_accessible_name(re.compile("d4 showing"))
    expect(gm.locator(".remark.costly")).to_contain_text("The d8 was better by 1 gp 5 sp: one face")
    said = play_to_the_end(gm)
    assert "go over 11" in said or "going over 11 is the jackpot, 150 gp" in said
    result, *parts = re.findall(r"([+−]|won |lost )((?:\d+ [gsc]p ?)+)", said.splitlines()[-1])
    signed = [
        DND.parse(amount) * (1 if sign in "+won " else -1) for sign, amount in (result, *parts)
    ]
    assert signed[0] == sum(signed[1:])
    expect(gm.locator(".purse")).to_contain_text(DND.show(100_000 + signed[0]))

    press(gm, "Bet 10 gp")
    expect(gm.locator(".remark, .reckoning")).to_have_count(0)
    gm.reload()
    press(gm, "d8", exact=True)
    expect(gm.locator(".remark")).to_have_text("The d8 was the best die.")
    gm.get_by_role("link", name="Leave").click()
    expect(gm.get_by_role("button", name="Try Crabjack")).to_be_visible()
    assert contents(db) == before


@pytest.mark.long
def test_a_waiting_phone_learns_kings_dice_and_is_called_to_a_table(db, hand, join):
    ada = join("Ada")
    before = contents(db)
    press(ada, "Try King's Dice")
    expect(ada.get_by_role("button", name="Roll d20")).to_be_in_viewport()
    said = play_to_the_end(ada)
    for rule in ("to set a target", "takes every die that was rolled", "someone is out of dice"):
        assert rule in said
    assert "whoever ends with more than the 10" in said and "was better by" in said
    assert_accessible(ada)
    press(ada, "I’m in for 10 gp")
    press(ada, "Start with 2")
    expect(ada.locator(".lesson")).not_to_contain_text("The game ends")
    assert contents(db) == before

    hand.do("open", rules="crabjack")
    ada.get_by_role("link", name="Go to it").click()
    expect(ada.locator(".purse")).to_contain_text("100 gp")


@pytest.mark.parametrize(
    ("query", "taught"),
    [
        ("dice=2d6+d8&targets=&limit=12&min_bet=5000", "5,000 gp comes back as 75,000 gp"),
        ("game=kings-dice&dice_each=3&max_rounds=1", "bought 3 dice"),
    ],
)
def test_the_workshop_offers_the_variant_in_hand(db, server, gm, query, taught):
    before = contents(db)
    gm.goto(f"{server.url}/workshop?name=Rat+Run&{query}")
    press(gm, "Try it alone")
    assert taught in " ".join(play_to_the_end(gm).split())
    gm.get_by_role("link", name="Leave").click()
    expect(gm.get_by_label("Name", exact=True)).to_have_value("Rat Run")
    assert contents(db) == before
