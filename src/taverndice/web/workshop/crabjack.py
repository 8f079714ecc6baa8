"""Crabjack's topics. Only the worker loads this."""

from dataclasses import replace
from fractions import Fraction

from taverndice.analysis import bankroll, bankroll_report
from taverndice.core.report import Section
from taverndice.core.styles import STYLES
from taverndice.core.text import share
from taverndice.games.crabjack import advice, report
from taverndice.games.crabjack.cheating_report import priced
from taverndice.games.crabjack.narration import outcome_name
from taverndice.games.crabjack.rules import CrabjackRules
from taverndice.games.crabjack.solver import solve
from taverndice.games.crabjack.tuning import Tuned, nearest
from taverndice.games.crabjack.tuning_report import shortfall
from taverndice.web.workshop.charts import Axis, Bar, Bars, Fan
from taverndice.web.workshop.form import as_typed
from taverndice.web.workshop.topics import Finding, Question, Suggestion, beside

Asked = Question[CrabjackRules]

EVENINGS = ("Dreadful", "Poor", "Middling", "Good", "Splendid")  # bankroll.PERCENTILES


def verdict(asked: Asked) -> Finding:
    return Finding(report.verdict(asked.rules, asked.coins))


def tune(asked: Asked) -> Finding:
    def offer(table: Tuned) -> Suggestion:
        typed = as_typed(table.rules, asked.coins)
        terms = list(zip(report.PAYOUTS.values(), report.payout_cells(table.rules), strict=True))
        headline = f"{'Loses' if table.edge < 0 else 'Keeps'} {share(abs(table.edge))}"
        return Suggestion({key: typed[key] for key in report.PAYOUTS}, headline, terms)

    tables = nearest(asked.rules, asked.dials.edge)
    missed = shortfall(asked.rules, asked.dials.edge, tables[0])
    note = "Press a table to use it. Payouts include the bet, and the player is a perfect one."
    offers = list(map(offer, tables))
    return Finding(Section("", warning=missed), offers=offers, small_print=[note])


def _tone(pays: Fraction) -> str:
    if pays == 1:
        return "solid"
    return "gain" if pays > 1 else "loss"


def outcomes(asked: Asked) -> Finding:
    rules, chances = asked.rules, solve(asked.rules).outcomes
    bars = [
        Bar(outcome_name(rules, end), share(chances[end]), [(100.0 * chances[end], _tone(pays))])
        for end, pays in rules.posted.items()
    ]
    label = "Share of a perfect player’s games"
    chart = Bars.of("How a game ends", label, bars, "%", gain="Player wins", loss="Player loses")
    return Finding(Section(""), [chart])


def net(asked: Asked) -> Finding:
    dials = asked.dials
    found = bankroll_report.house(asked.rules, asked.coins, asked.stake, dials.games, dials.risk)
    return Finding(replace(found.sections[0], warning=""))  # the verdict has given it


def evening(asked: Asked) -> Finding:
    rules, coins = asked.rules, asked.coins
    dials, bet = asked.dials, asked.stake
    purse = asked.purse
    table = bankroll_report.player(rules, coins, bet, dials.games, purse, dials.style).sections[0]
    steps = [
        (band.games, [amount / coins.main.worth for amount in band.purses])
        for band in bankroll.evening(rules, bet, dials.games, purse, dials.style, marks=25).bands
    ]
    chart = Fan(
        "Where the purse may stand as the evening goes on",
        Axis.over("Games played", [dials.games]),
        Axis.over(
            f"Purse, in {coins.main.plural}",
            [purses[-1] for _, purses in steps],
            least=1 / coins.main.worth,
            steps=7,
        ),
        steps,
        [("line", "Middling"), ("half", "Half of evenings"), ("faint", "Nine in ten")],
    )
    rows = [(name, *row[1:]) for name, row in zip(EVENINGS, table.rows, strict=True)]
    table = replace(table, head=("Luck", *table.head[1:]), rows=rows[::-1], align="<>>")
    note = (
        "One evening in twenty beats a splendid one, and one in four beats a good one. "
        "Poor and dreadful are the same on the way down."
    )
    return Finding(table, [chart], small_print=[note])


def compared(asked: Asked) -> Finding:
    def edges(rules: CrabjackRules) -> dict[str, str]:
        return {f"Kept from a {role}": report.house_edge(rules, s) for s, role in STYLES.items()}

    note = "A cardsharp plays perfectly, and a drunk is the careless player who grabs any die."
    return replace(beside(asked, edges), small_print=[note])


def strategy(asked: Asked) -> Finding:
    return Finding(advice.strategy_chart(asked.rules))


def cheating(asked: Asked) -> Finding:
    return Finding(priced(asked.rules, asked.dials.cheats).sections[0])
