"""Templates, and what they may call on."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any

import segno
from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup
from pydantic_core import to_json

from taverndice.core.dice import dice_count
from taverndice.core.text import listed, percent
from taverndice.games.rules_files import preset
from taverndice.live.actions import Action
from taverndice.live.practice import TRIALS


def _qr(link: str) -> Markup:
    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(omitsize=True, border=3, title="A QR code for joining"))


def message(action: Action) -> str:
    """What pressing it sends."""
    return to_json(action.send | (action.shortcut or {})).decode()


def grouped(actions: Iterable[Action]) -> list[list[Action]]:
    """Neighbours that take the same inputs share a form, and those with none, a row."""
    runs = groupby(actions, lambda action: (action.inputs, action.look == "main"))
    return [list(run) for _, run in runs]


class _Unindented(Extension):
    """A run of white space in a template is sent as the one space that a browser makes of it."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "data":
                yield token._replace(value=re.sub(r"[ \n]+", " ", token.value))
            else:
                yield token


templates = Environment(
    extensions=[_Unindented],
    loader=PackageLoader("taverndice.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


@lru_cache
def macros(template: str) -> Any:
    return templates.get_template(f"{template}.html").module


@lru_cache(maxsize=512)
def drawn(macro: Callable[..., Markup], *shown: Hashable, **named: Hashable) -> Markup:
    """What several pages show, or what a move has left as it was, is drawn once."""
    return macro(*shown, **named).strip()


def each(macro: Callable[..., Markup], every: Iterable[Hashable], *rest: Hashable) -> Markup:
    return Markup("".join(drawn(macro, shown, *rest) for shown in every))


templates.globals |= {
    "qr": _qr,
    "trials": {key: preset(key).name for key in TRIALS},
    "board_of": lambda kind: macros(f"games/{kind}").board,
    "drawn": drawn,
    "each": each,
    "grouped": grouped,
    "macros": macros,
    "zip": zip,
}
templates.filters |= {
    "listed": listed,
    "percent": percent,
    "dice_count": dice_count,
    "message": message,
}
