"""Ways to play Crabjack, what each of them costs, and hints."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from random import Random

from taverndice.core.game import Hint
from taverndice.core.moves import Roll
from taverndice.core.styles import STYLES
from taverndice.core.text import percent
from taverndice.games.crabjack.play import Crabjack
from taverndice.games.crabjack.rules import CrabjackRules, Outcome
from taverndice.games.crabjack.solver import Chances, Picks, return_of
from taverndice.games.crabjack.solver import solve as solve


def liking(rules: CrabjackRules, style: str, total: int) -> list[int]:
    """The dice in the order that a steady, naive or reckless player reaches for them."""
    dice = sorted(set(rules.dice), reverse=style != "naive")
    if style != "reckless":
        # There is a choice only while another die is left, so no roll here is the jackpot.
        dice.sort(key=lambda die: -Fraction(faces_of(rules, die, total)["target"], die))
    if style == "steady" and not total:
        opening = solve(rules).best(rules.dice, 0)
        dice.sort(key=lambda die: die != opening)
    return dice


def faces_of(rules: CrabjackRules, die: int, total: int, held: int = 0) -> Counter[Outcome | None]:
    """How many of this die's faces decide what, from a hand of `held` dice or a full one."""
    left = (held or len(rules.dice)) - 1
    return Counter(rules.decide(total + face, left) for face in range(1, die + 1))


def picks(rules: CrabjackRules, style: str) -> Picks:
    """Every choice of any style but random."""
    solution = solve(rules)
    if style == "perfect":
        return solution.perfect_picks
    return solution.picks_by(lambda total: liking(rules, style, total))


def choose(state: Crabjack, style: str, rng: Random) -> str:
    if style == "random":
        return f"d{rng.choice(state.left)}"
    if style == "perfect":
        return f"d{solve(state.rules).best(state.left, state.total)}"
    return next(f"d{die}" for die in liking(state.rules, style, state.total) if die in state.left)


def describe(rules: CrabjackRules, style: str) -> str:
    opening = f"Open with the d{solve(rules).best(rules.dice, 0)}"
    aims = "the die likeliest to hit a target"
    steady = f"{aims}, the bigger on a tie" if rules.has_targets else "the biggest die left"
    naive = f"{aims}, the smaller on a tie" if rules.has_targets else "the smallest die left"
    return {
        "perfect": f"{opening}, then follow the strategy chart.",
        "steady": f"{opening}, then roll {steady}.",
        "naive": f"Always roll {naive}.",
        "reckless": "Always roll the biggest die left.",
        "random": "Grab any die without looking.",
    }[style]


@lru_cache(maxsize=64)
def outcomes(rules: CrabjackRules, style: str) -> Chances:
    """The exact chance of each ending for a player of this style."""
    if style == "perfect":
        return solve(rules).outcomes
    if style == "random":
        return solve(rules).outcomes_at_random()
    return solve(rules).outcomes_of(picks(rules, style))


def expected_return(rules: CrabjackRules, style: str) -> Fraction:
    if style == "perfect":
        return solve(rules).expected_return
    return return_of(rules, outcomes(rules, style))


def costs(rules: CrabjackRules) -> dict[str, str]:
    def cost(style: str) -> str:
        lost = 100 * (solve(rules).expected_return - expected_return(rules, style))
        if not lost:
            return "gives up nothing"
        amount = f"{float(lost):,.1f}" if lost >= Fraction(1, 10) else "under 0.1"
        return f"gives up {amount} of every 100 staked"

    return {style: cost(style) for style in STYLES}


def prospects(state: Crabjack, die: int) -> str:
    """What rolling this die may do at once: "2 faces in 6 win, none busts"."""
    faces = faces_of(state.rules, die, state.total, len(state.left))
    wins = faces["target"] + faces["jackpot"]
    busts = faces["bust"]
    won = {0: "no face wins", 1: f"1 face in {die} wins"}.get(wins, f"{wins} faces in {die} win")
    lost = {0: "none busts", 1: "1 busts"}.get(busts, f"{busts} bust")
    jackpot = " the jackpot" if faces["jackpot"] else ""
    first_one = ", a 1 ends the game" if faces["first_one"] else ""
    return f"{won}{jackpot}, {lost}{first_one}"


def hint(state: Crabjack) -> Hint:
    best = solve(state.rules).best(state.left, state.total)
    return Hint(f"d{best}", f"d{best}: {prospects(state, best)}")


def temptation(state: Crabjack) -> str:
    """A word on the die that looks better than the best, if one does."""
    rules, total = state.rules, state.total
    held = len(state.left)
    hits = {die: Fraction(faces_of(rules, die, total, held)["target"], die) for die in state.left}
    tempting = max(hits, key=hits.__getitem__)
    best = solve(rules).best(state.left, total)
    if hits[tempting] <= hits[best]:
        return ""
    return f"the d{tempting} wins more often now, but no more in the end"


def forecast(rules: CrabjackRules, seats: int = 2) -> list[str]:
    back = solve(rules).expected_return
    if back <= 1:
        return []
    return [
        f"These rules favour the player: perfect play returns {percent(back, 2)} of what is bet, "
        "so whoever banks can expect to lose."
    ]


def _return_from(state: Crabjack) -> Fraction:
    if state.outcome:
        return state.rules.payouts[state.outcome]
    if state.picked:
        hand = tuple(sorted((*state.left, state.picked)))
        return solve(state.rules).values(hand, state.total)[state.picked]
    return max(solve(state.rules).values(state.left, state.total).values())


def worth(state: Crabjack) -> Fraction:
    return (_return_from(state) - 1) * state.stake


def merit(state: Crabjack, seat: int, roll: Roll) -> Fraction:
    """The return under honest perfect play after this roll. Only the player ever rolls."""
    return _return_from(state.apply(roll))
