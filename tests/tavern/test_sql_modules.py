"""Each table of the campaign has one module that holds its SQL, and others ask that module.

Two things stand outside the rule. Migrations are history, and never change. The audit reads every
table for itself, so that a slip in a table's own module cannot hide from it; it writes to none.
"""

import ast
import re
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import taverndice
from taverndice.tavern.store.database import Store

PACKAGE = Path(taverndice.__file__).parent
AUDIT = "tavern/audit.py"
READS = re.compile(r"\b(?:FROM|JOIN)\s+(\w+)")
WRITES = re.compile(r"\b(?:INTO|UPDATE|DELETE FROM)\s+(\w+)")


def tables_named(source):
    """Each with whether it is written."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Constant(str(text)):
                yield from ((table, False) for table in READS.findall(text))
                yield from ((table, True) for table in WRITES.findall(text))
            case ast.Call(
                ast.Attribute(attr="select" | "insert" | "update" as verb),
                [ast.Constant(str(table)), *_],
            ):
                yield table, verb != "select"


def test_each_table_has_one_module_and_it_is_in_the_tavern(db):
    with closing(Store(db)) as store:
        rows = store.rows("SELECT name FROM sqlite_master WHERE type = 'table'")
    tables = {name for (name,) in rows if not name.startswith("sqlite")}
    modules = defaultdict(set)
    for path in PACKAGE.rglob("*.py"):
        module = path.relative_to(PACKAGE).as_posix()
        for table, written in tables_named(path.read_text("utf-8")):
            if table in tables and (written or module != AUDIT):
                modules[table].add(module)
    assert "tavern/ledger.py" in modules["entries"]
    shared = {table: sorted(named) for table, named in modules.items() if len(named) > 1}
    assert shared == {}
    assert all(module.startswith("tavern/") for named in modules.values() for module in named)
