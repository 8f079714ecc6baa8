"""Which of two rolls is better. That may take a solver, so it is known before the dice fall."""

from collections.abc import Mapping
from fractions import Fraction

from taverndice.core.game import State
from taverndice.core.moves import Roll
from taverndice.core.prompts import Rolling
from taverndice.games.registry import game_of
from taverndice.tavern.play import solving
from taverndice.tavern.tavern import Tavern

Merits = Mapping[int, Fraction | int]  # by total, higher for better; empty where nobody cheats


def weigh(state: State, seat: int) -> Merits:
    assert isinstance(state.prompt, Rolling)
    merit = game_of(state.rules).strategy.merit
    totals = state.prompt.dice[seat].totals
    each = {total: merit(state, seat, Roll(seat, total)) for total in totals}
    return {total: worth for total, worth in each.items() if worth is not None}


def known(tavern: Tavern, state: State, seat: int) -> Merits:
    return solving.known(tavern, weigh, state, seat, slow=state.rules.solves_slowly(()))
