"""A night round one tablet, in a real browser."""

import json

import pytest
from browsing import press, settled, show_face, type_roll, unfold
from playwright.sync_api import expect
from serving import Caller, assert_accessible

TWELVE = ["Ada", "Thorin Oakenshield", "Cora", "Bram", "Wren", "Isolde"]
TWELVE += ["Merrick", "Yasha", "Quentin", "Ulfgar", "Lyra", "Octavia"]
SIZES = [(1024, 768), (768, 1024), (375, 667)]
# The words of whatever is cut off, once the page has had a frame to fit itself in.
OUT_OF_VIEW = """async (all) => {
    await new Promise(requestAnimationFrame);
    const seen = await new Promise((resolve) => {
        const observer = new IntersectionObserver(resolve);
        all.forEach((part) => observer.observe(part));
    });
    return seen.filter((one) => one.intersectionRatio < 0.95).map((one) => one.target.innerText);
}"""


def hand_over(gm):
    gm.get_by_role("button", name="Share this screen").click()
    gm.wait_for_url("**/shared?*")
    settled(gm)


def take_back(screen):
    unfold(screen, "Game master")
    screen.get_by_label("Only I can see").check()
    screen.get_by_role("button", name="Open my page").click()
    screen.wait_for_url("**/gm")
    settled(screen)


def expect_turn(screen, name):
    expect(screen.locator(".dock h2")).to_have_text(name)


def opened(screen, name):
    unfold(screen.locator("#purses"), name)
    return screen.locator(".player[open]")


@pytest.mark.long
def test_a_whole_night_with_real_dice(gm, hand, run):
    gm.set_viewport_size({"width": 1024, "height": 768})
    press(gm, "Crabjack")
    gm.get_by_label("Someone with no phone").fill("Ada")
    for number, name in enumerate(("Bram", "Cora", "Dara"), 2):
        gm.get_by_label(f"Friend {number}", exact=True).fill(name)
    gm.get_by_label("Coin of number 4").fill("50 gp")
    press(gm, "Seat", exact=True)
    press(gm, "We roll real dice")
    hand_over(gm)

    expect_turn(gm, "Ada")
    press(gm, "Bet 10 gp")
    press(gm, "d8")
    assert_accessible(gm)
    show_face(gm, 7)
    expect(gm.locator(".player", has_text="Ada")).to_contain_text("105 gp")
    expect_turn(gm, "Bram")
    press(opened(gm, "Cora"), "Pause for side bets")
    press(gm, "Bet 10 gp")
    press(gm, "d12")
    unfold(opened(gm, "Cora"), "Bet on Bram")
    press(gm, "Bram rolls odd")
    press(opened(gm, "Dara"), "Take it")
    press(gm, "No more bets")
    show_face(gm, 12)
    unfold(opened(gm, "Bram"), "Mistyped")
    show_face(gm, 11)
    expect(gm.locator("#notices")).to_contain_text("Bram asks to correct a roll")
    take_back(gm)
    press(gm, "Correct it")
    unfold(gm, "Ending")
    press(gm, "Close the table")

    press(gm, "King's Dice")
    for name in ("Ada", "Bram"):
        unfold(gm, name)
        press(gm.locator(".member[open]"), "Seat here")
    hand_over(gm)
    press(gm, "We’re in for")
    show_face(gm, 9)
    press(gm, "20", exact=True)
    press(gm, "20", exact=True)
    expect_turn(gm, "Ada")
    type_roll(gm, "21")
    expect_turn(gm, "Bram")
    expect(gm.locator("#stage")).not_to_contain_text("21")
    type_roll(gm, "60")
    expect(gm.locator(".finale")).to_contain_text("Ada wins")
    press(opened(gm, "Bram"), "Cash out")
    expect(gm.locator("#purses")).not_to_contain_text("Bram")
    expect(gm.locator("#sheets")).to_contain_text("Bram")
    press(gm, "written it down")
    expect(gm.locator("#sheets")).to_be_empty()
    hand.do("close-up")
    expect_turn(gm, "This table has closed")
    recap = json.loads(run("recap", "--evening", "--json").stdout)
    assert recap["games"] == 3 and recap["net"]["Cora"] == -recap["net"]["Dara"] > 0
    expect(gm.locator("#sheets pre")).to_have_text("Ada +15 gp")
    assert_accessible(gm)


def test_no_stray_tap_back_or_reload_takes_the_device_back(server, gm, hand):
    press(gm, "The Gilded Heron")
    hand.do("notes", person=3, text="Works for the duke.")
    hand.do("seat", table=1, name="Ada")
    expect(gm.get_by_text("Works for the duke.")).to_be_visible()
    hand_over(gm)
    unfold(gm, "Game master")
    gm.get_by_role("button", name="Open my page").click()
    for stray in (gm.reload, gm.go_back, lambda: gm.goto(server.link)):
        stray()
        expect_turn(gm, "Ada")
        assert "duke" not in gm.content() and server.secret not in gm.url
    for path in ("gm/people", "gm/recap.json", "gm/luck"):
        answer = gm.request.get(f"{server.url}/{path}")
        assert answer.status == 403 or "/shared" in answer.url
    take_back(gm)
    expect(gm.get_by_text("Works for the duke.")).to_be_visible()


def test_another_device_is_shared_by_its_link_until_that_is_replaced(gm, hand, new_page):
    press(gm, "Crabjack")
    hand.do("seat", table=1, name="Ada")
    unfold(gm, "Let them in")
    unfold(gm, "Share another device")
    tablet = new_page()
    tablet.goto(gm.get_by_role("link", name="shared screen’s link").get_attribute("href"))
    expect_turn(tablet, "Ada")
    expect(tablet.locator(".take-back")).to_have_count(0)
    hand.do("new-shared-keys")
    expect(tablet.get_by_role("alert")).to_contain_text("no longer shared")


def test_twelve_seats_fit_with_no_scrolling_to_act(server, hand, new_page):
    hand.do("open", rules="kings-dice")
    hand.do("table-real-dice", table=1, real=True)
    hand.do("seat-friends", table=1, names=TWELVE)
    key = Caller(server, server.secret).do("share-screen", table=1)
    script, screen = Caller(server, key), new_page()
    screen.goto(f"{server.url}/shared?key={key}")

    def assert_fits(asking):
        expect(screen.locator(".dock")).to_contain_text(asking)
        name = screen.locator(".dock h2").inner_text()
        needed = ".dock h2, .dock .pad button, .dock .main:not(.of-faces *), .acting, .goal"
        for width, height in SIZES:
            screen.set_viewport_size({"width": width, "height": height})
            seats = screen.locator(".hand, .player", has_text=name if width < 500 else None)
            assert screen.locator(needed).or_(seats).evaluate_all(OUT_OF_VIEW) == []
            key = screen.locator(".dock .pad button, .options button").first
            assert key.bounding_box()["width"] > 36

    script.do("deal-in", table=1, stake="10")
    assert_fits("Roll your d20")
    script.do(**script.offered("throw")[0]["send"], shown="14")
    assert_fits("How many dice")
    for _ in TWELVE:
        script.do(**script.offered("pick")[3]["send"])
    assert_fits("Roll your 4d6")
    for total in range(4, 16):
        script.do(**script.offered("throw")[0]["send"], shown=str(total))
    assert_fits("Roll your d20")
    for width, height in SIZES:
        screen.set_viewport_size({"width": width, "height": height})
        assert_accessible(screen)
