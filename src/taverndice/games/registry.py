"""Every game there is: each folder here, under its name with hyphens."""

from importlib import import_module
from pathlib import Path

from taverndice.core.game import Game, Rules

_FOLDERS = sorted(path.parent.name for path in Path(__file__).parent.glob("*/__init__.py"))

GAMES: dict[str, Game] = {
    name.replace("_", "-"): import_module(f"{__package__}.{name}").GAME for name in _FOLDERS
}


def game_of(rules: Rules) -> Game:
    return GAMES[rules.game]
