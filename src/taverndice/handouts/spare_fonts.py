"""Fonts for the letters that Vollkorn lacks, such as Chinese, Japanese and Korean ones."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from fontTools.ttLib import TTFont

from taverndice.core.errors import Unreadable

SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_OUTLINES = {"glyf", "CFF "}
_COLOUR = {"CBDT", "COLR", "SVG ", "sbix"}
_NO_EMBEDDING = 2  # in a font's fsType


def spare_fonts(lacking: set[str], chosen: Path | None) -> list[Path]:
    """The chosen font, then as few of the system's as have what it lacks too."""
    wanted = frozenset(lacking)
    found = []
    if chosen:
        has = _letters(chosen, wanted)
        if has is None:
            raise Unreadable(
                f"{chosen} is not a font that can be printed with. "
                f"Name a one-colour font that may be embedded ({', '.join(SUFFIXES)})."
            )
        if has:
            found.append(chosen)
        wanted -= has
    installed = _installed() if wanted else []
    offers = {path: _letters(path, wanted) or frozenset() for path in installed}
    while any(has & wanted for has in offers.values()):
        found.append(max(offers, key=lambda path: len(offers[path] & wanted)))
        wanted -= offers[found[-1]]
    return found


def _installed() -> list[Path]:
    """Those likeliest to sit well beside Vollkorn first."""
    try:
        import find_system_fonts_filename as system
    except ImportError:  # in a browser, which keeps its fonts to itself
        return []
    paths: list[Path] = []
    with suppress(system.FindSystemFontsFilenameException):
        paths = sorted(map(Path, system.get_system_fonts_filename()))
    # The last resort of macOS claims every letter, and draws a box for each.
    paths = [path for path in paths if "LastResort" not in path.name]
    return sorted(paths, key=lambda path: ("Serif" not in path.name, "Regular" not in path.name))


@lru_cache(maxsize=4096)
def _letters(path: Path, wanted: frozenset[str]) -> frozenset[str] | None:
    """Those of the wanted that this font has. None if it is no font to print with."""
    # A missing or damaged file raises errors of many kinds.
    with suppress(Exception), TTFont(path, lazy=True, fontNumber=0) as font:
        tables = set(font.keys())
        plain = path.suffix.lower() in SUFFIXES and tables & _OUTLINES and not tables & _COLOUR
        if plain and font["OS/2"].fsType & 0xF != _NO_EMBEDDING:
            known = font.getBestCmap()
            return frozenset(char for char in wanted if ord(char) in known)
    return None
