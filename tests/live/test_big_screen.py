"""The people on the big screen, from before the first bet to closing up."""

import pytest
from scene import Scene

from taverndice.live import views
from taverndice.live.pages.screen import screen_view
from taverndice.live.pages.watch import watch_view
from taverndice.live.viewers import WATCHER, Viewer
from taverndice.tavern.economy.loans import Lend
from taverndice.tavern.people import cast
from taverndice.tavern.people.players import AddPlayer
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.evening.closing_up import CloseUp
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.play.tables.patter import Speak

WIN, BUST = [("d8", 7)], [("d8", 8), ("d12", 12)]


@pytest.fixture
def scene(db, rechecked):
    return Scene(db)


def screen(scene):
    return screen_view(scene.tavern, views.usual_view(scene.tavern, WATCHER), None)


def play(scene, person, stake, rolls):
    scene.game = scene.do(Start(table=scene.table, person=person, stake=stake))
    for die, face in rolls:
        scene.pick(die)
        scene.roll(face)


def guests(scene):
    return [who.name for who in screen(scene).stage.guests.shown]


def test_whoever_has_come_in_is_shown_until_they_have_a_board_or_another_table(scene):
    scene.table = scene.do(OpenTable(rules="crabjack"))
    assert guests(scene) == ["Ada", "Bram", "Cora"]
    scene.do(OpenTable(rules="kings-dice", sitters=[scene.cora]))
    play(scene, scene.ada, 100, [("d8", 3)])
    assert guests(scene) == ["Bram"]


def test_the_banker_presides_and_speaks_and_the_log_has_no_filler(scene):
    bosun = cast.npc(scene.tavern, "Bosun Harrow")
    scene.table = scene.do(OpenTable(rules="crabjack", house=bosun))
    play(scene, scene.ada, 100, BUST)
    shown = screen(scene)
    assert shown.head.speech.who == shown.head.banker and shown.head.banker.id == bosun
    events = ["table-opens", "bets-the-house", "roll", "roll", "played"]
    assert [line.event for line in shown.log] == events

    scene.do(Speak(table=scene.table, person=bosun, line="Pay up."))
    assert screen(scene).head.speech == (shown.head.banker, "Pay up.")
    assert screen(scene).log == shown.log


def test_closing_up_ends_on_the_nights_story_until_someone_comes_in(scene):
    scene.table = scene.do(OpenTable(rules="crabjack"))
    # Bram loses more in all, but a win breaks his run. Cora's game does not break Ada's.
    for person, stake, rolls in [
        (scene.ada, 400, BUST),
        (scene.cora, 1000, WIN),
        (scene.ada, 400, BUST),
        (scene.bram, 600, BUST),
        (scene.bram, 200, WIN),
        (scene.bram, 600, BUST),
    ]:
        play(scene, person, stake, rolls)
    scene.do(Lend(person=scene.bram, lender="Silas Quill", amount=5000, thing="an axe"))
    assert not screen(scene).stage.story
    scene.do(CloseUp())

    story = screen(scene).stage.story
    rows = (story.best, story.worst, *story.debts)
    assert [f"{row.name} {row.text} {row.figure}".strip() for row in rows] == [
        "Cora had the best win +5 gp",
        "Ada had the worst run: 2 in a row −8 gp",
        "Bram owes Silas Quill 50 gp, against an axe",
    ]
    nets = [("The house", 1400), ("Cora", 500), ("Ada", -800), ("Bram", -1100)]
    assert [net[:2] for net in story.nets] == nets
    assert views.usual_view(scene.tavern, Viewer(scene.ada)).slot("lobby")[0].rows == rows
    watched = watch_view(scene.tavern, None, "")
    assert watched.stage.lobby.panels[0].rows == rows

    scene.do(AddPlayer(name="Dara", brings=100))
    assert not screen(scene).stage.story and guests(scene) == ["Dara"]
