"""Reading and writing the files that people bring and take away."""

import json
import os
import re
import tomllib
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from functools import cache, partial
from pathlib import Path
from typing import Any

from taverndice.core.errors import TavernError, Unreadable
from taverndice.core.text import quoted

MAX_NESTING = 8

# Strings and comments, of TOML or JSON. One that is left open ends with its line.
# Before Python 3.11.5 a possessive loop loses its place unless it ends in "|(?!)".
_QUOTED = (
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!"")|(?!))*+"{0,5}'
    r"|'''(?:[^']++|'(?!'')|(?!))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?|\#.*+"
)
# What is quoted is matched too, so that it is passed over.
_AS_TYPED = re.compile(
    r"""(?<==)[ \t]*+(?P<comma>\d++,\d++)"""
    rf"""|(?P<keep>(?:{_QUOTED}|[][{{}}:0-9 \n]++|,(?=\s*+[^]}}])|(?!))++)"""
    r"""|[“„”«](?P<double>[^“”„«»"\n]*+)[”“»"]"""
    r"""|[‘‚](?P<single>(?:[^‘‚’"\n]|’(?=\w))*+)’"""
    r"""|(?P<flag>\b(?i:true|false)\b)"""
    r"""|[^\S\r\n\t ]|[\u200b\ufeff]|,(?=\s*+[]}])|```\w*+"""
)


def at_home(path: str | os.PathLike[str]) -> Path:
    """With ~ filled in. Unlike `Path.expanduser`, it never raises."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def read_file(path: Path, limit: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Unreadable(f"It cannot be read: {error.strerror}. Check the path.") from None
    return decode(data, limit)


def decode(data: bytes, limit: int) -> str:
    if len(data) > limit:
        size = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} kB"
        raise Unreadable(f"It is too large. The limit is {size}.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Unreadable("It is not UTF-8 text. Save it as UTF-8 and try again.") from None


def check_replaceable(path: Path) -> None:
    """A slip on the command line must not cost a campaign, or a variant."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                campaign = file.read(15) == b"SQLite format 3" or path.name.endswith("-wal")
            if campaign or path.suffix.lower() == ".toml":
                kind = "a database" if campaign else "a rules file"
                raise TavernError(f"{path} is {kind}, and is left alone. Pick another path.")


def write_file(path: Path, data: bytes) -> None:
    """Write it whole or not at all."""
    check_replaceable(path)
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name}.part"
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be swapped
            path.write_bytes(data)
            return
        draft.write_bytes(data)
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise TavernError(f"Cannot write {path}: {error.strerror}. Pick another path.") from None


def parse_toml(text: str) -> Any:
    return _parse("TOML", partial(tomllib.loads, parse_float=_decimal), text)


def parse_json(text: str) -> Any:
    decoder = json.JSONDecoder(parse_float=_decimal, object_pairs_hook=_once_each)
    return _parse("JSON", decoder.decode, text)


def _parse(language: str, parser: Callable[[str], Any], text: str) -> Any:
    """What is valid is read as it stands. Only the rest is mended."""
    if not text or text.isspace():
        raise Unreadable(f"It is empty. It should hold {language}.")
    with suppress(ValueError, ArithmeticError):
        if not _too_deep(text):
            return parser(text)
    text = _AS_TYPED.sub(_straighten, text.replace("\r\n", "\n").replace("\r", "\n"))
    if _too_deep(text):
        raise Unreadable(
            f"It is nested too deeply. The limit is {MAX_NESTING} levels of brackets, "
            "or parts of a dotted key."
        )
    try:
        return parser(text)
    except (ValueError, ArithmeticError) as error:
        advice = " Text needs quotes around it." if "Invalid value" in str(error) else ""
        raise Unreadable(f"It is not valid {language}: {error}.{advice}") from None


def _too_deep(text: str) -> bool:
    """Asked before parsing, since tomllib's memory grows with the square of a key's parts."""
    if sum(map(text.count, "[{.")) < MAX_NESTING:  # as with a preset, which so starts sooner
        return False
    shallow = _shallow().match(text)
    return shallow is not None and text.startswith(("[", "{", "."), shallow.end())


@cache
def _shallow() -> re.Pattern[str]:
    """Matches up to the bracket or dot at which too much nesting begins."""
    part = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
    flat = rf"""[^][{{}}"'#.]++|"\w++"|{_QUOTED}|\.(?!(?:{part}\.){{{MAX_NESTING - 1}}})"""
    pattern = f"(?:{flat}|(?!))*+"
    for _ in range(MAX_NESTING):
        pattern = rf"(?:{flat}|[\[{{]{pattern}(?:[]}}]|\Z)|(?!))*+"
    return re.compile(pattern)


def _decimal(written: str) -> Decimal | str:
    """With its digits written out, so that 1e3 reads as 1000 does."""
    number = Decimal(written)
    if abs(number.adjusted()) >= 40:
        return written  # as a number, 1e999999999 would take hours to compare or refuse
    return Decimal(f"{number:f}") if number.adjusted() > 0 else number


def _straighten(found: re.Match[str]) -> str:
    """Undo curly quotes, hard spaces, decimal and trailing commas, and a chat's code fence."""
    match found.lastgroup:
        case None:
            return " "
        case "keep":
            return found[0]
        case "flag":
            return found[0].lower()
        case group:
            return f'"{found[group]}"'


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    keys = dict(pairs)
    if len(keys) < len(pairs):
        [(twice, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"{quoted(twice)} is given twice")
    return keys
