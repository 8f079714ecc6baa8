"""Telling a campaign from any other file, and bringing an old one up to date."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from sqlite3 import Connection, complete_statement, connect

from taverndice.tavern.store.faults import NOT_OURS, StoreError

APPLICATION_ID = int.from_bytes(b"TvDc")
# Those whose names begin with the same number make that format.
MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))


def latest() -> int:
    return _made_by(MIGRATIONS[-1])


def format_of(db: Connection, path: Path) -> int:
    """It is 0 for an empty file. Whatever this version cannot read is refused."""
    sql = """SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)
        FROM pragma_user_version, pragma_application_id"""
    [(version, application, parts)] = db.execute(sql)
    if application != APPLICATION_ID and (version or parts):
        raise StoreError(f"{path} {NOT_OURS}")
    if version > latest():
        raise StoreError(
            f"{path} is from a newer Tavern Dice (format {version}; this one reads up to "
            f"{latest()}). Upgrade Tavern Dice to open it."
        )
    return int(version)


def migrate(db: Connection, path: Path) -> None:
    """Call it under the write lock, since another process may have got here first."""
    _run(db, format_of(db, path), latest())
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {latest()}")


def missing_tables(db: Connection, path: Path) -> set[str]:
    """Those that a campaign of its format has, and it lacks."""
    with closing(connect(":memory:")) as model:
        _run(model, 0, format_of(db, path))
        return _tables(model) - _tables(db)


def _tables(db: Connection) -> set[str]:
    return {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def _run(db: Connection, from_format: int, to_format: int) -> None:
    for migration in MIGRATIONS:
        if from_format < _made_by(migration) <= to_format:
            for statement in _statements(migration):
                db.execute(statement)


def _statements(migration: Path) -> Iterator[str]:
    """One at a time, since `executescript` would commit the transaction."""
    statement = ""
    for line in migration.read_text("utf-8").splitlines(keepends=True):
        statement += line
        if complete_statement(statement):
            yield statement
            statement = ""
    yield statement


def _made_by(migration: Path) -> int:
    return int(migration.name[:3])
