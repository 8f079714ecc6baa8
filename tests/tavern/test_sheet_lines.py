"""Each line for a sheet is told once."""

import pytest

from taverndice.live import views
from taverndice.live.viewers import GAME_MASTER, Viewer
from taverndice.tavern.economy import sheet_lines
from taverndice.tavern.economy.cashing_out import CashOut
from taverndice.tavern.economy.collecting import Repay, Seize
from taverndice.tavern.economy.loans import AskToBorrow, Lend
from taverndice.tavern.economy.purses import Give
from taverndice.tavern.economy.requests import Answer, AskToBring
from taverndice.tavern.people import names
from taverndice.tavern.play.downtime.downtime import Downtime
from taverndice.tavern.play.evening.closing_up import CloseUp
from taverndice.tavern.tavern import Forbidden


@pytest.fixture(autouse=True)
def no_table(scene):
    scene.table = None


def shown(scene, viewer):
    return [panel.copy for panel in views.usual_view(scene.tavern, viewer).panels if panel.copy]


def write_down(scene, person):
    lines = shown(scene, Viewer(person))
    for _ in lines:
        scene.press(Viewer(person), "I’ve written it down")
    return lines


@pytest.mark.parametrize(
    ("step", "news"),
    [
        (Repay, "Bram +40 gp, and no longer holds Ada’s debt, against a lute"),
        (Seize, "Bram gains a lute from Ada"),
    ],
)
def test_a_lender_who_has_left_is_told_once_how_it_ended(scene, step, news):
    lute = scene.do(
        Lend(person=scene.ada, lender="Bram", amount=4_000, thing="a lute", agreed=True)
    )
    scene.do(CashOut(person=scene.bram))
    assert write_down(scene, scene.bram) == [
        "Bram −40 gp, and is owed 40 gp by Ada, against a lute"
    ]
    scene.do(step(debt=lute))
    assert write_down(scene, scene.bram) == [news]
    scene.do(CloseUp())
    assert write_down(scene, scene.bram) == []
    (told, _) = scene.view(Viewer(scene.bram)).slot("sheet")
    assert told.text == (f"Last for your sheet: {news} (already told).",)
    (recap,) = shown(scene, GAME_MASTER)
    assert all("already told" in line for line in recap.splitlines() if "Bram " in line[:20])


def test_a_line_stays_until_it_is_written_down(scene):
    scene.do(Give(person=scene.ada, amount=500))
    scene.do(CashOut(person=scene.ada))
    scene.do(AskToBorrow(person=scene.ada, thing="a hat"))
    scene.do(Downtime(name="Ada", rules="crabjack", brings=900, bet=2, days=1))
    scene.do(AskToBring(person=scene.ada))
    first, downtime = shown(scene, Viewer(scene.ada))
    assert first == "Ada +5 gp (given or taken +5 gp)" != downtime
    with pytest.raises(Forbidden):
        scene.do(sheet_lines.MarkTold(lines=[1]), scene.bram)
    scene.press(GAME_MASTER, "It is written down")
    assert shown(scene, Viewer(scene.ada)) == [downtime]


def test_private_lines_do_not_stand_under_the_figure(scene):
    scene.crabjack()
    scene.do(Answer(knock=scene.do(AskToBring(person=scene.bram, amount=3_900)), allow=False))
    assert scene.heard(Viewer(scene.bram))
    scene.do(CashOut(person=scene.bram))
    assert not scene.heard(Viewer(scene.bram))


def test_the_nights_lines_stay_before_the_game_master_until_play_begins(scene):
    scene.do(Give(person=scene.ada, amount=500))
    scene.do(CloseUp())
    scene.do(names.Rename(person=scene.ada, name="Adah"))
    scene.do(Give(person=scene.bram, amount=100))
    night, gift = shown(scene, GAME_MASTER)
    assert "Adah +5 gp" in night and gift == "Bram +1 gp (given or taken +1 gp)"
    scene.do(AskToBring(person=scene.ada))
    scene.crabjack()
    (not_yet_written,) = shown(scene, GAME_MASTER)
    assert "Recap" not in not_yet_written and "Adah +5 gp" in not_yet_written


def test_printing_a_line_in_the_terminal_tells_it(scene, run):
    assert "already told" not in run("cash-out", "Ada").stdout
    assert "Ada breaks even (already told)" in run("recap", 1).stdout
    run("purses", "give", "Ada", 5)
    run("recap", "--json")
    assert shown(scene, Viewer(scene.ada)) == ["Ada +5 gp (given or taken +5 gp)"]
    run("recap")
    assert shown(scene, Viewer(scene.ada)) == []


def test_an_older_line_is_not_passed_off_as_tonights(scene):
    def titles():
        view = views.usual_view(scene.tavern, Viewer(scene.ada))
        return [panel.title for panel in view.panels if panel.copy]

    latest, older = "For your character sheet", "From before, if not on your sheet yet"
    scene.do(Give(person=scene.ada, amount=500))
    scene.do(CloseUp())
    assert titles() == [latest]
    scene.do(AskToBring(person=scene.ada, amount=1_000))
    assert titles() == [older]
    scene.do(Give(person=scene.ada, amount=300))
    scene.do(CloseUp())
    assert titles() == [older, latest]
