"""A mistyped name makes nobody, on any way in."""

import json

import pytest

from taverndice.core.errors import AskFirst
from taverndice.live.viewers import GAME_MASTER
from taverndice.tavern.economy import requests, visits
from taverndice.tavern.people import cast, characters, names, places
from taverndice.tavern.play.downtime.downtime import Downtime
from taverndice.tavern.play.evening.friends import SeatFriends
from taverndice.tavern.play.tables.seating import Seat

SLIPS = {
    "Thorin": ["Thorn", "Throin", "Thorim", "Thorinn", "horin"],
    "Bram": ["Barm", "Brm", "Bran"],
    "Zoë": ["Zoe"],
    "Old Maud": ["OldMaud", "Old Mud", "old-maud"],
    "Guard 2": ["Gaurd 2"],
    "Фёдор": ["Федор"],
}
DISTINCT = [
    *["A", "B", "Ada", "Ava", "Bob", "Rob", "Cora", "Dora", "Dara", "Tom", "Tim", "Amy", "May"],
    *["P1", "P2", "Player 1", "Player 11", "Player A", "Player B", "Guard", "Guard 2"],
    *["Old Tom", "Young Tom", "Alice", "Alicia", "春", "夏", "🐀", "🦀"],
]


def test_a_slip_is_told_from_an_ordinary_other_name():
    assert all(names.is_slip(typed, known) for known in SLIPS for typed in SLIPS[known])
    assert [(a, b) for a in DISTINCT for b in DISTINCT if a != b and names.is_slip(a, b)] == []


WAYS_IN = {
    "calling": lambda name: visits.BringIn(name=name),
    "seating": lambda name: Seat(table=1, name=name),
    "among friends": lambda name: SeatFriends(table=1, names=["Dov", name]),
}


def latest(scene, count):
    return [who.name for who in characters.roster(scene.tavern)[-count:]]


@pytest.mark.parametrize("way_in", WAYS_IN.values(), ids=WAYS_IN)
def test_a_near_name_is_refused_until_it_is_said_to_be_new(scene, way_in):
    scene.crabjack()
    for typed, meant in {"Barm": "Bram", "Silas Quil": "Silas Quill"}.items():
        with pytest.raises(AskFirst, match=rf'mean "{meant}".*type "{typed} \(new\)"'):
            scene.do(way_in(typed))
    scene.do(way_in("Barm (New)"))
    assert latest(scene, 1) == ["Barm"]


def test_adding_someone_says_that_they_are_new(scene):
    scene.do(visits.Arrive(name="Adam"))
    scene.do(cast.AddNpc(name="Bran"))
    scene.do(places.AddPlace(name="Coral"))
    assert latest(scene, 3) == ["Adam", "Bran", "Coral"]


def test_two_who_are_named_together_are_two_people(scene, run):
    scene.crabjack()
    scene.do(SeatFriends(table=1, names=["Thorin", "Thorn", "Adam", "Ada"]))
    assert latest(scene, 3) == ["Thorin", "Thorn", "Adam"]
    seats = ["--player", "Bran", "--player", "Bram", "--npc", "Grum", "--npc", "Grim"]
    run("play", "kings-dice", *seats, "--stake", 10, answers=["50", "quit"])
    assert latest(scene, 3) == ["Bran", "Grum", "Grim"]


def test_the_game_master_is_asked_about_a_near_name_at_the_door(scene):
    scene.table = None
    scene.do(requests.Join(token="script", name="Adam"))
    (asked,) = scene.view(GAME_MASTER).slot("request")
    assert "Refuse it if they meant Ada." in asked.text[-1]
    scene.press(GAME_MASTER, "Allow")
    assert latest(scene, 1) == ["Adam"]


def test_nobody_becomes_one_of_the_ready_cast_unawares(scene):
    week = {"rules": "crabjack", "brings": 100, "bet": 2, "days": 1}
    joining = requests.Join(token="phone", name="old maud")
    for command in (joining, visits.Arrive(name="Old Maud"), Downtime(name="Old Maud", **week)):
        with pytest.raises(AskFirst, match="ready cast"):
            scene.do(command)


def test_the_commands_settle_nothing_for_a_slip(run):
    def purses():
        return json.loads(run("purses", "--json").stdout)["purses"]

    run("purses", "set", "Thorin Oak", 50)
    run("purses", "set", "Old", "Maud", 7)
    run("cash-out")
    assert "Old Maud 7 gp NPC" in " ".join(run("purses").stdout.split())
    before, week = purses(), ["crabjack", "--brings", 20, "--bet", 1, "--days", 1]
    for slip in ("Thorn Oak", "Thorin"):
        for command in (
            ["downtime", slip, *week],
            ["purses", "set", slip, 5],
            ["play", "crabjack", "--player", slip],
        ):
            assert "Thorin Oak" in " ".join(run(*command, status=2).stderr.split())
    assert purses() == before
    told = json.loads(run("downtime", "Thorn Oak (new)", *week, "--json").stdout)
    assert "Thorn Oak" in told["net"]
