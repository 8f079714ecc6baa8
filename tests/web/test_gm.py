"""The game master's page, in a real browser."""

import json
import re

import httpx
import pytest
from browsing import press, settled, show_face, unfold
from playwright.sync_api import expect
from serving import assert_accessible

PARTY = ("Ada", "Thorin Oakenshield", "Cora", "Bram", "Wren")
# Whatever is cut off or must be scrolled to, apart from older lines.
CLIPPED = """[document.documentElement, ...document.querySelectorAll("main *:not(.lines)")]
    .filter((it) => it.checkVisibility() && it.clientHeight > 2)
    .filter((it) => it.scrollHeight > it.clientHeight + 2)
    .filter((it) => it === document.documentElement || getComputedStyle(it).overflowY !== "visible")
    .map((it) => it.id || it.className)"""


@pytest.fixture
def party(hand):
    for name in PARTY:
        hand.do("add-player", name=name, brings="100")
    return [2, 3, 4, 5, 6]


def assert_fits(gm):
    assert gm.evaluate(CLIPPED) == []
    expect(gm.locator(".log li").first).to_be_in_viewport(ratio=1)


def spots(gm, buttons="#controls > *, #door > *, .foot > .drawer:last-child"):
    return [side for button in gm.locator(buttons).all() for side in button.bounding_box().values()]


def test_five_at_crabjack_fit_one_screen_and_no_button_moves(gm, hand, party):
    expect(gm.locator(".party")).to_contain_text("Thorin Oakenshield")
    expect(gm.get_by_role("button", name="King's Dice").first).to_contain_text("minutes for 5")
    assert_accessible(gm)
    press(gm, "The Tarred Eel")
    for person in party[:4]:
        hand.do("sit", table=1, person=person)
    ada = gm.locator(".place", has_text="Ada")
    bet = ada.get_by_role("button", name="Bet 5 gp").bounding_box()
    for person in party[:4]:
        hand.do("start", table=1, person=person)
    expect(gm.locator(".status")).to_contain_text(re.compile(r"Waiting for .* and \d more"))
    expect(gm.locator(".status")).to_contain_text("1 gp to 5 gp")
    wren = gm.locator(".member", has_text="Wren")
    expect(wren).to_contain_text("not seated 100 gp", use_inner_text=True)
    dice = ada.locator(".moves").bounding_box()
    assert dice["y"] + dice["height"] <= bet["y"]  # so a second tap on Bet picks no die
    expect(gm.locator(".place", has_text="Brother Tuns").get_by_text("Bet 5 gp")).to_be_visible()
    before = spots(gm)
    press(gm, "Hurry the NPCs")
    unfold(gm, "Ending")
    press(gm, "Wrap up in five minutes")
    hand.do("play-out", game=hand.offered("pick")[0]["game"])
    expect(ada.get_by_role("button", name="Bet 5 gp")).to_be_visible()
    assert spots(gm) == pytest.approx(before, abs=1)
    expect(gm.get_by_role("button", name="Slow the NPCs")).to_be_visible()
    cora = gm.locator(".place", has_text="Cora")
    unfold(cora, "More")
    expect(cora.get_by_text("One moment")).to_have_count(0)
    unfold(gm, "Ending")
    press(gm.locator(".endings .panel", has_text="Cora"), "Abandon")
    expect(cora).to_contain_text("Every stake went back")
    assert_fits(gm)
    assert_accessible(gm)
    unfold(gm, "Ending")
    unfold(gm, "The watch")
    press(gm, "return the stakes")
    expect(gm.locator("#heading")).to_contain_text("Last call")
    expect(gm.locator(".member", has_text="Bram")).to_contain_text("100 gp")
    unfold(gm, "Ending")
    press(gm, "Play on")
    expect(ada.get_by_role("button", name="Bet 5 gp")).to_be_visible()


def test_five_at_kings_dice_fit_and_sums_typed_on_one_screen_are_all_kept(gm, hand, party):
    for person in party:
        hand.do("real-dice", person=person, real=True)
    hand.do("open", rules="kings-dice", sitters=party)
    gm.get_by_label("Who starts").select_option(label="Wren")
    assert_fits(gm)
    press(gm, "Start with all 5")
    show_face(gm, 9)
    expect(gm.get_by_role("button", name="20", exact=True)).to_be_in_viewport(ratio=1)
    for seat in range(5):
        hand.do("pick", game=1, step=seat + 1, seat=seat, option=2)
    for seat, total in enumerate(("12", "4", "5", "9", "3")):
        gm.locator(".spot").nth(seat).get_by_role("textbox").fill(total)
    assert_fits(gm)
    assert_accessible(gm)
    before = spots(gm, ".spot:last-child button")
    for _ in range(4):
        press(gm, "Enter")
    assert spots(gm, ".spot:last-child button") == pytest.approx(before, abs=1)
    press(gm, "Enter")
    expect(gm.locator(".log")).to_contain_text(re.compile("Bram.* takes 10"))
    assert_fits(gm)


def test_whoever_is_awaited_is_marked_among_the_people(gm, hand, party):
    hand.do("open", rules="kings-dice", sitters=party)
    hand.do("start", table=1, first=party[-1])
    awaited = gm.locator(".member", has=gm.locator(".to-move:visible"))
    expect(awaited).to_contain_text(["Wren"])
    hand.do("throw", game=1, step=0, seat=4)
    expect(awaited).to_contain_text(["Ada"])
    expect(awaited).to_have_count(1)


def test_a_press_stands_though_its_games_length_arrives_under_the_finger(gm):
    tile = gm.get_by_role("button", name="The Tarred Eel")
    tile.hover()
    gm.mouse.down()
    tile.locator(".length").evaluate("caption => caption.textContent = 'About an hour'")
    gm.mouse.up()
    expect(gm.locator("#heading")).to_contain_text("The Tarred Eel")


@pytest.mark.long
def test_the_game_master_runs_everything_on_one_phone(gm):
    gm.set_viewport_size({"width": 390, "height": 800})
    press(gm, "King's Dice")
    gm.get_by_label("Someone with no phone").fill("Ada")
    gm.keyboard.press("Enter")
    settled(gm)
    press(gm, "Bosun Harrow")
    gm.get_by_label("Who starts").select_option(label="Ada")
    press(gm, "Start with all 2")
    press(gm, "Roll d20")
    press(gm, "2", exact=True)
    assert_accessible(gm)
    press(gm, "Roll 2d6")
    unfold(gm, "Ending")
    unfold(gm, "The watch")
    assert_accessible(gm)
    press(gm, "bursts in: call time")
    expect(gm.locator(".log")).to_contain_text("Time is called")

    unfold(gm, "New table")
    unfold(gm, "King's Dice: variants")
    expect(gm.locator("#opener .grid:visible")).not_to_contain_text(re.compile("banks|Turns|Crab"))
    gm.get_by_text("King's Dice: var").click()
    unfold(gm, "Crabjack: variants")
    gm.get_by_label("Turns each").fill("1")
    gm.get_by_role("checkbox", name="Ada").check()
    gm.get_by_role("checkbox", name="Bosun Harrow").check()
    press(gm, "Open Crabjack")
    press(gm, "Next game")
    expect(gm.locator("#stage")).to_contain_text("The score")
    unfold(gm, "Ending")
    press(gm, "Close the table")
    expect(gm.get_by_role("button", name="The Gilded Heron")).to_be_visible()


@pytest.mark.long
def test_a_place_is_set_up_once_and_the_recap_is_taken_away(gm, hand, run):
    gm.get_by_role("link", name="Places").click()
    gm.get_by_label("Name").fill("The Drowned Rat")
    gm.get_by_role("button", name="Add place").click()
    gm.locator("[name=rules]").select_option(label="Crabjack-21")
    gm.get_by_label("Old Maud", exact=True).check()
    assert_accessible(gm)
    settled(gm)
    press(gm, "Save")
    gm.get_by_role("link", name="Tables").click()
    settled(gm)
    press(gm, "The Drowned Rat")
    expect(gm.locator("#heading")).to_contain_text("Crabjack-21 at The Drowned Rat")
    hand.do("seat", table=1, name="Ada")
    hand.do("start", table=1, person=4)
    hand.do("watch-bursts-in", games="play")

    gm.get_by_role("link", name="Recap").click()
    settled(gm)
    press(gm, "Cash everyone out")
    assert_accessible(gm)
    gm.locator(".people a").first.click()
    with gm.expect_download() as download:
        gm.get_by_role("link", name="CSV").click()
    assert download.value.path().read_text("utf-8-sig") == run("recap", 1, "--csv").stdout
    expect(gm.locator("a[href*='.json']")).to_have_count(0)
    gm.get_by_role("link", name="Files for programs").click()
    with gm.expect_download() as download:
        gm.get_by_role("link", name="as JSON").click()
    assert json.loads(download.value.path().read_text()) == json.loads(
        run("recap", 1, "--json").stdout
    )
    gm.go_back()
    gm.get_by_role("link", name="Luck").click()
    expect(gm.locator("main")).to_contain_text("Own choices")


def test_a_villain_speaks_and_the_notes_are_only_the_game_masters(gm, hand, screen):
    press(gm, "The Gilded Heron")
    gm.get_by_label("Words").fill("<b>Sit.</b>")
    press(gm, "Say")
    expect(screen.locator("main")).to_contain_text("<b>Sit.</b>")
    unfold(gm, "Silas Quill")
    gm.get_by_role("link", name="notes").click()
    gm.get_by_label("Notes that only you see").fill("Works for the duke.")
    press(gm, "Keep the notes")
    expect(gm.locator("#toast")).to_have_text("Saved.")
    gm.get_by_role("link", name="Tables").click()
    settled(gm)
    secret = gm.get_by_text("Works for the duke.")
    expect(secret).to_be_visible()
    assert "duke" not in screen.content()


def test_the_big_screens_link_outlasts_the_code_can_hide_it_and_never_acts(server, gm, hand):
    hand.do("public-url", url="https://tavern.test")
    with gm.expect_popup() as opened:
        gm.get_by_role("link", name="Open the big screen").click()
    screen, old = opened.value, server.code
    expect(screen.locator("main")).to_contain_text(old)
    hand.do("new-code")
    expect(screen.locator("main")).to_contain_text(code := server.code)
    hand.do("hide-code", hidden=True)
    expect(screen.locator(".qr")).to_have_count(0)
    assert code not in httpx.get(screen.url, trust_env=False).text + screen.url

    key = screen.url.partition("key=")[2]
    bearer = {"authorization": f"Bearer {key}"}
    api = httpx.Client(base_url=f"{server.url}/api/v1", headers=bearer, trust_env=False)
    assert api.get("/view").json()["actions"] == []
    assert api.post("/do", json={"id": "1", "do": "open", "rules": "crabjack"}).status_code == 403
    assert api.post("/join", json={"code": key, "name": "Eve"}).status_code == 401
    assert "only watch" in server.gm().watch(f"screen?key={key}").ask("new-code")
    hand.do("new-screen-key")
    expect(screen.get_by_label("room code")).to_be_visible()
    assert api.get("/view").status_code == 401


def test_a_rush_of_requests_is_in_view_beside_a_long_list_of_people(server, gm, party):
    press(gm, "The Tarred Eel")
    for name in PARTY[:3]:
        server.player(name)
    nods = gm.get_by_role("button", name="Allow", exact=True)
    expect(nods).to_have_count(3)
    for nod in nods.all():
        expect(nod).to_be_in_viewport(ratio=1)
