"""The campaign's file in ordinary hands: copied, restored, moved and deleted."""

import json
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from taverndice.tavern import audit
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.economy.purses import Give
from taverndice.tavern.store import backups
from taverndice.tavern.store.faults import StoreError

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1" / "campaign.db"
GRUM = 2


@pytest.fixture
def purse(run):
    """Grum's, in whole gp."""
    return lambda db: json.loads(run("purses", "--json", "--db", db).stdout)["purses"]["Grum"] / 100


@pytest.fixture
def copy(run, db, files_of):
    """Grum has 10 gp in this backup, and 15 gp in the campaign."""
    made = db.with_name("a copy? #1.db")

    @files_of
    def backed_up():
        run("npcs", "add", "Grum", "--purse", "10")
        run("backup", made)
        run("purses", "give", "Grum", "5")

    return made


@pytest.fixture
def tavern(copy, db):
    """Open, with a gift that brings Grum to 16 gp and is only in the log."""
    opened = open_campaign(db)
    opened.do(Give(person=GRUM, amount=100))
    yield opened
    opened.db.close()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_restoring_keeps_what_it_replaces_so_it_can_be_taken_back(run, db, copy, purse):
    before = copy.read_bytes()
    said = run("restore", copy).stdout
    [replaced] = backups.kept(db)
    assert str(replaced) in said
    assert str(replaced) in run("restore", status=2).stderr
    assert (purse(db), copy.read_bytes()) == (10, before)
    run("restore", replaced)
    assert [purse(path) for path in (db, *backups.kept(db))] == [15, 15, 10]


@pytest.mark.parametrize("left", [("", "-wal", "-shm"), ("", "-wal"), ("-wal",)])
def test_a_log_left_by_a_crash_goes_with_the_old_campaign(run, db, copy, tavern, purse, left):
    crashed = db.with_name("crashed.db")
    for end in left:
        shutil.copy(f"{db}{end}", f"{crashed}{end}")
    run("restore", copy, "--db", crashed)
    run("check", "--db", crashed)
    assert purse(crashed) == 10
    assert [purse(path) for path in backups.kept(crashed)] == [16] * ("" in left)


def test_a_copy_made_by_hand_is_restored_with_its_log(run, db, tavern, purse):
    for end in ("", "-wal"):
        shutil.copy(f"{db}{end}", db.with_name(f"by-hand{end}"))
    run("restore", db.with_name("by-hand"), "--db", other := db.with_name("other.db"))
    assert purse(other) == 16


@pytest.mark.parametrize("length", [0, 50, 6_000])
def test_a_damaged_campaign_is_restored_and_kept_as_it_was(run, db, copy, purse, length):
    db.write_bytes(wreck := db.read_bytes()[:length])
    run("restore", copy)
    assert purse(db) == 10
    assert [path.read_bytes() for path in backups.kept(db)] == [wreck]


def test_a_backup_of_format_1_is_restored_and_stays_format_1(run, db, copy):
    shutil.copy(FORMAT_1, copy)
    run("restore", copy)
    run("check")
    assert copy.read_bytes() == FORMAT_1.read_bytes()
    assert run("purses", "--json").stdout == run("purses", "--json", "--db", copy).stdout


def test_restoring_through_a_link_keeps_the_link(run, db, copy, purse):
    (link := db.with_name("link.db")).symlink_to(db)
    run("restore", copy, "--db", link)
    assert (link.is_symlink(), purse(db)) == (True, 10)


def pragma(setting):
    def change(path):
        with closing(sqlite3.connect(path)) as db:
            db.execute(f"PRAGMA {setting}")

    return change


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "no file"),
        (lambda path: path.write_text(""), "not a Tavern Dice campaign"),
        (lambda path: path.write_text("my notes, " * 20), "not a Tavern Dice campaign"),
        (pragma("application_id = 7"), "not a Tavern Dice campaign"),
        (pragma("user_version = 99"), "newer Tavern Dice"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4_096] + bytes(4_096)), "is damaged"),
    ],
)
def test_only_a_sound_campaign_is_restored(run, db, copy, spoil, cause):
    spoil(copy)
    before = contents(db.parent)
    assert cause in run("restore", copy, status=2).stderr
    assert "the campaign itself" in run("restore", db, status=2).stderr
    assert contents(db.parent) == before


def test_a_campaign_in_use_is_not_replaced(run, db, copy, tavern, purse):
    assert "in use" in run("restore", copy, status=2).stderr
    tavern.do(Give(person=GRUM, amount=100))
    assert (purse(db), backups.kept(db), list(db.parent.glob(".*"))) == (17, [], [])


def test_a_backup_is_not_written_beside_a_stale_log(run, db, copy):
    db.with_name("old.db-wal").write_text("left by a crash")
    assert "old.db-wal exists" in run("backup", db.with_name("old.db"), status=2).stderr


def test_the_latest_five_nights_are_kept_whatever_the_clock_says(db, tavern, purse, monkeypatch):
    backups.folder(db).mkdir()
    shutil.copy(db, backups.folder(db) / "night-2099-01-01-0007.db")
    for day in range(28, 21, -1):
        monkeypatch.setattr(time, "strftime", lambda _, day=day: f"2025-02-{day}")
        for _ in range(3):  # a night's first command may fail, and be tried again
            backups.keep_night(db)
        with tavern.together():
            tavern.do(Give(person=GRUM, amount=100))
            backups.keep_night(db)
    assert [purse(path) for path in backups.kept(db)] == [18, 19, 20, 21, 22]


@pytest.mark.parametrize("renames", [0, 1, 2])
def test_a_restore_that_is_killed_leaves_one_campaign_or_the_other(run, db, copy, purse, renames):
    killed_at_a_rename(renames, "restore", copy)
    assert purse(db) == (10 if renames == 2 else 15)
    run("restore", copy)
    assert 15 in [purse(path) for path in backups.kept(db)]
    assert list(db.parent.rglob("*.part*")) == []


def test_what_killed_backups_leave_is_cleared_and_nothing_else(run, db, copy):
    anothers = db.with_name(".film.mkv.0123abcd.part")
    anothers.touch()
    for name in ("monday.db", "tuesday"):
        killed_at_a_rename(0, "backup", db.with_name(name))
    assert len(list(db.parent.glob("*.part*"))) == 2
    run("backup", db.with_name("wednesday.db"))
    assert list(db.parent.glob("*.part*")) == [anothers]


def killed_at_a_rename(renames, *arguments):
    """Run a command that dies just before its first rename, or just after so many."""
    script = f"""
import os
from taverndice.cli.main import main
left, replace = {renames}, os.replace
def rename(*paths):
    global left
    if left:
        replace(*paths)
    left -= 1
    if left <= 0:
        os._exit(9)
os.rename = os.replace = rename
main()"""
    assert subprocess.run([sys.executable, "-c", script, *arguments]).returncode == 9


def test_a_missing_campaign_is_not_begun_again_in_silence(run, db, copy):
    run("restore", copy)
    db.unlink()
    assert "was missing" in run("purses").stderr


def test_play_goes_on_where_no_copy_can_be_made(db, tavern, caplog):
    backups.folder(db).write_text("in the way")
    backups.keep_night(db)
    assert "backup was not made" in caplog.text


@pytest.mark.parametrize("midway", [False, True])
@pytest.mark.parametrize("slip", ["moved", "deleted", "swapped", "log deleted"])
def test_a_campaign_that_is_gone_refuses_changes_and_loses_none(
    db, copy, tavern, purse, slip, midway
):
    moved = db.with_name("moved.db")
    happen = {
        "moved": lambda: db.rename(moved),
        "deleted": db.unlink,
        "swapped": lambda: copy.replace(db),
        "log deleted": Path(f"{db}-wal").unlink,
    }[slip]
    if not midway:
        happen()
    with pytest.raises(StoreError, match="moved or deleted"), tavern.together():
        tavern.do(Give(person=GRUM, amount=100))
        happen()
    with pytest.raises(StoreError, match="moved or deleted"):
        tavern.do(Give(person=GRUM, amount=100))
    assert audit.faults(tavern) == []  # it can still be read
    assert [purse(path) for path in backups.kept(db)] == [16]
    left = {"moved": {moved: 16}, "swapped": {db: 10}, "log deleted": {db: 16}}.get(slip, {})
    assert {path: purse(path) for path in (db, moved) if path.exists()} == left


def test_closing_leaves_the_file_whole_even_if_another_has_it_open(db, tavern, purse):
    with closing(open_campaign(db).db):
        tavern.db.close()
        shutil.copy(db, alone := db.with_name("alone.db"))
    assert purse(alone) == 16
    assert [path.name for path in db.parent.glob("tavern.db*")] == ["tavern.db"]


def test_commits_reach_the_disk_itself(tavern):
    assert [tavern.db.value(f"PRAGMA {name}") for name in ("synchronous", "fullfsync")] == [2, 1]


@pytest.mark.parametrize(
    "command",
    [
        "purses give Nobody 5",
        "npcs add Grum --purse lots",
        "settings --coins nonsense",
        "undo",
        "recap 7",
        "play crabjack --player Ada",
        "play crabjack --npc Grum --stake 999999",
        "restore nothing.db",
    ],
)
def test_a_refused_command_leaves_no_empty_campaign_and_takes_none_away(run, db, command):
    run(*command.split(), status=2)
    assert list(db.parent.iterdir()) == []
    run("purses")
    run(*command.split(), status=2)
    assert list(db.parent.iterdir()) == [db]
