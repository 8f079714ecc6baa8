"""Side bets on a King's Dice roll."""

import math
from collections import Counter
from fractions import Fraction
from functools import lru_cache

from taverndice.core.claims import ANY_ROLL, Claim, ClaimKind, Totals
from taverndice.core.prompts import Rolling
from taverndice.games.kings_dice.play import KingsDice
from taverndice.games.kings_dice.rules import MAX_PLAYERS

MAX_WEIGHED = 50_000  # contenders times the pips that they could throw; more would hold up a table


def _is_contest(state: KingsDice) -> bool:
    return not state.between_rounds and isinstance(state.prompt, Rolling)


def _why_unpriced(state: KingsDice) -> str:
    assert isinstance(state.prompt, Rolling)
    pips = sum(dice.count * dice.sides for dice in state.prompt.dice.values())
    if len(state.contenders) * pips <= MAX_WEIGHED:
        return ""
    return "This roll has too many dice to price a bet on who is nearest. Bet on a total instead."


@lru_cache(maxsize=MAX_PLAYERS)  # each contender's chance needs everyone's
def _distances(state: KingsDice, seat: int) -> Counter[int]:
    """The ways in which this seat can end up each distance from the target."""
    assert isinstance(state.prompt, Rolling)
    dice = state.prompt.dice.get(seat)
    distances: Counter[int] = Counter()
    for rolled, ways in (dice.ways() if dice else {0: 1}).items():
        distances[state.distance(seat, rolled)] += ways
    return distances


def _chance_alone_nearest(state: KingsDice, claim: Claim) -> Fraction:
    if claim.seat not in state.contenders:
        return Fraction(0)
    own = _distances(state, claim.seat)
    rivals = [_distances(state, seat) for seat in state.contenders if seat != claim.seat]
    farther = [rival.total() for rival in rivals]
    rolls = own.total() * math.prod(farther)
    wins = 0
    for distance in range(max(own) + 1):
        farther = [ways - rival[distance] for ways, rival in zip(farther, rivals, strict=True)]
        wins += own[distance] * math.prod(farther)
    return Fraction(wins, rolls)


def _alone_nearest(state: KingsDice, claim: Claim, totals: Totals) -> bool:
    off = {seat: state.distance(seat, totals.get(seat, 0)) for seat in state.contenders}
    return [seat for seat in off if off[seat] == min(off.values())] == [claim.seat]


CLAIMS = {
    "nearest": ClaimKind(
        "kings-dice.will-be-nearest",
        _chance_alone_nearest,
        _alone_nearest,
        applies=_is_contest,
        unpriced=_why_unpriced,
        needs_roller=False,
    ),
    **ANY_ROLL,
}
