"""What panels and the log say, where a stranger could be misled."""

import time

from scene import Scene

from taverndice.live import log, views
from taverndice.live.viewers import GAME_MASTER, Viewer
from taverndice.tavern.economy.loans import AskToBorrow
from taverndice.tavern.economy.requests import Join
from taverndice.tavern.people import characters
from taverndice.tavern.play.dealing.moves import Pick
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.evening.scenes import OpenScene
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.play.tables.seating import Sit


def test_the_place_where_someone_sits_is_their_likeliest_lender(db):
    scene = Scene(db)
    table = scene.do(OpenScene(name="The Tarred Eel"))
    scene.do(Sit(table=table, person=scene.ada))
    scene.do(AskToBorrow(person=scene.ada, thing="a horse"), scene.ada)
    (request,) = views.view(scene.tavern, GAME_MASTER, table).slot("request")
    _, lender, _ = request.actions[0].inputs
    assert lender.value == "The Tarred Eel"


def test_last_weeks_secrets_are_not_news(db, monkeypatch):
    scene, now = Scene(db), time.time()
    scene.crabjack()
    scene.allow_tricks()
    scene.ready("nudge")
    scene.pick("d8")
    scene.roll(6, secret=[20])

    def secrets():
        lines = log.log(scene.tavern, Viewer(scene.ada), scene.table)
        return [line.text for line in lines if line.private]

    assert "Your nudge works" in secrets()[-1]
    monkeypatch.setattr(time, "time", lambda: now + 7 * 24 * 3600)
    scene.table = scene.do(OpenTable(rules="crabjack"))
    assert not secrets()


def test_an_onlooker_at_crabjack_is_shown_the_way_to_a_side_bet(db):
    scene = Scene(db)
    scene.crabjack()
    (way,) = scene.view(Viewer(scene.bram)).slot("bets")
    assert not scene.view(Viewer(scene.ada)).slot("bets")
    scene.press(Viewer(scene.bram), way.actions[0].label)
    scene.do(Pick(**scene.now, seat=0, option="d8", then_roll=True), scene.ada)
    assert scene.press(Viewer(scene.bram), "Ada rolls odd")


def test_a_new_table_takes_nobody_whose_phone_is_in_a_game(db):
    scene = Scene(db)
    scene.do(Join(token="phone", name="Dara"))
    dara, table = characters.named(scene.tavern, "Dara").id, scene.do(OpenTable(rules="crabjack"))
    scene.do(Start(table=table, person=dara))
    turns = OpenTable(rules="crabjack", sitters=[scene.ada, dara], turns=1)
    assert "Dara is in a game at another table" in scene.tavern.refusal(turns)


def test_a_lone_player_is_not_asked_to_pause_for_side_bets(db):
    scene = Scene(db)
    scene.table = scene.do(OpenScene(name="The Tarred Eel"))
    view = scene.view(Viewer(scene.ada))
    assert view.slot("turn") and not view.slot("bets")
