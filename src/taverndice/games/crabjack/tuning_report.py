"""Tuned payouts, in words and tables."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from taverndice.core.errors import TavernError
from taverndice.core.numbers import show_multiple, show_percent
from taverndice.core.report import Report, Section
from taverndice.core.text import listed, share
from taverndice.games.crabjack import strategy
from taverndice.games.crabjack.nearest import FAR, nearest, remedy
from taverndice.games.crabjack.report import PAYOUTS, payout_cells
from taverndice.games.crabjack.rules import CrabjackRules
from taverndice.games.crabjack.tuning import Tuned, tune

LIGHT = 50_000  # positions, up to which a search that nobody asked for takes no time to speak of
_ALL_THREE = "Add --nearest to move all three payouts."


def jackpot_alone(rules: CrabjackRules, edge: Fraction) -> Report:
    try:
        found = tune(rules, edge)
    except TavernError as error:
        raise TavernError(f"{error} {_ALL_THREE}") from None
    jackpot = found.rules.jackpot_pays
    said = (
        f"A jackpot of {show_multiple(jackpot)} is the largest that leaves the house an edge of at "
        f"least {show_percent(edge)}. A perfect player then gets back "
        f"{share(found.expected_return)}, so the edge is {share(found.edge)}."
    )
    warnings = strategy.forecast(found.rules)
    if found.edge - edge > FAR:
        warnings.append(f"That is far from {show_percent(edge)}. {_ALL_THREE}")
    elif jackpot < rules.target_pays:
        warnings.append(f"That jackpot pays less than a target. {_ALL_THREE}")
    text = [said, f"In a rules file: jackpot_pays = {jackpot}"]
    tables = nearest(rules, edge, at_least=True) if rules.positions <= LIGHT else []
    data = {"jackpot_pays": int(jackpot), "return": found.expected_return, "tables": _data(tables)}
    return Report([Section(rules.name, text, warning=" ".join(warnings))], data)


def all_three(rules: CrabjackRules, edge: Fraction) -> Report:
    tables = nearest(rules, edge)
    keys = listed(f"{key} = {value!r}" for key, value in _keys(tables[0].rules).items())
    missed = shortfall(rules, edge, tables[0])
    section = Section(
        f"{rules.name}, at an edge near {show_percent(edge)}",
        ["For the first table, a rules file says " + keys.replace("'", '"') + "."],
        (*PAYOUTS.values(), "House edge"),
        [(*payout_cells(table.rules), share(table.edge)) for table in tables],
        ">>>>",
        missed or " ".join(strategy.forecast(tables[0].rules)),
    )
    return Report([section], {"tables": _data(tables), "warning": missed or None})


def shortfall(rules: CrabjackRules, edge: Fraction, best: Tuned) -> str:
    """Where even the best table is far off, which other rule would help."""
    if abs(best.edge - edge) <= FAR:
        return ""
    if found := rules.positions <= LIGHT and remedy(rules, edge):
        advice = f"If you {found[0]}, they can make it {share(found[1].edge)}."
    elif best.edge < edge:
        advice = "Players win too often: drop targets, lower the limit or add dice."
    else:
        advice = "Players win too seldom: add targets, raise the limit or leave out dice."
    return f"No payouts come within a point of {show_percent(edge)}. {advice}"


def _keys(rules: CrabjackRules) -> dict[str, Any]:
    return {key: rules.spelled()[key] for key in PAYOUTS}


def _data(tables: Sequence[Tuned]) -> list[dict[str, Any]]:
    return [_keys(table.rules) | {"return": table.expected_return} for table in tables]
