"""The campaign's SQLite file while it is open: queries and transactions."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from taverndice.tavern.store import backups, files, upgrades
from taverndice.tavern.store.changes import Changes
from taverndice.tavern.store.faults import (
    StoreError,
    Unwritable,
    damaged,
    explain,
    explained,
)
from taverndice.tavern.store.tracking import Tracker

WAIT_SECONDS = 5.0
GONE = (
    "The campaign's file was moved or deleted, so nothing more can be saved. The game master "
    "must stop Tavern Dice, and start it again on the file's new place or on a backup."
)


class Store:
    def __init__(self, path: Path | None) -> None:
        """With no path it lives in memory, and is gone once closed."""
        self.path = path or Path("A campaign in memory")
        self.keeps_backups = path is not None
        self.tracker = Tracker()
        self._changes = Changes(self.tracker)
        self._version = 0
        self._tether: files.Tether | None = None
        self.read_only = ""  # why nothing can be saved, where only a copy in memory is open
        if path is None:
            self._open(sqlite3.connect(":memory:", isolation_level=None))
            return
        try:
            self._open_file()
        except Unwritable as fault:
            if not path.is_file() or not path.stat().st_size:
                raise
            self.read_only = str(fault)
            self._open(files.snapshot(path))

    def _open_file(self) -> None:
        files.make_if_missing(self.path)
        if self.path.is_file() and not os.access(self.path, os.W_OK):
            # SQLite would leave a log beside it that stayed read-only after the file was mended.
            raise Unwritable(f"{self.path} is read-only. Allow writing to it and to its folder.")
        with explained(self.path):
            self._open(files.connect(self.path, wait=WAIT_SECONDS))
        parts = (files.beside(self.path, end) for end in files.PARTS)
        files.make_private(*parts, backups.folder(self.path))  # older versions did not
        self._tether = files.Tether(self.path)

    def _open(self, db: sqlite3.Connection) -> None:
        self._use(db)
        try:
            with explained(self.path):
                self._migrate()
                self._changes.follow(db)
        except BaseException:
            db.close()
            raise

    def _use(self, db: sqlite3.Connection) -> None:
        db.row_factory = sqlite3.Row
        self._db = db

    @property
    def gone(self) -> bool:
        return self.read_only == GONE

    def close(self) -> None:
        with suppress(StoreError):
            self._let_go_if_moved()
        self._let_go()

    def _let_go(self) -> None:
        """Empty the log into the file, which SQLite skips if it has moved or is open elsewhere."""
        if self._tether:
            self._tether.close()
            self._tether = None
        with suppress(sqlite3.Error):
            self._db.execute("PRAGMA busy_timeout = 0")
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self._db.close()

    def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        """Any SQL. What is made from it is spoiled by a write to any column that it names."""
        if self.tracker.reading is not None:
            self._changes.read_any(sql)
        return self._run(sql, values)

    def stream(self, sql: str) -> Iterator[tuple[Any, ...]]:
        """Plain rows, one at a time and untracked, for going through a whole campaign."""
        self.tracker.forbid("stream rows")
        cursor = self._db.cursor()
        cursor.row_factory = None
        with explained(self.path):
            yield from cursor.execute(sql)

    def select(
        self, table: str, column: str, key: object, rest: str = "", *values: object, only: str = "*"
    ) -> list[sqlite3.Row]:
        """The rows with this key. What is made from them is spoiled only by writes to such rows.

        `rest` may narrow and order them, as in "AND open ORDER BY id".
        """
        equals = "IS" if key is None else "="  # with IS, an index that leaves out nulls goes unused
        sql = f"SELECT {only} FROM {table} WHERE {column} {equals} ? {rest}"
        if self.tracker.reading is not None:
            self._changes.read_by_key(sql, table, column, key)
        return self._run(sql, (key, *values))

    def _run(self, sql: str, values: tuple[object, ...] = ()) -> list[sqlite3.Row]:
        before = self._db.total_changes
        try:
            rows = self._db.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise explain(self.path, error) from None
        if self._db.total_changes != before:
            self.tracker.forbid("write")
        return rows

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    def pairs(self, sql: str, *values: object) -> dict[Any, Any]:
        """The second column by the first."""
        return {row[0]: row[1] for row in self.rows(sql, *values)}

    def insert(self, table: str, /, **columns: object) -> int:
        self.tracker.forbid("write")
        marks = ", ".join("?" for _ in columns)
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})"
        with explained(self.path):
            return self._db.execute(sql, [*columns.values()]).lastrowid or 0

    def update(self, table: str, row: int, /, **columns: object) -> None:
        changes = ", ".join(f"{name} = ?" for name in columns)
        self.rows(f"UPDATE {table} SET {changes} WHERE id = ?", *columns.values(), row)

    @property
    def changes(self) -> int:
        return self._db.total_changes

    @property
    def in_transaction(self) -> bool:
        return self._db.in_transaction

    def transaction(self, kind: str = "IMMEDIATE") -> AbstractContextManager[None]:
        """All of it or none. "DEFERRED" is for reading one consistent moment."""
        return self._part() if self._db.in_transaction else self._whole(kind)

    @contextmanager
    def _whole(self, kind: str) -> Iterator[None]:
        self._let_go_if_moved()
        if self.read_only and kind != "DEFERRED":
            raise StoreError(self.read_only)
        self._changes.written.clear()
        self._run(f"BEGIN {kind}")
        try:
            self._notice_other_writers()
            yield
            if self._changes.written and self._moved():
                raise StoreError(GONE)
            self._run("COMMIT")
        except BaseException:
            self._roll_back("ROLLBACK")
            raise

    @contextmanager
    def _part(self) -> Iterator[None]:
        self._run("SAVEPOINT part")
        try:
            yield
            self._run("RELEASE part")
        except BaseException:
            self._roll_back("ROLLBACK TO part", "RELEASE part")
            raise

    def _roll_back(self, *statements: str) -> None:
        self._changes.rolled_back()
        if self._db.in_transaction:  # after a full disk, SQLite has already rolled back
            for sql in statements:
                self._run(sql)

    def upgrading(self) -> AbstractContextManager[None]:
        """A transaction that brings an old campaign up to date, if only its copy in memory."""
        return self.transaction("DEFERRED" if self.read_only else "IMMEDIATE")

    def _notice_other_writers(self) -> None:
        """What another process wrote is not known, so nothing that was worked out stands."""
        [(version,)] = self._run("PRAGMA data_version")
        if version != self._version:
            self._version = version
            self.tracker.spoil_all()

    @contextmanager
    def trusted(self, otherwise: str) -> Iterator[None]:
        """Around reading what this program wrote, so that any fault in it is the file's."""
        try:
            yield
        except StoreError:
            raise
        except (ValueError, LookupError):
            raise damaged(self.path, otherwise) from None

    def backup(self, path: Path) -> None:
        backups.check_sound(self._db, self.path)
        backups.copy(self._db, path)

    def _migrate(self) -> None:
        version = upgrades.format_of(self._db, self.path)
        self.rows("PRAGMA synchronous = FULL")
        self.rows("PRAGMA fullfsync = ON")  # on macOS a plain fsync stops at the drive's cache
        # At the usual 1,000 pages, one move in a hundred would wait for the log to be folded in.
        self.rows("PRAGMA wal_autocheckpoint = 10000")
        self.rows("PRAGMA temp_store = MEMORY")
        outdated = version < upgrades.latest()
        copy = self.path.with_name(f"{self.path.name}.format-{version}.bak")
        if outdated and version and not self.read_only and not copy.exists():
            self.backup(copy)
        self.rows("PRAGMA journal_mode = WAL")
        if outdated:
            with self.upgrading():
                upgrades.migrate(self._db, self.path)
        self.rows("PRAGMA foreign_keys = ON")

    def _moved(self) -> bool:
        return self._tether is not None and self._tether.moved()

    def _let_go_if_moved(self) -> None:
        """Leave it whole wherever it went, and go on reading from a copy in memory."""
        if self._moved():
            self.read_only = GONE
            with explained(self.path):
                copy = files.in_memory(self._db)
            self._let_go()
            self._use(copy)
            backups.rescue(copy, self.path)
