import json
import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader

from taverndice.core.errors import TavernError
from taverndice.live.viewers import GAME_MASTER, WATCHER, Viewer
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.economy import debts, recaps, sheet_lines
from taverndice.tavern.economy import recap_reports as reports
from taverndice.tavern.economy.cashing_out import CashOut
from taverndice.tavern.economy.collecting import Forgive, PassDebt, Repay, Seize
from taverndice.tavern.economy.loans import AskToBorrow, Lend, NameTerms
from taverndice.tavern.economy.purses import GiveCredit, SetPurse, Take
from taverndice.tavern.people import cast, characters, names
from taverndice.tavern.people.characters import THE_HOUSE
from taverndice.tavern.people.retiring import Retire
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.play.tables.seating import Sit
from taverndice.tavern.tavern import Forbidden

FIXTURES = Path(__file__).parents[1] / "fixtures"


def lend(scene, amount=2_500, lender=THE_HOUSE, **terms):
    return scene.do(Lend(person=scene.ada, amount=amount, lender=lender, agreed=True, **terms))


def cash_out(scene, person=None):
    return recaps.recap(scene.tavern, scene.do(CashOut(person=person)))


def standing(scene):
    return [debt.words(scene.tavern.coins) for debt in debts.standing(scene.tavern)]


def said(scene, viewer, slot):
    return " ".join(text for panel in scene.view(viewer).slot(slot) for text in panel.text)


def test_cashing_out_repays_nothing_and_the_line_says_what_stands(scene):
    vesk = scene.do(cast.AddNpc(name="Madame Vesk"))
    axe = lend(scene, 20_000, vesk, repay=24_000, thing="Grandfather's axe")
    scene.crabjack(stake=25_000)
    scene.pick("d12")
    scene.roll(12)
    filed = cash_out(scene)
    line = "Ada −50 gp, and owes Madame Vesk 240 gp, against Grandfather's axe"
    assert line in reports.text(filed, scene.tavern.coins)
    assert (reports.data(filed)["owes"], reports.data(filed)["things"]) == ({"Ada": 24_000}, [])
    scene.do(Seize(debt=axe))
    assert reports.data(recaps.recap(scene.tavern, filed.id)) == reports.data(filed)
    seized = {"thing": "Grandfather's axe", "from": "Ada", "to": "Madame Vesk"}
    later = reports.data(cash_out(scene))
    assert (later["things"], later["owes"], standing(scene)) == ([seized], {}, [])


def test_a_player_lends_or_takes_a_debt_over_only_by_agreeing(scene):
    scene.crabjack()
    ring = scene.do(AskToBorrow(person=scene.ada, thing="a ring"), scene.ada)
    terms = NameTerms(debt=ring, amount=2_500, lender="Bram")
    with pytest.raises(Forbidden):
        scene.do(terms, scene.ada)
    scene.do(terms)
    assert scene.purse(scene.bram) == 10_000
    scene.press(Viewer(scene.bram), "Lend it")
    assert scene.purse(scene.bram) == 7_500
    for answer, holder in (("Refuse", "Bram"), ("Take it over", "Cora")):
        scene.do(PassDebt(debt=ring, to="Cora"))
        scene.press(Viewer(scene.cora), answer)
        assert standing(scene) == [f"Ada owes {holder} 25 gp, against a ring."]
    for command, who in [(Repay, scene.cora), (Forgive, scene.bram), (Seize, scene.cora)]:
        with pytest.raises(Forbidden):
            scene.do(command(debt=ring), who)
    scene.press(Viewer(scene.ada), "Repay", amount="5")
    scene.press(Viewer(scene.cora), "Forgive")
    assert (standing(scene), scene.purse(scene.bram), scene.purse(scene.cora)) == (
        [],
        7_500,
        10_500,
    )


def test_steps_between_visits_change_what_was_last_had(scene):
    cash_out(scene)
    debt = lend(scene, lender=scene.bram, repay=3_000)
    scene.do(Repay(debt=debt), scene.ada)
    ada, bram = (characters.person(scene.tavern, who) for who in (scene.ada, scene.bram))
    assert (ada.away, ada.would_bring, bram.away, bram.would_bring) == (True, 9_500, True, 10_500)


def test_a_debt_survives_undo_renaming_and_retiring(scene):
    scene.crabjack()
    scene.pick("d12")
    ring = lend(scene, lender=scene.bram, thing="a ring")
    scene.roll(12)
    scene.undo()
    scene.do(names.Rename(person=scene.bram, name="Brahm"))
    scene.do(Retire(person=scene.bram))
    assert standing(scene) == ["Ada owes Brahm 25 gp, against a ring."]
    scene.do(Repay(debt=ring))
    assert scene.purse(scene.bram) == 10_000


@pytest.mark.parametrize("house_has", [10_000_000, 1_500])
def test_what_is_lost_on_credit_is_lent_by_the_house_which_never_fails(scene, house_has):
    scene.do(SetPurse(person=THE_HOUSE, amount=house_has))
    scene.do(GiveCredit(person=scene.bram, amount=5_000))
    scene.crabjack(house=scene.bram, stake=1_000)
    assert recaps.recap(scene.tavern).totals == []  # what a game holds is not lost
    for die in ("d4", "d6", "d8", "d10", "d12"):
        scene.pick(die)
        scene.roll(1)
    cash_out(scene, scene.cora)
    for found in (recaps.recap(scene.tavern), cash_out(scene)):
        assert reports.sheets(found, scene.tavern.coins) == [
            "Ada +140 gp",
            "Bram −100 gp, and owes The house 40 gp",
            "The house −40 gp, and is owed 40 gp by Bram",
        ]
    assert scene.purse(THE_HOUSE) == max(house_has - 4_000, 0)
    assert characters.person(scene.tavern, scene.bram).credit == 0


def test_steps_that_cannot_be_taken(scene):
    debt = lend(scene)
    for who in (scene.ada, scene.bram):
        scene.do(GiveCredit(person=who, amount=50_000))
    scene.do(Take(person=scene.ada, amount=12_000))
    loan = {"person": scene.ada, "lender": scene.bram, "amount": 5}
    for command, cause in [
        (Lend(**loan | {"amount": 0}), "above nothing"),
        (Lend(**loan | {"lender": "ada"}), "their own debt"),
        (Lend(**loan | {"amount": 10_001}), "100 gp without credit"),
        (Lend(**loan | {"lender": "Old Mad"}), 'mean "Old Maud"'),
        (Lend(**loan | {"repay": 4}), "less than is lent"),
        (Repay(debt=debt), "5 gp without credit"),
        (Repay(debt=debt, amount=2_501), "that much or less"),
        (Seize(debt=debt), "Nothing is pledged"),
        (PassDebt(debt=debt, to="Ada"), "their own debt"),
        (PassDebt(debt=debt, to="The house"), "already"),
        (Forgive(debt=9), "no debt 9"),
    ]:
        with pytest.raises(TavernError, match=cause):
            scene.do(command)


def test_a_broke_player_is_offered_a_loan_which_the_ready_cast_can_make(scene):
    ada = Viewer(scene.ada)
    scene.crabjack(stake=10_000)
    assert not said(scene, ada, "notice")
    scene.pick("d12")
    scene.roll(12)
    assert "Out of coin" in said(scene, ada, "notice")
    scene.press(ada, "Ask for a loan")
    scene.press(GAME_MASTER, "Lend it", amount="50", lender="Widow Thistle", repay="60")
    assert (said(scene, ada, "notice"), said(scene, ada, "table")) == (
        "",
        "You owe Widow Thistle 60 gp.",
    )
    labels = [action.label for action in scene.view(ada).actions]
    assert labels.index("Repay Widow Thistle 50 gp") < labels.index("Cash out")
    assert not scene.view(WATCHER).slot("table")


def test_the_game_master_is_reminded_on_opening_and_at_the_holders_table(scene):
    lend(scene, lender="Old Maud")
    scene.table = None
    (listed,) = (panel for panel in scene.view(GAME_MASTER).slot("opener") if panel.rows)
    assert listed.rows[0][:3] == ("Ada", "owes Old Maud", "25 gp")
    for house, reminded in ((None, False), ("Old Maud", True)):
        scene.table = scene.do(OpenTable(rules="crabjack", house=house))
        assert not said(scene, GAME_MASTER, "notice")
        scene.do(Sit(table=scene.table, person=scene.ada))
        assert ("Ada is at Old Maud’s table" in said(scene, GAME_MASTER, "notice")) == reminded
    scene.press(GAME_MASTER, "Noted")
    assert not said(scene, GAME_MASTER, "notice")


def test_a_loan_brings_no_reminder_at_the_table_where_it_is_made(scene):
    for reminded in (False, True):
        scene.table = scene.do(OpenTable(rules="crabjack", house="Old Maud"))
        scene.do(Sit(table=scene.table, person=scene.ada))
        if not reminded:
            lend(scene, lender="Old Maud")
        assert ("Ada is at Old Maud’s table" in said(scene, GAME_MASTER, "notice")) == reminded


def test_every_step_from_the_command_line(run, tmp_path):
    def listed():
        return json.loads(run("purses", "--json").stdout)["debts"]

    run("purses", "set", "Thorin", "0")
    run("purses", "set", "Elara", "90")
    run("purses", "pawn", "Thorin", "=Ring", "--for", "50", "--to", "silas quill")
    run("purses", "pawn", "Thorin", "a mule", "--for", "8 gp", "--to", "The house")
    assert "Debt 3" in run("purses", "lend", "Thorin", 9, "--from", "Elara", "--repay", 12).stdout
    run("purses", "redeem", "thorin", "A Mule")
    assert "In pawn: =Ring" in run("purses", "redeem", "Thorin", "a hat", status=2).stderr
    run("purses", "lend", "Thorin", "9000", "--from", "Old Maud", status=2)
    assert "Old Maud" not in run("purses").stdout
    run("purses", "repay", 3, "2", "gp")
    run("purses", "pass", 1, "--to", "Elara")
    assert listed() == [
        {"id": 1, "debtor": "Thorin", "holder": "Elara", "owed": 5_000, "thing": "=Ring"},
        {"id": 3, "debtor": "Thorin", "holder": "Elara", "owed": 1_000, "thing": None},
    ]
    run("purses", "marker", 1, "-o", tmp_path / "note.pdf")
    (page,) = PdfReader(tmp_path / "note.pdf").pages
    assert all(part in page.extract_text() for part in ("Thorin, owe Elara", "50 gp", "=Ring"))
    run("purses", "seize", 1)
    run("purses", "forgive", 3)
    assert "forgiven already" in run("purses", "repay", 3, status=2).stderr
    told = json.loads(run("cash-out", "--json").stdout)
    assert (told["net"]["Thorin"], listed()) == (5_700, [])
    assert told["things"] == [{"thing": "=Ring", "from": "Thorin", "to": "Elara"}]


@pytest.mark.parametrize(
    ("folder", "pawned", "given"),
    [("format-1-credit", [], "Cora"), ("format-2-pawns", ["Grandfather's axe"], "Elara")],
)
def test_old_pawns_and_credit_become_debts_and_old_recaps_stay(run, db, folder, pawned, given):
    shutil.copy(FIXTURES / folder / "campaign.db", db)
    run("check")
    for command, printed in json.loads((FIXTURES / folder / "expected.json").read_text()).items():
        found = json.loads(run(*command.split()).stdout)
        assert all(found[key] == printed[key] for key in printed.keys() - {"date"})
    tavern = open_campaign(db)
    assert [debt.thing for debt in debts.standing(tavern)] == pawned
    (new,) = sheet_lines.latest_new(tavern, 9)
    assert new.words(tavern.coins) == f"{given} +3 gp (given or taken +3 gp)"
    tavern.db.close()
    told = json.loads(run("cash-out", "--json").stdout)
    assert (told["net"]["Bram"], told["owes"]["Bram"]) == (-2_000, 1_200)
    assert "Cora" not in told["owes"]  # her sheet was charged for it
    run("check")
