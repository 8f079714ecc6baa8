"""The campaign's SQLite file: opening it, migrating it, and saying what is wrong with it."""

import re
import sqlite3
from collections.abc import Hashable, Iterator
from contextlib import closing, contextmanager
from itertools import cycle
from pathlib import Path
from typing import Any

from taverndice.core.errors import TavernError
from taverndice.tavern.store.tracking import Tracker

APPLICATION_ID = int.from_bytes(b"TvDc")
# Those whose names begin with the same number make that format.
MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
WAIT_SECONDS = 5.0

_NOT_OURS = "is not a Tavern Dice campaign. Pick another file with --db."
_FAULTS = {
    sqlite3.SQLITE_NOTADB: _NOT_OURS,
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


class Store:
    def __init__(self, path: Path) -> None:
        self.path, self.tracker = path, Tracker()
        self._keys: dict[str, list[str]] = {}  # by table: the columns that rows are found by
        self._written: set[Hashable] = set()  # in this transaction
        self._version = 0
        with _explained(path):
            self._db = sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)
        self._db.row_factory = sqlite3.Row
        try:
            self._migrate()
            self._report_writes()
        except TavernError:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        """Any SQL. What is made from it is spoiled by any write to a table that it names."""
        if self.tracker.running:
            for table in self._keys.keys() & re.findall(r"\w+", sql):
                self.tracker.read(table)
        return self._run(sql, values)

    def select(
        self, table: str, column: str, key: object, rest: str = "", *values: object, only: str = "*"
    ) -> list[sqlite3.Row]:
        """The rows with this key. What is made from them is spoiled only by writes to such rows.

        `rest` may narrow and order them, as in "AND open ORDER BY id", but names no other table.
        """
        self.tracker.read((table, column, key) if column in self._keys[table] else table)
        return self._run(f"SELECT {only} FROM {table} WHERE {column} IS ? {rest}", (key, *values))

    def _run(self, sql: str, values: tuple[object, ...] = ()) -> list[sqlite3.Row]:
        try:
            return self._db.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise _explain(self.path, error) from None

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    def pairs(self, sql: str, *values: object) -> dict[Any, Any]:
        """The second column by the first."""
        return {row[0]: row[1] for row in self.rows(sql, *values)}

    def insert(self, table: str, /, **columns: object) -> int:
        names, marks = ", ".join(columns), ", ".join("?" * len(columns))
        try:
            sql = f"INSERT INTO {table} ({names}) VALUES ({marks})"
            return self._db.execute(sql, [*columns.values()]).lastrowid or 0
        except sqlite3.Error as error:
            raise _explain(self.path, error) from None

    def update(self, table: str, row: int, /, **columns: object) -> None:
        changes = ", ".join(f"{name} = ?" for name in columns)
        self.rows(f"UPDATE {table} SET {changes} WHERE id = ?", *columns.values(), row)

    @property
    def changes(self) -> int:
        return self._db.total_changes

    @property
    def in_transaction(self) -> bool:
        return self._db.in_transaction

    @contextmanager
    def transaction(self, kind: str = "IMMEDIATE") -> Iterator[None]:
        """All of it or none. "DEFERRED" is for reading one consistent moment."""
        nested = self._db.in_transaction
        self._run("SAVEPOINT part" if nested else f"BEGIN {kind}")
        try:
            if not nested:
                self._written.clear()
                self._notice_other_writers()
            yield
            self._run("RELEASE part" if nested else "COMMIT")
        except BaseException:
            for key in self._written:
                self.tracker.wrote(key)
            if self._db.in_transaction:  # after a full disk, SQLite has already rolled back
                for sql in ("ROLLBACK TO part", "RELEASE part") if nested else ("ROLLBACK",):
                    self._run(sql)
            raise

    def _notice_other_writers(self) -> None:
        """What another process wrote is not known, so nothing that was worked out stands."""
        before, self._version = self._version, self._run("PRAGMA data_version")[0][0]
        if before != self._version:
            self.tracker.spoil_all()

    def _report_writes(self) -> None:
        """Have SQLite itself tell the tracker of every row that changes, by each of its keys."""
        self._db.create_function("wrote", -1, self._wrote)
        self.rows("PRAGMA recursive_triggers = ON")  # for the rows that a REPLACE removes
        keys = """SELECT name FROM pragma_table_info(:t) WHERE pk = 1 UNION
            SELECT part.name FROM pragma_index_list(:t) AS whole,
            pragma_index_info(whole.name) AS part WHERE seqno = 0 AND cid >= 0"""
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        sides = {"INSERT": ["new"], "DELETE": ["old"], "UPDATE": ["old", "new"]}
        for (table,) in self.rows(tables):
            with _explained(self.path):
                self._keys[table] = [key for (key,) in self._db.execute(keys, {"t": table})]
            for verb, rows in sides.items():
                values = "".join(f', {row}."{key}"' for row in rows for key in self._keys[table])
                self.rows(f"""CREATE TEMP TRIGGER "{verb} {table}" AFTER {verb} ON main."{table}"
                    BEGIN SELECT wrote('{table}'{values}); END""")

    def _wrote(self, table: str, *values: object) -> None:
        for key in (table, *zip(cycle([table]), cycle(self._keys[table]), values)):
            self._written.add(key)
            self.tracker.wrote(key)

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
        """A consistent copy, even while others write. It never replaces a file."""
        if (finding := self.value("PRAGMA quick_check")) != "ok":
            raise damaged(self.path, finding)
        try:
            path.touch(exist_ok=False)
        except OSError as error:
            raise TavernError(f"Cannot write {path}: {error.strerror}. Pick another.") from None
        try:
            with _explained(path), closing(sqlite3.connect(path)) as copy:
                self._db.backup(copy)
        except BaseException:
            path.unlink()
            raise

    def _migrate(self) -> None:
        with self.transaction("DEFERRED"):
            version = self.value("PRAGMA user_version")
            ours = self.value("PRAGMA application_id") == APPLICATION_ID
            if not ours and (version or self.value("SELECT count(*) FROM sqlite_master")):
                raise StoreError(f"{self.path} {_NOT_OURS}")
        latest = _format(MIGRATIONS[-1])
        if version > latest:
            raise StoreError(
                f"{self.path} is from a newer Tavern Dice (format {version}; this one reads up to "
                f"{latest}). Upgrade Tavern Dice to open it."
            )
        self.rows("PRAGMA synchronous = FULL")
        # At the usual 1,000 pages, one move in a hundred would wait for the log to be folded in.
        self.rows("PRAGMA wal_autocheckpoint = 10000")
        self.rows("PRAGMA temp_store = MEMORY")
        if version < latest:
            copy = self.path.with_name(f"{self.path.name}.format-{version}.bak")
            if version and not copy.exists():
                self.backup(copy)
            self.rows("PRAGMA journal_mode = WAL")
            with self.transaction():
                # Another process may have got here first, so ask again under the lock.
                version = self.value("PRAGMA user_version")
                for script in (it for it in MIGRATIONS if _format(it) > version):
                    for statement in script.read_text("utf-8").split(";\n"):
                        self.rows(statement)
                self.rows(f"PRAGMA application_id = {APPLICATION_ID}")
                self.rows(f"PRAGMA user_version = {latest}")
        self.rows("PRAGMA foreign_keys = ON")


def _format(migration: Path) -> int:
    return int(migration.name[:3])


def _explain(path: Path, error: sqlite3.Error) -> StoreError:
    fault = _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    if fault:
        return StoreError(f"{path} {fault}")
    return damaged(path, error)


def damaged(path: Path, sign: object) -> Damaged:
    return Damaged(f"{path} is damaged ({sign}). Go back to a backup, or pick another with --db.")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise _explain(path, error) from None
