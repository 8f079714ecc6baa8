"""A campaign on the disk: the file, and the log that SQLite keeps beside it."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from taverndice.tavern.store import faults

PARTS = ("", "-wal", "-shm")  # how the names of the file, its log and the log's index end
OWNER_ONLY = 0o600  # a campaign holds the game master's secret
WITHOUT_LOCKS = "win32-none" if os.name == "nt" else "unix-none"


def beside(campaign: Path, suffix: str) -> Path:
    """SQLite puts its own files beside the real one, whatever link led there."""
    return Path(os.path.realpath(campaign) + suffix)


def connect(path: Path, how: str = "mode=rw", wait: float = 0.5) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?{how}"
    return sqlite3.connect(address, timeout=wait, isolation_level=None, uri=True)


def make_if_missing(campaign: Path) -> None:
    """SQLite would let everyone read it. It gives its own files the same mode as this one."""
    with suppress(OSError):  # connecting says what is wrong
        beside(campaign, "").touch(OWNER_ONLY, exist_ok=False)


def make_private(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):  # it is missing, or someone else's, or on a disk without modes
            mode = path.stat().st_mode
            if mode & 0o077:
                path.chmod(mode & 0o700)


def in_memory(db: sqlite3.Connection) -> sqlite3.Connection:
    copy = sqlite3.connect(":memory:", isolation_level=None)
    db.backup(copy)
    return copy


def snapshot(path: Path) -> sqlite3.Connection:
    """A copy in memory, log and all, for which nothing need be written to the disk."""
    log = beside(path, "-wal")
    with faults.explained(path):
        if not log.exists() or not log.stat().st_size:
            with closing(connect(path, "immutable=1")) as db:
                return in_memory(db)
        with suppress(sqlite3.OperationalError), closing(connect(path, "mode=ro")) as db:
            return in_memory(db)
        # The log has no index and none can be written, so nobody else has it open.
        with closing(connect(path, f"mode=ro&vfs={WITHOUT_LOCKS}")) as db:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")  # which keeps the index in memory
            return in_memory(db)


def in_use(path: Path) -> bool:
    """Whether anything has it open. If not, a log left by a crash is folded in on the way."""
    try:
        with closing(connect(path)) as db:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            db.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return faults.code(error) == sqlite3.SQLITE_BUSY
    return False


class Tether:
    """Notices that an open campaign has lost its name, since SQLite would go on writing to it."""

    def __init__(self, campaign: Path) -> None:
        self._file = beside(campaign, "")
        self._as_opened = self._file.stat()
        # On a Mac's FAT disk a file's number changes whenever it is emptied or first written, as
        # the log is. So the log is held open and asked afresh. The file itself must not be:
        # closing it would drop SQLite's locks.
        self._log = beside(campaign, "-wal")
        self._held = self._log.open("rb") if self._log.exists() else None

    def moved(self) -> bool:
        try:
            return not (os.path.samestat(self._file.stat(), self._as_opened) and self._same_log())
        except OSError:
            return True

    def _same_log(self) -> bool:
        if not self._held:
            return True
        held = os.fstat(self._held.fileno())
        named = self._log.stat()
        return held.st_size == named.st_size == 0 or os.path.samestat(held, named)

    def close(self) -> None:
        if self._held:
            self._held.close()
