"""Which game a phone shows, and which table the big screen does."""

import pytest
from scene import Scene

from taverndice.live import spotlight, views
from taverndice.live.viewers import Viewer
from taverndice.tavern.play.bets.offers import Accept, Offer
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.evening.table_setup import OpenTable


@pytest.fixture
def scene(db):
    return Scene(db)


def table_of(scene, person):
    return views.usual_view(scene.tavern, Viewer(person)).table


def test_a_bettor_sees_the_roll_that_they_bet_on_and_keeps_their_own_result(scene):
    scene.crabjack(pauses=True)
    adas, scene.game = scene.game, scene.do(Start(table=scene.table, person=scene.bram))
    brams = scene.game
    scene.pick("d12")
    bet = scene.do(Offer(person=scene.cora, **scene.now, seat=0, kind="even", stake=100))
    scene.do(Accept(person=scene.ada, bet=bet))
    assert [table_of(scene, who).focus for who in (scene.ada, scene.cora)] == [adas, brams]
    scene.roll(12)
    assert table_of(scene, scene.cora).focus == table_of(scene, scene.bram).focus == brams
    assert table_of(scene, scene.cora).winnings == (("Your side bets", 100),)

    scene.game = adas
    scene.pick("d8")
    bram = table_of(scene, scene.bram)
    assert (bram.focus, bram.winnings) == (adas, (("Your last game", -1_000),))


@pytest.mark.parametrize("bets", ["none", "on that game", "on both"])
def test_an_onlooker_stays_with_a_game_through_its_deciding_roll(scene, bets):
    scene.crabjack(pauses=True)
    adas, brams = scene.game, scene.do(Start(table=scene.table, person=scene.bram))
    for scene.game in (adas, brams):
        scene.pick("d12")
        if bets == "on both" or (bets == "on that game" and scene.game == brams):
            bet = scene.do(Offer(person=scene.cora, **scene.now, seat=0, kind="even", stake=100))
            scene.do(Accept(person=scene.ada if scene.game == brams else scene.bram, bet=bet))

    def watched():
        return {table_of(scene, onlooker).focus for onlooker in (scene.cora, None)}

    assert watched() == {brams}
    scene.roll(12)
    assert watched() == {brams}
    scene.game = adas
    scene.roll(7)
    assert watched() == {adas}


def test_the_screen_turns_for_a_beat_and_not_for_each_move(scene):
    scene.crabjack()
    other = scene.do(OpenTable(rules="crabjack"))
    scene.do(Start(table=other, person=scene.bram))
    scene.pick("d8")
    assert spotlight.liveliest_table(scene.tavern) == other
    scene.roll(7)
    assert spotlight.liveliest_table(scene.tavern) == scene.table
    scene.game += 1
    scene.pick("d8")
    assert spotlight.liveliest_table(scene.tavern) == other
