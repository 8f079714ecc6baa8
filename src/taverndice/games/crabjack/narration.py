"""Crabjack in words: its rules, its payouts, and what each move did."""

from collections import Counter
from fractions import Fraction

from taverndice.core.dice import Dice
from taverndice.core.game import Explanation, Names
from taverndice.core.money import Coins
from taverndice.core.moves import Choose, Move
from taverndice.core.numbers import show_multiple
from taverndice.core.text import listed
from taverndice.core.wording import Phrase, phrase
from taverndice.games.crabjack.play import HOUSE, PLAYER, Crabjack
from taverndice.games.crabjack.rules import CrabjackRules, Outcome


def outcome_name(rules: CrabjackRules, outcome: Outcome) -> str:
    return {
        "target": f"Hit {listed(rules.targets, 'or') or 'a target'}",
        "jackpot": "Roll every die",
        "first_one": "First roll is 1",
        "bust": f"Go over {rules.limit}",
    }[outcome]


def explain(rules: CrabjackRules) -> Explanation:
    dice = listed(Dice(count, sides) for sides, count in Counter(rules.dice).items())
    hit = f"Land on exactly {listed(rules.targets, 'or')} to win {show_multiple(rules.target_pays)}"
    order = ", in any order," if rules.has_choices else ""
    how = f" one at a time{order} and add them up" if len(rules.dice) > 1 else ""
    steps = [
        f"Bet, then roll the {dice}{how}.",
        (f"{hit}. " if rules.has_targets else "") + f"Go over {rules.limit} and the bet is lost.",
        f"Roll every die without going over for the jackpot, {show_multiple(rules.jackpot_pays)}. "
        "You may not stop early.",
    ]
    if rules.first_one is not None:
        back = "" if rules.first_one == 1 else f" {show_multiple(rules.first_one)}"
        ending = f"hands back{back} the bet" if rules.first_one else "loses the bet"
        steps.append(f"A 1 on the first roll ends the game and {ending}.")
    details = ["A multiple includes the bet."]
    if rules.has_targets:
        details.append("The last die pays the jackpot even where the total is also a target.")
    details += [
        "Onlookers may bet with each other on any next roll.",
        "Away from a casino, take turns as the house, with the same bet and as many turns each.",
    ]
    rulings = [
        "Nothing is rounded: every payout of a bet must be a whole number of the smallest coin.",
        "A house takes a bet only if it can cover that bet's largest profit.",
        "A side bet is a claim about the next roll and a stake from each side. "
        "The winner takes both, and the house has no part in it.",
    ]
    # Only the inventor's own example, Crabjack-21 at 2x and 10x, left its first 1 open.
    table = rules.targets, rules.target_pays, rules.jackpot_pays, rules.first_one
    if table == ((7, 11, 21), Fraction(2), Fraction(10), None):
        rulings.append("With the payouts for friends, a 1 on the first roll rolls on.")
    return Explanation(steps, details, rulings)


def posted(rules: CrabjackRules, bet: int, coins: Coins) -> list[tuple[str, str]]:
    rows = []
    for outcome, multiple in rules.posted.items():
        profit = rules.profit(outcome, bet)
        returned = coins.show(bet + profit) if multiple else "nothing"
        result = f"{'loss' if profit < 0 else 'profit'} {coins.show(abs(profit))}"
        pays = f"returns {returned}, {result if profit else 'the bet back'}"
        rows.append((outcome_name(rules, outcome), pays))
    return rows


def narrate(before: Crabjack, move: Move, after: Crabjack, names: Names) -> list[Phrase]:
    who = names[PLAYER]
    if isinstance(move, Choose):
        return [phrase("crabjack.picks", who=who, die=move.option)]
    key = f"crabjack.{after.outcome or 'rolls'}"
    roll = {"face": move.total, "sides": before.picked}
    return [phrase(key, who=who, total=after.total, limit=after.rules.limit, **roll)]


def moods(before: Crabjack, after: Crabjack) -> dict[int, str]:
    profit = after.rules.profit(after.outcome, after.stake) if after.outcome else 0
    if profit > 0:
        return {PLAYER: "jackpot" if after.outcome == "jackpot" else "won", HOUSE: "lost"}
    return {PLAYER: "lost", HOUSE: "won"} if profit else {}
