"""Bets that are named as a part of the purse: "all in", "half", "25%"."""

import re
from fractions import Fraction

from taverndice.core.errors import Unreadable
from taverndice.core.number_words import IN_WORDS
from taverndice.core.numbers import FRACTION, NUMBER, parse_fraction, parse_percent
from taverndice.core.ranges import up_to
from taverndice.core.text import quoted, tidy

_PARTS = {"all": 1, "everything": 1, "max": 1, "the lot": 1, "half": 2, "third": 3, "quarter": 4}
_SAID = (
    rf"(?:(?:a |one )?(?P<word>{'|'.join(_PARTS)})|(?P<percent>{NUMBER} ?(?:%|per ?cent))"
    rf"|(?P<fraction>{FRACTION}))(?:[ -]?in|(?P<whose>(?: of)? (?:it|my (?:purse|coin|money))))?"
)


def part_of_purse(typed: object, purse: int, stakes: range) -> int | None:
    """The largest of these stakes within the part that is named, or None if no part is.

    Where none is that small it is the part itself, so that the usual check says what is wrong.
    """
    share = _share(typed)
    if share is None:
        return None
    part = int(max(purse, 0) * share)
    within = up_to(stakes, part)
    return within[-1] if within else part


def is_part(typed: object) -> bool:
    """Whether what it comes to depends on whose bet it is."""
    return _share(typed) is not None


def names_a_bet(typed: str) -> bool:
    """Whether it is meant as an amount, rightly put or not, rather than as a yes or a no."""
    return bool(re.search(rf"\d|\b(?:{IN_WORDS})", tidy(typed))) or is_part(typed)


def _share(typed: object) -> Fraction | None:
    said = re.fullmatch(_SAID, tidy(typed).rstrip(".!"))
    if not said:
        return None
    if said["word"]:
        return Fraction(1, _PARTS[said["word"]])
    share = parse_percent(said["percent"]) if said["percent"] else parse_fraction(said["fraction"])
    if said["fraction"] and not said["whose"]:
        if share >= 1:
            return None
        raise Unreadable(
            f"{quoted(typed)} could be that part of the purse, or of a coin. "
            f'Type "{said["fraction"]} of my purse", or name each coin.'
        )
    if share > 1:
        raise Unreadable(f"{quoted(typed)} is more than the whole purse. Bet up to 100%.")
    return share
