"""Wrapping up by the clock, and the watch."""

import pytest

from taverndice.core.errors import TavernError
from taverndice.live.viewers import GAME_MASTER, WATCHER
from taverndice.tavern.play.dealing import npc_play
from taverndice.tavern.play.dealing.clock import StopTheClock, WrapUp
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.play.evening.the_watch import WatchBurstsIn
from taverndice.tavern.play.tables import matches, tables
from taverndice.tavern.play.tables.seating import Seat


def play_a_round(scene, wait, seconds):
    """One die each, and the seats win by turns."""
    winner = scene.match.state.round % 2
    scene.roll(3)
    scene.pick(1, 1)
    wait(seconds)
    for seat in (0, 1):
        scene.roll(4 if seat == winner else 6, seat=seat)


@pytest.mark.parametrize(("pace", "rounds"), [(40, 8), (70, 5), (100, 3), (290, 2)])
def test_the_round_in_which_time_runs_out_is_the_last_and_is_announced(scene, wait, pace, rounds):
    scene.kings_dice()
    scene.press(GAME_MASTER, "Wrap up in five minutes")
    for _ in range(rounds - 1):
        assert not scene.match.last_round
        play_a_round(scene, wait, pace)
    assert scene.match.last_round == rounds and not scene.match.ended
    play_a_round(scene, wait, pace)
    assert scene.match.ended == "time"
    with pytest.raises(TavernError, match="No more games"):
        scene.do(Start(table=scene.table))


def test_a_slow_round_that_passes_the_deadline_is_the_last(scene, wait):
    scene.kings_dice()
    scene.do(WrapUp())
    play_a_round(scene, wait, 400)
    assert scene.match.ended == "time" and scene.match.state.rounds_played == 1


def test_time_between_games_is_not_taken_for_a_slow_round(scene, wait):
    scene.table = scene.do(OpenTable(rules="kings-dice", sitters=[scene.ada, scene.bram]))
    scene.do(WrapUp())
    wait(180)
    scene.game = scene.do(Start(table=scene.table))
    play_a_round(scene, wait, 30)
    assert not scene.match.last_round


def test_playing_on_takes_back_the_last_round_and_the_last_call(scene, wait):
    scene.kings_dice()
    scene.do(WrapUp())
    play_a_round(scene, wait, 200)
    assert scene.match.last_round and scene.view(GAME_MASTER).table.last_call
    scene.press(GAME_MASTER, "Play on")
    play_a_round(scene, wait, 200)
    table = scene.view(GAME_MASTER).table
    assert not (scene.match.ended or scene.match.last_round or table.deadline or table.last_call)
    assert "Nothing is being wrapped up" in scene.tavern.refusal(StopTheClock())


def test_a_game_without_rounds_is_finished_and_then_nobody_starts_another(scene, wait):
    scene.crabjack()
    scene.do(Seat(table=scene.table, name="Old Maud"))
    scene.do(WrapUp(minutes=1))
    scene.pick("d8")
    scene.roll(7)
    scene.game = scene.do(Start(table=scene.table, person=scene.ada))
    assert npc_play.next_steps(scene.tavern, scene.table, "web")
    wait(60)
    scene.pick("d8")
    scene.roll(7)
    assert scene.match.ended == "played"
    assert not npc_play.next_steps(scene.tavern, scene.table, "web")
    assert scene.told.count("Last call") == 1


def test_no_game_starts_once_time_has_run_out_at_an_idle_table(scene, wait):
    at = scene.do(OpenTable(rules="crabjack"))
    scene.do(WrapUp(minutes=1))
    wait(60)
    assert not scene.do(Start(table=at, person=scene.ada))
    assert tables.terms(scene.tavern, at).last_call and not matches.open_games(scene.tavern, at)


def test_a_view_does_not_change_as_time_passes(scene, wait):
    scene.kings_dice()
    scene.do(WrapUp())
    before = scene.view(GAME_MASTER)
    wait(1_000)
    scene.tavern.db.tracker.spoil_all()
    assert scene.view(GAME_MASTER) == before


@pytest.mark.parametrize(
    ("way", "endings"),
    [("play", ["played"] * 2), ("time", ["played", "time"]), ("return", ["abandoned"] * 2)],
)
def test_the_watch_ends_every_game_as_chosen_and_the_next_scene_clears_up(scene, way, endings):
    scene.crabjack()
    first = scene.game
    scene.table = scene.do(OpenTable(rules="kings-dice-short", sitters=[scene.bram, scene.cora]))
    scene.game = scene.do(Start(table=scene.table))
    scene.do(WatchBurstsIn(games=way))
    assert [matches.match(scene.tavern, it).ended for it in (first, scene.game)] == endings
    assert scene.view(GAME_MASTER).log[-1].text == "The watch bursts in!"
    assert "No more games" in scene.tavern.refusal(Start(table=scene.table))
    new = scene.do(OpenTable(rules="crabjack"))
    assert tables.open_tables(scene.tavern) == (new,)


def test_time_that_runs_out_between_games_is_called_unasked(scene, wait):
    scene.table = scene.do(OpenTable(rules="kings-dice", sitters=[scene.ada, scene.bram]))
    scene.do(WrapUp(minutes=1))
    (step,) = npc_play.next_steps(scene.tavern, scene.table, "web")
    assert step.not_before == scene.tavern.now + 60
    npc_play.take(scene.tavern, step)
    table = scene.view(WATCHER).table
    assert table.last_call and not table.company.standings
    assert not npc_play.next_steps(scene.tavern, scene.table, "web")
