"""The house's safety net and the player's evening, in words and tables."""

from fractions import Fraction

from taverndice.analysis import bankroll
from taverndice.core.money import Coins
from taverndice.core.numbers import show_percent
from taverndice.core.report import Report, Section
from taverndice.core.text import counted, percent
from taverndice.games.crabjack.play import HOUSE
from taverndice.games.crabjack.rules import CrabjackRules
from taverndice.games.crabjack.strategy import forecast


def house(rules: CrabjackRules, coins: Coins, bet: int, games: int, risk: Fraction) -> Report:
    rules.check_stake(bet, coins)
    net = bankroll.safety_net(rules, bet, games, risk)
    said = (
        f"The house needs {coins.show(net.bankroll)} to take {counted(games, 'bet')} of "
        f"{coins.show(bet)} from a perfect player, with at most a {show_percent(risk)} risk of "
        f"having to refuse one. It refuses when it holds less than the bet's largest profit, "
        f"{coins.show(rules.holds(bet)[HOUSE])}."
    )
    section = Section("The safety net", [said], warning=" ".join(forecast(rules)))
    return Report([section], {"bankroll": net.bankroll, "risk": net.risk})


def player(
    rules: CrabjackRules, coins: Coins, bet: int, games: int, purse: int, style: str = "perfect"
) -> Report:
    rules.check_stake(bet, coins)
    found = bankroll.evening(rules, bet, games, purse, style, marks=2)
    said = (
        f"A {style} player brings {coins.show(purse)} and bets {coins.show(bet)} a game. After "
        f"{counted(games, 'game')}, the chance of being ahead is {_chance(found.ahead)}, and of "
        f"being broke, too poor to bet again, {_chance(found.broke)}."
    )
    bands = found.bands[1:]
    head = ("Evenings at or below", *(f"After {counted(band.games, 'game')}" for band in bands))
    rows = [
        (f"{share}%", *(coins.show(band.purses[at]) for band in bands))
        for at, share in enumerate(bankroll.PERCENTILES)
    ]
    data = {
        "ahead": found.ahead,
        "broke": found.broke,
        "mean_purse": round(found.mean),
        "percentiles": dict(zip(bankroll.PERCENTILES, found.bands[-1].purses, strict=True)),
    }
    return Report([Section("The player's evening", [said], head, rows, ">" * len(head))], data)


def _chance(chance: float) -> str:
    if 0 < chance < 0.001:
        return "under 0.1%"
    return "over 99.9%" if 0.999 < chance < 1 else percent(chance)
