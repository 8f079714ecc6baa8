"""A change wakes the views that it touches, and no others."""

from contextlib import suppress

import pytest
from evening import NAMES, Evening

from taverndice.core.errors import TavernError
from taverndice.live.viewers import Key
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.economy.purses import Give
from taverndice.tavern.people import characters, names
from taverndice.tavern.store import tracking
from taverndice.tavern.tavern import tracked


@pytest.fixture
def night(db):
    return Evening(db, 1)


def test_a_move_costs_nothing_at_a_table_that_shares_no_purse(night):
    ada, bram, cora, dara = night.ids
    night.send(night.gm, "open", rules="kings-dice", sitters=[cora, dara])
    night.send(night.gm, "open", rules="crabjack", sitters=[ada], house=bram, stake="1")
    night.send(night.gm, "start", table=1)
    night.catch_up()
    woken = night.tavern.db.tracker.woken
    elsewhere = {follower.make for follower in night.followers if follower.key.text in NAMES[2:]}
    game = night.send(night.gm, "start", table=2, person=ada)
    night.send(night.gm, "pick", game=game, step=0, seat=0, option="d8")
    night.send(night.gm, "throw", game=game, step=1, seat=0, shown="7")
    assert woken and not elsewhere & {cell.key[0] for cell in woken}


def test_nothing_is_remembered_from_a_change_that_was_rolled_back(night):
    ada = night.ids[0]
    with suppress(TavernError), night.tavern.together():
        night.do(Give(person=ada, amount=1))
        assert characters.person(night.tavern, ada).purse == 50_001
        night.do(Give(person=999, amount=1))
    assert characters.person(night.tavern, ada).purse == 50_000


def test_another_processes_change_reaches_the_pages(night, db):
    night.catch_up()
    open_campaign(db).do(names.Rename(person=night.ids[0], name="Adah"))
    night.catch_up()
    (phone,) = (follower for follower in night.followers if follower.key == Key("seat", "Ada"))
    assert "Adah" in phone.parts["top"]


def test_what_nobody_watches_is_forgotten_and_the_rest_still_follows(db, monkeypatch):
    monkeypatch.setattr(tracking, "SPARE", 50)
    night = Evening(db, 1)
    night.catch_up()
    watched = len(night.tavern.db.tracker.cells)
    for number in range(2_000):
        night.tavern.setting(f"nothing {number}")
    assert len(night.tavern.db.tracker.cells) < 2 * watched + 100
    night.do(Give(person=night.ids[0], amount=100))
    night.catch_up()
    assert any("501 gp" in follower.parts.get("top", "") for follower in night.followers)


def test_game_after_game_takes_no_more_memory(db, monkeypatch):
    monkeypatch.setattr(tracking, "SPARE", 50)
    night, kept = Evening(db, 1), []
    night.send(night.gm, "open", rules="crabjack", stake="1")
    for _ in range(40):
        game = night.send(night.gm, "start", table=1, person=night.npc)
        night.catch_up()
        night.send(night.gm, "abandon", game=game)
        night.catch_up()
        kept.append(len(night.tavern.db.tracker.cells))
    assert kept[-1] - kept[19] < kept[2] - kept[0]  # 20 later games keep less than 2 early ones


@pytest.mark.parametrize(
    ("slip", "named"),
    [
        (lambda tavern: tavern.db.select("people", "id", "2"), "holds int"),
        (lambda tavern: tavern.db.select("settings", "key", 7), "holds str"),
        (lambda tavern: tavern.now, "clock"),
        (lambda tavern: tavern.actor, "acting"),
        (lambda tavern: tavern.set("hints", "off"), "write"),
        (lambda tavern: tavern.db.insert("settings", key="hints", value="off"), "write"),
        (lambda tavern: tavern.db.tracker.keep("note", 1), "keep"),
        (lambda tavern: list(tavern.db.stream("SELECT * FROM people")), "stream"),
    ],
)
def test_what_could_go_stale_unnoticed_is_stopped(db, slip, named):
    tavern = open_campaign(db)
    with pytest.raises(tracking.Untrackable, match=named):
        tracked(slip)(tavern)
    assert tavern.gives_hints


@pytest.mark.parametrize(
    "rest",
    [
        "OR key = 'b'",
        "AND value = '' OR KEY = 'b'",
        "AND EXISTS (SELECT 1 FROM Settings WHERE key = 'b')",
    ],
)
def test_a_select_that_reaches_past_its_key_is_followed_there(db, rest):
    tavern = open_campaign(db)
    tavern.set("a", "1")
    count = tracked(lambda tavern: len(tavern.db.select("settings", "key", "a", rest)))
    before = count(tavern)
    tavern.set("b", "2")
    assert count(tavern) == before + 1


def test_rechecking_finds_what_was_altered_or_never_tracked(db, rechecked):
    tavern, outside = open_campaign(db), {"weather": "rain"}

    @tracked
    def weather(tavern):
        return outside["weather"]

    @tracked
    def guests(tavern):
        return []

    weather(tavern)
    outside["weather"] = "sun"
    guests(tavern).append("Ada")
    tavern.set("later", "yes")
    assert (weather(tavern), guests(tavern)) == ("rain", ["Ada"])
    assert [found.work.__name__ for found in rechecked] == ["weather", "guests"]
    rechecked.clear()
