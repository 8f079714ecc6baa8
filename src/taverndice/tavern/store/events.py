"""What happened, as data. Its words are in the `wording.toml` beside the command that tells it."""

import json
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from taverndice.core.money import Coins
from taverndice.core.text import counted, listed, percent


class Event(NamedTuple):
    id: int
    time: int
    actor: int
    kind: str
    text: str  # format 1 kept only this
    table_id: int | None
    game: int | None
    written: str | None
    audience: int | None  # the one actor who may see it, or None for everyone

    @property
    def data(self) -> dict[str, Any]:
        return dict(json.loads(self.written or "{}"))

    @property
    def tone(self) -> str:
        """Its family, such as "bet" or "payout", by which a face picks a look."""
        return wordings()[self.kind][0] if self.written else self.kind

    def words(self, coins: Coins) -> str:
        return worded(self.kind, self.data, coins) if self.written else self.text


@cache
def wordings() -> dict[str, tuple[str, str]]:
    """Each kind's tone and sentence."""
    return {
        kind: (tone, sentence)
        for path in Path(__file__).parents[1].rglob("*wording.toml")
        for tone, kinds in tomllib.loads(path.read_text("utf-8")).items()
        for kind, sentence in kinds.items()
    }


def worded(kind: str, data: dict[str, Any], coins: Coins) -> str:
    return _Sentence(coins).vformat(wordings()[kind][1], (), data)


def results(nets: list[tuple[str, int]], coins: Coins) -> str:
    return listed(f"{name} {coins.signed(net) if net else 'breaks even'}" for name, net in nets)


class _Sentence(Formatter):
    """Knows {amount:coin}, {names:and}, {count:#move} and their like."""

    def __init__(self, coins: Coins) -> None:
        self.specs: dict[str, Callable[[Any], str]] = {
            "": str,
            "coin": coins.show,
            "signed": coins.signed,
            "span": lambda limits: coins.span(*limits),
            "results": lambda nets: results(nets, coins),
            "and": listed,
            "percent": lambda chance: percent(chance, 0),
        }

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec.startswith("#"):
            return counted(value, format_spec[1:])
        return self.specs[format_spec](value)
