"""Templates, and what they may call on."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any

import segno
from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.runtime import Context
from markupsafe import Markup
from pydantic_core import to_json

from taverndice.core.dice import dice_count
from taverndice.core.text import listed, percent
from taverndice.live.actions import Action


@lru_cache(maxsize=8)
def _qr(link: str) -> Markup:
    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(omitsize=True, border=3, title="A QR code for joining"))


def message(action: Action) -> str:
    """What pressing it sends."""
    return to_json(action.send | (action.shortcut or {})).decode()


def grouped(actions: Iterable[Action]) -> list[list[Action]]:
    """Neighbours that take the same inputs share a form, and those with none, a row."""
    return [list(run) for _, run in groupby(actions, lambda it: (it.inputs, it.look == "main"))]


class _Unindented(Extension):
    """A run of white space in a template is sent as the one space that a browser makes of it."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for it in stream:
            yield it._replace(value=re.sub(r"[ \n]+", " ", it.value)) if it.type == "data" else it


class _Context(Context):
    """Nothing that a template calls wants its context, and Jinja's asking outweighs the call."""

    def call(self, work: Any, /, *given: Any, **named: Any) -> Any:
        named.pop("_loop_vars", None)
        named.pop("_block_vars", None)
        return work(*given, **named)


templates = Environment(
    extensions=[_Unindented],
    loader=PackageLoader("taverndice.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.context_class = _Context


@lru_cache
def macros(template: str) -> Any:
    return templates.get_template(f"{template}.html").module


templates.globals |= {
    "qr": _qr,
    "board_of": lambda kind: macros(f"games/{kind}").board,
    "grouped": grouped,
    "macros": macros,
}
# A macro that depends only on its arguments is drawn once for each set of them.
templates.globals["remembered"] = lru_cache(maxsize=1_024, typed=True)
templates.filters |= {
    "listed": listed,
    "percent": percent,
    "dice_count": dice_count,
    "message": message,
}
