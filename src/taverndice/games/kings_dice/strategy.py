"""How NPCs play King's Dice, and what a player can be told.

The modules that need NumPy are imported where they are used, so most NPCs never load it.
"""

from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING

from taverndice.core.dice import dice_count
from taverndice.core.game import Hint
from taverndice.core.moves import Choose, Option, Roll
from taverndice.core.prompts import Choosing, Rolling
from taverndice.core.styles import STYLES
from taverndice.core.text import listed
from taverndice.games.kings_dice import styles
from taverndice.games.kings_dice.play import KingsDice
from taverndice.games.kings_dice.rules import KingsDiceRules

if TYPE_CHECKING:
    from taverndice.games.kings_dice.duel import Duel
    from taverndice.games.kings_dice.weighing import Weighed

MAX_BANDS = 8  # past this many, a sum is easier to play by than a list


@dataclass(frozen=True)
class Solution:
    duel: "Duel | None"  # None where it is too much work
    # Every coin is paid out, and with the first holder drawn by lot the seats are alike.
    expected_return: Fraction = Fraction(1)


def solve(rules: KingsDiceRules) -> Solution:
    from taverndice.games.kings_dice.duel import solved

    return Solution(solved(rules, 2, 2 * rules.dice_each))


def choose(state: KingsDice, style: str, rng: Random) -> Option:
    prompt = state.prompt
    assert isinstance(prompt, Choosing)
    if state.phase == "call":
        return rng.choice(prompt.options) if style == "random" else toward(state)
    if style == "random":
        return rng.choice(styles.tipsy(state.rules, state.target, state.held[prompt.seat]))
    if style == "perfect":
        return weighed(state).best
    return min(styles.wanted(state.rules, style)[state.target], state.held[prompt.seat])


def toward(state: KingsDice) -> str:
    return "add" if state.total_after(state.waiting[0], 0) <= state.target else "subtract"


def weighed(state: KingsDice) -> "Weighed":
    from taverndice.games.kings_dice.weighing import weigh

    said = [state.parts[seat].declared for seat in state.order]
    held = [state.held[seat] + count for seat, count in zip(state.order, said, strict=True)]
    return weigh(state.rules, held, state.target, [count for count in said if count], state.round)


def describe(rules: KingsDiceRules, style: str) -> str:
    if style == "random":
        return f"Throw the novice's count, give or take {styles.SWAY}. Call tie-breaks on a whim."
    if style == "perfect":
        return (
            "Weigh every count against what has been said and what everyone holds. "
            "By hand, playing as the regular does comes nearest."
        )
    bands = styles.bands(styles.wanted(rules, style))
    if len(bands) == 1:
        how = f"Always throw {dice_count(bands[0][1])}"
    elif len(bands) <= MAX_BANDS:
        (lowest, fewest), *rest = bands
        others = (f"{count} for {targets}" for targets, count in rest)
        how = listed([f"Throw {dice_count(fewest)} for a target of {lowest}", *others])
    else:
        lean = styles.LEAN[style]
        nudge = f", {'add' if lean > 0 else 'take off'} {abs(lean):.2g}" if lean else ""
        how = f"Divide the target by {styles.mean(rules):g}{nudge} and throw the nearest count"
    return f"{how}. Break ties toward the target."


def costs(rules: KingsDiceRules) -> dict[str, str]:
    from taverndice.games.kings_dice.survey import loss

    def cost(style: str) -> str:
        lost = loss(rules, style)
        if not lost.clear:
            return "gives up nothing measurable" if lost.stderr else "gives up nothing"
        share = 100 * lost.mean / rules.dice_each
        if abs(share) < 0.005:
            return "gives up next to nothing"
        amount = f"{abs(share):.{1 if abs(share) >= 1 else 2}f}"
        verb = "gives up" if share > 0 else "gains"
        hedge = "about " if lost.stderr else ""
        if lost.cut_short:
            hedge = "at least "
        return f"{verb} {hedge}{amount} of every 100 staked in a duel"

    return {style: cost(style) for style in STYLES}


def hint(state: KingsDice) -> Hint:
    if state.phase == "call":
        call, off = toward(state), state.distance(state.waiting[0])
        if not off:
            return Hint(call, f"{call}: you are on the target, so either call is as good")
        side = "under" if call == "add" else "over"
        return Hint(call, f"{call}: you are {off} {side} the target, so head toward it")
    counts = weighed(state)
    how = "the best play" if counts.exact else "best this round (not exact)"
    return Hint(counts.best, f"{dice_count(counts.best)}: {how}")


def forecast(rules: KingsDiceRules, seats: int) -> list[str]:
    from taverndice.games.kings_dice.survey import outlook

    return [outlook(rules, seats).length]


def merit(state: KingsDice, seat: int, roll: Roll) -> int | None:
    """Nearer the target is better. Nobody cheats on the King's Die."""
    return None if state.phase == "crown" else -state.distance(seat, roll.total)


def worth(state: KingsDice) -> float | None:
    if len(state.held) != 2:
        return None
    duel = solve(state.rules).duel
    if duel is None:
        return None
    return _dice_expected(duel, state) * state.rules.die_worth(state.stake) - state.stake


def _dice_expected(duel: "Duel", state: KingsDice) -> float:
    """Seat 0's, at the game's end. Between the moments that the solver knows, play on to one."""
    speaker, holder = state.order
    prompt, round = state.prompt, state.round
    untouched = state.waiting == state.rollers
    if state.phase == "over":
        return state.held[0]
    if state.phase == "crown":
        seat = holder
        dice = float(duel.at(round).worth[state.held[holder]])
    elif state.phase == "declare":
        seat = state.waiting[0]
        dice = max(weighed(state).values)
    elif state.phase == "roll" and untouched:
        said, replied = (state.parts[seat].declared for seat in state.order)
        seat = speaker
        dice = duel.thrown(round, state.target, state.held[speaker] + said, said, replied)
    elif state.phase == "call" and untouched:
        seat = speaker
        dice = duel.tied(round, state.distance(speaker), state.held[speaker], state.pool)
    elif isinstance(prompt, Rolling):
        seat = state.waiting[0]
        return sum(
            float(chance) * _dice_expected(duel, state.apply(Roll(seat, total)))
            for total, chance in prompt.dice[seat].chances().items()
        )
    else:
        return _dice_expected(duel, state.apply(Choose(state.waiting[0], toward(state))))
    return dice if seat == 0 else duel.total - dice
