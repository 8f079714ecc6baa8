"""Saying what is wrong with a campaign's file."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from taverndice.core.errors import TavernError

NOT_OURS = "is not a Tavern Dice campaign. Pick another file."
_FAULTS = {
    sqlite3.SQLITE_NOTADB: NOT_OURS,
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that program and try again.",
    sqlite3.SQLITE_FULL: "cannot grow, because the disk is full. Free some space and try again.",
    sqlite3.SQLITE_READONLY: "is read-only. Allow writing to it, its folder and its -wal and -shm.",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Name a file in a folder that you can write to.",
    sqlite3.SQLITE_IOERR: "cannot be read or written. Check that its disk is there and has space.",
}


class StoreError(TavernError):
    """The file is at fault, so asking something else of it will not help."""


class Damaged(StoreError):
    """A campaign whose file can no longer be trusted."""


def code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def explain(path: Path, error: sqlite3.Error) -> StoreError:
    fault = _FAULTS.get(code(error))
    return StoreError(f"{path} {fault}") if fault else damaged(path, error)


def damaged(path: Path, sign: object) -> Damaged:
    return Damaged(f'{path} is damaged ({sign}). "taverndice restore" puts a sound backup back.')


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise explain(path, error) from None
