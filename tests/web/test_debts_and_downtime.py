"""A debt that outlives the night, and a week's gambling, in a real browser."""

import sqlite3
from contextlib import closing

import pytest
from browsing import press, settled, unfold
from playwright.sync_api import expect
from pypdf import PdfReader
from serving import assert_accessible

AXE = "Grandfather’s <i>axe</i>"


def close_up(gm):
    unfold(gm, "The night")
    press(gm, "Close up")


@pytest.mark.long
def test_a_debt_is_passed_to_the_villain_who_seizes_the_axe_a_week_later(
    server, db, gm, hand, join, screen
):
    thorin = join("Thorin", "0")
    hand.do("add-npc", name="Madame Vesk")
    hand.do("open", rules="crabjack")
    expect(thorin.get_by_text("Out of coin?")).to_be_visible()
    unfold(thorin, "Pawn something")
    thorin.get_by_label("A thing").fill(AXE)
    press(thorin, "Offer it")
    gm.get_by_label("Worth").fill("200")
    gm.get_by_label("Lent by").select_option("Silas Quill")
    gm.get_by_label("Sum to repay").fill("240")
    press(gm, "Name its worth")
    expect(thorin.get_by_text(f"You owe Silas Quill 240 gp, against {AXE}.")).to_be_visible()
    expect(screen.get_by_text(AXE, exact=True)).to_be_visible()
    assert_accessible(thorin)
    hand.do("take", person=2, amount="188")
    close_up(gm)
    for page in (thorin, gm):
        expect(page.locator("pre:visible")).to_contain_text("Thorin +12 gp")
        expect(page.locator("pre:visible")).to_contain_text("owes Silas Quill 240 gp")
    expect(screen.locator('[data-for="pawned"]')).to_have_count(0)
    press(thorin, "I’ve written it down")
    expect(gm.locator("pre:visible")).to_contain_text("(already told)")
    gm.get_by_role("link", name="Thorin").click()
    settled(gm)
    unfold(gm, "Settle it")
    gm.get_by_label("Its new holder").select_option("Madame Vesk")
    press(gm, "Pass it on")
    expect(thorin.locator("pre:visible")).to_have_text(
        f"Thorin owes Madame Vesk 240 gp, against {AXE}"
    )
    with gm.expect_download() as marker:
        gm.get_by_role("link", name="Print its marker").click()
    assert "owe Madame Vesk" in PdfReader(marker.value.path()).pages[0].extract_text()

    with closing(sqlite3.connect(db)) as campaign, campaign:  # a week goes by
        campaign.execute("UPDATE events SET time = time - 7 * 86400")
    gm.goto(server.link)
    settled(gm)
    expect(gm.locator('[data-for="debts"]')).to_contain_text(f"owes Madame Vesk, against {AXE}")
    assert_accessible(gm)
    hand.do("open", rules="crabjack", house="Madame Vesk")
    press(thorin, "Sit down again")
    press(thorin, "I’ve written it down")
    press(thorin, "Bet 10 gp")
    expect(gm.get_by_text("Thorin is at Madame Vesk’s table.")).to_be_visible()
    unfold(gm, "Settle it")
    press(gm, "Seize")
    hand.do("close-up", games="return")
    expect(thorin.locator("pre:visible")).to_have_text(f"Thorin loses {AXE} to Madame Vesk")


def test_closing_up_on_a_narrow_page_brings_the_sheets_into_sight(gm, hand):
    gm.set_viewport_size({"width": 600, "height": 500})
    hand.do("open", rules="crabjack")
    hand.do("seat", table=1, name="Ada")
    expect(gm.get_by_text("has not bet yet")).to_be_visible()
    close_up(gm)
    expect(gm.get_by_role("heading", name="For the character sheets")).to_be_in_viewport()


def test_a_week_of_downtime_is_one_form(gm, run):
    unfold(gm, "The night")
    unfold(gm, "Downtime")
    form = gm.locator('[data-for="downtime"]')
    for label, typed in {"Who": "Thorin", "Coin set aside": "900", "Bet on each": "2"}.items():
        form.get_by_label(label).fill(typed)
    press(gm, "Settle it")
    story = gm.locator('[data-for="story"]')
    expect(story).to_contain_text("Thorin brings 900 gp and plays 140 games")
    expect(story.get_by_role("img")).to_be_visible()
    assert story.locator("pre").inner_text() in run("recap", 1, "--csv").stdout
    assert_accessible(gm)
    press(gm, "Done")
    expect(story).to_have_count(0)
