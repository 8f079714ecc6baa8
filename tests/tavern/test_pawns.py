import json

import pytest

from taverndice.core.errors import TavernError
from taverndice.tavern.economy import cashing_out, pawns, recaps
from taverndice.tavern.economy import recap_reports as reports
from taverndice.tavern.economy.purses import SetPurse, Take
from taverndice.tavern.people import cast, characters, names
from taverndice.tavern.tavern import Forbidden


def pawn(scene, thing, amount, lender=characters.THE_HOUSE):
    return scene.do(pawns.PawnThing(person=scene.ada, thing=thing, amount=amount, lender=lender))


def cash_out(scene, person=None):
    return recaps.recap(scene.tavern, scene.do(cashing_out.CashOut(person=person)))


def test_things_are_redeemed_in_the_order_pawned_and_the_rest_are_lost(scene):
    scene.do(SetPurse(person=scene.ada, amount=0))
    silas = cast.npc(scene.tavern, "Silas Quill")
    for thing, amount in [("a horse", 4_000), ("the Ring of Warmth", 3_000), ("a favour", 500)]:
        pawn(scene, thing, amount, silas)
    scene.do(Take(person=scene.ada, amount=1_800))
    recap = cash_out(scene, scene.ada)
    assert reports.sheet(recap.totals[0], scene.tavern.coins) == (
        "Ada +12 gp (given or taken −18 gp), and loses the Ring of Warmth to Silas Quill"
    )
    assert (
        recaps.last_line(scene.tavern, characters.person(scene.tavern, scene.ada))
        == recap.totals[0]
    )
    assert (scene.purse(silas), pawns.on_the_table(scene.tavern)) == (247_000, ())


def test_a_player_lends_only_by_agreeing_and_the_owner_alone_redeems(scene):
    ring = scene.do(pawns.OfferThing(person=scene.ada, thing="a ring"), scene.ada)
    price = pawns.Price(pawn=ring, amount=2_500, lender=scene.bram)
    with pytest.raises(Forbidden):
        scene.do(price, scene.ada)
    scene.do(price)
    with pytest.raises(Forbidden):
        scene.do(pawns.Lend(pawn=ring), scene.ada)
    assert scene.purse(scene.bram) == 10_000
    scene.do(pawns.Lend(pawn=ring), scene.bram)
    assert (scene.purse(scene.ada), scene.purse(scene.bram)) == (12_500, 7_500)
    with pytest.raises(Forbidden):
        scene.do(pawns.Redeem(pawn=ring), scene.bram)
    scene.do(pawns.Redeem(pawn=ring), scene.ada)
    assert {line.net for line in cash_out(scene).totals} == {0}


def test_a_lender_who_has_gone_home_is_still_repaid(scene):
    pawn(scene, "a ring", 2_500, scene.bram)
    assert reports.data(cash_out(scene, scene.bram))["net"] == {"Bram": -2_500}
    assert reports.data(cash_out(scene))["net"] == {"Ada": 0, "Bram": 2_500, "Cora": 0}
    assert characters.person(scene.tavern, scene.bram).would_bring == 10_000


def test_a_thing_survives_undo_and_renaming(scene):
    scene.crabjack()
    scene.pick("d12")
    pawn(scene, "a ring", 2_500, scene.bram)
    scene.roll(12)
    scene.undo()
    scene.do(names.Rename(person=scene.bram, name="Brahm"))
    (ring,) = pawns.on_the_table(scene.tavern)
    assert ring.words(scene.tavern.coins) == "Ada has pawned a ring to Brahm for 25 gp."


@pytest.mark.parametrize(
    ("amount", "lender", "cause"),
    [(0, "bram", "above nothing"), (5, "ada", "their own lender"), (10_001, "bram", "cannot lend")],
)
def test_loans_that_cannot_be_made(scene, amount, lender, cause):
    with pytest.raises(TavernError, match=cause):
        pawn(scene, "a ring", amount, getattr(scene, lender))


def test_pawning_from_the_command_line(run):
    run("purses", "set", "Thorin", "0")
    run("purses", "pawn", "Thorin", "=Ring", "--for", "50", "--to", "silas quill")
    run("purses", "pawn", "Thorin", "a mule", "--for", "8 gp", "--to", "The house")
    run("purses", "redeem", "thorin", "A Mule")
    assert "In pawn: =Ring" in run("purses", "redeem", "Thorin", "a hat", status=2).stderr
    run("purses", "pawn", "Thorin", "a ship", "--for", "9000", "--to", "Old Maud", status=2)
    assert "Old Maud" not in run("purses").stdout
    run("purses", "take", "Thorin", "38")
    told = json.loads(run("cash-out", "--json").stdout)
    assert told["net"]["Thorin"] == 1_200
    assert told["things"] == [{"thing": "=Ring", "from": "Thorin", "to": "Silas Quill"}]


@pytest.mark.parametrize("lender_leaves_first", [False, True])
def test_a_lender_is_told_of_the_thing_once_whenever_they_leave(scene, lender_leaves_first):
    pawn(scene, "a ring", 2_500, scene.bram)
    scene.do(Take(person=scene.ada, amount=12_500))
    filed = [cash_out(scene, scene.bram)] if lender_leaves_first else []
    filed += [cash_out(scene, scene.ada), cash_out(scene, scene.bram)]
    told = [reports.sheet(it, scene.tavern.coins) for recap in filed for it in recap.totals]
    assert [it.partition(", and ")[2] for it in told if "ring" in it] == [
        "loses a ring to Bram",
        "gains a ring from Ada",
    ]
