"""Libraries that play can begin without. Each is unpacked when it is first imported."""

import gzip
import importlib
import site
import sys
import warnings
from collections.abc import Callable
from importlib.machinery import PathFinder
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from taverndice.core.errors import TavernError

PACKS = {"numpy": "numpy", "fpdf": "pdf", "fontTools": "pdf"}  # by module; see site/packages.toml


class _Unpacker:
    """It is asked only for what no other finder has."""

    def __init__(self, fetch: Callable[[str], Any]) -> None:
        self._fetch = fetch

    def find_spec(self, module: str, *_: object) -> Any:
        if module not in PACKS:
            return None
        pack = self._fetch(PACKS[module])
        if pack is None:
            raise TavernError(
                "That needs a part of the tavern that has not been fetched yet. "
                "Connect to the internet, and try again."
            )
        warnings.filterwarnings("ignore", "Pillow could not be imported")  # handouts need none
        with ZipFile(BytesIO(gzip.decompress(pack.to_bytes()))) as archive:
            archive.extractall(site.getsitepackages()[0])
        importlib.invalidate_caches()
        return PathFinder.find_spec(module)


def unpack_on_import(fetch: Callable[[str], Any]) -> None:
    """`fetch` gives a pack's ArrayBuffer, or None."""
    sys.meta_path.append(_Unpacker(fetch))
