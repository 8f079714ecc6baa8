"""Games through the real tavern return what `odds --trick` and `odds --crooked` say."""

import os
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random
from statistics import fmean, stdev

import pytest

from taverndice.core.moves import Choose, Roll
from taverndice.games.crabjack import cheating, strategy
from taverndice.games.rules_files import read_rules
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.people import characters, places, players
from taverndice.tavern.play.cheating.tricks import AllowTricks, Ready
from taverndice.tavern.play.dealing.moves import Pick, Throw
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.play.tables import matches

# A small jackpot makes for a small spread, so few games tell a cheat from an honest player.
GAMES, JACKPOT = int(os.environ.get("GAMES", "130")), os.environ.get("JACKPOT", "2")
RULES, BET = read_rules({"game": "crabjack", "jackpot_pays": JACKPOT}), 2


def plan(state, kind):
    """With the trick in hand: the best return, the die to pick, and whether to cheat on it."""
    return _plan(replace(state, rolled=((0, state.total),)), kind)


@cache
def _plan(state, kind):
    if state.outcome:
        return RULES.payouts[state.outcome], None, False
    ways = []
    for die in state.prompt.options:
        picked = state.apply(Choose(0, die))
        rolls = [Roll.of(0, face) for face in range(1, picked.picked + 1)]
        honest = [float(strategy.merit(picked, 0, roll)) for roll in rolls]
        if kind == "switch":
            now = fmean(map(max, product(honest, honest)))
        else:
            now = fmean(max(honest[max(at - 1, 0) : at + 2]) for at in range(len(rolls)))
        later = fmean(plan(picked.apply(roll), kind)[0] for roll in rolls)
        ways += [(now, die, True), (later, die, False)]
    return max(ways)


def one_game(tavern, table, ada, kind):
    game = tavern.do(Start(table=table, person=ada, stake=BET))
    while not (playing := matches.match(tavern, game)).ended:
        die, now = strategy.choose(playing.state, "perfect", None), False
        if kind:
            _, die, now = plan(playing.state, kind)
        if now:
            tavern.do(Ready(game=game, seat=0, kind=kind), ada)
            kind = None
        tavern.do(Pick(game=game, step=playing.step, seat=0, option=die), ada)
        tavern.do(Throw(game=game, step=playing.step + 1, seat=0), ada)
    return 1 + playing.net[0] / BET


@pytest.mark.long
@pytest.mark.parametrize(("kind", "share"), [("switch", 0), ("nudge", 0), (None, 50)])
def test_the_tavern_pays_what_the_odds_say(db, kind, share):
    tavern = open_campaign(db, Random(1))
    ada = tavern.do(players.AddPlayer(name="Ada", brings=BET * GAMES))
    table = tavern.do(OpenTable(rules=RULES))
    tavern.do(AllowTricks(table=table, allowed=True))
    tavern.do(places.SetCrooked(place=characters.THE_HOUSE, share=f"{share}%"))
    returns = [one_game(tavern, table, ada, kind) for _ in range(GAMES)]
    tavern.db.close()
    if kind:
        exact = cheating.trick_return(RULES, kind)
    else:
        exact = cheating.crooked_return(RULES, Fraction(share, 100))
    mean, error = fmean(returns), stdev(returns) / GAMES**0.5
    print(f"{kind or 'crooked'}: {mean:.4f} ± {error:.4f}, exactly {float(exact):.4f}")
    assert abs(mean - exact) < 3 * error
    assert abs(mean - strategy.solve(RULES).expected_return) > 3 * error
