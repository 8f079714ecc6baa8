"""Three tavern gambling games for tabletop RPGs, and their exact odds."""

from typing import Any

from taverndice.core.errors import IllegalMove, TavernError, Unreadable
from taverndice.core.game import Rules
from taverndice.games.registry import game_of
from taverndice.games.rules_files import load_rules

__all__ = ["IllegalMove", "Rules", "TavernError", "Unreadable", "load_rules", "solve"]


def solve(rules: Rules) -> Any:
    """Perfect play for these rules. Its `expected_return` is per unit staked."""
    return game_of(rules).strategy.solve(rules)
