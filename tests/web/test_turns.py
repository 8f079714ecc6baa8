"""Everyone knows what just happened, and when it is their turn."""

from browsing import press, settled, unfold
from playwright.sync_api import expect
from serving import assert_accessible

ADA = 2


def test_a_turn_is_shown_and_read_out_and_the_banker_hears_their_own_result(hand, join):
    ada, bram = join("Ada"), join("Bram", brings="1000")
    hand.do("open", rules="crabjack", house="Bram")
    press(ada, "Bet 10 gp")
    calls = ada.locator("#said p", has_text="Your turn")
    expect(ada.get_by_role("heading", name="Your turn")).to_be_in_viewport(ratio=1)
    expect(calls).to_have_text(["Your turn. Which die?"])
    assert_accessible(ada)
    hand.do("give", person=ADA, amount="1")  # news that is no new turn
    expect(ada.locator(".purse")).to_contain_text("91 gp")
    hand.do("pick", game=1, step=0, seat=0, option="d12")
    expect(calls).to_have_text(["Your turn. Which die?", "Your turn. Roll d12"])
    expect(bram.locator("main")).not_to_contain_text("Your turn")

    hand.do("throw", game=1, step=1, seat=0, shown="12")
    expect(ada.locator(".your-turn")).to_have_count(0)
    expect(ada.locator(".verdict")).to_contain_text("Bust! −10 gp")
    expect(bram.locator(".verdict")).to_contain_text("You win! +10 gp Ada busts")
    expect(bram.locator(".bust")).to_have_count(0)
    hand.do("start", table=1, person=ADA, stake="2")
    hand.do("pick", game=2, step=0, seat=0, option="d8")
    hand.do("throw", game=2, step=1, seat=0, shown="7")
    expect(bram.locator(".verdict")).to_contain_text("You pay. −1 gp Ada hits a target")


def test_a_toast_covers_neither_the_purse_nor_the_question_and_moves_no_button(hand, join):
    ada = join("Ada")
    hand.do("open", rules="crabjack")
    press(ada, "Bet 10 gp")
    die = ada.get_by_role("button", name="d8")
    before = die.bounding_box()
    press(ada, "Hint")
    ada.evaluate("scrollTo(0, 0)")
    toast, purse, question = ada.evaluate(
        """["#toast:not(:empty)", ".purse", ".is-turn > p"]
            .map((part) => document.querySelector(part).getBoundingClientRect())"""
    )
    assert purse["bottom"] <= toast["top"] < toast["bottom"] <= question["top"]
    assert die.bounding_box() == before


def test_the_game_masters_page_keeps_its_speaker_and_its_table(gm, hand):
    hand.do("open", rules="kings-dice")
    for name in ("Old Maud", "Bosun Harrow"):
        hand.do("seat", table=1, name=name)
    gm.get_by_label("Speak as").select_option(label="Bosun Harrow")
    for line in ("Sit.", "Stay."):
        gm.get_by_label("Words").fill(line)
        press(gm, "Say")
        expect(gm.locator(".log li", has_text=line)).to_contain_text("Bosun Harrow")
        expect(gm.get_by_label("Words")).to_have_value("")

    hand.do("open", rules="crabjack")
    unfold(gm, "Table 2")
    gm.get_by_role("link", name="1. King").click()
    expect(gm.locator("#heading h2")).to_contain_text("King")
    settled(gm)
    gm.get_by_role("link", name="People").click()
    gm.wait_for_url("**/people")
    gm.get_by_role("link", name="Tables").click()
    expect(gm.locator("#heading h2")).to_contain_text("King")
    gm.get_by_role("button", name="Share this screen").click()
    gm.wait_for_url("**/shared?*")
    unfold(gm, "Game master")
    gm.get_by_label("Only I can see").check()
    gm.get_by_role("button", name="Open my page").click()
    expect(gm.locator("#heading h2")).to_contain_text("King")


def test_a_known_name_is_asked_for_no_coin_however_it_is_typed(server, hand, new_page):
    hand.do("add-player", name="D'Arcy Vane", brings="37")
    phone = new_page(320, 568)
    phone.goto(f"{server.url}/?code={server.code}")
    coin, stool = phone.get_by_label("Coin you bring"), phone.locator("button.main")
    coin.fill("lots")
    phone.evaluate("document.fonts.ready")
    before = stool.bounding_box()
    phone.get_by_label("name").fill("d’arcy  vane ")
    expect(coin).to_be_hidden()
    assert stool.bounding_box() == before
    phone.get_by_label("name").fill("d’arcy vanes")
    expect(coin).to_be_visible()
    phone.get_by_label("name").fill("d’arcy vane")
    stool.click()
    expect(phone.locator("main")).to_contain_text("join as D'Arcy Vane")
