"""A ring that is lost, and a week's gambling, in a real browser."""

from browsing import press, unfold
from playwright.sync_api import expect
from serving import assert_accessible

RING = "the <i>Ring</i> of Warmth"


def test_a_ring_is_pawned_and_lost(server, gm, hand, join, screen):
    thorin = join("Thorin", "0")
    hand.do("open", rules="crabjack")
    hand.do("seat", table=1, name="Silas Quill")
    unfold(thorin, "more coin")
    unfold(thorin, "Pawn something")
    thorin.get_by_label("A thing").fill(RING)
    press(thorin, "Offer it")
    gm.get_by_label("Worth").fill("50")
    gm.get_by_label("Lent by").select_option(label="Silas Quill")
    press(gm, "Name its worth")
    expect(thorin.locator(".purse")).to_contain_text("50 gp")
    for page in (thorin, screen, gm):
        expect(page.get_by_text(RING, exact=True)).to_be_visible()
    assert_accessible(thorin)
    hand.do("take", person=2, amount="38")
    expect(thorin.locator('[data-for="pawned"]')).to_contain_text("It takes 50 gp to redeem")
    unfold(gm, "The night")
    unfold(gm, "Close up for the night")
    press(gm, "Close up")
    for page in (thorin, gm):
        expect(page.locator("pre:visible")).to_contain_text("Thorin +12 gp")
        expect(page.locator("pre:visible")).to_contain_text(f"loses {RING} to Silas Quill")
    expect(screen.locator('[data-for="pawned"]')).to_have_count(0)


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
    assert story.locator("pre").inner_text() in run("recap", 1).stdout
    assert_accessible(gm)
    press(gm, "Done")
    expect(story).to_have_count(0)
