"""Data into sentences, which are in `wording.toml` files beside the code that tells them."""

import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from string import Formatter
from typing import Any

from taverndice.core.dice import dice_count
from taverndice.core.money import DND, Coins
from taverndice.core.moves import Roll
from taverndice.core.text import counted, listed, percent

Phrase = dict[str, Any]


def phrase(key: str, /, **data: object) -> Phrase:
    """Words that are still data, so they can be stored, or put in another sentence's blank."""
    return {"phrase": key, **data}


def read_wording(path: Path) -> dict[str, dict[str, str]]:
    """Its sentences, by heading and key."""
    return tomllib.loads(path.read_text("utf-8"))


def read_phrases(folder: Path) -> dict[str, str]:
    """Those of its `wording.toml`, with keys such as "crabjack.bust"."""
    return {
        f"{heading}.{key}": text
        for heading, sentences in read_wording(folder / "wording.toml").items()
        for key, text in sentences.items()
    }


def results(nets: list[tuple[str, int]], coins: Coins) -> str:
    return listed(f"{name} {coins.signed(net) if net else 'breaks even'}" for name, net in nets)


class Wording(Formatter):
    """Fills blanks such as {amount:coin}, {names:and} and {count:#move}."""

    def __init__(self, sentences: Mapping[str, str], coins: Coins = DND) -> None:
        self.sentences = sentences
        self.specs: dict[str, Callable[[Any], str]] = {
            "": self.words,
            "and": lambda items: listed(map(self.words, items)),
            "each": lambda items: "; ".join(map(self.words, items)),
            "coin": coins.show,
            "signed": coins.signed,
            "span": lambda limits: coins.span(*limits),
            "results": lambda nets: results(nets, coins),
            "percent": lambda chance: percent(chance, 0),
            "dice": dice_count,
            "sum": lambda faces: str(Roll.of(0, *faces)),
        }

    def sentence(self, key: str, data: Mapping[str, Any]) -> str:
        return self.vformat(self.sentences[key], (), data)

    def words(self, value: object) -> str:
        return self.sentence(value["phrase"], value) if isinstance(value, dict) else str(value)

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec.startswith("#"):
            return counted(value, format_spec.removeprefix("#"))
        return self.specs[format_spec](value)
