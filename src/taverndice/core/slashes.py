"""A slash makes a fraction. Where coins do not go by tens, it also parts shillings from pence."""

import re
from math import gcd
from typing import TYPE_CHECKING

from taverndice.core.amounts import Part
from taverndice.core.errors import Unreadable
from taverndice.core.text import quoted

if TYPE_CHECKING:
    from taverndice.core.money import Coins

_SLOT = r"(\d{1,15}|[-=])"  # a dash stands for none
_PAIR = rf"{_SLOT} ?/ ?{_SLOT}"
_EVERYDAY = ("1/2", "1/3", "2/3", "1/4", "3/4")


def read_columns(text: str, coins: "Coins") -> int | None:
    """Pounds, shillings and pence, where that is the only reading: £1 10/6, 2/3/6 or 6/-."""
    if "/" not in text or coins.go_by_tens:
        return None
    worths = [coin.worth for coin in coins.change[:3]]
    pound = "|".join(re.escape(word) for word, worth in coins.worths.items() if worth == worths[0])
    penny = "|".join(re.escape(word) for word, worth in coins.worths.items() if worth == worths[-1])
    forms = {
        rf"(?:(?:{pound}) ?)?{_SLOT} ?/ ?{_PAIR}": worths,
        rf"(\d{{1,15}}) ?(?:{pound}),? ?{_PAIR}": worths,
        rf"(?:{pound}) ?(\d{{1,15}}),? (?!(?:{'|'.join(_EVERYDAY)})$){_PAIR}": worths,
        rf"(?:{pound}) ?{_SLOT} ?/ ?([-=])": worths[:2],
        rf"(?=.*[-=]){_PAIR}": worths[-2:],
    }
    for form, columns in forms.items():
        found = re.fullmatch(rf"{form}(?: ?(?:{penny}))?\.?", text)
        if found and len(found.groups()) == len(columns):
            counts = [int(slot) if slot.isdecimal() else 0 for slot in found.groups()]
            return sum(count * worth for count, worth in zip(counts, columns, strict=True))
    return None


def check_point(part: Part, coins: "Coins") -> None:
    """Where coins do not go by tens, £1.10 is also a way to write one pound ten shillings."""
    found = re.fullmatch(r"(\d+)\.(\d\d)", part.written)
    if not found or coins.go_by_tens or part.worth not in (None, coins.main.worth):
        return
    pound, shilling = (coin.worth for coin in coins.change[:2])
    in_columns = int(found[1]) * pound + int(found[2]) * shilling
    if 0 < int(found[2]) * shilling < pound and in_columns != part.count * pound:
        raise Unreadable(
            f"{quoted(part.written)} could mean a decimal, or {coins.show(in_columns)}. "
            "Name each coin."
        )


def check_fraction(part: Part, coins: "Coins") -> None:
    """Refuse a fraction that could as well be a count of each coin."""
    found = re.fullmatch(r"(?:(\d+) )?(\d+) ?/ ?(\d+)", part.written)
    if not found or len(coins.change) == 1:
        return
    counts = [int(count) for count in found.groups() if count]
    top, bottom = counts[-2:]
    usual = top < bottom and gcd(top, bottom) == 1
    worths = [coin.worth for coin in coins.change[:3]]
    if coins.go_by_tens:
        if usual or part.worth:
            return
    elif usual and part.worth == coins.main.worth and not part.coin_first:
        return
    elif part.worth != coins.main.worth:
        worths = worths[-len(counts) :]
    in_columns = sum(count * worth for count, worth in zip(counts, worths, strict=False))
    kind = "mixed number" if len(counts) > 2 else "fraction"
    raise Unreadable(
        f"{quoted(part.written)} could mean that {kind} of "
        f"{coins.show(part.worth or coins.main.worth)}, or {coins.show(in_columns)}. "
        "Name each coin."
    )
