"""Whom a shared screen acts for, and what it is shown."""

import pytest
from scene import Scene

from taverndice.core.errors import TavernError
from taverndice.live import views
from taverndice.live.as_json import as_json
from taverndice.live.messages import Message, carry_out
from taverndice.live.pages.shared import shared_view
from taverndice.live.viewers import GAME_MASTER, WATCHER, Key, ShutOut, Viewer
from taverndice.tavern.economy.purses import SetPurse
from taverndice.tavern.economy.requests import Join
from taverndice.tavern.people import access, characters
from taverndice.tavern.people.players import UseRealDice
from taverndice.tavern.play.dealing.start_and_end import Abandon, CloseTable, Start
from taverndice.tavern.play.evening import sharing
from taverndice.tavern.play.evening.closing_up import CloseUp
from taverndice.tavern.play.evening.friends import SeatFriends, TableRealDice
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.play.tables import tables
from taverndice.tavern.play.tables.seating import Sit
from taverndice.tavern.rows import game_rows
from taverndice.tavern.tavern import Forbidden, Stale

SCREEN = Viewer(None, shared=1)


@pytest.fixture
def scene(db):
    """Ada, Bram and Cora have no device. Dara has."""
    scene = Scene(db)
    scene.do(access.OpenUp())
    scene.do(Join(token="phone", name="Dara", brings=10_000))
    scene.dara = characters.named(scene.tavern, "Dara").id
    return scene


def send(scene, do, id=None, **keys):
    return carry_out(scene.tavern, SCREEN, Message(id, do, keys))


def turn(scene):
    return shared_view(scene.tavern, scene.view(SCREEN), None).action


def test_it_acts_only_for_those_at_its_table_with_no_device_and_touches_no_secret(scene):
    scene.crabjack(sitters=[scene.ada, scene.bram, scene.dara])
    scene.allow_tricks()
    other = scene.do(OpenTable(rules="crabjack", sitters=[scene.cora], pauses=True))
    elsewhere = scene.do(Start(table=other, person=scene.cora))
    roll = {"game": elsewhere, "step": 1, "seat": 0}
    carry_out(scene.tavern, GAME_MASTER, Message(None, "pick", roll | {"step": 0, "option": "d8"}))
    claim = roll | {"kind": "odd", "stake": 100}
    bet = carry_out(
        scene.tavern, GAME_MASTER, Message(None, "offer", claim | {"person": scene.dara})
    )
    for do, keys in [
        ("start", {"table": 1, "person": scene.dara}),
        ("cash-out", {"person": scene.dara}),
        ("cash-out", {"person": scene.cora}),
        ("cash-out", {}),
        ("start", {"table": other, "person": scene.bram}),
        ("throw", roll),
        ("offer", claim | {"person": scene.bram}),
        ("accept", {"person": scene.bram, "bet": bet}),
        ("trick", {"game": scene.game, "seat": 0, "kind": "nudge"}),
        ("traits", {"person": scene.ada, "sleight": 30}),
        ("accuse", {"person": scene.bram, "game": scene.game, "seat": 0}),
        ("give", {"person": scene.ada, "amount": 1}),
        ("real-dice", {"person": scene.ada, "real": True}),
        ("undo", scene.now),
        ("share-screen", {"table": 1}),
    ]:
        with pytest.raises(Forbidden):
            send(scene, do, **keys)
    assert [who.name for who in scene.view(SCREEN).players] == ["Ada", "Bram"]
    assert not views.view(scene.tavern, SCREEN, other).actions
    send(scene, "pick", **scene.now, seat=0, option="d8")
    with pytest.raises(Stale):
        send(scene, "pick", game=scene.game, step=0, seat=0, option="d6")


def test_a_message_sent_again_counts_once_though_its_player_has_gone(scene):
    scene.table = scene.do(OpenTable(rules="crabjack", sitters=[scene.ada, scene.bram]))
    recap = send(scene, "cash-out", "1", person=scene.ada)
    assert send(scene, "cash-out", "1", person=scene.ada) == recap
    with pytest.raises(TavernError, match="another message"):
        send(scene, "cash-out", "1", person=scene.bram)
    with pytest.raises(Forbidden):
        send(scene, "start", table=1, person=scene.ada)


def test_its_key_is_for_one_table_and_can_be_replaced(scene):
    key = sharing.key(scene.tavern, 1)
    assert Key.among(scene.tavern, key).holder(scene.tavern) == SCREEN
    assert not Key.among(scene.tavern, "2" + key.removeprefix("1"))
    scene.do(sharing.NewSharedKeys())
    with pytest.raises(ShutOut):
        Key("shared", key).holder(scene.tavern)


def test_the_bet_goes_round_the_table_and_passes_over_an_empty_purse(scene):
    scene.table = scene.do(OpenTable(rules="crabjack", sitters=[scene.ada, scene.bram, scene.cora]))
    scene.do(SetPurse(person=scene.bram, amount=0))
    order = []
    for _ in range(3):
        order.append(turn(scene).heading)
        bet = turn(scene).panels[0].actions[0]
        scene.do(Abandon(game=carry_out(scene.tavern, SCREEN, Message.of(bet.send))))
    assert order == ["Ada", "Cora", "Ada"]


def test_one_press_deals_in_all_who_can_pay_and_waits_for_a_phone(scene):
    everyone = [scene.ada, scene.bram, scene.cora]
    scene.table = scene.do(OpenTable(rules="kings-dice", sitters=everyone, stake="10"))
    scene.do(SetPurse(person=scene.cora, amount=5))
    assert "Cora cannot cover it" in turn(scene).panels[0].text[0]
    scene.game = scene.press(SCREEN, "We’re in for 10 gp")
    assert scene.match.names == ["Ada", "Bram"]
    scene.do(Abandon(game=scene.game))
    scene.do(Sit(table=1, person=scene.dara))
    scene.press(SCREEN, "We’re in for 10 gp")
    assert not game_rows.open_games(scene.tavern, 1)
    assert "Dara" in turn(scene).panels[0].text[0]


def test_a_typed_hand_stays_under_its_cup(scene):
    scene.kings_dice()
    scene.do(TableRealDice(table=1, real=True))
    scene.roll(shown="9")
    scene.pick(7, 7)
    send(scene, "throw", **scene.now, seat=0, shown="37")
    shown, watched = as_json(scene.view(SCREEN)), as_json(scene.view(WATCHER))
    assert shown["table"] == watched["table"] and turn(scene).heading == "Bram"
    assert "37" not in repr(shared_view(scene.tavern, scene.view(SCREEN), scene.ada))
    send(scene, "correct", game=scene.game, seat=0, shown="38")
    page = shared_view(scene.tavern, scene.view(SCREEN), scene.ada)
    assert "38" not in repr(page) and "Ada asks to correct a roll." in page.notices[-1].text


def test_friends_are_seated_all_or_none_and_take_the_tables_dice(scene):
    table = scene.do(OpenTable(rules="crabjack"))
    scene.do(TableRealDice(table=table, real=True))
    for names, brings, why in [
        (["Edda", "edda "], [], "named twice"),
        (["Edda", ""], ["", "50"], "has no name"),
        (["Edda", "Finn"], ["", "a goat"], "goat"),
    ]:
        with pytest.raises(TavernError, match=why):
            scene.do(SeatFriends(table=table, names=names, brings=brings))
    assert not characters.find(scene.tavern, "Edda")
    scene.do(SeatFriends(table=table, names=["Edda", "", "ada", "Finn"], brings=["2,5"]))
    seated = tables.table(scene.tavern, table).seated
    purses = [(who.name, scene.purse(who.id), bool(who.real_dice)) for who in seated]
    assert purses == [("Edda", 250, True), ("Ada", 10_000, True), ("Finn", 10_000, True)]


def test_a_groups_real_dice_outlast_its_table_but_not_the_night(scene):
    def rolling_real():
        return [who.name for who in characters.roster(scene.tavern) if who.real_dice]

    scene.crabjack(sitters=[scene.ada, scene.bram])
    scene.do(TableRealDice(table=scene.table, real=True))
    scene.do(CloseTable(table=scene.table))
    assert rolling_real() == ["Ada", "Bram"]
    scene.do(CloseUp())
    assert rolling_real() == []
    scene.do(UseRealDice(person=scene.ada, real=True))
    scene.do(OpenTable(rules="crabjack"))
    scene.do(CloseUp())
    assert rolling_real() == ["Ada"]


def test_rolling_on_screen_reaches_those_who_have_yet_to_sit_down(scene):
    scene.do(UseRealDice(person=scene.ada, real=True))
    scene.do(TableRealDice(table=scene.do(OpenTable(rules="crabjack")), real=False))
    assert not characters.member(scene.tavern, scene.ada).real_dice


def test_a_broke_player_pawns_something_and_the_table_sees_it(scene):
    scene.crabjack(sitters=[scene.ada, scene.bram])
    scene.do(SetPurse(person=scene.bram, amount=0))

    def page():
        return shared_view(scene.tavern, scene.view(SCREEN), scene.bram)

    assert not page().notices
    assert "Ask for a loan" in [one.label for own in page().purses[1].more for one in own.actions]
    send(scene, "ask-to-borrow", person=scene.bram, thing="an axe")
    (waiting,) = page().notices
    assert waiting.title == "Waiting for the game master" and "an axe" in waiting.text[0]
    scene.press(GAME_MASTER, "Name its worth", amount="5", lender="Old Maud")
    assert not page().notices
    assert [row.name for row in page().log.at_stake] == ["an axe"]
