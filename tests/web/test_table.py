"""Game nights in a real browser, with a context of their own for each person."""

import json

from browsing import do_offered, press, settled, show_face, type_roll, unfold
from playwright.sync_api import expect
from serving import assert_accessible


def test_crabjack_with_a_side_bet_an_undo_and_a_refresh(server, hand, join, screen, run):
    ada, bob = join("Ada"), join("<b>Bob</b>", "37 gp")
    assert not ada.evaluate("isSecureContext")
    hand.do("open", rules="crabjack")
    press(ada, "Bet 10 gp")
    press(bob, "Bet 10 gp")  # nobody waits for anybody
    hand.do("real-dice", person=2, real=True)
    hand.do("pause", table=1, pauses=True)
    press(ada, "Hint")
    expect(ada.locator("#toast")).to_contain_text("d8")
    press(ada, "d8")
    unfold(bob, "Bet on Ada")
    assert_accessible(bob)
    press(bob, "Ada wins on this roll")
    expect(ada.locator(".dock")).to_contain_text("cannot bet on it")
    cora = join("春", "0")
    unfold(cora, "more coin")
    cora.get_by_label("More coin").fill("20")
    press(cora, "Bring more")
    do_offered(server, "answer")
    press(cora, "Take it for 7 gp")
    press(ada, "No more bets")
    assert_accessible(ada)
    show_face(ada, 7)
    expect(ada.locator(".purse")).to_contain_text("105 gp")
    expect(screen.locator(".log")).to_contain_text("<b>Bob</b> wins 7 gp from 春")
    assert_accessible(screen)
    do_offered(server, "undo")
    expect(cora.locator(".purse")).to_contain_text("20 gp")
    ada.reload()
    expect(ada.locator(".log")).to_contain_text("takes back")
    show_face(ada, 7)
    unfold(ada, "Cash out")
    press(ada, "Cash out")
    expect(ada.locator("pre")).to_have_text("Ada +5 gp")
    assert server.secret not in screen.content() + hand.text
    run("check")


def test_kings_dice_with_a_tie_break_and_a_restart(server, hand, join, screen, run):
    ada, darcy = join("Ada"), join("D’Arcy")
    hand.do("open", rules="kings-dice")
    for person, page in enumerate((ada, darcy), 2):
        press(page, "I’m in for 10 gp")
        hand.do("real-dice", person=person, real=True)
    expect(ada.locator("#others")).to_contain_text("rounds")
    hand.do("start", table=1, first=2)
    show_face(ada, 20)
    darcy.get_by_role("button", name="19", exact=True).click()
    ada.get_by_role("button", name="5", exact=True).click()
    type_roll(darcy, "22")
    expect(screen.locator(".hand", has_text="D’Arcy").locator(".cup")).to_be_visible()
    server.kill()
    expect(ada.locator("#offline")).to_contain_text("Reconnecting")
    for key in "6+5+4+2+1":
        ada.locator(f'[data-key="{key}"]').click()
    ada.get_by_role("button", name="Enter").click()  # sent once the server is back
    server.start()
    expect(screen.locator(".verdict")).to_contain_text("Tie-break")
    for page in (darcy, screen):
        assert_accessible(page)
    press(darcy, "Subtract")
    press(ada, "Add")
    show_face(ada, 2)
    show_face(darcy, 6)
    expect(screen.locator(".finale")).to_contain_text("D’Arcy −10 gp")
    expect(ada.locator(".purse")).to_contain_text("110 gp")
    run("check")


def test_crabjack_21_by_keyboard_against_an_npc(hand, join, run):
    ada = join("Ada")
    hand.do("open", rules="crabjack-21", house="Old Maud")
    ada.get_by_role("button", name="Bet 10 gp").focus()
    while not ada.locator(".payout").count():
        ada.keyboard.press("Enter")
        settled(ada)
    expect(ada.locator(".is-patter")).to_contain_text("Old Maud")
    expect(ada.locator("#said")).to_contain_text("Paid")
    assert json.loads(run("recap", "--json").stdout)["games"] == 1


def test_nothing_gives_a_roll_away_while_it_tumbles(hand, join):
    ada = join("Ada", motion="no-preference")
    hand.do("open", rules="crabjack")
    press(ada, "Bet 10 gp")
    ada.evaluate(
        """() => new MutationObserver(() => {
            if (document.querySelector("[data-rolling]")) window.seen = document.body.textContent;
        }).observe(document.body, {subtree: true, attributes: true, childList: true})"""
    )
    ada.get_by_role("button", name="d8").dblclick()
    expect(ada.locator(".log")).to_contain_text("Ada rolls")
    assert "Ada rolls" not in ada.evaluate("seen")
    assert ada.locator(".log .is-roll").count() == 1


def test_next_week_a_new_phone_needs_a_nod_and_a_removed_one_is_shut_out(
    server, hand, new_page, run
):
    run("purses", "set", "Ada", "37")
    ada = new_page()
    ada.goto(server.url)
    ada.get_by_label("room code").fill(server.code.lower())
    ada.keyboard.press("Enter")
    ada.get_by_label("name").wait_for()
    assert_accessible(ada)
    ada.get_by_role("button", name="Ada").click()
    expect(ada.get_by_label("Coin you bring")).to_be_hidden()  # she is in mid-visit
    ada.get_by_role("button", name="Pull up a stool").click()
    expect(ada.locator("main")).to_contain_text("nod")
    do_offered(server, "answer")
    expect(ada.locator(".purse")).to_contain_text("37 gp")
    run("purses", "give", "Ada", "3")  # from the terminal, while the server runs
    expect(ada.locator(".purse")).to_contain_text("40 gp")
    hand.do("remove", person=2)
    expect(ada.get_by_label("room code")).to_be_visible()


def test_the_first_page_is_light_and_asks_no_other_host(server, new_page):
    page, sizes = new_page(), {}
    page.on("response", lambda one: sizes.update({one.url: len(one.body()) if one.ok else 0}))
    page.goto(f"{server.url}/?code={server.code}", wait_until="networkidle")
    assert sum(sizes.values()) < 150_000
    assert all(url.startswith(server.url) for url in sizes)


def test_a_phone_picks_among_tables_and_then_follows_its_seat(hand, join):
    ada = join("Ada")
    for rules in ("crabjack", "kings-dice"):
        hand.do("open", rules=rules)
    ada.get_by_role("link", name="King's Dice").click()
    ada.wait_for_url("**/play?table=2")
    settled(ada)
    press(ada, "I’m in")
    expect(ada.locator(".dock")).to_contain_text("In for 10 gp: Ada")
    hand.do("seat", table=1, name="Ada")
    expect(ada.locator(".dock")).to_contain_text("Bet 10 gp")
    unfold(ada, "Cash out")
    ada.get_by_role("button", name="I’m not Ada").click()
    expect(ada.get_by_label("room code")).to_be_visible()
