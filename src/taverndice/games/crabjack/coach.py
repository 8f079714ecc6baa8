"""Teaching Crabjack: each rule as it comes up, and what a poor choice of die cost."""

from fractions import Fraction

from taverndice.core.game import Remark
from taverndice.core.money import Coins
from taverndice.core.moves import Option
from taverndice.core.number_words import in_words
from taverndice.core.text import listed
from taverndice.games.crabjack.play import Crabjack
from taverndice.games.crabjack.solver import solve
from taverndice.games.crabjack.strategy import faces_of


def lesson(state: Crabjack, seat: int, coins: Coins) -> str:
    rules = state.rules
    pays = {end: coins.show(int(times * state.stake)) for end, times in rules.payouts.items()}
    ahead = [target for target in rules.targets if target > state.total and rules.has_targets]
    jackpot = f"every die down without going over {rules.limit} is the jackpot, {pays['jackpot']}"
    if state.outcome:
        return _how_it_ended(state, pays[state.outcome], jackpot)
    if len(state.rolled) == len(rules.dice) - 1:
        return f"This is your last die, and {jackpot}."
    if state.rolled and ahead:
        return f"You may not stop early. Aim for {listed(ahead, 'or')}, and remember: {jackpot}."
    if state.rolled:
        return f"There is no target left and no stopping, but {jackpot}."
    aim = f"Land on exactly {listed(ahead, 'or')}" if ahead else "Get them all down"
    won = pays["target" if ahead else "jackpot"]
    first_one = ""
    if "first_one" in pays:
        first_one = f" A 1 on this first roll ends the game, and pays {pays['first_one']}."
    return (
        f"Pick a die to roll. Your dice add up, one at a time. {aim} and your "
        f"{coins.show(state.stake)} comes back as {won}; go over {rules.limit} and it is lost."
        f"{first_one}"
    )


def _how_it_ended(state: Crabjack, paid: str, jackpot: str) -> str:
    rules = state.rules
    if state.outcome == "target":
        return f"{state.total} is a target, which pays {paid}. There is one other way: {jackpot}."
    if state.outcome == "jackpot":
        return f"{jackpot[0].upper()}{jackpot[1:]}."
    if state.outcome == "first_one":
        return f"A 1 on the first roll ends the game, and pays {paid}."
    ways = f"Exactly {listed(rules.targets, 'or')} pays, and" if rules.has_targets else "But"
    return f"{state.total} is over {rules.limit}, so the bet is lost. {ways} {jackpot}."


def remark(state: Crabjack, option: Option, coins: Coins) -> Remark:
    solution = solve(state.rules)
    values = solution.values(state.left, state.total)
    best = solution.best(state.left, state.total)
    chosen = int(str(option).removeprefix("d"))
    gain = values[best] - values[chosen]
    if not gain:
        alone = list(values.values()).count(values[best]) == 1
        return Remark(f"The d{chosen} was {'the best die' if alone else 'as good as any'}.")
    cost = gain * state.stake
    better = f"The d{best} was better by {coins.roughly(cost)}"
    faces = f"{_prospects(state, best)}; on the d{chosen}, {_prospects(state, chosen)}"
    wins_more = _chance(state, best, wins=True) > _chance(state, chosen, wins=True)
    loses_less = _chance(state, best, wins=False) < _chance(state, chosen, wins=False)
    gained_at_once = _paid_at_once(state, best) - _paid_at_once(state, chosen)
    if loses_less or (wins_more and gained_at_once >= gain / 2):
        return Remark(f"{better}: {faces}.", cost)
    why = f"{'mostly' if wins_more else 'only'} for the dice and totals that it leaves"
    return Remark(f"{better}, {why}: {faces}.", cost)


def _paid_at_once(state: Crabjack, die: int) -> Fraction:
    faces = faces_of(state.rules, die, state.total, len(state.left))
    return Fraction(sum(pays * faces[end] for end, pays in state.rules.payouts.items())) / die


def _chance(state: Crabjack, die: int, *, wins: bool) -> Fraction:
    """Of ending the game at once with a profit, or else without one."""
    faces = faces_of(state.rules, die, state.total, len(state.left))
    ends = [end for end, pays in state.rules.payouts.items() if (pays > 1) == wins]
    return Fraction(sum(faces[end] for end in ends), die)


def _prospects(state: Crabjack, die: int) -> str:
    """Such as "one face in six wins, and none busts"."""
    faces = faces_of(state.rules, die, state.total, len(state.left))
    hits, busts = faces["target"], faces["bust"]
    one, many = ("wins", "win") if state.rules.target_pays > 1 else ("hits", "hit")
    sides = in_words(die)
    won = {0: f"no face in {sides} {one}", 1: f"one face in {sides} {one}"}
    lost = {0: "none busts", 1: "one busts"}
    said = [
        won.get(hits, f"{in_words(hits)} faces in {sides} {many}"),
        lost.get(busts, f"{in_words(busts)} bust"),
    ]
    if faces["first_one"]:
        said.append("a 1 ends the game")
    return listed(said)
