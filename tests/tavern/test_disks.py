"""The campaign's file on disks that are shared, read-only, full or odd."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.economy.purses import Give
from taverndice.tavern.people.characters import THE_HOUSE
from taverndice.tavern.store import backups, faults

pytestmark = pytest.mark.skipif(os.name != "posix", reason="modes and limits are POSIX's")

FIXTURES = Path(__file__).parents[1] / "fixtures"
# Root is bound by modes once it gives up the right to override them.
BOUND_BY_MODES = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
COMMANDS = """
import json, resource, sys
from click.testing import CliRunner
from taverndice.cli.main import main
full, copy = sys.argv[1] == "full", sys.argv[2]
def run(*arguments):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    return result.exit_code, result.output
if full:
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
said = [run("recap", "--json"), run("purses", "give", "The house", "5")]
if full:
    resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
print(json.dumps([*said, run("backup", copy)]))
"""


def readable_by_others(folder):
    return [path.name for path in folder.rglob("*") if path.stat().st_mode & 0o077]


@pytest.mark.parametrize("older", [False, True])
def test_only_its_owner_can_read_a_campaign_its_log_or_its_copies(run, db, older):
    if older:
        shutil.copy(FIXTURES / "format-1" / "campaign.db", db)
        db.chmod(0o644)
        backups.folder(db).mkdir(0o755)
    tavern = open_campaign(db)
    with closing(tavern.db):
        tavern.do(Give(person=THE_HOUSE, amount=1))
        backups.keep_night(db)
        assert Path(f"{db}-wal").exists()
        assert readable_by_others(db.parent) == []
    run("restore", backups.kept(db)[0])
    assert readable_by_others(db.parent) == []


@pytest.mark.parametrize("disk", ["read-only", "full"])
@pytest.mark.parametrize("state", ["old format", "closed", "crashed"])
def test_a_campaign_is_read_where_nothing_can_be_written(run, db, tmp_path, disk, state):
    bound = BOUND_BY_MODES if os.geteuid() == 0 and disk == "read-only" else []
    if bound and not shutil.which("setpriv"):
        pytest.skip("modes do not bind root")
    stuck = tmp_path / "stick" / "tavern.db"
    stuck.parent.mkdir()
    for path in (db, stuck):
        shutil.copy(FIXTURES / "format-1" / "campaign.db", path)
    if state == "closed":
        run("purses", "--db", stuck)
    if state == "crashed":
        with closing(open_campaign(db).db):
            run("play", "crabjack", "--npc", "Newcomer")
            for end in ("", "-wal"):
                shutil.copy(f"{db}{end}", f"{stuck}{end}")
    if disk == "read-only":
        stuck.parent.chmod(0o500)
    done = subprocess.run(
        [*bound, sys.executable, "-B", "-c", COMMANDS, disk, tmp_path / "copy.db"],
        env=os.environ | {"TAVERNDICE_DB": str(stuck)},
        stdout=subprocess.PIPE,
        check=True,
    )
    stuck.parent.chmod(0o700)
    recap, gift, backup = json.loads(done.stdout)
    assert recap == [0, run("recap", "--json").stdout]
    assert gift[0] == 2 and "damaged" not in gift[1]
    assert backup[0] == 0
    for path in (stuck, tmp_path / "copy.db"):
        assert run("purses", "--json", "--db", path).stdout == run("purses", "--json").stdout


def test_a_disk_that_renumbers_a_file_as_it_fills(run, db, monkeypatch):
    """As FAT and exFAT do on a Mac, where the number is that of the file's first cluster."""
    run("purses")
    cluster = 0

    def on_a_stick(stat):
        def renumbered(*arguments, **options):
            found = stat(*arguments, **options)
            if db_number == found.st_ino:
                return found
            number = found.st_ino + cluster if found.st_size else 999_999_999
            return os.stat_result((found.st_mode, number, *found[2:]))

        return renumbered

    db_number = db.stat().st_ino
    monkeypatch.setattr(os, "stat", on_a_stick(os.stat))
    monkeypatch.setattr(os, "fstat", on_a_stick(os.fstat))
    tavern = open_campaign(db)
    for _ in range(3):
        tavern.do(Give(person=THE_HOUSE, amount=100))
        with closing(sqlite3.connect(db)) as other:
            other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            cluster += 1
            other.executescript(f"REPLACE INTO settings VALUES ('turn', {cluster})")
    tavern.db.close()
    assert json.loads(run("purses", "--json").stdout)["purses"]["The house"] == 10_000_300


@pytest.mark.parametrize("name", ["PROTOCOL", "PERM", "IOERR_LOCK", "IOERR_SHMLOCK"])
def test_a_folder_without_locks_is_not_called_damaged(db, name):
    error = sqlite3.OperationalError()
    error.sqlite_errorcode = getattr(sqlite3, f"SQLITE_{name}")
    assert "cannot be locked" in str(faults.explain(db, error))
