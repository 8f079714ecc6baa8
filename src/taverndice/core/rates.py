"""The grammar of a currency: "crown/crowns=240, penny=1", "gp=1, sp=0.1", "1 GC = 20 s = 240 d"."""

import re
import unicodedata
from fractions import Fraction
from itertools import combinations, pairwise

from taverndice.core.errors import Unreadable
from taverndice.core.numbers import FRACTION, VULGAR, parse_fraction, parse_number
from taverndice.core.text import clean_line, fold, listed, quoted

CoinNames = tuple[str, ...]  # a coin's name, its plural, and any other names
UNIT: CoinNames = ()  # what a number with no coin counts
_Term = tuple[Fraction, CoinNames]

# Coins that everyone knows, cheapest first.
_LADDERS = (
    ("cp|c|copper", "sp|s|silver", "ep|electrum", "gp|g|gold", "pp|plat|platinum"),
    ("d|penny|pennie|pence", "s|ss|shilling", "£|pound|gc|crown"),
    ("¢|cent", r"\$|€|dollar|euro"),
)


def spellings(names: CoinNames) -> set[str]:
    endings = ("", "s", " piece", " pieces", " coin", " coins")
    return {fold(name) + ending for name in names for ending in endings}


def parse_rates(text: str) -> dict[CoinNames, Fraction]:
    """What each coin is worth against the others, in the order that they were named."""
    clauses = re.split(r"[;\n]|(?<!\d),|,(?!\d)|\band\b", text)
    equations = _one_name_each([_equation(clause) for clause in clauses if clause.strip()])
    coins = list(dict.fromkeys(names for equation in equations for _, names in equation))
    worths = dict.fromkeys(coins[:1], Fraction(1))
    # Each pass reaches at least one more equation, unless the rest are cut off from it.
    for equation in equations * len(equations):
        known = [count * worths[names] for count, names in equation if names in worths]
        for count, names in equation if known else []:
            if worths.setdefault(names, known[0] / count) != known[0] / count:
                said = listed(names[0] for _, names in equation if names)
                raise Unreadable(
                    f"The worth of {said} is given in two ways. "
                    "Keep one, or give each coin names of its own."
                )
    if apart := [names[0] for names in coins if names and names not in worths]:
        raise Unreadable(f"Nothing relates {listed(apart)} to the other coins. Add a rate.")
    return {names: worths[names] for names in coins}


def check_right_way_round(worths: dict[CoinNames, Fraction]) -> None:
    """Books list how many of each coin make a gold piece, which is the inverse of its worth."""
    if UNIT not in worths:
        return  # rates of exchange have only one reading
    for ladder in _LADDERS:
        known = [
            names
            for rung in ladder
            for names in worths
            if any(re.fullmatch(f"(?:{rung})s?", fold(name)) for name in names)
        ]
        if len(known) > 1 and all(worths[low] > worths[high] for low, high in pairwise(known)):
            turned = ", ".join(
                f"{'/'.join(names)}={worths[UNIT] / worth}"
                for names, worth in worths.items()
                if names
            )
            cheap, dear = known[0], known[-1]
            raise Unreadable(
                f"That makes 1 {cheap[0]} worth {worths[cheap] / worths[dear]} {dear[0]}, so these "
                f'look like coins to the piece. Give what each coin is worth: "{turned}".'
            )


def _equation(clause: str) -> list[_Term]:
    spelt = re.sub(
        rf"(?<!\d)[{VULGAR}]\s*$", lambda sign: unicodedata.normalize("NFKC", sign[0]), clause
    )
    terms = [_term(term.strip(), clause) for term in re.split("[=:]", spelt)]
    if (
        len(terms) < 2
        or not all(count for count, _ in terms)
        or not any(names for _, names in terms)
    ):
        raise _no_currency(clause)
    return terms


def _term(typed: str, clause: str) -> _Term:
    found = re.fullmatch(r"\+?([.,]?\d[\d.,'’_/⁄\s]*)?(.*)", typed, re.DOTALL)
    if not found or not typed:
        raise _no_currency(clause)
    number = fold(found[1] or "1").rstrip(".")
    count = parse_fraction(number) if re.fullmatch(FRACTION, number) else parse_number(number)
    words = found[2].replace(".", "").split("/") if found[2] else []
    names = tuple(clean_line(word, "coin's name", 24) for word in words)
    for name in names:
        if re.search(r"[\d.,+;&]|\band\b", fold(name)):
            raise Unreadable(f"{quoted(name)} would be misread in amounts. Name it with letters.")
    return count, names


def _one_name_each(equations: list[list[_Term]]) -> list[list[_Term]]:
    """In "1 crown = 20 shillings, 1 shilling = 12 pence" there is one shilling."""
    terms = sorted((term for terms in equations for term in terms), key=lambda term: term[0] != 1)
    named = list(dict.fromkeys(names for _, names in terms))
    coins: dict[CoinNames, CoinNames] = {}
    for names in named:
        alike = [other for other in named if spellings(other) & spellings(names)]
        if not all(spellings(one) & spellings(other) for one, other in combinations(alike, 2)):
            raise Unreadable(f"{listed(other[0] for other in alike)} need names of their own.")
        words = {fold(word): word for other in alike for word in other}
        coins[names] = tuple(words.values()) if len(alike) > 1 else names
    return [[(count, coins[names]) for count, names in equation] for equation in equations]


def _no_currency(clause: str) -> Unreadable:
    return Unreadable(
        f"{quoted(clause.strip())} is not a currency. Use dnd, pathfinder, or the coins' worths, "
        'as in "crown/crowns=240, shilling/shillings=12, penny/pence=1" or "1 gp = 10 sp = 100 cp".'
    )
