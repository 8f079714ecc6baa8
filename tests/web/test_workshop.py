import http.client
import io
import select
from fractions import Fraction
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader
from serving import Visitor, assert_accessible

from taverndice import solve
from taverndice.core.money import DND
from taverndice.core.text import share
from taverndice.games.crabjack import report
from taverndice.games.rules_files import PRESETS, parse_rules, preset, read_rules
from taverndice.web.drawing import macros
from taverndice.web.workshop import form, panels
from taverndice.web.workshop.charts import Axis

expect.set_options(timeout=20_000)


def workshop(page, server, query="", gm=False):
    if gm:
        page.goto(server.link)
        page.get_by_role("link", name="Workshop").wait_for()
    page.goto(f"{server.url}/workshop?{query}")
    return page


def settled(page):
    expect(page.locator(".found[aria-busy=true]")).to_have_count(0)


def verdict(**keys):
    return report.verdict(read_rules({"game": "crabjack"} | keys), DND).text[0]


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def upload(page, data):
    page.locator("#upload").set_input_files({"name": "a.toml", "mimeType": "", "buffer": data})


def test_a_game_master_invents_tunes_saves_and_plays_a_variant(server, new_page):
    server.gm().watch("places").do("add-place", name="<i>The Rat</i>")
    page = workshop(new_page(1280, 860), server, gm=True)
    page.get_by_label("Name", exact=True).fill("<b>Bob</b>")
    page.get_by_role("button", name="d12").click()
    page.get_by_label("Bust above").fill("13")
    page.get_by_label("The jackpot pays").fill("40")
    invented = {"dice": "d4 d6 d8 d10", "limit": 13}
    expect(page.locator("#verdict")).to_contain_text(verdict(**invented, jackpot_pays=40))
    expect(page.locator("#verdict .warning")).to_contain_text("favour the player")

    page.get_by_role("button", name="10%", exact=True).click()
    settled(page)
    assert_accessible(page)
    offer = page.locator(".offers button").first
    promised = offer.locator("b").inner_text().removesuffix(" edge")
    offer.click()
    settled(page)
    expect(page.locator("#verdict .warning")).to_have_count(0)
    expect(page.locator("#beside tr", has_text="cardsharp")).to_contain_text(f"2.33%{promised}")
    tuned = parse_rules(downloaded(page, "Download the rules file")[1].decode())
    edge = 1 - solve(tuned).expected_return
    assert (tuned.dice, tuned.limit, share(edge)) == ((4, 6, 8, 10), 13, promised)
    assert Fraction(10, 100) <= edge <= Fraction(12, 100)

    page.get_by_label("Place").select_option(label="<i>The Rat</i>")
    page.get_by_role("button", name="Save to this place").click()
    expect(page.locator("#keep")).to_contain_text("<i>The Rat</i> now plays <b>Bob</b>.")
    page.get_by_role("link", name="Places").click()
    page.get_by_role("link", name="<b>Bob</b>").click()
    expect(page.locator("#verdict")).to_contain_text(report.verdict(tuned, DND).text[0])

    page.get_by_label("Place").select_option(label="<i>The Rat</i>")
    page.get_by_role("button", name="Open a table").dblclick()
    expect(page.get_by_role("heading", name="<b>Bob</b> at <i>The Rat</i>")).to_be_visible()
    expect(page.get_by_role("navigation", name="Open tables")).to_have_count(0)
    page.get_by_label("Seat someone with no phone").fill("Ada")
    page.get_by_role("button", name="Seat", exact=True).click()
    page.get_by_role("button", name="Ada: Bet").click()
    expect(page.locator(".options button")).to_have_text(["d4", "d6", "d8", "d10"])
    page.get_by_text("More", exact=True).click()
    page.get_by_role("button", name="Play out the rest").click()
    expect(page.locator(".payout")).to_contain_text("Ada")


def test_a_wrong_field_keeps_what_was_typed_and_holds_up_only_what_needs_it(server, new_page):
    page = workshop(new_page(320), server)
    dice = page.get_by_label("Dice", exact=True)
    dice.fill('d4 "><b>d6')
    for _ in ("as typed", "from the address"):
        expect(dice).to_have_accessible_description('""><b>d6" is not a die. Name one such as d8.')
        expect(dice).to_have_value('d4 "><b>d6')
        expect(page.locator("#verdict.blocked")).to_be_visible()
        page.reload()
    page.get_by_role("button", name="Download the rules file").click()
    expect(dice).to_be_focused()

    page.get_by_label("Risk to run").fill("lots")
    dice.fill("d4 d6")
    expect(page.locator("#verdict")).to_contain_text(verdict(dice="d4 d6"))
    settled(page)
    expect(dice).to_have_accessible_description("")
    expect(page.locator(".blocked")).to_have_id("net")
    assert_accessible(page)


def test_a_slow_answer_is_dropped_and_nothing_piles_up_behind_it(server, new_page):
    page, held, asked = workshop(new_page(), server), [], []
    settled(page)
    page.evaluate("""() => {
        const card = document.getElementById("verdict");
        window.seen = "";
        new MutationObserver(() => (seen += card.textContent))
            .observe(card, {subtree: true, childList: true, characterData: true});
    }""")
    page.route("**/panels/verdict?*jackpot_pays=99", lambda route: held.append(route))
    with page.expect_request("**/panels/verdict?*"):
        page.get_by_label("The jackpot pays").fill("99")
    page.on("request", lambda request: "/workshop/" in request.url and asked.append(request.url))
    for jackpot in ("3", "12"):
        page.get_by_label("The jackpot pays").fill(jackpot)
        page.wait_for_url(f"**jackpot_pays={jackpot}")
    assert not asked

    held[0].continue_()
    expect(page.locator("#verdict")).to_contain_text(verdict(jackpot_pays=12))
    seen = " ".join(page.evaluate("seen").split())
    assert verdict(jackpot_pays=12) in seen and verdict(jackpot_pays=99) not in seen
    assert all("jackpot_pays=12" in url for url in asked)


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

    text = 'game = "kings-dice-short"\nname = "Zoë’s \\"<b>龍</b>\\""\nmax_rounds = 5\nmin_bet = 2'
    upload(page, text.encode())
    expect(page.get_by_label("Most rounds")).to_have_value("5")
    expect(page.locator("#beside thead")).to_contain_text("King's Dice, short game")
    settled(page)
    expect(page.get_by_role("img", name="Length of a game")).to_contain_text("Rounds")
    assert_accessible(page)
    name, data = downloaded(page, "Download the rules file")
    assert (name, parse_rules(data.decode())) == ("zoes-b-b.toml", parse_rules(text))

    page.get_by_label("The tavern’s name").fill("The Drowned Rat")
    page.get_by_label("Paper").select_option("letter")
    name, data = downloaded(page, "Make the handouts")
    placard = PdfReader(io.BytesIO(data)).pages[0]
    assert (name, round(placard.mediabox.width)) == ("zoes-b-b.pdf", 612)
    assert "drowned rat" in placard.extract_text().lower()
    expect(page.locator("#keep .warning")).to_contain_text('The font lacks "龍"')

    if (maps := Path(f"/proc/{server.process.pid}/maps")).exists():
        assert not [library for library in ("numpy", "PIL") if library in maps.read_text()]


def test_only_the_game_master_sees_places_saves_or_opens(server):
    gm = server.gm()
    gm.watch("places").do("add-place", name="The Secret Cellar")
    assert "The Secret Cellar" in gm.get("/workshop").text
    for visitor in (Visitor(server), server.player("Ada")):
        shown = visitor.get("/workshop").text
        assert not [it for it in ("The Secret Cellar", 'href="/gm', "data-post") if it in shown]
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
        "/panels/luck": "There is no panel",
        f"/panels/evening?{heavy}": "It would take too long",
        f"/panels/verdict?{heavy}": "crowns to a perfect player",
        "/panels/net?bet=1+penny": "Try 2 pence.",
        "/panels/tune?edge=99%25": "No jackpot gives an edge of 99%",
        "/rules.toml?game=chess": "is not a game",
    }.items():
        assert said in gm.get(f"/workshop{path}").text
    assert "no such person" in gm.post("/workshop/save", place=99).json()["error"]
    assert "integer" in gm.post("/workshop/open", place="here").json()["error"]

    visitor = Visitor(server)
    answers = [visitor.get("/workshop/handout.pdf?paper=a9") for _ in range(20)]
    assert "Choose a4 or letter" in answers[0].json()["error"]
    assert 429 in [answer.status_code for answer in answers]
    assert gm.get("/workshop/handout.pdf?paper=a9").status_code == 400


def test_heavy_rules_do_not_stall_a_live_table(server):
    gm = server.gm().watch("tables")
    gm.do("open", rules="crabjack")
    dice = "+".join(f"d{sides}" for sides in range(4, 17))
    waiting = [http.client.HTTPConnection("127.0.0.1", server.port) for _ in range(8)]
    for jackpot, connection in enumerate(waiting):
        query = f"dice={dice}&limit=200&jackpot_pays={jackpot}"
        connection.request("GET", f"/workshop/panels/beside?{query}")

    gm.do(**gm.offered("seat")[0])  # an NPC, whose moves take a solver too
    gm.until('"do": "start"')
    gm.do(**gm.offered("start")[0])
    gm.until('class="payout"')
    answered, _, _ = select.select([connection.sock for connection in waiting], [], [], 0)
    assert len(answered) < len(waiting)
    for connection in waiting:
        connection.close()


@pytest.mark.parametrize("name", PRESETS)
def test_the_form_holds_a_preset_exactly(name):
    typed = form.as_typed(preset(name), DND)
    assert form.Draft(typed | {"game": preset(name).game}, DND).rules() == preset(name)


@pytest.mark.parametrize(
    "query",
    [
        {"dice": "d2", "targets": "", "games": "1", "purse": "0"},
        {"target_pays": "1", "jackpot_pays": "1", "first_one": "1", "limit": "200", "edge": "0"},
        {"game": "kings-dice", "dice_each": "1", "kings_die": "d2", "max_rounds": "1"},
    ],
)
def test_every_panel_draws_rules_at_the_edges(query):
    draft = form.Draft(query, DND)
    asked = panels.Question(draft.rules(), draft.preset, draft.dials(), DND)
    for name, panel in panels.panels(draft.preset).items():
        if name != "tune":  # these jackpots cannot be tuned
            html = macros("workshop/finding").finding(panels.work_out(panel, asked))
            assert html.strip() and "nan" not in html and 'width="-' not in html


def test_a_game_with_no_workshop_code_gets_a_form_and_plain_panels(monkeypatch):
    monkeypatch.setattr(panels, "_OWN", {})
    monkeypatch.setattr(form, "_FIELDS", {})
    draft = form.Draft({"dice": "d4 d6", "target_pays": "2"}, DND)
    asked = panels.Question(draft.rules(), draft.preset, draft.dials(), DND)
    found = {key: panels.work_out(it, asked) for key, it in panels.panels(draft.preset).items()}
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
