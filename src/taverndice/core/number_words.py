"""Whole numbers in words: "ten", "twenty-five", "a hundred and fifty"."""

import re

_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_VALUES = {
    "a": 1,
    **dict(zip(f"{_UNITS}|{_TEENS}".split("|"), range(1, 20), strict=True)),
    **dict(zip(_TENS.split("|"), range(20, 100, 10), strict=True)),
}

_TO_99 = rf"(?:(?:{_TENS})(?:[ -](?:{_UNITS})\b)?|{_TEENS}|{_UNITS})\b"
_TO_999 = rf"(?:(?:a|{_TO_99}) hundred\b(?: (?:and )?{_TO_99})?|{_TO_99})"
IN_WORDS = rf"(?:a|{_TO_999}) thousand\b(?: (?:and )?{_TO_999})?|{_TO_999}"


def in_words(number: int) -> str:
    """Up to twenty. Past that, figures read better."""
    words = {value: word for word, value in _VALUES.items() if value <= 20}
    return words.get(number, f"{number:,}")


def parse_in_words(text: str) -> int:
    """Read tidied text that matches `IN_WORDS`."""
    thousands = rest = 0
    for word in re.split("[ -]", text):
        if word == "thousand":
            thousands = rest
            rest = 0
        elif word == "hundred":
            rest *= 100
        elif word != "and":
            rest += _VALUES[word]
    return thousands * 1_000 + rest
