"""What a coach says of a game so far. It may need a solver, so its arguments pickle."""

from fractions import Fraction

from taverndice.analysis import luck
from taverndice.core.game import Coach, Remark, State
from taverndice.core.money import Coins
from taverndice.core.moves import Choose, Option
from taverndice.core.prompts import Choosing
from taverndice.core.text import listed
from taverndice.games.records import Record
from taverndice.games.registry import game_of

LEARNER = 0  # the seat that is coached


def lesson(state: State, coins: Coins) -> str:
    game = game_of(state.rules)
    coach: Coach | None = game.extra("coach")
    if not coach:
        return " ".join(game.explain(state.rules).steps)
    return coach.lesson(state, LEARNER, coins)


def remark(state: State, option: Option, coins: Coins) -> Remark:
    """Nothing is said of a choice that was forced, or in a game that has no coach."""
    coach: Coach | None = game_of(state.rules).extra("coach")
    if coach and isinstance(state.prompt, Choosing) and len(state.prompt.options) > 1:
        return coach.remark(state, option, coins)
    return Remark("")


def choices(record: Record) -> list[tuple[State, Option]]:
    """Each of the learner's, with the state in which it was made."""
    return [
        (before, move.option)
        for before, move, _ in record.steps()
        if isinstance(move, Choose) and move.seat == LEARNER
    ]


def luck_and_choices(record: Record) -> str:
    """A finished game's result in parts. Those that are named add up to it, as shown."""
    coins = record.coins
    net = (record.net() or [0])[LEARNER]
    result = "You broke even"
    if net:
        result = f"You {'won' if net > 0 else 'lost'} {coins.show(abs(net))}"
    if splits := luck.split(record):
        parts = splits[LEARNER]
        hedge = ""
    else:
        cost = sum(remark(*choice, coins).cost for choice in choices(record))
        parts = luck.Split(own=-cost)
        hedge = ", by an estimate"
    named = {"the game's odds": round(parts.edge), "your rival's slips": round(parts.rivals)}
    fortune = net - round(parts.own) - sum(named.values())
    shares = [
        f"{coins.signed(fortune)} from luck",
        *(f"{coins.signed(amount)} from {what}" for what, amount in named.items() if amount),
        _from_choices(parts.own, coins),
    ]
    return f"{result}: {listed(shares)}{hedge}."


def _from_choices(own: Fraction | float, coins: Coins) -> str:
    if round(own):
        return f"{coins.signed(round(own))} from your choices"
    return f"{'next to ' if own < -1e-4 else ''}nothing lost by your choices"
