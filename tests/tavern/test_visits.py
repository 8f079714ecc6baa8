"""A purse is set once a visit, on every way in."""

import json
import shutil
from pathlib import Path

import pytest
from support import as_released

from taverndice.core.errors import TavernError
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.economy import recap_reports as reports
from taverndice.tavern.economy import recaps, requests
from taverndice.tavern.economy.cashing_out import CashOut
from taverndice.tavern.economy.purses import Give, GiveCredit, SetPurse, Take
from taverndice.tavern.economy.requests import Answer, AskToBring, Join
from taverndice.tavern.economy.visits import Arrive, figure_to_ask
from taverndice.tavern.people import access, characters, holdings, names
from taverndice.tavern.play.dealing.start_and_end import Abandon
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.play.tables.seating import Remove, Seat

MID_EVENING = Path(__file__).parents[1] / "fixtures" / "format-1-mid-evening"


def nod(tavern, allow=True):
    for request in requests.waiting(tavern):
        tavern.do(Answer(knock=request.id, allow=allow))


def join(scene, token, name, brings=None):
    scene.do(Join(token=token, name=name, brings=brings))
    nod(scene.tavern)
    return access.device(scene.tavern, token)[1]


def nets(scene, number):
    return reports.data(recaps.recap(scene.tavern, number))["net"]


def told_to(scene, person):
    events = scene.tavern.events_after(0)
    return " ".join(event.words(scene.tavern.coins) for event in events if event.audience == person)


def test_a_banker_on_credit_moves_to_a_new_phone(scene):
    scene.do(SetPurse(person=scene.bram, amount=2_000))
    scene.do(GiveCredit(person=scene.bram, amount=10_000))
    scene.crabjack(house=scene.bram, stake=500)
    assert (scene.purse(scene.bram), holdings.held(scene.tavern, scene.bram)) == (-5_000, 7_000)
    join(scene, "new phone", "Bram", 0)
    scene.pick("d12")
    scene.roll(12)
    assert scene.purse(scene.bram) == 2_500


def test_a_form_that_was_opened_before_a_win_does_not_undo_it(scene):
    scene.crabjack(stake=3_000)
    scene.pick("d8")
    scene.roll(7)
    assert scene.purse(join(scene, "new phone", "Ada", 10_000)) == 11_500


def test_another_spelling_joins_the_same_purse(scene):
    first = join(scene, "one", "K’tharr", 1_200)
    assert join(scene, "two", "K'tharr", 10_000) == first
    assert scene.purse(first) == 1_200


def test_a_newcomer_who_asks_from_two_browsers_brings_it_once(scene):
    scene.crabjack()
    for token in ("one", "two"):
        scene.do(Join(token=token, name="Zed", brings=4_000))
    scene.do(Answer(knock=requests.waiting(scene.tavern)[0].id, allow=True))
    zed = access.device(scene.tavern, "one")[1]
    scene.do(names.Rename(person=zed, name="Zedd"))
    nod(scene.tavern)
    assert (access.device(scene.tavern, "two")[1], scene.purse(zed)) == (zed, 4_000)


def test_a_request_follows_its_person_and_never_a_name(scene):
    scene.crabjack()
    scene.do(AskToBring(person=scene.bram, amount=2_000), scene.bram)
    scene.do(names.Rename(person=scene.bram, name="Brahm"))
    nod(scene.tavern)
    assert (scene.purse(scene.bram), characters.find(scene.tavern, "Bram")) == (12_000, None)
    scene.do(Join(token="stranger", name="Zed", brings=5))
    scene.do(names.Rename(person=scene.cora, name="Zed"))
    with pytest.raises(TavernError, match="Someone else has become Zed"):
        nod(scene.tavern)


def test_the_same_request_twice_is_one_and_a_nod_is_for_one_amount(scene):
    scene.crabjack()
    first, again, other = (
        scene.do(AskToBring(person=scene.bram, amount=amount), scene.bram) for amount in (5, 5, 900)
    )
    assert first == again != other
    with pytest.raises(TavernError, match="no longer asked"):
        scene.do(Answer(knock=first, allow=True))
    nod(scene.tavern)
    assert scene.purse(scene.bram) == 10_900


def test_a_request_lapses_with_its_visit_and_its_owner_is_told(scene):
    scene.crabjack()
    scene.do(AskToBring(person=scene.bram, amount=2_000), scene.bram)
    scene.do(Join(token="new phone", name="Bram"))
    scene.do(CashOut(person=scene.bram))
    assert requests.waiting(scene.tavern) == []
    assert "20 gp. That was not answered in time" in told_to(scene, scene.bram)
    device, _ = access.device(scene.tavern, "new phone")
    assert "not answered" in requests.of_device(scene.tavern, device).standing(scene.tavern.coins)


def test_a_refusal_is_told_to_its_owner_who_may_ask_again(scene):
    scene.crabjack()
    scene.do(AskToBring(person=scene.bram, amount=2_000), scene.bram)
    scene.do(Join(token="stranger", name="Zed", brings=10**6))
    nod(scene.tavern, allow=False)
    assert told_to(scene, scene.bram) == "The game master says no to your bringing 20 gp."
    device, _ = access.device(scene.tavern, "stranger")
    assert "says no" in requests.of_device(scene.tavern, device).standing(scene.tavern.coins)
    scene.do(Join(token="stranger", name="Zod", brings=0))
    assert [request.name for request in requests.waiting(scene.tavern)] == ["Zod"]


WAYS_BACK = {
    "a phone": lambda scene, brings: join(scene, "phone", "bram", brings),
    "asking": lambda scene, brings: scene.do(AskToBring(person=scene.bram, amount=brings)),
    "add-player": lambda scene, brings: scene.do(Arrive(name="Bram", brings=brings)),
    "seat": lambda scene, brings: scene.do(Seat(table=scene.table, name="Bram", brings=brings)),
}


@pytest.mark.parametrize("way", WAYS_BACK)
@pytest.mark.parametrize(("brings", "purse"), [(None, 10_300), (700, 700), (0, 0)])
def test_someone_comes_back_with_what_they_last_had_or_name(scene, way, brings, purse):
    scene.crabjack()
    scene.do(CashOut(person=scene.bram))
    scene.do(Give(person=scene.bram, amount=500))
    scene.do(Take(person=scene.bram, amount=200))
    assert figure_to_ask(scene.tavern, "Bram") == 10_300
    WAYS_BACK[way](scene, brings)
    nod(scene.tavern)
    assert (scene.purse(scene.bram), figure_to_ask(scene.tavern, "Bram")) == (purse, None)
    (between,) = recaps.earlier(scene.tavern, 1)
    assert (between.kind, nets(scene, between.id)) == ("between", {"Bram": 300})
    told = recaps.recap(scene.tavern, scene.do(CashOut(person=scene.bram)))
    assert reports.text(told, scene.tavern.coins)[1:] == [
        "Bram breaks even",
        "Between visits: Bram +5 gp (given or taken +5 gp)",
        "Between visits: Bram −2 gp (given or taken −2 gp)",
    ]
    assert recaps.recap(scene.tavern).between_visits.lines == ()


def test_seating_someone_never_changes_what_they_have(scene):
    scene.do(Give(person=scene.ada, amount=1_000))
    scene.do(CashOut(person=scene.bram))
    for _ in range(2):
        table = scene.do(OpenTable(rules="crabjack", sitters=[scene.bram]))
        scene.do(Seat.read({"table": table, "name": "Ada", "brings": ""}))
    assert (scene.purse(scene.ada), scene.purse(scene.bram)) == (11_000, 10_000)


def test_an_npc_is_seated_with_the_figure_that_is_named(scene):
    scene.crabjack()
    assert scene.purse(scene.do(Seat(table=scene.table, name="Old Maud", brings=3_000))) == 3_000


def test_setting_a_purse_counts_what_games_hold(scene):
    scene.crabjack(stake=1_000)
    scene.pick("d8")
    scene.bet(scene.bram, scene.cora, "odd", stake=300)
    with pytest.raises(TavernError, match="hold 3 gp of Bram's coin"):
        scene.do(SetPurse(person=scene.bram, amount=299))
    for who in (scene.ada, scene.bram, scene.cora):
        scene.do(SetPurse(person=who, amount=5_000))
    scene.do(Abandon(game=scene.game))
    assert {scene.purse(who) for who in (scene.ada, scene.bram, scene.cora)} == {5_000}
    assert nets(scene, None) == {}


def test_a_removed_phone_needs_a_nod_under_any_name_until_the_code_changes(scene):
    scene.do(Remove(person=join(scene, "rowdy", "Dov", 100)))
    scene.do(Join(token="cookies cleared", name="Not Dov", brings=0))
    assert access.device(scene.tavern, "cookies cleared")[1] is None
    scene.do(access.ChangeLocks())
    scene.do(Join(token="friend", name="Eve"))
    assert scene.purse(access.device(scene.tavern, "friend")[1]) == 10_000


def test_a_phone_is_refused_in_its_own_terms(scene):
    scene.crabjack()
    refusal = scene.tavern.refusal(CashOut(person=scene.ada), scene.ada)
    assert refusal == "You have coin on a game that is under way. Wait until it is over."


def test_a_campaign_left_in_mid_evening_keeps_its_recaps_and_its_requests(run, db):
    shutil.copy(MID_EVENING / "campaign.db", db)
    for command, expected in as_released(MID_EVENING).items():
        found = json.loads(run(*command.split()).stdout)
        assert {key: found[key] for key in expected} == expected
    tavern = open_campaign(db)
    assert [(request.id, request.asks(tavern.coins)) for request in requests.waiting(tavern)] == [
        (5, "Dovid wants to add 20 gp."),
        (6, "A new device wants to be Ada. The purse stays as it is."),
        (7, "A new device wants to be Bram, and to come back with 60 gp (last had 90 gp)."),
        (8, "Zed wants to come in with 40 gp."),
    ]
    nod(tavern)
    tavern.do(Arrive(name="Cora"))
    names = ("Ada", "Bram", "Cora", "Dovid", "Zed")
    purses = [characters.named(tavern, name).purse for name in names]
    assert purses == [9_500, 6_000, 11_250, 11_000, 4_000]
    assert holdings.held(tavern, characters.named(tavern, "Ada").id) == 1_000
    tavern.db.close()
    run("check")


def test_twins_made_by_invisible_characters_are_both_reachable(run, db):
    shutil.copy(MID_EVENING / "campaign.db", db)
    assert 'type "ada #6"' in run("purses").stdout
    run("purses", "give", "ADA", "1")
    run("purses", "give", "Ada\u3164", "2")
    run("purses", "rename", "ada #6", "Ada the Second")
    run("purses", "rename", "#7", "Nameless")
    purses = json.loads(run("purses", "--json").stdout)["purses"]
    assert (purses["Ada"], purses["Ada the Second"], purses["Nameless"]) == (9_600, 900, 300)
