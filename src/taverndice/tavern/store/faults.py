"""Saying what is wrong with a campaign's file."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from taverndice.core.errors import TavernError

NOT_OURS = "is not a Tavern Dice campaign. Pick another file."
NO_LOCKS = (
    "is in a folder where files cannot be locked, as on some network and shared drives. "
    "Move it to this computer's own disk."
)
_FAULTS = {
    sqlite3.SQLITE_NOTADB: NOT_OURS,
    sqlite3.SQLITE_BUSY: (
        "is locked by another program. Close that program and try again. "
        "If there is none, move it off its network drive."
    ),
    sqlite3.SQLITE_FULL: "cannot grow, because the disk is full. Free some space and try again.",
    sqlite3.SQLITE_READONLY: "is read-only. Allow writing to it and to its folder.",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Name a file in a folder that you can write to.",
    sqlite3.SQLITE_IOERR: "cannot be read or written. Check that its disk is there and has space.",
    sqlite3.SQLITE_PERM: NO_LOCKS,
    sqlite3.SQLITE_PROTOCOL: NO_LOCKS,
    sqlite3.SQLITE_IOERR_LOCK: NO_LOCKS,
    sqlite3.SQLITE_IOERR_RDLOCK: NO_LOCKS,
    sqlite3.SQLITE_IOERR_UNLOCK: NO_LOCKS,
    sqlite3.SQLITE_IOERR_CHECKRESERVEDLOCK: NO_LOCKS,
    sqlite3.SQLITE_IOERR_SHMLOCK: NO_LOCKS,
    sqlite3.SQLITE_IOERR_SHMMAP: NO_LOCKS,
}


class StoreError(TavernError):
    """The file is at fault, so asking something else of it will not help."""


class Damaged(StoreError):
    """A campaign whose file can no longer be trusted."""

    sign = ""


class Unwritable(StoreError):
    """The disk or the folder is at fault, so the campaign may still be read."""


def code(error: sqlite3.Error) -> int:
    """Its family, such as SQLITE_IOERR for SQLITE_IOERR_LOCK."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def explain(path: Path, error: sqlite3.Error) -> StoreError:
    fault = _FAULTS.get(getattr(error, "sqlite_errorcode", 0)) or _FAULTS.get(code(error))
    if not fault:
        return damaged(path, error)
    if code(error) in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_BUSY):
        return StoreError(f"{path} {fault}")
    return Unwritable(f"{path} {fault}")


def damaged(path: Path, sign: object) -> Damaged:
    fault = Damaged(f'{path} is damaged ({sign}). "taverndice restore" puts a sound backup back.')
    fault.sign = str(sign)
    return fault


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise explain(path, error) from None
