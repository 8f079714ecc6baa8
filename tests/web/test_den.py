"""A den made ready on one page, in a browser."""

import io
import re
from html import unescape

import pytest
from browsing import press, settled
from playwright.sync_api import expect
from pypdf import PdfReader


@pytest.mark.long
def test_a_crooked_den_is_set_priced_printed_and_opened(gm, hand, join):
    ada = join("Ada")
    hand.do("add-npc", name="Madame Vesk")
    gm.get_by_role("link", name="Places").click()
    settled(gm)
    gm.get_by_label("Name").fill("The Drowned Rat")
    gm.get_by_role("button", name="Add place").click()
    expect(gm.get_by_role("heading", name="The Drowned Rat")).to_be_visible()
    settled(gm)
    gm.locator("[name=rules]").select_option(label="Crabjack-21")
    gm.get_by_label("Largest bet").fill("5")
    gm.get_by_label("Who banks").select_option(label="Madame Vesk")
    gm.get_by_label("Old Maud", exact=True).check()
    gm.get_by_label("Crooked").fill("25%")
    gm.get_by_label("Against").select_option(label="Ada")
    press(gm, "Save")
    worth = gm.locator(".panel", has_text="What it is worth")
    expect(worth).to_contain_text("the house keeps 0.45%")
    expect(worth).to_contain_text("As crooked as it is, it keeps")
    expect(worth).to_contain_text("Madame Vesk switches 25% of Ada’s rolls")
    expect(gm.get_by_label("Old Maud", exact=True)).to_be_checked()
    expect(gm.get_by_label("Against").locator("option:checked")).to_have_text("Ada")

    with gm.expect_download() as printed:
        gm.get_by_role("link", name="Print this den").click()
    assert printed.value.suggested_filename == "the-drowned-rat.pdf"
    assert "Madame Vesk" in PdfReader(printed.value.path()).pages[2].extract_text()

    den = gm.url
    gm.get_by_role("link", name="Its game in the workshop").click()
    expect(gm.locator("[name=limit]")).to_have_value("21")
    gm.goto(den)
    settled(gm)
    gm.get_by_role("button", name="Open its table").click()
    gm.wait_for_url("**/gm")
    expect(ada.get_by_role("button", name="Bet 5 gp")).to_be_visible()
    gm.goto(den)
    settled(gm)
    gm.get_by_label("Largest bet").fill("2")
    press(gm, "Save")
    expect(ada.get_by_role("button", name="Bet 2 gp")).to_be_visible()
    expect(ada.locator("main")).not_to_contain_text("hands")


def test_a_download_first_says_what_cannot_be_printed(server, hand):
    hand.do("add-player", name="شمس")
    hand.do("lend", person=2, lender="The house", amount="5")
    gm = server.gm()
    for path in ("markers/1.pdf", "places/1.pdf"):
        told = gm.get(f"/gm/{path}?paper=letter").text
        assert "U+0634" in told
        anyway = unescape(re.search(r'href="([^"]+anyway)"', told)[1])
        first, *_ = PdfReader(io.BytesIO(gm.get(f"/{anyway}").content)).pages
        assert round(first.mediabox.width) == 612
        assert gm.get(f"/gm/{path}?paper=a9").status_code == 400
