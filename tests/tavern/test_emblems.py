"""Everyone has a colour and a badge, and no two at a table have the same."""

import shutil
from pathlib import Path

import pytest

import taverndice.web
from taverndice.core.errors import TavernError
from taverndice.live.as_json import as_json
from taverndice.live.viewers import WATCHER, Viewer
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.people import cast, characters, emblems, ready_cast
from taverndice.tavern.people.players import AddPlayer
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.play.tables import tables
from taverndice.tavern.play.tables.wearing import Wear

FIXTURES = Path(__file__).parents[1] / "fixtures"
WEB = Path(taverndice.web.__file__).parent


def assert_told_apart(people):
    assert len({who.colour for who in people}) == len({who.badge for who in people}) == len(people)


def emblem(scene, person):
    return characters.member(scene.tavern, person).emblem


def test_a_full_table_is_told_apart_though_all_came_dressed_alike(scene):
    assert_told_apart(characters.roster(scene.tavern))
    guests = [scene.do(AddPlayer(name=f"Guest {number}", brings=100)) for number in range(12)]
    for guest in guests:
        scene.do(Wear(person=guest, colour="indigo", badge="cat"), guest)
    bosun = cast.npc(scene.tavern, "Bosun Harrow")
    table = scene.do(OpenTable(rules="crabjack", house=bosun, sitters=guests))
    assert_told_apart(tables.table(scene.tavern, table).company)
    assert emblem(scene, guests[0]) == ("indigo", "cat")
    assert emblem(scene, bosun).badge == "anchor"


def test_a_change_shows_on_seat_and_bet_and_a_neighbours_is_refused(scene):
    scene.kings_dice()
    scene.press(Viewer(scene.ada), "Change colour", colour=" Teal")
    scene.press(Viewer(scene.ada), "Change badge", badge="skull")
    with pytest.raises(TavernError, match=r"No colour called .teal. is free. Pick red, blue"):
        scene.do(Wear(person=scene.bram, colour="teal"))
    scene.roll(9)
    scene.pick(2, 2)
    scene.bet(scene.cora, scene.ada, "odd")
    seen, worn = as_json(scene.view(WATCHER)), {"colour": "teal", "badge": "skull"}
    assert seen["table"]["games"][0]["emblems"][0] == worn
    [bet] = [row for panel in seen["panels"] for row in panel["rows"]]
    assert (bet["emblem"], bet["rival"]) == (emblem(scene, scene.cora)._asdict(), worn)


@pytest.mark.parametrize("fixture", ["format-1", "format-2"])
def test_people_from_an_older_campaign_get_theirs(fixture, db):
    shutil.copy(FIXTURES / fixture / "campaign.db", db)
    tavern = open_campaign(db)
    roster = characters.roster(tavern)
    tavern.db.close()
    assert_told_apart([who for who in roster if who.kind != "place"])
    for who in roster:
        regular = ready_cast.regulars().get(who.name.lower())
        usual = [emblems.OF_A_PLACE.badge] if who.kind == "place" else emblems.BADGES
        assert who.badge in ([regular.emblem.badge] if regular else usual)


def test_every_colour_and_badge_is_drawn():
    own = [emblems.OF_A_PLACE, *(npc.emblem for npc in ready_cast.regulars().values())]
    sheet = (WEB / "static/emblems.css").read_text("utf-8")
    drawings = (WEB / "templates/badges.html").read_text("utf-8")
    for colour in (*emblems.COLOURS, *(one.colour for one in own)):
        assert f'[data-colour="{colour}"]' in sheet
    for badge in (*emblems.BADGES, *(one.badge for one in own)):
        assert f'id="badge-{badge}"' in drawings
