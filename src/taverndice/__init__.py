"""Three tavern gambling games for tabletop RPGs, and their exact odds."""

from fractions import Fraction
from typing import Protocol

from taverndice.core.dice import Dice
from taverndice.core.errors import IllegalMove, TavernError, Unreadable
from taverndice.core.game import Rules, State
from taverndice.core.money import DND, Coins, parse_coins
from taverndice.core.moves import Choose, Move, Roll
from taverndice.core.prompts import Choosing, Over, Prompt, Rolling
from taverndice.games.records import Record, load_record
from taverndice.games.registry import game_of
from taverndice.games.rules_files import load_rules

__all__ = [
    "Choose",
    "Choosing",
    "Coins",
    "Dice",
    "IllegalMove",
    "Move",
    "Over",
    "Prompt",
    "Record",
    "Roll",
    "Rolling",
    "Rules",
    "Solution",
    "State",
    "TavernError",
    "Unreadable",
    "load_record",
    "load_rules",
    "parse_coins",
    "solve",
    "start",
]


class Solution(Protocol):
    """What perfect play is worth."""

    @property
    def expected_return(self) -> Fraction:
        """What comes back for each unit staked, the stake included."""


def solve(rules: Rules) -> Solution:
    """Perfect play for these rules."""
    solution: Solution = game_of(rules).strategy.solve(rules)
    return solution


def start(
    rules: Rules, stake: int | str, *, seats: int = 2, first: int = 0, coins: Coins = DND
) -> State:
    """A game before its first move. A stake is text like "10 gp", or counts the smallest coin."""
    return game_of(rules).begin(rules, rules.read_stake(stake, coins), seats, first, coins)
