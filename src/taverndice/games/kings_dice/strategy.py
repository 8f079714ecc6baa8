"""How NPCs play King's Dice, and what a player can be told."""

from random import Random

from taverndice.core.moves import Option
from taverndice.core.prompts import Choosing
from taverndice.games.kings_dice import styles
from taverndice.games.kings_dice.play import KingsDice


def choose(state: KingsDice, style: str, rng: Random) -> Option:
    prompt = state.prompt
    assert isinstance(prompt, Choosing)
    if style == "random":
        return rng.choice(prompt.options)
    if state.phase == "call":
        return "add" if state.total_after(prompt.seat, 0) <= state.target else "subtract"
    counts = styles.wanted(state.rules, style if style in styles.LEAN else "steady")
    return min(counts[state.target], state.held[prompt.seat])
