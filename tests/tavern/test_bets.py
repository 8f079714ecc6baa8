import itertools
from fractions import Fraction

import pytest

from taverndice.core.claims import Claim
from taverndice.core.errors import TavernError
from taverndice.tavern import ledger
from taverndice.tavern.people import cast, characters
from taverndice.tavern.play import npc_play, side_bets, start_and_end, table_setup


@pytest.mark.parametrize(("face", "bram", "cora"), [(12, 11_100, 8_900), (2, 9_900, 10_100)])
def test_fair_stakes_are_held_and_the_roll_settles_them(scene, face, bram, cora):
    scene.crabjack()
    scene.pick("d12")
    scene.bet(scene.bram, scene.cora, "busts")
    assert ledger.held(scene.tavern) == 15_000 + 100 + 1_100
    scene.roll(face)
    assert (scene.purse(scene.bram), scene.purse(scene.cora)) == (bram, cora)


def test_the_chance_of_being_alone_nearest_is_exact(scene):
    scene.kings_dice()
    scene.roll(8)
    scene.pick(2, 3)
    rolls = list(itertools.product(range(1, 7), repeat=5))
    nearer = sum(abs(sum(roll[:3]) - 8) < abs(sum(roll[3:]) - 8) for roll in rolls)
    assert side_bets.chance(scene.match, Claim("nearest", 0)) == Fraction(nearer, len(rolls))


def test_a_claim_opens_only_after_the_choice_that_it_depends_on(scene):
    scene.crabjack()
    with pytest.raises(TavernError, match="choice that is yet to be made"):
        scene.offer(scene.bram, "odd")
    scene.pick("d4")
    with pytest.raises(TavernError, match="cannot happen"):
        scene.offer(scene.bram, "busts")


def test_betting_closes_at_the_first_face_and_open_offers_lapse(scene):
    scene.kings_dice()
    scene.bet(scene.cora, scene.bram, "shows", number=8)
    scene.roll(8)
    assert scene.purse(scene.cora) == 11_900
    scene.pick(2, 2)
    offer = scene.offer(scene.cora, "nearest")
    scene.roll(4, 4)
    with pytest.raises(TavernError, match="lapsed"):
        scene.do(side_bets.Accept(person=scene.bram, bet=offer))
    with pytest.raises(TavernError, match="has closed"):
        scene.offer(scene.cora, "odd")


def test_bets_on_real_dice_are_made_before_the_call_and_never_by_the_roller(scene):
    scene.do(characters.UseRealDice(person=scene.ada, real=True))
    scene.crabjack(pauses=True)
    scene.pick("d8")
    with pytest.raises(TavernError, match="Ada types in this roll"):
        scene.offer(scene.ada, "odd")
    with pytest.raises(TavernError, match="Ada types in this roll"):
        scene.bet(scene.bram, scene.ada, "odd")
    scene.bet(scene.bram, scene.cora, "odd")
    scene.do(side_bets.CloseBetting(**scene.now), scene.ada)
    with pytest.raises(TavernError, match="has closed"):
        scene.offer(scene.bram, "even")
    scene.roll(shown="3", actor=scene.ada)
    assert scene.purse(scene.bram) == 10_100


def test_real_dice_that_may_have_been_thrown_take_no_bets(scene):
    scene.do(characters.UseRealDice(person=scene.ada, real=True))
    scene.crabjack()
    scene.pick("d8")
    with pytest.raises(TavernError, match="may already have been thrown"):
        scene.offer(scene.bram, "odd")
    scene.do(table_setup.PauseForBets(table=scene.table, pauses=True))
    with pytest.raises(TavernError, match="has closed"):
        scene.offer(scene.bram, "odd")


def test_a_roll_typed_before_the_call_refunds_the_bets_on_it(scene):
    scene.crabjack(pauses=True)
    scene.pick("d8")
    scene.bet(scene.bram, scene.cora, "odd")
    scene.roll(shown="3")
    assert scene.purse(scene.bram) == scene.purse(scene.cora) == 10_000


def test_an_abandoned_game_refunds_its_side_bets(scene):
    scene.crabjack()
    scene.pick("d8")
    scene.bet(scene.bram, scene.cora, "over", number=4, against=7)
    scene.do(start_and_end.CloseTable(table=scene.table))
    assert {scene.purse(who) for who in (scene.ada, scene.bram, scene.cora)} == {10_000}


@pytest.mark.parametrize(
    ("npc", "against", "takes"),
    [("Silas Quill", 100, False), ("Silas Quill", 80, True), ("Bosun Harrow", 150, True)],
)
def test_npcs_take_the_offers_that_suit_their_style(scene, npc, against, takes):
    scene.crabjack(house=cast.npc(scene.tavern, npc))
    scene.pick("d8")
    scene.offer(scene.bram, "odd", against=against)
    for step in npc_play.next_steps(scene.tavern, scene.table, "web"):
        npc_play.take(scene.tavern, step)
    assert bool(side_bets.live(scene.tavern, scene.game)[0].taker) == takes
