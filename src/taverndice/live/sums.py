"""Figures that need a solver. A view goes without them until a worker has answered."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from taverndice.analysis import table_sums
from taverndice.core.game import Rules
from taverndice.tavern.tavern import Tavern

T = TypeVar("T")


class Sum(NamedTuple):
    work: Callable[..., Any]
    arguments: tuple[Any, ...]
    quick: bool = False  # someone at play is waiting for it, and it takes only a moment


def known(tavern: Tavern, work: Callable[..., T], *arguments: Any, quick: bool = False) -> T | None:
    wanted = Sum(work, arguments, quick)
    tracker = tavern.db.tracker
    found: T | None = tracker.recall(wanted)
    if found is None:
        tracker.wishes.add(wanted)
    return found


def length(tavern: Tavern, rules: Rules, gamblers: int) -> str:
    """Of a game for these, or for the nearest number that can play."""
    seats = min(max(gamblers, min(rules.seats)), max(rules.seats))
    return known(tavern, table_sums.length, rules, seats) or ""
