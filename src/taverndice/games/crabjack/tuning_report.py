"""Tuned payouts, in words and tables."""

from fractions import Fraction
from typing import Any

from taverndice.core.errors import TavernError
from taverndice.core.numbers import show_multiple, show_percent
from taverndice.core.report import Report, Section
from taverndice.core.text import listed, share
from taverndice.games.crabjack import strategy, tuning
from taverndice.games.crabjack.report import payout_cells
from taverndice.games.crabjack.rules import CrabjackRules


def tuned(rules: CrabjackRules, edge: Fraction) -> Report:
    tables = tuning.tidy_tables(rules, edge)
    try:
        found = tuning.tune(rules, edge)
    except TavernError as error:
        if not tables:
            raise TavernError(f"{error} No tidy table was found near it either.") from None
        keys = listed(f"{key} = {value}" for key, value in _keys(tables[0].rules).items())
        raise TavernError(f"{error} With {keys}, it is {share(tables[0].edge)}.") from None
    jackpot = found.rules.jackpot_pays
    said = (
        f"A jackpot of {show_multiple(jackpot)} is the largest that leaves the house an edge of at "
        f"least {show_percent(edge)}. A perfect player then gets back "
        f"{share(found.expected_return)}, so the edge is {share(found.edge)}."
    )
    warning = " ".join(strategy.forecast(found.rules))
    answer = Section(
        rules.name, [said, f"In a rules file: jackpot_pays = {jackpot}"], warning=warning
    )
    data = {
        "jackpot_pays": int(jackpot),
        "return": found.expected_return,
        "tables": [_keys(table.rules) | {"return": table.expected_return} for table in tables],
    }
    return Report([answer, tidy_tables(rules, edge)], data)


def _keys(rules: CrabjackRules) -> dict[str, Any]:
    return {key: rules.spelled()[key] for key in ("target_pays", "jackpot_pays", "first_one")}


def tidy_tables(rules: CrabjackRules, edge: Fraction) -> Section:
    title = f"Tidy tables near {show_percent(edge)}"
    if not tuning.tables_tried(rules):
        return Section(title, ["These rules take too long to solve for other tables to be tried."])
    rows = [
        (*payout_cells(table.rules), share(table.edge)) for table in tuning.tidy_tables(rules, edge)
    ]
    if not rows:
        return Section(title, ["None comes near. Try another edge, or other targets or dice."])
    return Section(title, (), ("Target", "Jackpot", "First 1", "House edge"), rows, ">>>>")
