"""Runs, inside Pyodide, every test that takes a case of tests/cases. See test_cases.py.

The application and its libraries are the built site's. The commands, and pytest, are the machine's.
"""

import gzip
import inspect
import re
import site
import sys
from io import BytesIO
from pathlib import Path
from unittest.mock import MagicMock
from zipfile import ZipFile

for name in ("libraries", "numpy", "taverndice"):
    [pack] = Path("dist/site").glob(f"*/{name}.pack")
    ZipFile(BytesIO(gzip.decompress(pack.read_bytes()))).extractall(site.getsitepackages()[0])
sys.path.append("/packages")
sys.dont_write_bytecode = True
sys.modules["hypothesis"] = MagicMock()  # it has a native part, and no case needs it

import pytest  # noqa: E402

import taverndice  # noqa: E402

taverndice.__path__.append("/repository/src/taverndice")


class OnlyCases:
    """A test takes a case, or names what its file read from `cases`."""

    def pytest_collection_modifyitems(self, items):
        items[:] = [item for item in items if "case" in item.fixturenames or self.names_one(item)]

    def names_one(self, item):
        read = re.findall(r"(?m)^([A-Z_, ]+) = cases", item.path.read_text("utf-8"))
        names = ["cases", *re.findall(r"\w+", " ".join(read))]
        return re.search(rf"\b({'|'.join(names)})[\[(]", inspect.getsource(item.function))


folders = [Path("tests", name) for name in ("core", "games", "analysis", "cli")]
tests = [path for folder in folders for path in folder.glob("test_*.py")]
with_cases = sorted(str(path) for path in tests if 'cases("' in path.read_text("utf-8"))
options = ["-q", "--capture=sys", "--assert=plain", "--disable-plugin-autoload"]
options += ["-p", "no:faulthandler", "-p", "no:cacheprovider", "--disable-warnings"]
if pytest.main([*options, *with_cases], [OnlyCases()]):
    sys.exit("Some cases failed.")
