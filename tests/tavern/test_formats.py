"""What each format plays next, and whose coin it will stake."""

import pytest

from taverndice.core.errors import TavernError
from taverndice.live import views
from taverndice.live.viewers import Viewer
from taverndice.tavern.economy.cashing_out import CashOut
from taverndice.tavern.people import cast, retiring
from taverndice.tavern.play.dealing import npc_play
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.play.tables.seating import Sit


def turn(scene, person, table):
    (panel,) = views.view(scene.tavern, Viewer(person), table).slot("turn")
    return " ".join(panel.text), [action.label for action in panel.actions]


@pytest.fixture
def turns(scene):
    return scene.do(OpenTable(rules="crabjack-half", sitters=[scene.ada, scene.bram], turns=1))


def test_no_next_game_is_offered_once_the_partner_has_cashed_out(scene, turns):
    assert turn(scene, scene.ada, turns)[1] == ["Next game"]
    scene.do(CashOut(person=scene.bram))
    said, offered = turn(scene, scene.ada, turns)
    assert "Bram has cashed out" in said and not offered


@pytest.mark.parametrize("banks", [False, True])
def test_nobody_is_staked_while_they_are_at_another_table(scene, turns, banks):
    table = scene.do(OpenTable(rules="crabjack", house=scene.bram, stake=100)) if banks else turns
    scene.do(Sit(table=scene.do(OpenTable(rules="kings-dice")), person=scene.bram), scene.bram)
    start = Start(table=table, person=scene.ada)
    with pytest.raises(TavernError, match="Bram is at another table"):
        scene.do(start, scene.ada)
    assert "Come back to this table" in turn(scene, scene.bram, table)[1]
    scene.do(Sit(table=table, person=scene.bram), scene.bram)
    assert scene.do(start, scene.ada)


def test_a_retired_npc_banks_no_more(scene):
    maud = cast.npc(scene.tavern, "Old Maud")
    table = scene.do(OpenTable(rules="crabjack", house=maud))
    scene.do(retiring.Retire(person=maud))
    with pytest.raises(TavernError, match="Old Maud has retired"):
        scene.do(Start(table=table, person=scene.ada))


def test_npcs_play_the_house_once_for_each_time_round_the_table(scene):
    maud = cast.npc(scene.tavern, "Old Maud")
    table = scene.do(OpenTable(rules="crabjack", sitters=[scene.ada, scene.bram, maud]))
    for person in (scene.ada, scene.bram):
        scene.do(Start(table=table, person=person))
        while steps := npc_play.chores(scene.tavern, table, "web"):
            npc_play.take(scene.tavern, steps[0])
    assert scene.told.count("Old Maud bets 10 gp") == 1
