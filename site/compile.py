"""Turns zips of source into zips of bytecode. It runs in Pyodide, whose bytecode is its own.

python.mjs site/compile.py SOURCE TARGET [SOURCE TARGET]...
"""

import marshal
import sys
import warnings
from importlib.util import MAGIC_NUMBER, cache_from_source
from itertools import batched
from zipfile import ZipFile, ZipInfo

# anyio reads its own source, and games/registry.py looks for each game's.
SOURCE_NEEDED = ("anyio/", "taverndice/games/")
# These read their docstrings, or ours its assertions. Without them the rest is a fifth smaller.
DOCSTRINGS_NEEDED = ("taverndice/", "numpy/", "pyodide/", "_pyodide/")
NEVER_STALE = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # the header, as in PEP 552


def compiled(name: str, data: bytes) -> dict[str, bytes]:
    if not name.endswith(".py"):
        return {name: data}
    optimize = 0 if name.startswith(DOCSTRINGS_NEEDED) else 2
    code = compile(data, name, "exec", dont_inherit=True, optimize=optimize)
    bytecode = NEVER_STALE + marshal.dumps(code)
    if name.startswith(SOURCE_NEEDED):
        return {name: data, cache_from_source(name): bytecode}
    return {f"{name}c": bytecode}


warnings.simplefilter("ignore", SyntaxWarning)
for source_path, target_path in batched(sys.argv[1:], 2):
    with ZipFile(source_path) as source, ZipFile(target_path, "w") as target:
        for member in source.namelist():
            for name, data in compiled(member, source.read(member)).items():
                target.writestr(ZipInfo(name), data)
