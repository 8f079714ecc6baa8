"""The grammar of an amount: "3 gp, 2 sp and 4 cp", "PP: 1 GP: 12", "1½ g.p.", "$0.25", "5k"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from taverndice.core.numbers import FRACTION, NUMBER, VULGAR, parse_fraction, parse_number

_LETTER = rf"[^\W\d_{VULGAR}]"
_END = rf"(?!{_LETTER})"
_OF_A = rf"(?: of{_END})?(?: an?{_END})?"
# Each kind of word has a letter, and the first kind that fits is taken. Coins (c) precede them all.
_WORDS = {
    "f": rf"(?P<fraction>{FRACTION}){_OF_A}",
    "n": rf"(?!(?<={_LETTER})\.|(?<!^),){NUMBER}",  # the mark in "2gp,4cp" is no decimal mark
    "h": rf"(?:a )?half{_END}{_OF_A}",
    "a": rf"an?{_END}",
    "k": rf"(?:k|thousand){_END}",
    "j": rf"[.,+;&|]|(?:and|plus){_END}",
    "l": "[:=]",
    "x": rf"{_LETTER}+|\S",
}
# Sentences, in those letters. A part is a count with its coin on either side, or with none.
_COUNT = "n(?:j?[fh])?k?|f|[ha](?=c)"
_PART = f"(?:c(?:l|(?=[nf]))(?P<after>{_COUNT})|(?P<before>{_COUNT})c?)j*"


@dataclass(frozen=True)
class Part:
    count: Fraction
    coin: str | None  # its spelling
    written: str  # the count's


class Stray(Exception):
    """No amount. Holds the word that is to blame, where one is."""


def parts(text: str, spellings: frozenset[str]) -> Iterator[Part]:
    """Read folded text, in a currency whose coins have these spellings."""
    words = list(_scanner(spellings).finditer(text))
    kinds = "".join(str(word.lastgroup) for word in words)
    if not re.fullmatch(f"(?>{_PART})+", kinds):
        raise Stray(words[kinds.index("x")][0] if "x" in kinds else "")
    for part in re.finditer(_PART, kinds):
        count = words[slice(*part.span(part.lastgroup or 0))]
        named = [word["coin"] for word in words[slice(*part.span())] if word["c"]]
        coin = re.sub(r"\. ?", "", named[0]) if named else None
        yield Part(_value(count), coin, text[count[0].start() : count[-1].end()])


def _value(count: list[re.Match[str]]) -> Fraction:
    value = Fraction(0)
    for word in count:
        match word.lastgroup:
            case "n":
                value += parse_number(word[0])
            case "f":
                value += parse_fraction(word["fraction"])
            case "h":
                value += Fraction(1, 2)
            case "a":
                value += 1
            case "k":
                value *= 1_000
    return value


@lru_cache(maxsize=16)
def _scanner(spellings: frozenset[str]) -> re.Pattern[str]:
    names = "|".join(
        (r"(?:\. ?)?" if len(word) <= 3 else "").join(map(re.escape, word))  # "g.p."
        for word in sorted(spellings, key=len, reverse=True)
    )
    coin = rf"(?:(?:piece|coin)s? of )??(?P<coin>{names}){_END}(?:\.(?!\d))?"
    return re.compile("|".join(f"(?P<{k}>{words})" for k, words in ({"c": coin} | _WORDS).items()))
