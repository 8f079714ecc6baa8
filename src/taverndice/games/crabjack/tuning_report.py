"""Tuned payouts, in words and tables."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from taverndice.core.numbers import show_percent
from taverndice.core.report import Report, Section
from taverndice.core.text import listed, share
from taverndice.games.crabjack import strategy
from taverndice.games.crabjack.report import PAYOUTS, payout_cells
from taverndice.games.crabjack.rules import CrabjackRules
from taverndice.games.crabjack.tuning import FAR, Tuned, nearest, remedy

LIGHT = 50_000  # positions, up to which a search that nobody asked for takes no time to speak of


def report(rules: CrabjackRules, edge: Fraction) -> Report:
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
    found = remedy(rules, edge) if rules.positions <= LIGHT else None
    if found:
        change, tuned = found
        advice = f"If you {change}, they can make it {share(tuned.edge)}."
    elif best.edge < edge:
        advice = "Players win too often: drop targets, lower the limit or add dice."
    else:
        advice = "Players win too seldom: add targets, raise the limit or leave out dice."
    return f"No payouts come within a point of {show_percent(edge)}. {advice}"


def _keys(rules: CrabjackRules) -> dict[str, Any]:
    return {key: rules.spelled()[key] for key in PAYOUTS}


def _data(tables: Sequence[Tuned]) -> list[dict[str, Any]]:
    return [_keys(table.rules) | {"return": table.expected_return} for table in tables]
