"""Numbers as people type them, read exactly."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

from taverndice.core.errors import Unreadable
from taverndice.core.text import figure, quoted, tidy

# Digits with marks between them. A space counts as one only before a group of three.
NUMBER = r"[.,]?\d+(?:[.,'_]\d+| \d{3}(?!\d))*"
VULGAR = "¼-¾⅐-⅞"  # for a character class
FRACTION = rf"\d+ ?[/⁄] ?\d+|[{VULGAR}]"
_GROUPED = re.compile(r"(?!0)\d{1,3}(?P<mark>[.,' _])\d{3}(?:(?P=mark)\d{3})*")
_MAX_DIGITS = 40


def parse_number(text: str, *, point_is_decimal: bool = False, unit: int = 0) -> Fraction:
    """Read tidied text. 1,5 and 1.5 are one number; 1,500 has thousands; 1.500 is ambiguous.

    Where it counts something that splits into only `unit` parts, 1.234 may have just one reading.
    """
    if not re.fullmatch(NUMBER, text):
        raise Unreadable(f"{quoted(text)} is not a number. Type one such as 3 or 1.5.")
    if len(text) > _MAX_DIGITS:
        raise Unreadable(f"{quoted(text)} has too many digits. The limit is {_MAX_DIGITS}.")
    if three := re.fullmatch(r"(\d*)([.,])(\d{3})", text):
        whole, mark, tail = three.groups()
        if mark == "." and (point_is_decimal or not int(whole or 0)):
            return Fraction(text)
        could_be_decimal = mark == "." and (Fraction(text) * unit).denominator == 1
        if could_be_decimal or not _GROUPED.fullmatch(text):
            small = f"{int(whole or 0)}.{tail}".rstrip("0").rstrip(".")
            clear = f"{small}0" if small.endswith(tail) else small
            raise Unreadable(
                f"{quoted(text)} could mean {small} or {int(whole + tail):,}. "
                f"Type {clear} or {int(whole + tail)}."
            )
    if text.isdecimal() or _GROUPED.fullmatch(text):
        return Fraction(re.sub(r"\D", "", text))
    if split := re.fullmatch(r"(.*)([.,])(\d+)", text):
        whole, mark, tail = split.groups()
        grouped = _GROUPED.fullmatch(whole)
        plain = (whole or "0").isdecimal() and (mark == "." or len(tail) <= 2)
        if plain or (grouped and grouped["mark"] != mark):
            return Fraction(re.sub(r"\D", "", whole) + "." + tail)
    raise Unreadable(f"{quoted(text)} has unclear separators. Type it like 1234.5 or 1,234.5.")


def parse_fraction(text: str) -> Fraction:
    """Read tidied text that is a `FRACTION`: 1/2 or ½."""
    top, bottom = map(parse_number, re.findall(r"\d+", unicodedata.normalize("NFKC", text)))
    if not bottom:
        raise Unreadable(f"{quoted(text)} divides by nothing. Type a fraction such as 1/2.")
    return top / bottom


def parse_whole(typed: object, lowest: int, highest: int) -> int:
    if type(typed) is int and lowest <= typed <= highest:
        return typed
    text = tidy(typed).removeprefix("+")
    found = re.fullmatch(rf"(- ?)?({NUMBER})", text)
    number = parse_number(found[2], unit=1) * (-1 if found[1] else 1) if found else None
    if number is None or number.denominator != 1 or not lowest <= number <= highest:
        span = f"{figure(lowest, ',')} to {highest:,}"
        raise Unreadable(f"{quoted(typed)} is not a whole number from {span}.")
    return int(number)


def parse_multiple(typed: object) -> Fraction:
    """A payout such as 1.5, "1,5", "3/2", "1½" or "1.5x"."""
    if isinstance(typed, Decimal) and typed.is_finite() and abs(typed.adjusted()) < _MAX_DIGITS:
        typed = f"{typed:f}"
    text = tidy(typed)
    if odds := re.fullmatch(r"(\d{1,9}) ?(?::|-|-?to-?) ?([1-9]\d{0,8})", text):
        ratio = Fraction(int(odds[1]), int(odds[2]))
        raise Unreadable(
            f"As odds, {odds[1]} to {odds[2]} returns {show_multiple(ratio + 1)} with the bet. "
            f"As a fraction, {odds[1]}/{odds[2]} returns {show_multiple(ratio)}. Type one of those."
        )
    if mixed := re.fullmatch(rf"x? ?(\d+ (?!\d{{3}})|\d*(?!\d))({FRACTION}) ?x?", text):
        return parse_number(mixed[1].strip() or "0") + parse_fraction(mixed[2])
    found = re.fullmatch(rf"x? ?({NUMBER})(?: ?/ ?({NUMBER}))? ?x?", text)
    if not found or (found[2] and not parse_number(found[2])):
        raise Unreadable(
            f"{quoted(typed)} is not a multiple. Use a number from 0 up, such as 1.5, 3/2 or 2x."
        )
    return parse_number(found[1], point_is_decimal=True) / parse_number(found[2] or "1")


def show_multiple(multiple: Fraction) -> str:
    """As a decimal where a short one is exact: 1.5x, but 4/3x."""
    if 10_000 % multiple.denominator:
        return f"{multiple}x"
    return f"{Decimal(multiple.numerator) / multiple.denominator:f}x"


def parse_percent(typed: object) -> Fraction:
    """A share such as "5%", "2,5 %" or "-1 percent". Up to 1, it needs its unit."""
    found = re.fullmatch(rf"([-+]?) ?({NUMBER}) ?(%|per ?cent|pct)?", tidy(typed))
    if not found:
        raise Unreadable(f"{quoted(typed)} is not a percentage. Type one such as 5% or 0.5%.")
    number = parse_number(found[2], point_is_decimal=True) * (-1 if found[1] == "-" else 1)
    if 0 < abs(number) <= 1 and not found[3]:
        meanings = f"{show_percent(number / 100)} or {show_percent(number)}"
        raise Unreadable(f"{quoted(typed)} is unclear without a percent sign. Type {meanings}.")
    return number / 100


def show_percent(share: Fraction) -> str:
    """With just the places that were typed: 5%, 0.25%."""
    return figure(Decimal(share.numerator * 100) / share.denominator, "f") + "%"
