"""A phone always shows where its player stands."""

import io
import json

import pytest
from browsing import press
from playwright.sync_api import expect
from pypdf import PdfReader
from serving import assert_accessible


@pytest.fixture
def gm(server):
    return server.gm().watch("tables")


def test_a_bet_is_offered_again_once_the_house_can_cover_it(server, gm):
    ada, bram, _ = (server.player(name).watch("play") for name in ("Ada", "Bram", "Cora"))
    gm.do("open", rules="crabjack", house="Cora", sitters=[2, 3], min_bet="7")
    bram.do("start", table=1, person=3)
    ada.until("held for another game")
    gm.do("abandon", game=1)
    ada.until("Bet 7 gp")


def test_cashing_out_after_turns_shows_the_sheet(server, gm):
    ada, _ = (server.player(name).watch("play") for name in ("Ada", "Bram"))
    gm.do("open", rules="crabjack-half", sitters=[2, 3], turns=1)
    ada.do("cash-out", person=2)
    ada.until("your character sheet")


def test_a_phone_goes_to_its_own_game_and_hears_of_new_tables(server, gm):
    ada, bram = (server.player(name) for name in ("Ada", "Bram"))
    gm.do("open", rules="kings-dice")
    looking, idle = ada.watch("play?table=1"), bram.watch("play")
    gm.do("open", rules="crabjack")
    idle.until("Pick a table")
    gm.do("start", table=2, person=2)
    looking.until("Which die?")


def test_someone_who_must_go_lets_an_npc_finish_and_cashes_out(server, gm, run):
    ada = server.player("Ada").watch("play")
    gm.do("open", rules="crabjack")
    ada.do("start", table=1, person=2)
    ada.do("hand-over", table=1, person=2, style="steady")
    ada.until("Paid")
    ada.do("cash-out", person=2)
    assert json.loads(run("recap", 1, "--json").stdout)["games"] == 1


def test_a_handout_takes_its_places_name_and_limits(server, gm):
    gm.do("add-place", name="The Drowned Rat")
    gm.do("limits", place=2, min_bet="1", max_bet="5")
    pdf = server.gm().get("/workshop/handout.pdf?game=crabjack&place=2").content
    placard = PdfReader(io.BytesIO(pdf)).pages[0].extract_text().casefold()
    assert "drowned rat" in placard and "1 gp to 5 gp" in " ".join(placard.split())


def test_someone_who_only_watches_is_asked_for_nothing_and_can_still_join(server, hand, new_page):
    phone = new_page()
    phone.goto(f"{server.url}/?code={server.code}")
    phone.get_by_role("link", name="only want to watch").click()
    expect(phone.locator("main")).to_contain_text("Waiting for a table")
    hand.do("open", rules="crabjack")
    hand.do("seat", table=1, name="Ada")
    hand.do("start", table=1, person=2)
    expect(phone.locator(".board")).to_contain_text("Ada")
    expect(phone.locator("[data-send]")).to_have_count(0)
    assert_accessible(phone)
    phone.get_by_role("link", name="Join in").click()
    expect(phone.get_by_role("button", name="Pull up a stool")).to_be_visible()


def test_a_newcomer_whose_name_is_near_anothers_says_so_in_one_press(server, hand, new_page):
    hand.do("add-player", name="Ada")
    adam = new_page()
    adam.goto(f"{server.url}/?code={server.code}")
    adam.get_by_label("name").fill("Adam")
    adam.keyboard.press("Enter")
    expect(adam.get_by_role("alert")).to_contain_text('Did you mean "Ada"?')
    press(adam, "I am someone new")
    expect(adam.get_by_text("Adam", exact=True)).to_be_visible()
