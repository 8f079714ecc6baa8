"""Several campaigns on one server: named, switched, and carried elsewhere."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from browsing import settled
from playwright.sync_api import expect
from serving import assert_accessible

from taverndice.cli.campaign import opening
from taverndice.core import currencies
from taverndice.core.money import parse_coins
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.shelf import Shelf
from taverndice.tavern.store import backups

FIXTURES = Path(__file__).parents[1] / "fixtures"


def from_the_header(gm, link):
    gm.locator("nav summary").click()
    gm.get_by_role("link", name=link, exact=True).click()
    gm.wait_for_url("**/gm/campaigns*#*")
    return gm.locator(":target")


def arrive_at(gm, name):
    gm.wait_for_url("**/gm")
    expect(gm.locator("nav summary > span").last).to_have_text(name)
    settled(gm)


def code_on(gm):
    return re.search(r"code=(\w+)", gm.locator("#join-link").input_value())[1]


def post(visitor, action, **body):
    address = f"/gm/campaigns/{action}"
    return visitor.http.post(address, headers={"origin": visitor.server.url}, **body)


def go_to(visitor, made):
    assert post(visitor, "switch", data=made.raise_for_status().json()).status_code == 200


def purses(run, *options):
    return json.loads(run("purses", "--json", *options).stdout)["purses"]


@pytest.mark.long
def test_two_campaigns_are_switched_with_phones_open(server, hand, gm, join, new_page):
    ada, bram = join("Ada", "70"), join("Bram", "30")
    hand.do("open", rules="crabjack", sitters=[2])
    hand.do("start", table=1, person=2, stake="5")
    screen = new_page(1280, 720)
    screen.goto(f"{server.url}/{gm.locator('a[href^=screen]').first.get_attribute('href')}")
    first_code = code_on(gm)

    form = from_the_header(gm, "Rename")
    form.get_by_label("name").fill("Thursday <b>& co")
    form.get_by_role("button").click()
    expect(form).to_contain_text("Saved.")
    form = from_the_header(gm, "New")
    form.get_by_label("Its name").fill("thursday  <b>& CO")
    form.get_by_label("Dollars").check()
    form.get_by_role("button").click()
    expect(form.get_by_role("alert")).to_contain_text("Pick another name")
    assert_accessible(gm)
    form.get_by_label("Its name").fill("Deadwood")
    form.get_by_role("button").click()
    arrive_at(gm, "Deadwood")

    for phone in (ada, bram):
        expect(phone.get_by_role("status")).to_contain_text("Your seat is kept")
    expect(screen.get_by_role("alert")).to_contain_text("its campaign is not open")
    assert code_on(gm) != first_code
    bram.get_by_label("room code").fill(code_on(gm))
    bram.keyboard.press("Enter")
    bram.get_by_label("name").fill("Wyatt")
    bram.get_by_label("Coin you bring").fill("12.50")
    bram.keyboard.press("Enter")
    expect(bram.locator("#top")).to_contain_text("$12.50")

    from_the_header(gm, "Switch").get_by_role("button", name="Switch to Thursday").click()
    arrive_at(gm, "Thursday <b>& co")
    assert code_on(gm) == first_code
    expect(bram.locator("#toast")).to_contain_text("has opened Thursday <b>& co")
    expect(bram.locator("#top")).to_contain_text("30 gp")
    ada.get_by_role("button", name="d8").click()
    expect(screen.locator(".log")).to_contain_text("on the d8")


@pytest.mark.long
def test_a_campaign_travels_whole_through_a_download(
    run, db, tmp_path, server, start_server, hand, gm, new_page
):
    ada = server.player("Ada").carry_on_in(new_page(), f"{server.url}/play")
    run("play", "kings-dice-short", "--npc", "Grum", "--npc", "Pip", "--seed", 1)
    hand.do("open", rules="crabjack", sitters=[2])
    hand.do("start", table=2, person=2, stake="5")
    code = code_on(gm)
    section = from_the_header(gm, "Download a copy")
    expect(section).to_contain_text("keep it private")
    with gm.expect_download() as download:
        section.get_by_role("link").click()
    assert download.value.suggested_filename.startswith("my-campaign-")

    (tmp_path / "elsewhere").mkdir()
    other = start_server(tmp_path / "elsewhere" / "tavern.db", "--beat", 0)
    gm.goto(other.link)
    settled(gm)
    form = from_the_header(gm, "Open a copy")
    form.get_by_label("Keep them").check()
    form.get_by_label("file").set_input_files(FIXTURES / "public.txt")
    form.get_by_role("button", name="Open it").click()
    expect(form.get_by_role("alert")).to_contain_text("not a Tavern Dice campaign")
    form.get_by_label("file").set_input_files(download.value.path())
    form.get_by_role("button", name="Open it").click()
    arrive_at(gm, "My campaign (2)")
    ada.goto(other.url)
    expect(ada.get_by_role("button", name="d8")).to_be_visible()
    assert code_on(gm) == code

    form = from_the_header(gm, "Open a copy")
    form.get_by_label("Start afresh").check()
    form.get_by_label("file").set_input_files(download.value.path())
    form.get_by_role("button", name="Open it").click()
    arrive_at(gm, "My campaign (3)")
    expect(ada.get_by_label("room code")).to_be_visible()
    assert other.gm().post("/gm/unlock", key=server.secret).status_code == 403
    other.kill()
    first, *copies = Shelf(other.db).paths()
    assert list(purses(run, "--db", first)) == ["The house"]
    for command in ("check", "purses --json", "recap --json", "games", "games export 1"):
        printed = [run(*command.split(), "--db", copy).stdout for copy in copies]
        assert printed == [run(*command.split()).stdout] * 2


def test_typed_coins_are_shown_with_an_example_before_they_apply(run, gm):
    form = from_the_header(gm, "Coins")
    form.get_by_label("Your own coins").fill("marks")
    expect(form.locator("output")).to_contain_text("is not a currency")
    form.get_by_label("Your own coins").fill(
        form.get_by_label("Your own coins").get_attribute("placeholder")
    )
    expect(form.locator("output")).to_contain_text("a purse reads 12 marks 1 bit")
    assert "dnd" in run("settings").stdout
    form.get_by_role("button").click()
    expect(form).to_contain_text("Saved.")
    assert "mark/marks=16" in run("settings").stdout


@pytest.mark.parametrize(
    ("label", "bet", "purse"),
    [
        ("D&D", "5 gp", "12 gp 1 sp 1 cp"),
        ("Pathfinder", "5 gp", "12 gp 1 sp 1 cp"),
        ("A silver standard", "5 sp", "12 sp 1 cp"),
        ("Crowns and shillings", "5 crowns", "12 crowns 1 shilling 1 penny"),
        ("Dollars", "$5", "$12.01"),
    ],
)
def test_each_ready_currency_has_a_true_example(label, bet, purse):
    coins = parse_coins(currencies.READY[label])
    assert currencies.example(coins).endswith(f"is {bet}, and a purse reads {purse}.")
    assert coins.parse("5") == coins.parse(bet)
    assert parse_coins(coins.spec) == coins


def test_a_bad_or_newer_file_is_refused_with_its_cause_and_leaves_nothing(db, tmp_path, server):
    gm = server.gm()
    whole = gm.get("/gm/campaigns/download").content

    def altered(sql):
        path = tmp_path / "altered"
        path.write_bytes(whole)
        with closing(sqlite3.connect(path)) as file:
            file.executescript(sql)
        return path.read_bytes()

    for data, cause in [
        (b"", "not a Tavern Dice campaign"),
        (altered("PRAGMA application_id = 7"), "not a Tavern Dice campaign"),
        (altered("PRAGMA user_version = 99"), "newer Tavern Dice"),
        (altered("DROP TABLE bets"), "no table of bets"),
        (whole[:50_000], "is damaged"),
    ]:
        error = post(gm, "copy?seats=keep", content=data).json()["error"]
        assert cause in error and str(tmp_path) not in error
    assert "keeps its seats" in post(gm, "copy", content=whole).json()["error"]
    assert list(Shelf(db).folder.iterdir()) == []
    older = (FIXTURES / "format-1" / "campaign.db").read_bytes()
    go_to(gm, post(gm, "copy?seats=drop", content=older))
    assert "Bram" in gm.get("/gm/people").text


def test_only_the_game_master_of_the_open_campaign_is_heard(db, server):
    gm, ada = server.gm(), server.player("Ada")
    for action in ("new", "copy?seats=keep", "key", "switch", "rename", "coins"):
        assert post(ada, action, data={"name": "Mine", "coins": "dnd"}).status_code == 403
    for path in ("/gm/campaigns", "/gm/campaigns/download"):
        assert ada.get(path).status_code == 403
    before = gm.get("/campaign").text
    go_to(gm, post(gm, "new", data={"name": "Friday", "coins": "dnd"}))

    # A page that slept through the switch sends what was meant for the first campaign.
    assert "Reload" in post(gm, f"rename?campaign={before}", data={"name": "Oops"}).json()["error"]
    assert json.loads(gm.connect(f"tables?campaign={before}").recv()) == {"switched": True}

    db.write_bytes(b"no longer a campaign" * 100)
    assert "not a Tavern Dice campaign" in post(gm, "switch", data={"id": before}).json()["error"]
    assert "not a Tavern Dice campaign" in gm.get("/gm/campaigns").text
    assert "Friday" in gm.get("/gm").text


def test_a_device_that_was_handed_over_stays_so_after_a_switch(server, hand):
    laptop, tablet = server.gm(), server.gm()
    friday = post(laptop, "new", data={"name": "Friday", "coins": "dnd"})
    post(tablet, "key", data=friday.json())
    hand.do("open", rules="crabjack")
    tablet.post("/gm/hand-over", table=1)
    go_to(laptop, friday)
    assert tablet.get("/gm/campaigns/download").status_code == 403
    assert "not open" in tablet.get("/gm", follow_redirects=True).text
    tablet.post("/take-back", sure="yes")
    assert "Friday" in tablet.get("/gm").text


def test_the_last_one_used_is_reopened_unless_a_file_is_named(run, db, monkeypatch):
    run("npcs", "add", "Grum")
    shelf = Shelf(db)
    with closing(open_campaign(db)) as first:
        friday = shelf.new(first, "Friday", "pathfinder")
    shelf.remember(friday)
    assert "Grum" in purses(run)
    monkeypatch.delenv("TAVERNDICE_DB")
    monkeypatch.setattr(opening, "user_data_path", lambda *_, **__: db.parent)
    assert "Friday" in run("settings").stdout
    assert "Grum" in purses(run, "--db", db)
    shelf.remember(db)
    assert "Grum" in purses(run)
    shelf.remember(friday)
    backups.keep_night(friday)
    friday.unlink()
    run("restore", backups.kept(friday)[0])
    assert "Friday" in run("settings").stdout
    shutil.rmtree(backups.folder(friday))
    friday.unlink()
    assert "Grum" in purses(run)
