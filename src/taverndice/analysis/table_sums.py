"""What a table asks of a solver. A worker that answers these need load nothing of the tavern."""

from random import Random

from taverndice.core.game import Rules, State
from taverndice.core.moves import Option
from taverndice.core.text import counted
from taverndice.games.registry import game_of

PACE = 6  # seconds that a table takes over each choice, throw or result
LONGEST = 180  # minutes


def think(state: State, style: str, seed: int) -> Option:
    return game_of(state.rules).strategy.choose(state, style, Random(seed))


def hint(state: State) -> str:
    return f"{game_of(state.rules).strategy.hint(state).reason}."


def forecast(rules: Rules, seats: int) -> tuple[str, ...]:
    """What a table should know before its stakes go in."""
    return tuple(game_of(rules).strategy.forecast(rules, seats))


def length(rules: Rules, seats: int) -> str:
    """How long a game takes at a real table."""
    module = game_of(rules).extra("length")
    if not module:
        return ""
    minutes = module.pauses(rules, seats) * PACE / 60
    if minutes < 1:
        usual = "Under a minute"
    elif minutes > LONGEST:
        usual = "Hours"
    else:
        step = 1 if minutes < 15 else 5
        usual = f"About {counted(step * round(minutes / step), 'minute')}"
    return usual + (" a game" if rules.banked else f" for {seats}")
