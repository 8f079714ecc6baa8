"""The campaign's SQLite file: opening it, migrating it, and saying what is wrong with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from taverndice.core.errors import TavernError

APPLICATION_ID = int.from_bytes(b"TvDc")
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
        self.path = path
        with _explained(path):
            self._db = sqlite3.connect(path, WAIT_SECONDS, isolation_level=None)
        self._db.row_factory = sqlite3.Row
        try:
            self._migrate()
        except TavernError:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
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
        with _explained(self.path):
            sql = f"INSERT INTO {table} ({names}) VALUES ({marks})"
            return self._db.execute(sql, [*columns.values()]).lastrowid or 0

    def update(self, table: str, row: int, /, **columns: object) -> None:
        changes = ", ".join(f"{name} = ?" for name in columns)
        self.rows(f"UPDATE {table} SET {changes} WHERE id = ?", *columns.values(), row)

    @property
    def changes(self) -> int:
        return self._db.total_changes

    @contextmanager
    def transaction(self, kind: str = "IMMEDIATE") -> Iterator[None]:
        """All of it or none. "DEFERRED" is for reading one consistent moment."""
        nested = self._db.in_transaction
        self.rows("SAVEPOINT part" if nested else f"BEGIN {kind}")
        try:
            yield
            self.rows("RELEASE part" if nested else "COMMIT")
        except BaseException:
            if self._db.in_transaction:  # after a full disk, SQLite has already rolled back
                for sql in ("ROLLBACK TO part", "RELEASE part") if nested else ("ROLLBACK",):
                    self.rows(sql)
            raise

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
        if version > len(MIGRATIONS):
            raise StoreError(
                f"{self.path} is from a newer Tavern Dice (format {version}; this one reads up to "
                f"{len(MIGRATIONS)}). Upgrade Tavern Dice to open it."
            )
        self.rows("PRAGMA synchronous = FULL")
        # At the usual 1,000 pages, one move in a hundred would wait for the log to be folded in.
        self.rows("PRAGMA wal_autocheckpoint = 10000")
        self.rows("PRAGMA temp_store = MEMORY")
        if version < len(MIGRATIONS):
            copy = self.path.with_name(f"{self.path.name}.format-{version}.bak")
            if version and not copy.exists():
                self.backup(copy)
            self.rows("PRAGMA journal_mode = WAL")
            with self.transaction():
                # Another process may have got here first, so ask again under the lock.
                for script in MIGRATIONS[self.value("PRAGMA user_version") :]:
                    for statement in script.read_text("utf-8").split(";\n"):
                        self.rows(statement)
                self.rows(f"PRAGMA application_id = {APPLICATION_ID}")
                self.rows(f"PRAGMA user_version = {len(MIGRATIONS)}")
        self.rows("PRAGMA foreign_keys = ON")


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
