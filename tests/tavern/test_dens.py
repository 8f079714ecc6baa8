"""A place's page: what it sets, and how that reaches its tables."""

import json

import pytest
from pypdf import PdfReader

from taverndice.core.errors import TavernError
from taverndice.games.rules_files import read_rules
from taverndice.live.books import book_view
from taverndice.live.messages import Message, carry_out
from taverndice.live.viewers import GAME_MASTER, Viewer
from taverndice.tavern import audit
from taverndice.tavern.economy.loans import Lend
from taverndice.tavern.people import cast, characters, names, places
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.evening.scene_changes import SetLimits
from taverndice.tavern.play.evening.scenes import OpenScene, TakeUpScene
from taverndice.tavern.play.evening.table_setup import OpenTable, TableLimits
from taverndice.tavern.play.tables import tables
from taverndice.tavern.play.tables.seating import Sit
from taverndice.tavern.rows import table_rows
from taverndice.tavern.tavern import Forbidden

EEL = "The Tarred Eel"


@pytest.fixture
def eel(scene):
    """Ada is in a game there. Bosun Harrow banks, and Brother Tuns has a seat."""
    scene.table = scene.do(OpenScene(name=EEL))
    scene.place = tables.terms(scene.tavern, scene.table).place
    scene.game = scene.do(Start(table=scene.table, person=scene.ada, stake=500))
    return scene


def page(scene):
    return book_view(scene.tavern, "places", {"place": scene.place})


def form(scene):
    (action,) = (action for action in page(scene).actions if action.label == "Save")
    return action


def save(scene, viewer=GAME_MASTER, **changes):
    """As a browser sends the form: what it holds, without the blanks."""
    action = form(scene)
    held = {
        field.name: field.value.splitlines() if field.kind == "several" else field.value
        for field in action.inputs
    }
    typed = {name: value for name, value in (held | changes).items() if value != ""}
    carry_out(scene.tavern, viewer, Message.of(action.send | typed))


def table(scene):
    return tables.table(scene.tavern, scene.table)


def seated(at):
    return [who.name for who in at.seated]


def win(scene):
    scene.pick("d8")
    scene.roll(7)


def test_saving_what_is_there_changes_nothing_and_is_the_game_masters_to_do(eel):
    eel.do(TableLimits(table=eel.table, max_bet=5_000))
    eel.allow_tricks()
    before = eel.tavern.last_event, table(eel), form(eel)
    save(eel)
    assert (eel.tavern.last_event, table(eel), form(eel)) == before
    with pytest.raises(Forbidden):
        save(eel, Viewer(eel.ada))


def test_changes_reach_the_open_table_and_spare_the_game_on_it(eel):
    eel.do(cast.AddNpc(name="Madame Vesk"))
    save(eel, max_bet="2", banker="Madame Vesk", regulars=["Old Maud"], look="inn", tricks="true")
    at = table(eel)
    assert (at.rules.max_bet, at.terms.stake, at.terms.look) == (200, 200, "inn")
    assert (at.house.name, seated(at)) == ("Madame Vesk", ["Ada", "Old Maud"])
    assert table_rows.allows_tricks(eel.tavern, at.id)
    win(eel)
    assert "Paid: Ada +2 gp 5 sp and Bosun Harrow −2 gp 5 sp" in eel.told
    eel.game = eel.do(Start(table=at.id, person=eel.ada))
    assert eel.match.names == ["Ada", "Madame Vesk"]
    assert table_rows.allows_tricks(
        eel.tavern, eel.do(OpenTable(rules="kings-dice", place=eel.place))
    )
    assert audit.faults(eel.tavern) == []


def test_a_regular_who_is_struck_off_finishes_their_game(eel):
    tuns = characters.named(eel.tavern, "Brother Tuns").id
    eel.game = eel.do(Start(table=eel.table, person=tuns))
    save(eel, regulars=[])
    assert "Brother Tuns" in seated(table(eel))
    win(eel)
    assert seated(table(eel)) == ["Ada"]


def test_a_new_game_waits_for_the_one_under_way(eel):
    save(eel, rules="crabjack-21", banker="Brother Tuns", regulars=["Bosun Harrow"])
    (notice,) = eel.view(GAME_MASTER).slot("notice")
    assert "once no game is under way" in notice.text[-1]
    assert table(eel).rules.name == "Crabjack"
    win(eel)
    eel.press(GAME_MASTER, "Change the table over")
    at = table(eel)
    assert (at.terms.title, at.house.name) == (f"Crabjack-21 at {EEL}", "Brother Tuns")
    assert seated(at) == ["Ada", "Bosun Harrow"] and not eel.view(GAME_MASTER).slot("notice")


def test_another_kind_of_game_takes_the_players_to_a_new_table(eel):
    win(eel)
    eel.do(Sit(table=eel.table, person=eel.bram))
    save(eel, rules="kings-dice-short")
    (eel.table,) = table_rows.open_tables(eel.tavern)
    assert seated(table(eel)) == ["Brother Tuns", "Ada", "Bram"]
    save(eel, rules="crabjack")
    (eel.table,) = table_rows.open_tables(eel.tavern)
    assert table(eel).house.name == "Bosun Harrow"


def test_limits_reach_every_table_there_within_a_variants_own(eel):
    own = read_rules({"game": "crabjack", "name": "Eel Dice", "max_bet": "8 gp"})
    eel.do(places.SaveVariant(place=eel.place, rules=own))
    others = [eel.do(OpenTable(rules="Eel Dice")), eel.do(OpenTable(rules="crabjack"))]
    eel.do(SetLimits(place=eel.place, max_bet=2_000))
    most = [tables.terms(eel.tavern, at).rules.max_bet for at in (eel.table, *others)]
    assert most == [2_000, 800, None]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"min_bet": "9"}, "Swap them"),
        ({"rules": "kings-dice", "min_bet": "", "max_bet": "1 sp"}, "steps of 2 sp"),
        ({"share": "120%"}, "0% to 100%"),
        ({"mark": 1}, "not a player"),
        ({"banker": "Ada"}, "not an NPC"),
    ],
)
def test_a_refused_page_changes_nothing(eel, changes, cause):
    before = page(eel)
    with pytest.raises(TavernError, match=cause):
        save(eel, look="inn", **changes)
    assert page(eel) == before


def test_only_the_mark_is_cheated_whatever_they_are_called(eel):
    save(eel, share="100%", mark=eel.bram)
    eel.do(names.Rename(person=eel.bram, name="Thorin"))
    assert "switches 100% of Thorin’s rolls" in repr(page(eel).panels)
    eel.pick("d8")
    eel.roll(7, secret=[2, 20])
    assert eel.match.ended
    eel.game = eel.do(Start(table=eel.table, person=eel.bram))
    eel.pick("d8")
    eel.roll(7, secret=[2, 20])
    assert eel.match.state.total == 2


def test_it_shows_who_owes_it_and_its_people(eel):
    bosun = table(eel).house.id
    for debtor, lender in ((eel.ada, eel.place), (eel.bram, bosun), (eel.cora, 1)):
        eel.do(Lend(person=debtor, lender=lender, amount=2_000))
    shown = repr(page(eel).panels)
    assert f"Ada owes {EEL} 20 gp" in shown and "Bram owes Bosun Harrow 20 gp" in shown
    assert "Cora owes" not in shown


def test_your_own_cast_stands_apart_from_the_ready_one(eel):
    eel.do(cast.AddNpc(name="Madame Vesk"))
    (regulars,) = (field for field in form(eel).inputs if field.name == "regulars")
    assert regulars.choices[0][0] == "Madame Vesk"
    assert regulars.headings == (("Madame Vesk", "Your cast"), ("Bosun Harrow", "The ready cast"))
    offered = eel.view(GAME_MASTER).actions
    in_view = [action.label for action in offered if action.label[0] == "+" and not action.folded]
    assert in_view == ["+ Madame Vesk"]
    own, ready, *_ = book_view(eel.tavern, "people", {}).slot("book")
    assert "Madame Vesk" in [row.name for row in own.rows]
    assert {row.name for row in ready.rows} == {"Bosun Harrow", "Brother Tuns"}


def test_a_ready_place_can_be_made_your_own_with_no_table_opened(scene):
    assert scene.do(TakeUpScene(name=EEL)) == scene.do(TakeUpScene(name=EEL.upper()))
    own, ready, _ = book_view(scene.tavern, "places", {}).slot("book")
    assert EEL in [row.name for row in own.rows] and EEL not in [row.name for row in ready.rows]
    assert not table_rows.open_tables(scene.tavern)


def test_the_mark_holds_in_downtime_and_until_it_is_taken_away(run):
    def week(name):
        terms = ("--brings", 200, "--bet", 1, "--days", 7, "--at", EEL, "--seed", 1, "--json")
        return json.loads(run("downtime", name, "crabjack", *terms).stdout)["net"][name]

    run("purses", "set", "Ada", 5)
    run("cash-out")
    run("places", "crooked", EEL, "10%", "--mark", "ada")
    assert "100% of Ada's rolls" in run("places", "crooked", EEL, "100%").stdout
    assert week("Ada") < -7_000 < week("Bram")
    run("places", "crooked", EEL, "100%", "--everyone")
    assert week("Bram") < -7_000


@pytest.mark.parametrize(
    ("rules", "game"), [("crabjack-21", "Crabjack-21"), ("kings-dice", "King")]
)
def test_it_prints_with_its_own_game_and_people_and_keeps_its_secret(
    eel, run, tmp_path, rules, game
):
    save(eel, rules=rules, share="25%", mark=eel.ada)
    eel.do(Lend(person=eel.bram, lender=eel.place, amount=4_000))
    run("places", "print", EEL, "-o", tmp_path / "den.pdf")
    placard, mat, *sheet = (leaf.extract_text() for leaf in PdfReader(tmp_path / "den.pdf").pages)
    assert EEL in placard and game in placard and "1 gp to 5 gp" in placard
    assert "Brother Tuns" in placard
    assert "switch" not in placard + mat and "Ada" not in placard + mat
    told = " ".join(" ".join(sheet).split())
    assert "25% of Ada’s rolls" in told and "Brother Tuns" in told and "Old Maud" not in told
    assert f"Bram owes {EEL} 40 gp" in told


def test_its_sheet_prices_a_players_trick_by_a_players_hands(eel, run, tmp_path):
    save(eel, rules="crabjack", share="25%", mark=eel.ada, tricks=True, banker="Silas Quill")
    run("places", "print", EEL, "-o", tmp_path / "den.pdf")
    pages = PdfReader(tmp_path / "den.pdf").pages
    told = " ".join(" ".join(leaf.extract_text() for leaf in pages).split())
    assert "for sleight +0 against notice 14. The house has sleight +9 against notice 10." in told
