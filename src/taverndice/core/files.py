"""Reading and writing the files that people bring and take away."""

import json
import os
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from typing import Any

from taverndice.core.errors import TavernError, Unreadable
from taverndice.core.text import quoted

# Straight strings and comments come first, so that what is inside them is passed over.
_AS_TYPED = re.compile(
    r"""(?P<keep>"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|\#.*)"""
    r"""|[“„”«](?P<double>[^“”„«»"\n]*+)[”“»"]"""
    r"""|[‘‚](?P<single>(?:[^‘‚’"\n]|’(?=\w))*+)’"""
    r"""|(?<==)[ \t]*+(?P<comma>\d++,\d++)"""
    r"""|(?P<flag>\b(?i:true|false)\b)"""
    r"""|[^\S\r\n\t ]|[\u200b\ufeff]"""
)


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
    return _parse("TOML", lambda plain: tomllib.loads(plain, parse_float=Decimal), text)


def parse_json(text: str) -> Any:
    decoder = json.JSONDecoder(parse_float=Decimal, object_pairs_hook=_once_each)
    return _parse("JSON", decoder.decode, text)


def _parse(language: str, parser: Callable[[str], Any], text: str) -> Any:
    if not text.strip():
        raise Unreadable(f"It is empty. It should hold {language}.")
    try:
        return parser(_AS_TYPED.sub(_straighten, re.sub(r"\r\n?", "\n", text)))
    except RecursionError:
        raise Unreadable("It is nested too deeply. Nothing here needs over five levels.") from None
    except (ValueError, ArithmeticError) as error:
        advice = " Text needs quotes around it." if "Invalid value" in str(error) else ""
        raise Unreadable(f"It is not valid {language}: {error}.{advice}") from None


def _straighten(found: re.Match[str]) -> str:
    """Undo what word processors and habit do: curly quotes, hard spaces, decimal commas."""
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
    keys: dict[str, Any] = {}
    for key, value in pairs:
        if key in keys:
            raise ValueError(f"{quoted(key)} is given twice")
        keys[key] = value
    return keys
