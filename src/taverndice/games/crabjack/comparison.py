"""Crabjack variants side by side."""

from collections.abc import Sequence

from taverndice.core.money import Coins
from taverndice.core.report import Section
from taverndice.core.text import listed
from taverndice.games.crabjack.report import payout_cells, share
from taverndice.games.crabjack.rules import CrabjackRules
from taverndice.games.crabjack.strategy import expected_return, forecast

COMPARED = ("perfect", "naive", "random")


def compare(variants: Sequence[tuple[str, CrabjackRules]], coins: Coins, players: int) -> Section:
    """A row for each variant, under its label."""
    rows = [
        (label, *payout_cells(rules), *(share(expected_return(rules, s)) for s in COMPARED))
        for label, rules in variants
    ]
    generous = listed((label for label, rules in variants if forecast(rules)), "or")
    return Section(
        "Crabjack: payouts, and the return with each style of play",
        head=("Rules", "Target", "Jackpot", "First 1", *map(str.title, COMPARED)),
        rows=rows,
        align="<>>>>>>",
        warning=generous and f"Whoever banks {generous} can expect to lose to a perfect player.",
    )
