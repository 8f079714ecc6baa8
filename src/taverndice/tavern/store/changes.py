"""Tells the tracker which rows and columns each query reads, and each change writes.

A set of a table's columns is a mask, with a bit for each.
"""

import re
import sqlite3
from collections import defaultdict
from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

from taverndice.tavern.store.tracking import Tracker, Untrackable

EVERY_COLUMN = -1
NO_KEY = ""  # in place of a column, for all of a table's rows
PYTHON_TYPES = {"INTEGER": int, "TEXT": str}

_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
_KEYS = """SELECT name FROM pragma_table_info(:table) WHERE pk = 1 UNION
    SELECT part.name FROM pragma_index_list(:table) AS whole,
    pragma_index_info(whole.name) AS part WHERE seqno = 0 AND cid >= 0"""


class Layout(NamedTuple):
    columns: tuple[str, ...]
    keys: dict[str, type]  # the columns that begin an index, and what each holds


class Write(NamedTuple):
    table: str
    column: str
    key: object
    mask: int


class Changes:
    def __init__(self, tracker: Tracker) -> None:
        self.tracker = tracker
        self.written: list[Write] = []  # in this transaction
        self._masks_read: dict[tuple[str, str], set[int]] = defaultdict(set)  # by table and key
        self._layouts: dict[str, Layout] = {}

    def follow(self, db: sqlite3.Connection) -> None:
        """Have SQLite itself report every row that changes, by each of its keys."""
        self._layouts = {table: _layout(db, table) for (table,) in db.execute(_TABLES).fetchall()}
        db.create_function("wrote", -1, self._wrote)
        db.execute("PRAGMA recursive_triggers = ON")  # for the rows that a REPLACE removes
        db.execute("BEGIN")  # they are made a third sooner in one transaction
        for table, layout in self._layouts.items():
            for verb in ("INSERT", "UPDATE", "DELETE"):
                db.execute(_trigger(verb, table, layout))
        db.execute("COMMIT")

    def read_any(self, sql: str) -> None:
        for table in self._layouts.keys() & _words(sql):
            self._read(sql, table, NO_KEY, None)

    def read_by_key(self, sql: str, table: str, column: str, key: object) -> None:
        kind = self._layouts[table].keys.get(column)
        if kind is None or not _keeps_to_its_key(sql):
            self.read_any(sql)
        elif key is None or isinstance(key, kind):
            self._read(sql, table, column, key)
        else:  # SQLite finds row 7 by "7", but would report a write to it as 7
            raise Untrackable(f"{table}.{column} holds {kind.__name__}, and was given {key!r}.")

    def _read(self, sql: str, table: str, column: str, key: object) -> None:
        mask = _mask(sql, self._layouts[table].columns)
        self._masks_read[table, column].add(mask)
        self.tracker.read((table, column, key, mask))

    def _wrote(self, table: str, mask: int, *keys: object) -> None:
        """`keys` are the row's, old and then new."""
        for column, key in [(NO_KEY, None), *zip(cycle(self._layouts[table].keys), keys)]:
            write = Write(table, column, key, mask)
            self.written.append(write)
            self._spoil(write)

    def rolled_back(self) -> None:
        for write in self.written:
            self._spoil(write)

    def _spoil(self, write: Write) -> None:
        for mask in self._masks_read[write.table, write.column]:
            if mask & write.mask:
                self.tracker.wrote((write.table, write.column, write.key, mask))


def _layout(db: sqlite3.Connection, table: str) -> Layout:
    types = dict(db.execute("SELECT name, type FROM pragma_table_info(?)", [table]).fetchall())
    keys = [name for (name,) in db.execute(_KEYS, {"table": table})]
    return Layout(tuple(types), {key: PYTHON_TYPES.get(types[key], object) for key in keys})


def _trigger(verb: str, table: str, layout: Layout) -> str:
    rows = {"INSERT": ["new"], "UPDATE": ["old", "new"], "DELETE": ["old"]}[verb]
    keys = "".join(f', {row}."{key}"' for row in rows for key in layout.keys)
    changed = " | ".join(
        f'((old."{name}" IS NOT new."{name}") << {bit})' for bit, name in enumerate(layout.columns)
    )
    mask = changed if verb == "UPDATE" else EVERY_COLUMN
    return f"""CREATE TEMP TRIGGER "{verb} {table}" AFTER {verb} ON main."{table}"
        BEGIN SELECT wrote('{table}', {mask}{keys}); END"""


def _words(sql: str) -> set[str]:
    """SQL's names are the same in any case."""
    return set(re.findall(r"\w+", sql.lower()))


@lru_cache(maxsize=1_024)
def _keeps_to_its_key(sql: str) -> bool:
    """It does not if it has another query in it, or an OR outside brackets."""
    before = ""
    outside = sql.lower()
    while outside != before:
        before, outside = outside, re.sub(r"\([^()]*\)", " ", outside)
    return len(re.findall(r"\bfrom\b", sql.lower())) == 1 and "or" not in _words(outside)


@lru_cache(maxsize=1_024)
def _mask(sql: str, columns: tuple[str, ...]) -> int:
    """The columns that the SQL may read."""
    words = _words(sql)
    if "*" in sql or words & {"using", "natural"}:
        return EVERY_COLUMN
    return sum(1 << bit for bit, name in enumerate(columns) if name in words) or EVERY_COLUMN
