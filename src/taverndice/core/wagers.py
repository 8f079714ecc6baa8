"""Bets that are named as a part of the purse: "all in", "half"."""

import re

from taverndice.core.ranges import up_to
from taverndice.core.text import tidy

_PARTS = {"all": 1, "everything": 1, "max": 1, "the lot": 1, "half": 2, "third": 3, "quarter": 4}
_SAID = rf"(?:a |one )?({'|'.join(_PARTS)})(?:[ -]?in|(?: of)? (?:it|my (?:purse|coin|money)))?"


def part_of_purse(typed: object, purse: int, stakes: range) -> int | None:
    """The largest of these stakes within the part that is named, or None if no part is.

    Where none is that small it is the part itself, so that the usual check says what is wrong.
    """
    said = re.fullmatch(_SAID, tidy(typed).rstrip(".!"))
    if not said:
        return None
    part = max(purse, 0) // _PARTS[said[1]]
    within = up_to(stakes, part)
    return within[-1] if within else part


def is_part(typed: object) -> bool:
    """Whether what it comes to depends on whose bet it is."""
    return part_of_purse(typed, 0, range(0)) is not None
