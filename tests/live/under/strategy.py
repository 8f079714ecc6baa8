from types import SimpleNamespace

from taverndice.core.game import Hint
from taverndice.core.styles import STYLES


def solve(rules):
    return SimpleNamespace(expected_return=1)


def choose(state, style, rng):
    return "15"


def describe(rules, style):
    return "Name 15."


def costs(rules):
    return dict.fromkeys(STYLES, "gives up nothing")


def hint(state):
    return Hint("15", "Name 15")


def forecast(rules, seats):
    return []


def worth(state):
    return None


def merit(state, seat, roll):
    return roll.total * (roll.total <= state.named)
