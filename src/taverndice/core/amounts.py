"""The grammar of an amount: "3 gp, 2 sp and 4 cp", "PP: 1 GP: 12", "1½ g.p.", "ten gold"."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from taverndice.core.errors import Unreadable
from taverndice.core.number_words import IN_WORDS, parse_in_words
from taverndice.core.numbers import FRACTION, NUMBER, VULGAR, parse_fraction, parse_number
from taverndice.core.text import quoted

_LETTER = rf"[^\W\d_{VULGAR}]"
_END = rf"(?!{_LETTER})"
_OF_A = rf"(?: of{_END})?(?: an?{_END})?"
# Each kind of word has a letter, and the first kind that fits is taken. Coins (c) precede them all.
_WORDS = {
    "f": rf"(?P<fraction>{FRACTION}){_OF_A}",
    "n": rf"(?!(?<={_LETTER})\.|(?<!^),){NUMBER}",  # the mark in "2gp,4cp" is no decimal mark
    "w": IN_WORDS,
    "h": rf"(?:a )?half{_END}{_OF_A}",
    "a": rf"an?{_END}",
    "k": rf"(?:k|thousand){_END}",
    "j": rf"[.,+;&|]|(?:and|plus){_END}",
    "l": "[:=]",
    "x": rf"{_LETTER}+|\S",
}
# Sentences, in those letters. A part is a count with its coin on either side, or with none.
# A half needs its "and", since "2 half crowns" are not two and a half.
_COUNT = "n(?:f|j[fh])?k?|w(?:j[fh])?|f|[ha](?=c)"
_PART = f"(?:c(?:l|(?=[nf]))(?P<after>{_COUNT})|(?P<before>{_COUNT})c?)j*"
# As a character sheet's export has it: {"cp": 0, "gp": 15}, or the same without its braces.
_EXPORTED = re.compile(r"""(?:"\w+" ?: ?(?=\{))?\{? ?(?P<pairs>["']?\w+["']? ?:[^{}]*)\}?,?""")


@dataclass(frozen=True)
class Part:
    count: Fraction
    worth: int | None  # of its coin, where it names one
    written: str  # the count
    coin_first: bool


class Stray(Exception):
    """No amount. Holds the word that is to blame, where one is."""


def parts(text: str, worths: Mapping[str, int], main: int) -> Iterator[Part]:
    """Read folded text. `worths` has each spelling of each coin, and a bare count is of `main`."""
    if exported := _EXPORTED.fullmatch(text):
        text = re.sub(r"""(?<!\d)'|'(?!\d)|\"""", "", exported["pairs"])
    words = list(_scanner(frozenset(worths)).finditer(text))
    kinds = "".join(str(word.lastgroup) for word in words)
    if not re.fullmatch(f"(?>{_PART})+", kinds):
        raise Stray(words[kinds.index("x")][0] if "x" in kinds else "")
    for part in re.finditer(_PART, kinds):
        count = words[slice(*part.span(part.lastgroup or 0))]
        named = [word["coin"] for word in words[slice(*part.span())] if word["c"]]
        worth = worths[re.sub(r"\. ?", "", named[0])] if named else None
        written = text[count[0].start() : count[-1].end()]
        yield Part(_value(count, worth or main), worth, written, part.lastgroup == "after")


def _value(count: list[re.Match[str]], worth: int) -> Fraction:
    times = 1_000 if count[-1]["k"] else 1
    value = Fraction(0)
    for word in count:
        match word.lastgroup:
            case "n":
                value += parse_number(word[0], unit=worth * times)
            case "w":
                value += parse_in_words(word[0])
            case "f":
                fraction = parse_fraction(word["fraction"])
                if value and fraction >= 1:
                    raise Unreadable(
                        f"{quoted(word['fraction'])} is no part of one coin. Name each coin."
                    )
                value += fraction
            case "h":
                value += Fraction(1, 2)
            case "a":
                value += 1
    return value * times


@lru_cache(maxsize=16)
def _scanner(spellings: frozenset[str]) -> re.Pattern[str]:
    names = "|".join(
        (r"(?:\. ?)?" if len(word) <= 3 else "").join(map(re.escape, word))  # "g.p."
        for word in sorted(spellings, key=len, reverse=True)
    )
    coin = rf"(?:(?:piece|coin)s? of )??(?P<coin>{names}){_END}(?:\.(?!\d))?"
    kinds = {"c": coin} | _WORDS
    return re.compile("|".join(f"(?P<{kind}>{words})" for kind, words in kinds.items()))
