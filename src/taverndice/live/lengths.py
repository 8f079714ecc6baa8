"""How long a game takes at a real table."""

from taverndice.core.game import Rules
from taverndice.core.text import counted
from taverndice.games.registry import game_of
from taverndice.live import sums
from taverndice.tavern.tavern import Tavern

PACE = 6  # seconds that a table takes over each choice, throw or result
LONGEST = 180  # minutes


def known(tavern: Tavern, rules: Rules, gamblers: int) -> str:
    """Nothing until it has been worked out."""
    seats = min(max(gamblers, min(rules.seats)), max(rules.seats))
    return sums.known(tavern, length, rules, seats) or ""


def length(rules: Rules, seats: int) -> str:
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
