import pytest

from taverndice.core.errors import TavernError
from taverndice.live.viewers import GAME_MASTER, WATCHER, Viewer
from taverndice.tavern.economy.cashing_out import CashOut
from taverndice.tavern.economy.purses import GiveCredit, Take
from taverndice.tavern.play.bets import pausing
from taverndice.tavern.play.dealing.correcting import Correct
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.play.tables import matches
from taverndice.tavern.tavern import Forbidden


@pytest.fixture(autouse=True)
def ada_has_real_dice(scene):
    scene.real_dice(scene.ada)


def bet_and_type(scene, die, shown):
    scene.pick(die)
    scene.bet(scene.bram, scene.cora, "odd")
    scene.do(pausing.CloseBetting(**scene.now))
    scene.roll(shown=shown, actor=scene.ada)


def correct(scene, shown, seat=0):
    scene.do(Correct(game=scene.game, seat=seat, shown=shown))


def test_a_player_asks_and_the_rolls_bets_settle_on_the_right_face(scene):
    scene.crabjack(pauses=True)
    bet_and_type(scene, "d8", "7")
    scene.press(Viewer(scene.ada), "Ask to correct it", shown="4")
    assert (scene.match.ended, scene.purse(scene.bram)) == ("played", 10_100)
    scene.press(GAME_MASTER, "Correct it")
    assert (scene.match.ended, scene.match.state.total) == (None, 4)
    assert [scene.purse(who) for who in (scene.ada, scene.bram, scene.cora)] == [
        9_000,
        9_900,
        10_100,
    ]
    assert not scene.view(GAME_MASTER).slot("request") and "lapsed" not in scene.told
    assert matches.record(scene.tavern, scene.match).moves[1:] == [
        {"seat": 0, "roll": [4], "typed": True}
    ]


def test_a_refusal_changes_nothing_and_is_told(scene):
    scene.crabjack(pauses=True)
    bet_and_type(scene, "d8", "3")
    scene.press(Viewer(scene.ada), "Ask to correct it", shown="7")
    scene.press(GAME_MASTER, "Let it stand")
    assert scene.match.state.total == 3
    assert "stands as it was typed" in scene.view(Viewer(scene.ada)).log[-1].text


def test_later_moves_are_undone_and_their_bets_refunded(scene):
    scene.crabjack(pauses=True)
    bet_and_type(scene, "d8", "2")
    scene.pick("d4")
    scene.bet(scene.bram, scene.cora, "odd", stake=500)
    scene.roll(1)
    scene.pick("d6")
    scene.bet(scene.bram, scene.cora, "odd", stake=700)
    correct(scene, "3")
    assert (scene.match.state.rolled, scene.purse(scene.bram)) == (((8, 3),), 10_100)
    scene.pick("d4")
    scene.roll(2)
    assert scene.match.state.rolled[-1] == (4, 1)  # it was seen, so it stands


@pytest.mark.parametrize("bram_has_rolled", [False, True])
def test_those_who_rolled_at_once_keep_their_faces_and_their_bets(scene, bram_has_rolled):
    scene.kings_dice(pauses=True)
    scene.roll(shown="9")
    scene.pick(2, 2)
    scene.bet(scene.cora, scene.bram, "nearest", seat=0, against=100)
    scene.do(pausing.CloseBetting(**scene.now))
    scene.roll(seat=0, shown="2")
    if bram_has_rolled:
        scene.roll(3, 4)
    correct(scene, "4 6")
    if not bram_has_rolled:
        assert "10" not in scene.view(WATCHER).log[-2].text
        scene.roll(3, 4)
    assert [part.total for part in scene.match.state.parts] == [10, 7]
    assert scene.purse(scene.cora) == 10_100


def test_only_a_seats_latest_typed_roll_can_be_corrected(scene):
    scene.crabjack()
    scene.pick("d8")
    scene.roll(2)
    with pytest.raises(TavernError, match="typed in no roll"):
        correct(scene, "3")
    scene.pick("d4")
    scene.roll(shown="1")
    scene.press(Viewer(scene.ada), "Ask to correct it", shown="2")
    scene.pick("d6")
    scene.roll(shown="1")
    assert not scene.view(GAME_MASTER).slot("request")
    assert all(
        "has lapsed" in scene.heard(viewer)[-1] for viewer in (GAME_MASTER, Viewer(scene.ada))
    )
    for shown, why in (("7", "1 to 6"), ("1", "what was typed")):
        with pytest.raises(TavernError, match=why):
            correct(scene, shown)
    with pytest.raises(Forbidden):
        scene.do(Correct(game=scene.game, seat=0, shown="2"), scene.bram)


def test_with_winnings_spent_a_player_can_still_ask_and_the_game_master_is_told_why_not(scene):
    scene.crabjack(pauses=True)
    bet_and_type(scene, "d8", "3")
    scene.do(Take(person=scene.bram, amount=10_000))
    scene.press(Viewer(scene.ada), "Ask to correct it", shown="4")
    (request,) = scene.view(GAME_MASTER).slot("request")
    assert "Bram has 1 gp and would have to hand back 2 gp" in request.text[1]
    scene.do(GiveCredit(person=scene.bram, amount=100))
    scene.press(GAME_MASTER, "Correct it")
    assert scene.heard(Viewer(scene.bram))[-1].endswith("in that game from +1 gp to −1 gp.")


def test_a_roll_that_can_no_longer_be_corrected_says_why(scene):
    scene.crabjack(pauses=True)
    bet_and_type(scene, "d8", "7")
    scene.do(CashOut(person=scene.bram))
    (told,) = scene.view(Viewer(scene.ada)).slot("tools")
    assert told.text[0].startswith("Your 7 cannot be corrected. Bram has cashed out")


def test_nobody_else_can_overtake_a_request_until_it_is_answered_or_withdrawn(scene):
    scene.table = scene.do(OpenTable(rules="crabjack", sitters=[scene.ada, scene.bram], turns=1))
    scene.game = scene.do(Start(table=scene.table))
    scene.pick("d12")
    scene.roll(shown="12")
    scene.press(Viewer(scene.ada), "Ask to correct it", shown="11")
    elsewhere = Start(table=scene.do(OpenTable(rules="crabjack")), person=scene.bram)
    for command in (Start(table=scene.table), elsewhere, CashOut(person=scene.bram)):
        assert "Wait for the game master's answer" in scene.tavern.refusal(command, scene.bram)
    assert "Ada has asked to correct" in scene.view(Viewer(scene.bram)).slot("turn")[0].text[1]
    assert "Answer that first" in scene.tavern.refusal(Start(table=scene.table))
    scene.press(Viewer(scene.ada), "Withdraw the request")
    assert not scene.tavern.refusal(Start(table=scene.table), scene.bram)
    scene.press(Viewer(scene.ada), "Ask to correct it", shown="11")
    scene.press(GAME_MASTER, "Correct it")
    assert all(
        "changes your result" in scene.heard(Viewer(who))[-1] for who in (scene.ada, scene.bram)
    )


def test_winnings_that_a_request_could_take_back_cannot_be_staked(scene):
    scene.crabjack(pauses=True)
    bet_and_type(scene, "d8", "3")
    scene.press(Viewer(scene.ada), "Ask to correct it", shown="4")
    scene.pick("d4")
    with pytest.raises(TavernError, match="Bram may have to hand back 2 gp"):
        scene.offer(scene.bram, "odd", stake="all in")
    scene.offer(scene.bram, "odd", stake=9_900)


def test_the_game_master_is_asked_at_any_table_until_the_next_game(scene):
    scene.crabjack()
    scene.pick("d8")
    scene.roll(shown="7")
    scene.press(Viewer(scene.ada), "Ask to correct it", shown="4")
    own, scene.table = scene.table, scene.do(OpenTable(rules="kings-dice"))
    (request,) = scene.view(GAME_MASTER).slot("request")
    assert "Ada typed 7 for the d8, and says that it showed 4" in request.text[0]
    scene.do(Start(table=own, person=scene.ada), scene.ada)
    assert not scene.view(GAME_MASTER).slot("request")
    assert "Ada's correction" in scene.heard(GAME_MASTER)[-1]
