"""A page that has followed an evening is the page that would be loaded now."""

import time

import pytest
from browsing import PARTS, do_offered, press, settled, show_face, unfold
from playwright.sync_api import expect


def assert_as_if_reloaded(page):
    twin = page.context.new_page()
    twin.goto(page.url)
    settled(twin)
    patience = time.monotonic() + 20  # the follower may be in the middle of a reveal
    while page.evaluate(PARTS) != twin.evaluate(PARTS) and time.monotonic() < patience:
        time.sleep(0.2)
    assert len(twin.evaluate(PARTS)) > 1
    assert page.evaluate(PARTS) == twin.evaluate(PARTS)
    twin.close()


@pytest.mark.long
@pytest.mark.parametrize("beat", [1_100])
def test_every_kind_of_page_keeps_up_with_an_evening(server, hand, join, new_page):
    moving = {"motion": "no-preference"}
    ada, bram = join("Ada", **moving), join("Bram", **moving)
    cora, screen = server.player("Cora").watch("play"), new_page(960, 540, **moving)
    screen.goto(f"{server.url}/screen?code={server.code}")
    gm = server.gm().carry_on_in(new_page(), f"{server.url}/gm")
    sheets = [gm.context.new_page() for _ in range(3)]
    for sheet, name in zip(sheets, ("people", "places", "recap"), strict=True):
        sheet.goto(f"{server.url}/gm/{name}")

    hand.do("open", rules="crabjack", house="Old Maud", pauses=True)
    hand.do("real-dice", person=2, real=True)
    press(ada, "Bet 10 gp")
    press(ada, "d12")
    cora.do("offer", person=4, game=1, step=1, seat=0, kind="odd", stake="40 gp", against="60 gp")
    press(bram, "Take it for 60 gp")
    press(ada, "No more bets")
    show_face(ada, 12)
    expect(bram.locator(".winnings")).to_have_text("Your side bets +40 gp")
    expect(bram.locator(".verdict")).to_contain_text("Bust!")
    do_offered(server, "undo")
    expect(ada.locator(".verdict")).to_have_count(0)
    hand.do("pause", table=1, pauses=False)
    hand.do("rename", person=3, name="Bramwell")
    hand.do("add-place", name="The Drowned Rat")
    assert_as_if_reloaded(bram)
    show_face(ada, 7)

    hand.do("open", rules="kings-dice", sitters=[2, 3])
    hand.do("seat", table=2, name="Bosun Harrow")
    hand.do("start", table=2, first=2)
    hand.do("call-time", game=2, one_more=True)
    show_face(ada, 20)
    press(bram, "1", exact=True)
    press(ada, "1", exact=True)
    press(bram, "Roll")
    show_face(ada, 1)
    expect(screen.locator(".finale")).to_be_visible()
    cora.do("cash-out", person=4)
    for page in (ada, bram, screen, gm, *sheets):
        assert_as_if_reloaded(page)


def test_a_form_survives_updates_and_never_becomes_another(server, hand, join):
    bram = join("Bram", height=900)
    cora, _, _ = (server.player(name).watch("play") for name in ("Cora", "Dara", "Eli"))
    hand.do("open", rules="crabjack", pauses=True)
    for person in (4, 5):
        hand.do("start", table=1, person=person)
    hand.do("pick", game=2, step=0, seat=0, option="d8")
    unfold(bram, "Bet on Eli")
    bram.get_by_text("More", exact=True).click()
    bram.get_by_label("Claim").select_option("even")
    stake = bram.get_by_label("Stake", exact=True)
    stake.fill("3 g")

    cora.do("offer", person=3, game=2, step=1, seat=0, kind="odd", stake="1 gp")
    hand.do("pick", game=1, step=0, seat=0, option="d6")
    expect(bram.locator(".dock")).to_contain_text("Bet on Dara")
    bram.keyboard.type("p")
    expect(stake.last).to_have_value("3 gp")
    expect(bram.get_by_label("Claim").last).to_have_value("even")

    hand.do("throw", game=2, step=1, seat=0, shown="2")
    expect(bram.locator(".dock")).not_to_contain_text("Bet on Eli")
    expect(stake).to_have_value("")
