import http.client
import io
import select
import signal
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader
from serving import Server, assert_accessible

from taverndice.core.money import DND
from taverndice.games.crabjack import report
from taverndice.games.rules_files import PRESETS, parse_rules, preset, read_rules
from taverndice.hosts.server.server import SLOW_ROOM
from taverndice.web.templating import macros
from taverndice.web.workshop import form, routes, topics
from taverndice.web.workshop.campaign import Campaign
from taverndice.web.workshop.charts import Axis

expect.set_options(timeout=20_000)

HEAVY = "dice=" + "+".join(f"d{sides}" for sides in range(4, 17)) + "&limit=200"


def workshop(page, server, query="", gm=False):
    if gm:
        key = {"form": {"key": server.secret}, "headers": {"origin": server.url}}
        page.request.post(f"{server.url}/gm/unlock", **key, max_redirects=0)
    page.goto(f"{server.url}/workshop?{query}" + ("" if gm else f"&code={server.code}"))
    return page


def settled(page):
    expect(page.locator(".found[aria-busy=true]")).to_have_count(0)


def opened(page, panel):
    page.locator(f"#{panel} > summary").click()
    return page.locator(f"#{panel}")


def press(page, button):
    page.get_by_role("button", name=button, exact=True).click()


def pdf_pages(data):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(data)).pages]


def asking(visitor, path):
    """A request whose answer nobody reads yet."""
    connection = http.client.HTTPConnection("127.0.0.1", visitor.server.port)
    cookie = "; ".join(f"{name}={value}" for name, value in visitor.http.cookies.items())
    connection.request("GET", f"/workshop/{path}", headers={"cookie": cookie})
    return connection


def verdict(**keys):
    return report.verdict(read_rules({"game": "crabjack"} | keys), DND).text[0]


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.suggested_filename, download.value.path().read_bytes()


def upload(page, data):
    page.locator("#upload").set_input_files({"name": "a.toml", "mimeType": "", "buffer": data})


def test_a_variant_goes_from_invention_to_placard_and_table_on_one_screen(server, new_page):
    server.gm().watch("places").do("add-place", name="<i>The Rat</i>")
    page = workshop(new_page(1280, 640), server, gm=True)
    page.evaluate("addEventListener('scroll', () => (window.scrolled = true))")
    typed = {"Name": "<b>Bob</b>", "Dice": "2 d6", "Targets": "6 10", "Bust above": "12"}
    for label, text in typed.items():
        page.get_by_label(label, exact=True).fill(text)
    press(page, "d8")
    expect(page.get_by_label("Dice", exact=True)).to_have_value("2d6 d8")
    invented = {"dice": "d6 d6 d8", "targets": [6, 10], "limit": 12}
    expect(page.locator("#verdict")).to_contain_text(verdict(**invented))
    expect(page.locator("#verdict .warning")).to_contain_text("favour the player")
    press(page, "A respectable house")
    settled(page)
    for width, height in ((390, 664), (1280, 640)):
        page.set_viewport_size({"width": width, "height": height})
        boxes = [page.locator(part).bounding_box() for part in ("#rules", "#tune", "#keep")]
        rules, tuning, buttons = (box["y"] + box["height"] for box in boxes)
        assert rules <= height and tuning <= boxes[2]["y"] and buttons <= height

    offer = page.locator(".offers button").first
    promised = offer.locator("b").inner_text().removeprefix("Keeps ")
    offer.click()
    expect(page.locator("#verdict .warning")).to_have_count(0)
    page.get_by_label("Place", exact=True).select_option(label="<i>The Rat</i>")
    placard, _, sheet = pdf_pages(downloaded(page, "Print")[1])
    assert placard.startswith("<i>The Rat</i> <b>Bob</b>")
    assert promised in sheet and abs(float(promised[:-1]) - 5) <= 0.5
    press(page, "Save")
    expect(page.locator("#keep")).to_contain_text("<i>The Rat</i> now plays <b>Bob</b>.")
    assert not page.evaluate("window.scrolled")
    page.get_by_role("button", name="Play", exact=True).dblclick()
    expect(page.get_by_role("heading", name="<b>Bob</b> at <i>The Rat</i>")).to_be_visible()
    expect(page.get_by_role("navigation", name="Open tables")).to_have_count(0)


@pytest.mark.long
def test_the_draft_outlasts_other_tabs_and_the_sheet_has_what_was_on_the_screen(server, new_page):
    places = server.gm().watch("places")
    places.do("add-place", name="The Rat")
    places.do("limits", place=2, min_bet="2 sp", max_bet="4 gp")
    page = workshop(new_page(), server, gm=True)
    page.get_by_label("Jackpot pays").fill("5")
    page.get_by_label("Place", exact=True).select_option(label="The Rat")
    opened(page, "printing").get_by_label("Paper").select_option("letter")
    opened(page, "cheating").get_by_label("The cheat’s sleight").fill("7")
    opened(page, "net").get_by_label("Games").fill("30")
    page.locator("#net").get_by_label("Risk to run").fill("5%")
    page.get_by_role("link", name="Recap").click()
    page.get_by_role("link", name="Workshop").click()
    expect(page.get_by_label("Jackpot pays")).to_have_value("5")
    page.reload()

    net = opened(page, "net").locator(".found")
    expect(net).to_contain_text("30 bets of 4 gp from a perfect player, with at most a 5% risk")
    expect(opened(page, "cheating")).to_contain_text("sleight +7")
    data = downloaded(page, "Print")[1]
    placard, _, sheet = pdf_pages(data)
    assert PdfReader(io.BytesIO(data)).pages[0].mediabox.width == 612
    assert "The Rat" in placard and "Bets: 2 sp to 4 gp" in placard
    assert " ".join(net.inner_text().split()) in sheet
    assert " ".join(page.locator("#cheating tbody").inner_text().split()) in sheet

    for preset_name in ("King's Dice", "Crabjack-21"):
        page.get_by_text("Based on").click()
        page.get_by_role("link", name=preset_name, exact=True).click()
        expect(page.get_by_label("Name", exact=True)).to_have_value(preset_name)
        expect(page.get_by_label("Place", exact=True)).to_have_value("2")
    page.get_by_text("Based on").click()
    page.get_by_role("link", name="crabjack, jackpot pays 5").click()
    expect(page.get_by_label("Jackpot pays")).to_have_value("5")


def test_every_unsaved_draft_is_kept_until_it_is_saved_or_discarded(server, new_page):
    page = workshop(new_page(), server, gm=True)
    drafts = page.locator("#drafts a")
    for name in ("One", "Two", "Three", "Four"):
        page.goto(f"{server.url}/workshop?game=crabjack")
        page.get_by_label("Name", exact=True).press_sequentially(name)
        if name in ("Three", "Four"):
            press(page, "Save")
            expect(page.locator("#keep")).to_contain_text("Saved.")
    for saved in ("three", "four"):
        page.goto(f"{server.url}/workshop?variant={saved}crabjack")
    page.get_by_text("Based on").click()
    expect(drafts).to_have_text(["TwoCrabjack", "OneCrabjack"])
    page.get_by_role("button", name="Discard").first.click()
    expect(drafts).to_have_text(["OneCrabjack"])
    drafts.click()
    expect(page.get_by_label("Name", exact=True)).to_have_value("OneCrabjack")


def test_a_heading_is_in_sight_and_stays_with_its_place(server, new_page):
    server.gm().watch("places").do("add-place", name="The Rat")
    page = workshop(new_page(), server, gm=True)
    opened(page, "printing").get_by_label("The placard’s heading").fill("The Gilded Eel")
    page.goto(f"{server.url}/workshop?game=kings-dice")
    expect(page.locator("#keep")).to_contain_text("headed The Gilded Eel")
    page.get_by_label("Place", exact=True).select_option(label="The Rat")
    expect(page.locator("#heading")).to_be_hidden()
    assert pdf_pages(downloaded(page, "Print")[1])[0].startswith("The Rat")


def test_a_slow_double_click_applies_one_table_and_only_then_is_a_house_marked(server, new_page):
    page = workshop(new_page(1280, 800), server, "dice=d6+d6+d8", gm=True)
    offers, house = page.locator(".offers button"), page.get_by_role("button", name="respectable")
    expect(offers.nth(2)).to_be_enabled()
    expect(house).to_have_attribute("aria-pressed", "false")
    before = offers.all_inner_texts(), offers.nth(2).bounding_box()
    for _ in range(2):
        page.mouse.click(before[1]["x"] + 9, before[1]["y"] + before[1]["height"] - 5)
        settled(page)
        assert (offers.all_inner_texts(), offers.nth(2).bounding_box()) == before
        expect(offers.nth(2)).to_have_attribute("aria-pressed", "true")
    expect(house).to_have_attribute("aria-pressed", "true")


def test_offers_stay_under_the_pointer_when_a_warning_appears(server, new_page):
    page = workshop(new_page(1280, 800), server, "game=crabjack&edge=-5%25")
    offer = page.locator(".offers button").first
    expect(offer).to_be_enabled()
    settled(page)
    expect(page.locator("#verdict .warning")).to_have_count(0)
    before = offer.bounding_box()
    offer.click()
    expect(page.locator("#verdict .warning")).to_be_visible()
    assert offer.bounding_box() == pytest.approx(before, abs=1)


def test_the_dice_buttons_read_a_list_as_the_rules_do(server, new_page):
    page = workshop(new_page(), server, gm=True)
    dice, d6 = page.get_by_label("Dice", exact=True), page.get_by_role("button", name="d6")
    lists = {"d4, 2 x d6 and d%": "d4 d100", "4 6 8": "d4 d8", "W4+2W6+d6 x 2": "d4", "6d4": None}
    for typed, without_d6 in lists.items():
        dice.fill(typed)
        expect(page.get_by_role("button", name="d10")).to_have_attribute("aria-pressed", "false")
        expect(d6).to_have_attribute("aria-pressed", "true" if without_d6 else "false")
        d6.click()
        expect(dice).to_have_value(without_d6 or "6d4 d6")


@pytest.mark.parametrize("game", ["crabjack", "kings-dice"])
def test_a_field_takes_its_own_placeholder_and_picks(game):
    def read(key, typed):
        draft = form.Draft({"game": game, key: typed}, Campaign(DND))
        return draft.rules(), draft.dials(), draft.stake(), draft.purse()

    for key in [*form.as_typed(preset(game), DND), *form.USUAL_DIALS]:
        field = form.field(key, preset(game))
        if field.blank:
            assert read(key, field.blank.upper()) == read(key, "")
        for value, words in () if field.only_picks else field.picks:
            assert read(key, words) == read(key, value)
    assert read("purse", "12 bets")[-1] == 12_000


def test_saving_replaces_nothing_unasked_and_every_variant_is_ranked(server, new_page):
    page = workshop(new_page(), server, "jackpot_pays=5", gm=True)
    ranking, answer = opened(page, "compare").locator("tbody tr"), page.locator("#keep .answer")
    press(page, "Save")
    expect(answer).to_contain_text("name of its own")
    page.get_by_label("Name", exact=True).fill("Rat Run")
    press(page, "Save")
    expect(ranking.nth(1)).to_have_text("Rat Run The house keeps 13.12%", use_inner_text=True)
    expect(ranking).to_have_count(len(PRESETS) + 2)
    expect(ranking.last).to_contain_text("among friends preset loses 56.73%", use_inner_text=True)

    page.get_by_label("Jackpot pays").fill("0")
    press(page, "Save")
    expect(answer).to_contain_text("already plays")
    assert "13.12%" in server.gm().get("/workshop/panels/compare").text
    press(page, "Replace it")
    expect(ranking.nth(1)).to_have_text("Rat Run The house keeps 18.44%", use_inner_text=True)

    page.get_by_label("Smallest bet").fill("1,000,000 gp")
    for button in ("Play", "Save"):
        page.get_by_label("Targets").press_sequentially(" ")  # which clears the last answer
        press(page, button)
        expect(answer.locator(".warning")).to_contain_text("100,000 gp")

    page.get_by_role("link", name="Places").click()
    page.get_by_role("link", name="The house").click()
    page.get_by_role("link", name="Rat Run").click()
    expect(page.get_by_label("Jackpot pays")).to_have_value("0x")
    expect(page.get_by_label("Smallest bet")).to_have_value("")


@pytest.mark.long
@pytest.mark.parametrize("game", ["crabjack-21-half", "kings-dice-short"])
def test_nothing_is_clipped_on_a_phone(server, new_page, game):
    page = workshop(new_page(), server, f"game={game}", gm=True)
    for summary in page.locator("#more > details > summary").all():
        summary.click()
    expect(page.locator(".found:not(:has(*))")).to_have_count(0)
    for summary in page.locator(".found summary").all():
        summary.click()
    expect(page.locator(".found .notice")).to_have_count(0)
    wide = "all => all.filter(it => it.scrollWidth > it.clientWidth).map(it => it.outerHTML)"
    for width in (390, 360, 320):
        page.set_viewport_size({"width": width, "height": 700})
        assert not page.locator("#bench button, [data-usual]").evaluate_all(wide)
        assert not page.evaluate("layoutFaults()")
    page.set_viewport_size({"width": 390, "height": 700})
    assert not page.locator(".scroll").evaluate_all(wide)
    assert_accessible(page)


def test_a_wrong_field_keeps_what_was_typed_and_holds_up_only_what_needs_it(server, new_page):
    page = workshop(new_page(320), server)
    dice = page.get_by_label("Dice", exact=True)
    dice.fill('d4 "><b>d6')
    for _ in ("as typed", "from the address"):
        expect(dice).to_have_accessible_description('""><b>d6" is not a die. Name one such as d8.')
        expect(dice).to_have_value('d4 "><b>d6')
        expect(page.locator("#verdict.blocked")).to_be_visible()
        page.reload()
    press(page, "Print")
    expect(dice).to_be_focused()

    opened(page, "net").get_by_label("Risk to run").fill("lots")
    dice.fill("d4 d6")
    expect(page.locator("#verdict")).to_contain_text(verdict(dice="d4 d6"))
    settled(page)
    expect(dice).to_have_accessible_description("")
    expect(page.locator(".blocked")).to_have_id("net")
    assert_accessible(page)


def test_old_offers_cannot_be_pressed_and_an_answer_nobody_wants_is_hung_up_on(server, new_page):
    page, held = workshop(new_page(), server), []
    offer = page.locator(".offers button").first
    expect(offer).to_be_enabled()
    page.route("**/panels/tune?*limit=12*", lambda route: held.append(route))
    with page.expect_request("**/panels/tune?*"):
        page.get_by_label("Bust above").fill("12")
        assert offer.is_disabled()
    expect(offer).to_be_disabled()
    with page.expect_event("requestfailed", lambda request: "limit=12" in request.url):
        page.get_by_label("Bust above").fill("13")
    expect(offer).to_be_enabled()
    expect(page.locator("#verdict")).to_contain_text(verdict(limit=13))
    page.get_by_label("Bust above").fill("none")
    expect(page.locator("#tune.blocked")).to_be_visible()
    assert offer.is_disabled()


def test_a_visitor_uploads_downloads_and_prints(server, new_page):
    page = workshop(new_page(), server)
    page.get_by_text("Based on").click()
    for data, said in [
        (b'game = "crabjack"\nlimt = 3', 'Did you mean "limit"?'),
        (b"\xff\xfe", "not UTF-8"),
        (b"#" * 500_000, "The limit is 100 kB."),
    ]:
        upload(page, data)
        expect(page.locator(".presets .warning")).to_contain_text(said)
        expect(page.locator("#upload")).to_have_value("")

    text = 'game = "kings-dice-short"\nname = "Zoë’s \\"<b>ش</b>\\""\nmax_rounds = 5\nmin_bet = 2'
    upload(page, text.encode())
    expect(page.get_by_label("Most rounds")).to_have_value("5")
    expect(opened(page, "beside").locator("thead")).to_contain_text("King's Dice, short game")
    opened(page, "sharing")
    name, data = downloaded(page, "Download the rules file")
    assert (name, parse_rules(data.decode())) == ("zoes-b-b.toml", parse_rules(text))

    opened(page, "printing").get_by_label("The placard’s heading").fill("The Drowned Rat")
    page.get_by_label("Paper").select_option("letter")
    name, data = downloaded(page, "Print")
    placard = PdfReader(io.BytesIO(data)).pages[0]
    assert (name, round(placard.mediabox.width)) == ("zoes-b-b.pdf", 612)
    assert "drowned rat" in placard.extract_text().lower()
    expect(page.locator("#keep .warning")).to_contain_text('No font here can print "ش"')

    if (maps := Path(f"/proc/{server.process.pid}/maps")).exists():
        assert not [library for library in ("numpy", "PIL") if library in maps.read_text()]


def test_only_the_game_master_sees_places_saves_or_opens(server):
    gm = server.gm()
    gm.watch("places").do("add-place", name="The Secret Cellar")
    assert "The Secret Cellar" in gm.get("/workshop").text
    for visitor in (server.guest(), server.player("Ada")):
        shown = visitor.get("/workshop").text
        for private in ("The Secret Cellar", 'href="gm', 'data-post="save"', 'data-post="open"'):
            assert private not in shown
        for action in ("save", "open"):
            assert visitor.post(f"/workshop/{action}?name=Cheat", place=1).status_code == 403
    assert gm.get("/workshop/save?name=Cheat").status_code == 405
    assert "Cheat" not in gm.get("/gm/places").text + gm.get("/gm").text


def test_refusals_name_their_cause_in_the_campaigns_coins(server):
    gm = server.gm()
    gm.watch("places").do("coins", coins="crown/crowns=240, penny/pence=1")
    heavy = "jackpot_pays=100000.01"
    for path, said in {
        "?game=crabjak": "Did you mean",
        "?jackpot=3": "unknown key",
        "/faults?min_bet=5&max_bet=1": "It is below “Smallest bet”.",
        "/faults?min_bet=1+gp": "The coins here are crown and penny.",
        "/panels/luck": "There is no topic",
        f"/panels/evening?{heavy}": "It would take too long",
        f"/panels/verdict?{heavy}": "crowns to a perfect player",
        "/panels/net?bet=1+penny": "Try 2 pence.",
        "/panels/tune?edge=99%25": "No payouts come within a point of 99%",
        "/rules.toml?game=chess": "is not a game",
    }.items():
        assert said in gm.get(f"/workshop{path}").text
    assert "no such person" in gm.post("/workshop/save", place=99).json()["error"]
    assert "integer" in gm.post("/workshop/open", place="here").json()["error"]

    visitor = server.guest()
    answers = [visitor.get("/workshop/handout.pdf?paper=a9") for _ in range(20)]
    assert "Choose a4 or letter" in answers[0].json()["error"]
    assert 429 in [answer.status_code for answer in answers]
    assert gm.get("/workshop/handout.pdf?paper=a9").status_code == 400


def test_with_hints_off_only_the_game_master_gets_a_strategy_chart(server):
    gm, visitor = server.gm(), server.guest()
    assert "<table" in visitor.get("/workshop/panels/strategy").text
    gm.watch("places").do("hints", allowed=False)
    for game in ("crabjack", "kings-dice"):
        assert "hints off" in visitor.get(f"/workshop/panels/strategy?game={game}").text
    assert 'id="strategy"' not in visitor.get("/workshop").text
    assert len(pdf_pages(visitor.get("/workshop/handout.pdf").content)) == 2
    assert "Strategy chart" in pdf_pages(gm.get("/workshop/handout.pdf").content)[2]


def crowd(visitor, count):
    """Heavy questions, until the workshop has no room for this visitor's next."""
    waiting = [asking(visitor, f"panels/beside?{HEAVY}&jackpot_pays={n}") for n in range(count + 1)]
    # A table's own forecasts take room too, so more than one may be refused.
    answered, _, _ = select.select([one.sock for one in waiting], [], [], 20)
    assert any(b" 429 " in answer.recv(20) for answer in answered)
    return waiting


def test_visitors_cannot_crowd_out_the_game_master(server):
    waiting = crowd(server.guest(), routes.VISITORS_ROOM)
    assert "The house keeps" in server.gm().get("/workshop/panels/verdict").text
    assert len(select.select([one.sock for one in waiting], [], [], 0)[0]) < len(waiting)


def test_work_ends_with_the_page_that_asked_for_it(server):
    gm = server.gm()
    for connection in crowd(gm, SLOW_ROOM):
        connection.close()
    gm.get("/workshop")
    assert "The house keeps" in gm.get("/workshop/panels/verdict").text


def test_ctrl_c_during_a_heavy_sum_is_quiet(db, request):
    server = Server(db)  # started as a user starts it, since how it ends is the point
    request.addfinalizer(server.kill)
    waiting = crowd(server.gm(), SLOW_ROOM)
    server.process.send_signal(signal.SIGINT)
    assert b"The tavern is closing" in waiting[0].getresponse().read()
    assert server.process.wait(20) == 0
    assert not server.log.read_text()


def test_heavy_rules_do_not_stall_a_live_table(server):
    gm = server.gm().watch("tables")
    gm.do("open", rules="crabjack")
    waiting = crowd(server.gm(), SLOW_ROOM)

    gm.do(**next(one for one in gm.offered("seat") if one.get("name")))  # an NPC takes a solver too
    while not gm.offered("start"):
        gm.hear()
    gm.do(**gm.offered("start")[0])
    gm.until('class="payout"')
    answered, _, _ = select.select([connection.sock for connection in waiting], [], [], 0)
    assert len(answered) < len(waiting)
    for connection in waiting:
        connection.close()


@pytest.mark.parametrize("name", PRESETS)
def test_the_form_holds_a_preset_exactly(name):
    typed = form.as_typed(preset(name), DND)
    assert form.Draft(typed | {"game": preset(name).game}, Campaign(DND)).rules() == preset(name)


@pytest.mark.parametrize(
    "query",
    [
        {"dice": "d2", "targets": "", "games": "1", "purse": "0"},
        {"target_pays": "1", "jackpot_pays": "1", "first_one": "1", "limit": "200", "edge": "0"},
        {"game": "kings-dice", "dice_each": "1", "kings_die": "d2", "max_rounds": "1"},
    ],
)
def test_every_panel_draws_rules_at_the_edges(query):
    draft = form.Draft(query, Campaign(DND))
    asked = topics.Question(draft.rules(), draft.preset, draft.dials(), DND, draft.stake())
    for panel in topics.topics(draft.preset).values():
        html = macros("workshop/finding").finding(topics.work_out(panel, asked))
        assert html.strip() and "nan" not in html and 'width="-' not in html


def test_a_game_with_no_workshop_code_gets_a_form_and_plain_panels(monkeypatch):
    monkeypatch.setattr(topics, "_OWN", {})
    monkeypatch.setattr(form, "_FIELDS", {})
    draft = form.Draft({"dice": "d4 d6", "target_pays": "2"}, Campaign(DND))
    asked = topics.Question(draft.rules(), draft.preset, draft.dials(), DND)
    found = {
        key: topics.work_out(topic, asked) for key, topic in topics.topics(draft.preset).items()
    }
    assert found["beside"].section.rows == [
        ("Dice", "d4 d6 d8 d10 d12", "d4 d6"),
        ("Target pays", "1.5x", "2x"),
    ]
    assert "favour the player" in found["verdict"].section.text[0]
    assert "d4 and d6" in found["how"].steps[0]


@pytest.mark.parametrize(
    ("values", "ticks"),
    [
        ([54.2, 1.1], "0 20 40 60"),
        ([-10, 43], "−20 0 20 40 60"),
        ([0], "0 1"),
        ([48_000], "0 10k 20k 30k 40k 50k"),
    ],
)
def test_an_axis_takes_in_its_values_with_round_ticks(values, ticks):
    axis = Axis.over("", values)
    assert " ".join(map(axis.show, axis.ticks)) == ticks
    assert all(0 <= axis.at(value) <= 100 for value in values)
