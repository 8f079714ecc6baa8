"""Nobody waits for someone else: sums and playing out are outside every transaction."""

import asyncio

import pytest

from taverndice.games.crabjack import strategy as crabjack
from taverndice.games.kings_dice import strategy as kings_dice
from taverndice.games.rules_files import read_rules
from taverndice.live import views
from taverndice.live.host import Host, inline
from taverndice.live.messages import Message
from taverndice.live.panels.door import Site
from taverndice.live.runtime import Runtime
from taverndice.live.viewers import GAME_MASTER
from taverndice.tavern.people import places
from taverndice.tavern.play.dealing.moves import Pick
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.downtime.downtime import Downtime
from taverndice.tavern.play.evening.closing_up import CloseUp
from taverndice.tavern.play.evening.the_watch import WatchBurstsIn
from taverndice.tavern.play.tables import matches

ENDLESS = read_rules({"game": "kings-dice", "dice_each": 100, "kings_die": "d6"})


@pytest.fixture(autouse=True)
def short_limit(monkeypatch):
    monkeypatch.setattr(matches, "MAX_MOVES", 60)


@pytest.fixture
def thoughts(scene, monkeypatch):
    """For each choice or merit that is worked out, whether a transaction was open."""
    found = []

    def noting(work):
        def noted(*arguments):
            found.append(scene.tavern.db.in_transaction)
            return work(*arguments)

        return noted

    for strategy in (crabjack, kings_dice):
        for name in ("choose", "merit"):
            monkeypatch.setattr(strategy, name, noting(getattr(strategy, name)))
    return found


@pytest.mark.parametrize("ending", [CloseUp, WatchBurstsIn])
def test_a_game_that_would_not_end_is_played_out_until_time_is_called(scene, thoughts, ending):
    scene.kings_dice(rules=ENDLESS)
    scene.do(ending(games="play"))
    assert scene.match.ended == "time" and 60 <= scene.match.position.moves < 80
    assert "The game has passed 60 moves" in scene.told
    assert thoughts and not any(thoughts)


def test_cheating_and_downtime_solve_nothing_in_a_transaction(scene, thoughts):
    scene.crabjack()
    scene.allow_tricks()
    scene.do(places.SetCrooked.read({"place": 1, "share": "100%"}))
    scene.ready("nudge")
    scene.do(Pick(**scene.now, seat=0, option="d4", then_roll=True))
    scene.do(CloseUp(games="play"))
    scene.do(Downtime(name="Ada", rules="crabjack", brings=9_000, bet=100, days=1))
    assert thoughts and not any(thoughts)


def test_ctrl_c_leaves_a_game_whole_and_closing_up_can_be_asked_again(scene):
    def interrupt(progress):
        if "move 5," in progress:
            raise KeyboardInterrupt

    scene.kings_dice(rules=ENDLESS)
    scene.tavern.on_progress = interrupt
    with pytest.raises(KeyboardInterrupt):
        scene.do(CloseUp(games="play"))
    assert (scene.match.ended, scene.match.position.moves) == (None, 5)
    assert "No more games" in scene.tavern.refusal(Start(table=scene.table))
    scene.tavern.on_progress = lambda _: None
    scene.do(CloseUp(games="play"))
    assert scene.match.ended == "time"


class MasterKey:
    def holder(self, tavern):
        return GAME_MASTER


def test_a_move_is_made_and_progress_shown_while_a_server_plays_downtime(scene):
    scene.crabjack()
    days_off = {"do": "downtime", "name": "Thorin", "rules": "crabjack", "days": 2}

    async def evening():
        asked, may_answer = asyncio.Event(), asyncio.Event()

        async def slow_sums(work, *arguments):
            asked.set()
            await may_answer.wait()
            return work(*arguments)

        def notices(tavern):
            panels = views.view(tavern, GAME_MASTER, None).slot("notice")
            return [panel.text[0] for panel in panels]

        host = Host(inline, inline, slow_sums)
        async with Runtime(scene.tavern, host, Site("http://localhost"), 0) as runtime:
            message = Message.of(days_off | {"brings": "90 gp", "bet": "1 gp"})
            settling = asyncio.create_task(runtime.send(MasterKey(), message))
            await asked.wait()
            pick = {"do": "pick", "seat": 0, "option": "d8"} | scene.now
            assert await runtime.send(MasterKey(), Message.of(pick))
            assert await runtime.read(notices) == ["Playing Thorin’s downtime: day 1 of 2…"]
            may_answer.set()
            assert await settling
            (story,) = await runtime.read(notices)
            assert story.startswith("Thorin brings 90 gp and plays 40 games")

    asyncio.run(evening())
