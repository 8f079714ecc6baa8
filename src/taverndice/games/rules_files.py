"""Presets and rules files."""

import json
import os
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from taverndice.core.errors import Unreadable
from taverndice.core.files import at_home, parse_toml, read_file
from taverndice.core.game import Rules
from taverndice.core.models import tidy_keys
from taverndice.core.money import DND, Coins
from taverndice.core.text import fold, listed, quoted, slug, suggestion, tidy
from taverndice.games.registry import GAMES

MAX_RULES_BYTES = 100_000

# Each preset, and the game that it is a variant of.
PRESETS = {preset: key for key, game in GAMES.items() for preset in game.presets}
PITCHES = {name: pitch for game in GAMES.values() for name, pitch in game.pitches.items()}


def load_rules(source: str | os.PathLike[str], coins: Coins = DND) -> Rules:
    """Rules from a preset's name or the path of a rules file."""
    if isinstance(source, str) and slug(source) in PRESETS:
        return preset(source)
    path = at_home(source)
    if not path.suffix and not os.path.isfile(path):  # noqa: PTH113 (it raises on long names)
        raise _no_preset(source, "a preset or a rules file")
    try:
        rules = parse_rules(read_file(path, MAX_RULES_BYTES), coins)
        rules.check_limits(coins)
    except Unreadable as error:
        raise Unreadable(f"{path}: {error}", error.fields) from None
    return rules


@lru_cache
def preset(name: str) -> Rules:
    return read_rules({"game": name})


def parse_rules(text: str, coins: Coins = DND) -> Rules:
    return read_rules(parse_toml(text), coins)


def read_rules(data: object, coins: Coins = DND) -> Rules:
    """Rules from a file's keys. Those left out come from the preset that `game` names."""
    keys = tidy_keys(data)
    if "game" not in keys:
        raise Unreadable('The key "game" is missing. Name a preset, as in: game = "crabjack"')
    name = slug(keys["game"])
    if name not in PRESETS:
        raise _no_preset(keys["game"], "a game")
    if fold(keys.get("name")) and not tidy(keys.get("name")):
        del keys["name"]  # it shows nothing, so the preset's serves
    game = PRESETS[name]
    return GAMES[game].rules.read(_preset_keys(name) | keys | {"game": game}, coins)


def write_rules(rules: Rules, coins: Coins = DND) -> str:
    """The text of a rules file. JSON's strings, numbers and lists are also TOML's."""
    keys = rules.spelled(coins).items()
    return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys)


@cache
def _preset_keys(name: str) -> dict[str, Any]:
    folder = Path(__file__).parent / GAMES[PRESETS[name]].package.rpartition(".")[2]
    return tidy_keys(parse_toml((folder / "presets" / f"{name}.toml").read_text("utf-8")))


def _no_preset(typed: object, wanted: str) -> Unreadable:
    advice = suggestion(slug(typed), PRESETS)
    return Unreadable(
        f"{quoted(typed)} is not {wanted}.{advice} The presets are {listed(PRESETS)}."
    )
