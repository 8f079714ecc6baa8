"""Wrapping up by the clock, and the watch."""

import pytest

from taverndice.core.errors import TavernError
from taverndice.live.viewers import GAME_MASTER, WATCHER
from taverndice.tavern.play.dealing import npc_play
from taverndice.tavern.play.dealing.clock import LookAtTheClock, StopTheClock, WrapUp
from taverndice.tavern.play.dealing.start_and_end import CallTime, Start
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.play.evening.the_watch import WatchBurstsIn
from taverndice.tavern.play.tables import matches
from taverndice.tavern.play.tables.seating import Seat
from taverndice.tavern.rows import table_rows


def play_a_round(scene, wait, seconds):
    """One die each, and the seats win by turns."""
    winner = scene.match.state.round % 2
    scene.roll(3)
    scene.pick(1, 1)
    wait(seconds)
    for seat in (0, 1):
        scene.roll(4 if seat == winner else 6, seat=seat)


@pytest.mark.parametrize(("pace", "rounds"), [(34, 4), (68, 2), (119, 2)])
def test_the_round_in_which_time_runs_out_is_the_last(scene, wait, pace, rounds):
    scene.kings_dice()
    scene.do(WrapUp(minutes=2))
    for _ in range(rounds):
        assert not (scene.match.last_round or scene.match.ended)
        play_a_round(scene, wait, pace)
    assert (scene.match.ended, scene.match.last_round) == ("time", rounds)
    with pytest.raises(TavernError, match="No more games"):
        scene.do(Start(table=scene.table))


def test_a_table_opened_later_shares_the_clock_until_the_night_ends(scene, wait):
    scene.do(OpenTable(rules="crabjack"))
    scene.do(WrapUp(minutes=1))
    scene.kings_dice()
    assert scene.view(WATCHER).table.deadline == scene.tavern.now + 60
    play_a_round(scene, wait, 60)
    assert scene.match.ended == "time"
    start = Start(table=scene.do(OpenTable(rules="crabjack")), person=scene.ada)
    assert "No more games" in scene.tavern.refusal(start)
    wait(6 * 3600)
    assert scene.do(start, scene.ada)


@pytest.mark.parametrize("called", ["in a round", "between rounds", "by the clock"])
def test_undo_takes_back_play_and_never_the_calling_of_time(scene, wait, called):
    scene.kings_dice()
    if called == "by the clock":
        scene.do(WrapUp(minutes=1))
    elif called == "in a round":
        scene.do(CallTime(game=scene.game, one_more=True))
    play_a_round(scene, wait, 60)
    if called == "between rounds":
        scene.do(CallTime(game=scene.game))
    scene.undo()
    assert (scene.match.ended, scene.match.last_round) == (None, 1)
    scene.undo(round=True, fresh=True)
    play_a_round(scene, wait, 1)
    assert scene.match.ended == "time"


def test_playing_on_takes_back_the_last_round_and_the_last_call(scene, wait):
    scene.kings_dice()
    scene.do(WrapUp())
    wait(300)
    scene.roll(3)
    assert scene.match.last_round and scene.view(GAME_MASTER).table.last_call
    scene.press(GAME_MASTER, "Play on")
    scene.undo(round=True, fresh=True)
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
    assert npc_play.chores(scene.tavern, scene.table, "web")
    wait(60)
    scene.pick("d8")
    scene.roll(7)
    assert scene.match.ended == "played"
    assert not npc_play.chores(scene.tavern, scene.table, "web")
    assert scene.told.count("Last call") == 1


def test_no_game_starts_once_time_has_run_out_at_an_idle_table(scene, wait):
    at = scene.do(OpenTable(rules="crabjack"))
    scene.do(WrapUp(minutes=1))
    wait(60)
    with pytest.raises(TavernError, match="No more games"):
        scene.do(Start(table=at, person=scene.ada))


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
    assert [matches.match(scene.tavern, game).ended for game in (first, scene.game)] == endings
    assert scene.view(GAME_MASTER).log[-1].text == "The watch bursts in!"
    assert "No more games" in scene.tavern.refusal(Start(table=scene.table))
    new = scene.do(OpenTable(rules="crabjack"))
    assert table_rows.open_tables(scene.tavern) == (new,)


def test_time_that_runs_out_between_games_is_called_unasked(scene, wait):
    scene.table = scene.do(OpenTable(rules="kings-dice", sitters=[scene.ada, scene.bram]))
    scene.do(WrapUp(minutes=1))
    wait(60)
    scene.do(LookAtTheClock())
    table = scene.view(WATCHER).table
    assert table.last_call and not table.company.standings
    assert not npc_play.chores(scene.tavern, scene.table, "web")
