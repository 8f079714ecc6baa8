"""A mistyped name makes nobody, on any way in."""

import json

import pytest

from taverndice.core.errors import AskFirst
from taverndice.tavern.economy import requests, visits
from taverndice.tavern.people import cast, characters, names, places
from taverndice.tavern.play.downtime.downtime import Downtime
from taverndice.tavern.play.tables.seating import Seat

SLIPS = {
    "Thorin": ["Thorn", "Throin", "Thorim", "Thorinn", "horin"],
    "Bram": ["Barm", "Brm"],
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
    "adding": lambda name: visits.Arrive(name=name),
    "calling": lambda name: visits.BringIn(name=name),
    "seating": lambda name: Seat(table=1, name=name),
    "joining": lambda name: requests.Join(token="phone", name=name, brings=0),
    "an NPC": lambda name: cast.AddNpc(name=name),
    "a place": lambda name: places.AddPlace(name=name),
}


@pytest.mark.parametrize("way_in", WAYS_IN.values(), ids=WAYS_IN)
def test_a_near_name_is_refused_until_it_is_said_to_be_new(scene, way_in):
    scene.crabjack()
    for typed, meant in {"Barm": "Bram", "Silas Quil": "Silas Quill"}.items():
        with pytest.raises(AskFirst, match=rf'mean "{meant}".*type "{typed} \(new\)"'):
            scene.do(way_in(typed))
    scene.do(way_in("Barm (New)"))
    assert characters.roster(scene.tavern)[-1].name == "Barm"


def test_a_nod_lets_in_a_name_that_has_become_near_meanwhile(scene):
    scene.crabjack()
    for name in ("Thorin", "Thorn"):
        scene.do(requests.Join(token=name, name=name))
    for request in requests.waiting(scene.tavern):
        scene.do(requests.Answer(knock=request.id, allow=True))
    assert [who.name for who in characters.roster(scene.tavern)[-2:]] == ["Thorin", "Thorn"]


def test_nobody_becomes_one_of_the_ready_cast_unawares(scene):
    week = {"rules": "crabjack", "brings": 100, "bet": 2, "days": 1}
    for command in (WAYS_IN["joining"]("old maud"), Downtime(name="Old Maud", **week)):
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
