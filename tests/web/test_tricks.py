"""Cheating and being caught, as the people at the table meet it."""

import pytest
from browsing import press, unfold
from playwright.sync_api import expect
from serving import assert_accessible

ADA, BRAM = 2, 3


@pytest.fixture
def table(hand, join):
    """Ada has bet 10 gp at Crabjack, where tricks are allowed. Bram looks on."""
    ada, bram = join("Ada"), join("Bram")
    hand.do("open", rules="crabjack")
    hand.do("allow-tricks", table=1, allowed=True)
    press(ada, "Bet 10 gp")
    return ada, bram


def cheat(ada, trick):
    unfold(ada, "Under the table")
    press(ada, trick)
    expect(ada.get_by_role("button", name="Think better of it")).to_be_visible()
    press(ada, "d8")


def test_a_cheat_gets_away_with_it(server, hand, table):
    ada, bram = table
    unfold(ada, "Under the table")
    unfold(ada, "Give your own sleight")
    ada.get_by_label("Sleight").fill("+25")
    ada.get_by_label("Notice").fill("11")
    press(ada, "Save them")
    unfold(ada, "Under the table")
    expect(ada.get_by_text("Your sleight is +25")).to_be_visible()
    assert_accessible(ada)
    press(ada, "Switch")
    press(ada, "d8")
    expect(ada.locator("main")).to_contain_text("Your switch")
    hand.until("seen by nobody")
    expect(bram.locator("main")).to_contain_text("Ada rolls")
    expect(bram.locator("main")).not_to_contain_text("switch")
    screen = server.guest().watch(f"screen?code={server.code}")
    assert "Ada rolls" in screen.text and "switch" not in screen.text


def test_a_cheat_is_caught_and_forfeits(hand, gm, screen, table):
    ada, bram = table
    hand.do("traits", person=BRAM, notice=40)
    cheat(ada, "Nudge")
    expect(bram.get_by_text("You saw Ada nudge a die")).to_be_visible()
    expect(ada.locator("main")).not_to_contain_text("saw")
    press(bram, "Accuse Ada")
    for page in (ada, screen, gm):
        expect(page.get_by_role("heading", name="Bram accuses Ada of cheating!")).to_be_visible()
    expect(gm.locator('[data-for="ruling 1"]')).to_contain_text("Ada nudges a die")
    expect(screen.locator("main")).not_to_contain_text("nudges")
    assert_accessible(gm)
    press(gm, "Forfeit")
    expect(screen.locator("main")).to_contain_text("Ada forfeits the game")
    expect(ada.locator(".purse")).to_have_text("Purse 90 gp")


def test_a_false_accusation_is_dismissed_and_then_a_crooked_house_is_noticed(hand, gm, table):
    ada, bram = table
    unfold(bram, "Call out a cheat")
    press(bram, "Accuse Ada")
    expect(ada.get_by_role("button", name="d8")).to_have_count(0)
    expect(gm.locator('[data-for="ruling 1"]')).to_contain_text("Nobody has cheated")
    press(gm, "Dismiss")
    expect(bram.get_by_role("button", name="Accuse Ada")).to_have_count(0)

    hand.do("traits", person=ADA, notice=40)
    hand.do("traits", person=BRAM, notice=0)
    hand.do("crooked", place=1, share="100%")
    press(ada, "d8")
    expect(ada.get_by_text("You saw The house switch your dice")).to_be_visible()
    expect(bram.locator("main")).to_contain_text("Ada rolls")
    expect(bram.locator("main")).not_to_contain_text("switches")
    press(ada, "Accuse The house")
    press(gm, "Forfeit")
    expect(ada.locator(".purse")).to_have_text("Purse 110 gp")
