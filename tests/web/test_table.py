"""Game nights in a real browser, with a context of their own for each person."""

import json

import pytest
from playwright.sync_api import expect
from serving import assert_accessible

expect.set_options(timeout=20_000)


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    page.locator("main:not(.busy)").wait_for()


def unfold(page, summary):
    page.locator("details:not([open]) > summary", has_text=summary).first.click()


def type_roll(page, keys):
    for key in keys:
        page.locator(f'[data-key="{key}"]').click()
    press(page, "Enter")


def show_face(page, face):
    page.locator(".pad").get_by_role("button", name=str(face), exact=True).click()


@pytest.fixture
def gm(server, new_page):
    page = new_page(1280, 800)
    page.goto(server.link)
    page.locator("main[data-live]").wait_for()
    return page


@pytest.fixture
def join(server, new_page):
    def join(name, brings="100", **device):
        page = new_page(**{"width": 320, "height": 640} | device)
        page.goto(f"http://tavern.test:{server.port}/")
        page.get_by_label("room code").fill(server.code.lower())
        page.keyboard.press("Enter")
        page.get_by_label("name").fill(name)
        page.get_by_label("Coin you bring").fill(brings)
        page.keyboard.press("Enter")
        page.locator("main[data-live]").wait_for()
        return page

    server.gm().watch("tables").do("public-url", url=f"http://tavern.test:{server.port}")
    return join


@pytest.fixture
def screen(server, new_page):
    page = new_page(1920, 1080)
    page.goto(f"{server.url}/screen?code={server.code}")
    return page


def allow_real_dice(gm, name):
    gm.locator(".people li", has_text=name).get_by_role("button", name="Allow real").click()
    gm.locator("main:not(.busy)").wait_for()


def test_crabjack_with_a_side_bet_an_undo_and_a_refresh(server, gm, join, screen, run):
    ada, bob = join("Ada"), join("<b>Bob</b>", "37 gp")
    assert not ada.evaluate("isSecureContext")
    press(gm, "Against the house")
    press(ada, "Bet 10 gp")
    press(bob, "Bet 10 gp")  # nobody waits for anybody
    allow_real_dice(gm, "Ada")
    press(gm, "Pause for side bets")
    press(ada, "Hint")
    expect(ada.locator("#toast")).to_contain_text("d8")
    press(ada, "d8")
    unfold(bob, "Offer a bet on Ada")
    assert_accessible(bob)
    press(bob, "Ada wins on this roll")
    press(ada, "Take it")
    expect(ada.locator("#toast")).to_contain_text("cannot bet on it")
    cora = join("春", "0")
    unfold(cora, "more coin")
    cora.get_by_label("More coin").fill("20")
    press(cora, "Bring it")
    press(gm, "Allow")
    press(cora, "Take it for 7 gp")
    press(ada, "No more bets")
    assert_accessible(ada)
    show_face(ada, 7)
    expect(ada.locator(".purse")).to_contain_text("105 gp")
    expect(screen.locator(".log")).to_contain_text("<b>Bob</b> wins 7 gp from 春")
    assert_accessible(screen)
    assert_accessible(gm)
    press(gm, "Undo")
    expect(cora.locator(".purse")).to_contain_text("20 gp")
    ada.reload()
    expect(ada.locator(".log")).to_contain_text("takes back")
    show_face(ada, 7)
    unfold(ada, "Cash out")
    press(ada, "Cash out")
    expect(ada.locator(".sheet")).to_have_text("Ada +5 gp")
    assert server.secret not in screen.content() + gm.content() + gm.url
    run("check")


def test_kings_dice_with_a_tie_break_and_a_restart(server, gm, join, screen, run):
    ada, darcy = join("Ada"), join("D’Arcy")
    press(gm, "King's Dice")
    for page, name in ((ada, "Ada"), (darcy, "D’Arcy")):
        press(page, "I’m in for 10 gp")
        allow_real_dice(gm, name)
    expect(ada.locator(".dock")).to_contain_text("rounds")
    gm.get_by_label("Who starts").select_option(label="Ada")
    press(gm, "Start with all 2")
    show_face(ada, 20)
    darcy.get_by_role("button", name="19", exact=True).click()
    ada.get_by_role("button", name="5", exact=True).click()
    type_roll(darcy, "22")
    expect(screen.locator(".hands")).to_contain_text("22")
    server.kill()
    expect(ada.locator("#offline")).to_contain_text("Reconnecting")
    for key in "6+5+4+2+1":
        ada.locator(f'[data-key="{key}"]').click()
    ada.get_by_role("button", name="Enter").click()  # sent once the server is back
    server.start()
    expect(screen.locator(".goal")).to_contain_text("Tie-break")
    for page in (darcy, screen, gm):
        assert_accessible(page)
    press(darcy, "Subtract")
    press(ada, "Add")
    show_face(ada, 2)
    show_face(darcy, 6)
    expect(screen.locator(".payout")).to_contain_text("D’Arcy −10 gp")
    expect(ada.locator(".purse")).to_contain_text("110 gp")
    run("check")


def test_crabjack_21_by_keyboard_against_an_npc(gm, join, run):
    ada = join("Ada")
    unfold(gm, "Variants")
    gm.get_by_label("Game").last.select_option(label="Crabjack-21")
    gm.get_by_label("Who banks").select_option("Old Maud")
    press(gm, "Open it")
    ada.get_by_role("button", name="Bet 10 gp").focus()
    while not ada.locator(".payout").count():
        ada.keyboard.press("Enter")
        ada.locator("main:not(.busy)").wait_for()
    expect(ada.locator(".is-patter")).to_contain_text("Old Maud")
    expect(ada.locator("#said")).to_contain_text("Paid")
    assert json.loads(run("recap", "--json").stdout)["games"] == 1


def test_nothing_gives_a_roll_away_while_it_tumbles(gm, join):
    ada = join("Ada", motion="no-preference")
    press(gm, "Against the house")
    press(ada, "Bet 10 gp")
    ada.evaluate(
        """() => new MutationObserver(() => {
            if (document.querySelector(".tumbling")) window.seen = document.body.textContent;
        }).observe(document.body, {subtree: true, attributes: true, childList: true})"""
    )
    ada.get_by_role("button", name="d8").dblclick()
    expect(ada.locator(".log")).to_contain_text("Ada rolls")
    assert "Ada rolls" not in ada.evaluate("seen")
    assert ada.locator(".log .is-roll").count() == 1


def test_the_game_master_runs_everything_on_one_device(server, gm, run):
    press(gm, "King's Dice")
    gm.get_by_label("Seat someone").fill("Ada")
    gm.get_by_label("Brings").fill("37")
    gm.keyboard.press("Enter")
    press(gm, "Bosun Harrow")
    gm.get_by_label("Who starts").select_option(label="Ada")
    press(gm, "Start with all 2")
    press(gm, "Ada: Roll d20")
    gm.locator(".options button").nth(1).click()
    press(gm, "Ada: Roll 2d6")
    unfold(gm, "More")
    press(gm, "Last round")
    press(gm, "Play out the rest")
    expect(gm.locator(".log")).to_contain_text("Time is called")

    gm.get_by_role("link", name="Places").click()
    gm.get_by_label("Name").fill("The Drowned Rat")
    press(gm, "Add place")
    expect(gm.locator("#sheet")).to_contain_text("banks with 1,000 gp")
    assert_accessible(gm)
    gm.get_by_role("link", name="People").click()
    gm.get_by_role("link", name="Ada").click()
    gm.get_by_label("Amount").fill("500")
    press(gm, "Set credit")
    expect(gm.locator("#sheet")).to_contain_text("credit 500 gp")
    assert_accessible(gm)

    gm.get_by_role("link", name="Tables").click()
    unfold(gm, "Variants")
    gm.get_by_label("Turns each").fill("1")
    gm.get_by_label("Ada", exact=True).check()
    gm.get_by_label("Bosun Harrow", exact=True).check()
    press(gm, "Open it")
    press(gm, "Next game")
    expect(gm.locator("#stage")).to_contain_text("The score")
    press(gm, "Close the table")

    gm.get_by_role("link", name="Recap").click()
    expect(gm.locator("pre")).to_contain_text("1 game")
    press(gm, "Cash everyone out")
    assert_accessible(gm)
    gm.locator(".people a").first.click()
    with gm.expect_download() as download:
        gm.get_by_role("link", name="CSV").click()
    assert download.value.path().read_text("utf-8-sig") == run("recap", 1, "--csv").stdout
    gm.get_by_role("link", name="Luck").click()
    expect(gm.locator("main")).to_contain_text("Own choices")


def test_next_week_a_new_phone_needs_a_nod_and_a_removed_one_is_shut_out(server, gm, new_page, run):
    run("purses", "set", "Ada", "37")
    ada = new_page()
    ada.goto(f"{server.url}/?code={server.code}")
    assert_accessible(ada)
    ada.get_by_role("button", name="Ada").click()
    expect(ada.get_by_label("Coin you bring")).to_have_value("37 gp")
    ada.get_by_role("button", name="Pull up a stool").click()
    expect(ada.locator("main")).to_contain_text("nod")
    press(gm, "Allow")
    expect(ada.locator(".purse")).to_contain_text("37 gp")
    run("purses", "give", "Ada", "3")  # from the terminal, while the server runs
    expect(ada.locator(".purse")).to_contain_text("40 gp")
    gm.goto(f"{server.url}/gm/people?person=2")
    press(gm, "Remove their phone")
    expect(ada.get_by_label("room code")).to_be_visible()


def test_the_first_page_is_light_and_asks_no_other_host(server, new_page):
    page, sizes = new_page(), {}
    page.on("response", lambda it: sizes.update({it.url: len(it.body()) if it.ok else 0}))
    page.goto(f"{server.url}/?code={server.code}", wait_until="networkidle")
    assert sum(sizes.values()) < 150_000
    assert all(url.startswith(server.url) for url in sizes)


def test_sums_typed_for_several_on_one_screen_are_all_kept(server, gm, run):
    hand = server.gm().watch("tables")
    for person, name in enumerate(("Ada", "Bram", "Cora"), 2):
        hand.do("add-player", name=name, brings="37")
        hand.do("real-dice", person=person, real=True)
    hand.do("open", rules="kings-dice", sitters=[2, 3, 4])
    hand.do("start", table=1, first=4)
    show_face(gm, 9)
    for seat in range(3):
        hand.until("How many")
        hand.do("pick", game=1, step=seat + 1, seat=seat, option=2)
    for name, total in (("Cora", "4"), ("Bram", "9"), ("Ada", "12")):
        gm.get_by_label(f"{name}: Roll").fill(total)
    for _ in range(3):
        press(gm, "Enter")
    expect(gm.locator(".log")).to_contain_text("Bram is dead on")


def test_a_phone_picks_among_tables_and_then_follows_its_seat(server, join):
    hand, ada = server.gm().watch("tables"), join("Ada")
    for rules in ("crabjack", "kings-dice"):
        hand.do("open", rules=rules)
    ada.get_by_role("link", name="King's Dice").click()
    press(ada, "I’m in")
    expect(ada.locator(".dock")).to_contain_text("In for 10 gp: Ada")
    hand.do("seat", table=1, name="Ada")
    expect(ada.locator(".dock")).to_contain_text("Bet 10 gp")
    unfold(ada, "Cash out")
    ada.get_by_role("button", name="I’m not Ada").click()
    expect(ada.get_by_label("room code")).to_be_visible()
