import itertools
from fractions import Fraction

import pytest

from taverndice.core.claims import Claim
from taverndice.core.errors import TavernError
from taverndice.games.rules_files import read_rules
from taverndice.live import views
from taverndice.live.messages import Message, carry_out
from taverndice.live.viewers import GAME_MASTER, WATCHER, Viewer
from taverndice.tavern import ledger
from taverndice.tavern.economy import cashing_out
from taverndice.tavern.economy.cashing_out import CashOut
from taverndice.tavern.people import cast, players
from taverndice.tavern.play.bets import claims, offers, pausing, settling
from taverndice.tavern.play.dealing import npc_play, start_and_end
from taverndice.tavern.play.evening import table_setup
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.play.tables import seating
from taverndice.tavern.rows import (
    bet_rows,
)
from taverndice.tavern.tavern import Forbidden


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
    assert claims.chance(scene.match, Claim("nearest", 0)) == Fraction(nearer, len(rolls))


def test_a_roll_too_large_to_price_says_so(scene):
    rules = read_rules({"game": "kings-dice", "dice_each": 100, "die": "d100"})
    scene.kings_dice(rules=rules, sitters=[scene.ada, scene.bram, scene.cora], pauses=True)
    scene.do(pausing.CloseBetting(**scene.now))
    scene.roll(8)
    scene.pick(100, 100, 100)
    (bets,) = scene.view(Viewer(scene.cora)).slot("bets")
    assert "too many dice to price" in bets.text[-1]
    with pytest.raises(TavernError, match="too many dice to price"):
        scene.offer(scene.cora, "nearest")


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
        scene.do(offers.Accept(person=scene.bram, bet=offer))
    with pytest.raises(TavernError, match="has closed"):
        scene.offer(scene.cora, "odd")


def test_bets_on_real_dice_are_made_before_the_call_and_never_by_the_roller(scene):
    scene.do(players.UseRealDice(person=scene.ada, real=True))
    scene.crabjack(pauses=True)
    scene.pick("d8")
    with pytest.raises(TavernError, match="Ada types in this roll"):
        scene.offer(scene.ada, "odd")
    with pytest.raises(TavernError, match="Ada types in this roll"):
        scene.bet(scene.bram, scene.ada, "odd")
    scene.bet(scene.bram, scene.cora, "odd")
    scene.do(pausing.CloseBetting(**scene.now), scene.ada)
    with pytest.raises(TavernError, match="has closed"):
        scene.offer(scene.bram, "even")
    scene.roll(shown="3", actor=scene.ada)
    assert scene.purse(scene.bram) == 10_100


def test_real_dice_that_may_have_been_thrown_take_no_bets(scene):
    scene.do(players.UseRealDice(person=scene.ada, real=True))
    scene.crabjack()
    scene.pick("d8")
    with pytest.raises(TavernError, match="may already have been thrown"):
        scene.offer(scene.bram, "odd")
    scene.do(pausing.PauseForBets(table=scene.table, pauses=True))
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
    for step in npc_play.chores(scene.tavern, scene.table, "web"):
        npc_play.take(scene.tavern, step)
    assert bool(bet_rows.live(scene.tavern, scene.game)[0].taker) == takes


def test_a_bet_on_real_dice_is_settled_when_another_seat_lands_first(scene):
    scene.real_dice(scene.ada)
    scene.kings_dice(pauses=True)
    scene.roll(shown="9")
    scene.pick(2, 1)
    scene.bet(scene.cora, scene.bram, "odd", seat=0)
    scene.roll(3, 3, seat=1)
    scene.roll(shown="5", actor=scene.ada)
    assert scene.purse(scene.cora) == 10_100
    assert "refunded" not in scene.told


@pytest.mark.parametrize("real", [False, True])
def test_stopping_the_pause_closes_betting_and_voids_nothing(scene, real):
    scene.real_dice(scene.ada, real)
    scene.crabjack(pauses=True)
    scene.pick("d8")
    scene.bet(scene.bram, scene.cora, "odd")
    scene.do(pausing.PauseForBets(table=scene.table, pauses=False), scene.cora)
    with pytest.raises(TavernError, match="has closed"):
        scene.offer(scene.bram, "even")
    scene.roll(3, shown="3" if real else None, actor=scene.ada)
    assert (scene.purse(scene.bram), scene.purse(scene.cora)) == (10_100, 9_900)


def test_only_the_game_master_voids_a_taken_bet(scene):
    scene.crabjack()
    scene.pick("d8")
    scene.bet(scene.bram, scene.cora, "odd")
    with pytest.raises(TavernError, match="has been taken"):
        scene.do(offers.Withdraw(person=scene.bram, bet=1), scene.bram)
    with pytest.raises(Forbidden):
        scene.do(settling.Void(bet=1), scene.cora)
    scene.press(GAME_MASTER, "Void")
    scene.roll(3)
    assert scene.purse(scene.bram) == scene.purse(scene.cora) == 10_000


def test_a_stand_in_does_not_let_someone_bet_on_dice_that_they_could_type(scene):
    scene.real_dice(scene.ada)
    scene.crabjack()
    scene.do(seating.HandOver(table=scene.table, person=scene.ada, style="steady"))
    scene.pick("d8")
    with pytest.raises(TavernError, match="Ada types in this roll"):
        scene.offer(scene.ada, "odd")


def test_the_pause_is_not_for_those_who_have_left_or_sit_elsewhere(scene):
    scene.crabjack()
    scene.do(cashing_out.CashOut(person=scene.bram))
    scene.do(table_setup.OpenTable(rules="crabjack", sitters=[scene.cora]))
    for who in (scene.bram, scene.cora):
        with pytest.raises(Forbidden):
            scene.do(pausing.PauseForBets(table=scene.table, pauses=True), who)


def test_onlookers_have_ready_claims_without_a_pause_and_the_roller_does_not(scene):
    scene.crabjack()
    scene.pick("d8")
    assert not scene.view(Viewer(scene.ada)).slot("bets") + scene.view(WATCHER).slot("bets")
    bets, _ = scene.view(Viewer(scene.bram)).slot("bets")
    assert [(action.label, action.detail) for action in bets.actions if not action.inputs] == [
        ("Ada wins on this roll", "12% · 1 gp wins 7 gp"),
        ("Ada rolls odd", "50% · 1 gp wins 1 gp"),
        ("Ada rolls even", "50% · 1 gp wins 1 gp"),
    ]
    scene.press(Viewer(scene.bram), "Ada wins on this roll")
    scene.press(Viewer(scene.cora), "Take it for 7 gp")
    scene.roll(7)
    assert scene.purse(scene.bram) == 10_700


def test_a_bet_is_read_as_people_type_it(scene):
    scene.crabjack()
    scene.pick("d8")
    keys = scene.now | {"person": scene.bram, "kind": "over", "seat": 0, "against": ""}

    def send(**typed):
        carry_out(scene.tavern, Viewer(scene.bram), Message(None, "offer", keys | typed))

    with pytest.raises(TavernError, match='"x" is not a whole number'):
        send(number="x", stake="1")
    for stake in ("half", "All in!", "2 sp"):
        send(number=" 4 ", stake=stake)
    assert [bet.stake for bet in bet_rows.live(scene.tavern, scene.game)] == [5_000, 10_000, 20]


def test_betting_brings_back_those_who_have_cashed_out(scene):
    scene.crabjack()
    for who in (scene.bram, scene.cora):
        scene.do(cashing_out.CashOut(person=who))
    scene.pick("d8")
    scene.bet(scene.bram, scene.cora, "odd")
    scene.roll(3)
    assert (scene.purse(scene.bram), scene.purse(scene.cora)) == (10_100, 9_900)


def test_a_returned_stake_is_told_to_its_owner_once_the_table_has_closed(scene):
    scene.crabjack()
    scene.pick("d8")
    scene.bet(scene.bram, scene.cora, "odd")
    scene.do(start_and_end.CloseTable(table=scene.table))
    for who, amount in ((scene.ada, "10 gp"), (scene.cora, "1 gp")):
        (line,) = views.usual_view(scene.tavern, Viewer(who)).log
        assert line.text.startswith(f"Your {amount} comes back")


@pytest.mark.parametrize("real", [False, True])
@pytest.mark.parametrize("typed", [False, True])
def test_the_game_master_types_or_rolls_for_anyone(scene, real, typed):
    scene.real_dice(scene.ada, real)
    scene.crabjack()
    scene.pick("d8")
    throws = [action for action in scene.view(GAME_MASTER).actions if action.send["do"] == "throw"]
    (throw,) = (action for action in throws if bool(action.inputs) == typed)
    scene.tavern.rng.faces = [4]
    scene.press(GAME_MASTER, throw.label, **{"shown": "3"} if typed else {})
    assert scene.match.state.total == (3 if typed else 4)


def test_an_offer_ends_with_its_makers_visit(scene):
    scene.crabjack()
    scene.pick("d8")
    offer = scene.offer(scene.bram, "odd")
    scene.do(CashOut(person=scene.bram), scene.bram)
    assert not bet_rows.live(scene.tavern, scene.game)
    assert "has lapsed" in scene.tavern.refusal(offers.Accept(person=scene.cora, bet=offer))


def test_a_side_bets_result_stays_at_its_own_table(scene):
    scene.crabjack()
    scene.pick("d8")
    scene.bet(scene.bram, scene.cora, "odd")
    scene.roll(7)
    assert scene.view(Viewer(scene.bram)).table.winnings == (("Your side bets", 100),)
    scene.table = scene.do(OpenTable(rules="kings-dice", sitters=[scene.bram]))
    assert not scene.view(Viewer(scene.bram)).table.winnings


def test_every_claim_in_the_form_is_taken_as_it_is_offered(scene):
    scene.crabjack()
    scene.pick("d4")  # which can neither win nor bust
    (form,) = [one for one in scene.view(Viewer(scene.bram)).slot("bets")[0].actions if one.inputs]
    fields = {field.name: field for field in form.inputs}
    assert len(fields["kind"].choices) > 4
    for kind, _ in fields["kind"].choices:
        typed = {"kind": kind, "seat": 0, "number": fields["number"].value, "stake": "1"}
        assert carry_out(scene.tavern, Viewer(scene.bram), Message.of(form.send | typed))
