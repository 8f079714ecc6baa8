"""The campaign's file, handled while a real server has it."""

import json
import sqlite3
from contextlib import closing

from taverndice.tavern.store import backups


def purses(run, path):
    return json.loads(run("purses", "--json", "--db", path).stdout)["purses"]


def test_a_campaign_moved_while_served_keeps_all_that_was_acknowledged(run, db, server):
    gm = server.gm().watch("tables")
    gm.do("add-player", name="Ada", brings="7 gp")
    db.rename(moved := db.with_name("moved.db"))
    assert "moved or deleted" in gm.ask("add-player", name="Bram", brings="7 gp")
    assert server.gm().get("/gm/people").status_code == 200
    server.kill()
    for path in (moved, backups.kept(db)[0]):
        assert purses(run, path) == {"Ada": 700, "The house": 10_000_000}
    assert "rescued" in server.log.read_text()


def test_restoring_waits_for_the_server_and_outlives_its_crash(run, db, server):
    gm = server.gm().watch("tables")
    gm.do("add-player", name="Ada", brings="7 gp")
    gm.do("close-up")
    gm.do("add-player", name="Bram", brings="7 gp")
    [last_night] = backups.kept(db, "night")
    assert "in use" in run("restore", last_night, status=2).stderr
    server.kill()
    run("restore", last_night)
    assert "Bram" not in purses(run, db)
    assert purses(run, backups.kept(db, "replaced")[0])["Bram"] == 700
    server.start()
    assert "Ada" in server.gm().get("/gm/people").text


def test_a_phone_is_told_no_path_and_no_command_when_the_file_fails(db, server):
    ada = server.player("Ada").watch("play")
    with closing(sqlite3.connect(db)) as file:
        file.execute("CREATE TRIGGER x BEFORE INSERT ON events BEGIN SELECT RAISE(ABORT, ''); END")
    refusal = ada.ask("cash-out", person=2)
    assert "nothing was changed" in refusal and db.name not in refusal
    assert "taverndice restore" in server.log.read_text()
