"""Play must not slow down as a campaign grows."""

from taverndice.live import views
from taverndice.live.viewers import GAME_MASTER, WATCHER, Viewer
from taverndice.tavern.play.cheating.tricks import AllowTricks
from taverndice.tavern.store.database import Store

HISTORY = {"events", "moves", "entries", "results", "games", "seats", "sitters", "bets", "answers"}


def test_no_move_or_view_reads_through_the_whole_history(scene, monkeypatch):
    asked, run = {}, Store._run

    def noting(store, sql, values=()):
        asked[sql] = values
        return run(store, sql, values)

    monkeypatch.setattr(Store, "_run", noting)
    scene.crabjack()
    scene.do(AllowTricks(table=scene.table, allowed=True))
    for move, what in ((scene.pick, "d8"), (scene.roll, 7)):
        move(what)
        for viewer in (GAME_MASTER, WATCHER, Viewer(scene.ada)):
            views.usual_view(scene.tavern, viewer)
    scans = {
        sql
        for sql, values in asked.items()
        for *_, step in run(scene.tavern.db, f"EXPLAIN QUERY PLAN {sql}", values)
        if step.removeprefix("SCAN ") in HISTORY
    }
    assert not scans
