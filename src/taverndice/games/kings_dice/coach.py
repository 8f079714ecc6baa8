"""Teaching King's Dice: each rule as it comes up, and what a poor count or call cost."""

from fractions import Fraction

from taverndice.core.claims import Claim
from taverndice.core.dice import Dice, dice_count
from taverndice.core.game import Remark
from taverndice.core.money import Coins
from taverndice.core.moves import Choose, Option
from taverndice.core.text import counted
from taverndice.games.kings_dice import strategy
from taverndice.games.kings_dice.claims import CLAIMS
from taverndice.games.kings_dice.play import KingsDice

NEGLIGIBLE = 1e-7  # dice, below which the solver's values are only rounding


def lesson(state: KingsDice, seat: int, coins: Coins) -> str:
    rules = state.rules
    worth = coins.show(rules.die_worth(state.stake))
    last = f", or after {counted(rules.max_rounds, 'round')}" if rules.max_rounds else ""
    if state.phase == "over":
        return (
            f"The game ends when someone is out of dice{last}. Each die cashes in for {worth}, so "
            f"whoever ends with more than the {rules.dice_each} that they bought has won."
        )
    if state.phase == "crown" and not state.rounds_played:
        return (
            f"Your stake has bought {dice_count(rules.dice_each)} at {worth} each, and you play "
            "for your rival's. Whoever holds the King's Die rolls it to set a target."
        )
    if state.phase == "crown":
        return _how_the_round_went(state, f"Play ends when someone is out of dice{last}.")
    if state.phase == "declare":
        speaks = " The holder speaks last." if state.rounds_played else ""
        return (
            f"Say how many dice you will roll. The total nearest {state.target}, over or under, "
            f"takes every die that was rolled.{speaks}"
        )
    if state.phase == "roll":
        bonus = f" A lone exact hit also takes {dice_count(rules.exact_bonus)} from each rival."
        return f"Everyone rolls at once, and the total nearest {state.target} takes the pool." + (
            bonus if rules.exact_bonus else ""
        )
    if seat in state.contenders and seat not in state.rollers:
        return "You are tied with no die left, so you keep your total. It can still win."
    return "A tie! Those tied put in one more die, call add or subtract, and roll it."


def _how_the_round_went(state: KingsDice, ending: str) -> str:
    if len(state.contenders) > 1:
        return f"A tie that stands when a hand is empty shares the pool. {ending}"
    if state.parts[state.holder].bonus:
        return f"An exact hit takes the pool, the King's Die and a bonus from each rival. {ending}"
    return f"The nearest takes the pool and the King's Die, and sets the next target. {ending}"


def remark(state: KingsDice, option: Option, coins: Coins) -> Remark:
    if isinstance(option, int):
        return _on_a_count(state, option, coins)
    return _on_a_call(state, option, coins)


def _on_a_count(state: KingsDice, chosen: int, coins: Coins) -> Remark:
    weighed = strategy.weighed(state)
    best = weighed.best
    dice = weighed.values[best - 1] - weighed.values[chosen - 1]
    if dice < NEGLIGIBLE:
        hedge = "" if weighed.exact else ", by an estimate for this round alone"
        verdict = "the best count" if chosen == best else "as good as any count"
        return Remark(f"Rolling {dice_count(chosen)} was {verdict}{hedge}.")
    cost = dice * state.rules.die_worth(state.stake)
    better = f"Rolling {dice_count(best)} was better by {_worth(cost, weighed.exact, coins)}"
    ours = Dice(best, state.rules.die)
    theirs = Dice(chosen, state.rules.die)
    if _usual_miss(ours, state.target) < _usual_miss(theirs, state.target):
        totals = f"{_usually(ours)}, and {_usually(theirs)}"
        fewer = " and risk more" if best < chosen else ""
        return Remark(f"{better}: the target was {state.target}, {totals}{fewer}.", cost)
    if best < chosen:
        return Remark(f"{better}: it lands no nearer on average, but risks fewer dice.", cost)
    why = "it lands no nearer on average, and is best only for the pool and hands that it leaves"
    return Remark(f"{better}: {why}.", cost)


def _worth(cost: float, exact: bool, coins: Coins) -> str:
    amount = coins.roughly(cost)
    return amount if exact else f"{amount}, by an estimate for this round alone"


def _usual_miss(dice: Dice, target: int) -> Fraction:
    misses = (chance * abs(total - target) for total, chance in dice.chances().items())
    return sum(misses, Fraction(0))


def _usually(dice: Dice) -> str:
    """The middle totals, which together come up at least two times in three."""
    low, high = dice.totals[0], dice.totals[-1]
    if dice.count == 1:
        return f"1 die makes {low} to {high}"
    chances, outside = dice.chances(), Fraction(0)
    while outside + 2 * chances[low] <= Fraction(1, 3):
        outside += 2 * chances[low]
        low, high = low + 1, high - 1
    return f"{dice.count} dice usually make {low} to {high}"


def _on_a_call(state: KingsDice, chosen: str, coins: Coins) -> Remark:
    seat = state.waiting[0]
    best = strategy.toward(state)
    if not state.distance(seat):
        return Remark("You were on the target, so either call was as good.")
    if chosen == best:
        return Remark(f"Calling {best} was right, as it heads toward the target.")
    right, wrong = (state.apply(Choose(seat, call)) for call in (best, chosen))
    solved = strategy.worth(right)
    if solved is None:
        at_stake = (state.pool + len(state.waiting)) * state.rules.die_worth(state.stake)
        cost = float(_wins_the_tie(right, seat) - _wins_the_tie(wrong, seat)) * at_stake
    else:
        cost = abs(solved - (strategy.worth(wrong) or 0))
    side = "under" if best == "add" else "over"
    return Remark(
        f"Calling {best} was better by {_worth(cost, solved is not None, coins)}: you were "
        f"{state.distance(seat)} {side} the target, and calling {chosen} only goes farther off.",
        cost,
    )


def _wins_the_tie(state: KingsDice, seat: int) -> Fraction:
    """On the next roll, where those yet to call head toward the target."""
    while state.phase == "call":
        state = state.apply(Choose(state.waiting[0], strategy.toward(state)))
    return CLAIMS["nearest"].chance(state, Claim("nearest", seat))
