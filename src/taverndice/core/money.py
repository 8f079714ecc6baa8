"""Currencies. Every amount is an integer count of the smallest coin."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from taverndice.core.errors import Unreadable
from taverndice.core.numbers import NUMBER, parse_number, parse_whole
from taverndice.core.text import clean_line, fold, listed, quoted, tidy

MAX_AMOUNT = 10**15
MAX_COINS = 12
MAX_RATIO = 10**9

_PART = re.compile(rf"({NUMBER}) ?([^\d.,+;&]*?)\.? ?(?:[,+;&] ?|\band |(?=\d)|$)")


@dataclass(frozen=True)
class Coin:
    name: str
    plural: str
    worth: int
    aliases: tuple[str, ...] = ()
    shown: bool = True  # nobody counts their purse in platinum or electrum

    @property
    def spellings(self) -> set[str]:
        words = {fold(word) for word in (self.name, self.plural, *self.aliases)}
        endings = ("", "s", " piece", " pieces", " coin", " coins")
        return {word + ending for word in words for ending in endings}

    def show(self, count: int) -> str:
        return f"{count:,} {self.name if count == 1 else self.plural}"


@dataclass(frozen=True)
class Coins:
    """A currency. A bare number counts its first coin; `spec` reads back with `parse_coins`."""

    spec: str
    coins: tuple[Coin, ...] = field(compare=False)

    @property
    def main(self) -> Coin:
        return self.coins[0]

    @cached_property
    def change(self) -> list[Coin]:
        """The coins that amounts are shown in, largest first."""
        return sorted((coin for coin in self.coins if coin.shown), key=lambda coin: -coin.worth)

    def parse(self, typed: object) -> int:
        text = fold(typed).removeprefix("+").strip()
        advice = f"Type one such as {self.main.show(10)}."
        if not text:
            raise Unreadable(f"The amount is empty. {advice}")
        if text.startswith("-"):
            raise Unreadable(f"{quoted(typed)} is negative. An amount is 0 or more.")
        total, at = Fraction(0), 0
        while at < len(text):
            part = _PART.match(text, at)
            if not part or re.search(r"\de[-+]?\d", text):
                raise Unreadable(f"{quoted(typed)} is not an amount. {advice}")
            if not part[2] and part[0] != text:
                raise Unreadable(
                    f"{quoted(typed)} is unclear: {part[1]} of which coin? Name each coin."
                )
            total += parse_number(part[1]) * self._coin(part[2]).worth
            at = part.end()
        if total > MAX_AMOUNT:
            raise Unreadable(f"{quoted(typed)} is past the limit of {self.show(MAX_AMOUNT)}.")
        if total.denominator != 1:
            nearest = [self.show(whole) for whole in (int(total), int(total) + 1) if whole]
            raise Unreadable(
                f"{quoted(typed)} needs less than the smallest coin, {self.show(1)}. "
                f"Try {listed(nearest, 'or')}."
            )
        return int(total)

    def show(self, amount: int) -> str:
        parts, rest = [], abs(amount)
        for coin in self.change:
            count, rest = divmod(rest, coin.worth)
            if count:
                parts.append(coin.show(count))
        return "−" * (amount < 0) + (" ".join(parts) or self.main.show(0))

    def signed(self, amount: int) -> str:
        return "+" * (amount > 0) + self.show(amount)

    def uneven(self, amount: Fraction) -> str:
        """An amount that no coins make, such as 7.5 cp."""
        count = f"{float(amount):,.2f}".rstrip("0").rstrip(".")
        return f"{count} {self.change[-1].plural}"

    def span(self, least: int | None, most: int | None) -> str:
        """A pair of limits in words."""
        if least and most:
            return f"{self.show(least)} to {self.show(most)}"
        if least:
            return f"{self.show(least)} and up"
        return f"up to {self.show(most)}" if most else "no limits"

    def _coin(self, word: str) -> Coin:
        if not word:
            return self.main
        for coin in self.coins:
            if word.strip() in coin.spellings:
                return coin
        known = listed(coin.name for coin in self.coins)
        raise Unreadable(f"{quoted(word)} is an unknown coin. The coins here are {known}.")


_PATHFINDER = (
    Coin("gp", "gp", 100, ("g", "gold")),
    Coin("sp", "sp", 10, ("s", "silver")),
    Coin("cp", "cp", 1, ("c", "copper")),
    Coin("pp", "pp", 1_000, ("plat", "platinum"), shown=False),
)
PATHFINDER = Coins("pathfinder", _PATHFINDER)
DND = Coins("dnd", (*_PATHFINDER, Coin("ep", "ep", 50, ("electrum",), shown=False)))
_NAMED = {"dnd": DND, "d&d": DND, "5e": DND, "pathfinder": PATHFINDER, "pf": PATHFINDER}


def parse_coins(typed: object) -> Coins:
    """Read "dnd", "pathfinder" or a currency such as "crown/crowns=240, penny/pence=1"."""
    if isinstance(typed, dict):
        typed = ", ".join(f"{name}={worth}" for name, worth in typed.items())
    if named := _NAMED.get(tidy(typed)):
        return named
    coins = [_parse_coin(part) for part in re.split(r"[,;](?!\d)", str(typed)) if part.strip()]
    if not 1 <= len(coins) <= MAX_COINS:
        raise Unreadable(f"A currency has 1 to {MAX_COINS} coins, not {len(coins)}.")
    if min(coin.worth for coin in coins) != 1:
        raise Unreadable("Count each coin in the smallest one, so that one coin is worth 1.")
    for at, coin in enumerate(coins):
        for other in coins[:at]:
            if coin.worth == other.worth or coin.spellings & other.spellings:
                raise Unreadable(f"{other.name} and {coin.name} need different names and worths.")
    coins.sort(key=lambda coin: -coin.worth)
    spec = ", ".join(
        f"{coin.name}{f'/{coin.plural}' * (coin.plural != coin.name)}={coin.worth}"
        for coin in coins
    )
    return Coins(spec, tuple(coins))


def _parse_coin(typed: str) -> Coin:
    found = re.fullmatch(r"([^=:/]+)(?:/([^=:/]+))?[=:](.+)", typed.strip())
    if not found:
        raise Unreadable(
            f"{quoted(typed.strip())} is not a currency. Use dnd, pathfinder, or each coin with "
            'its worth in the smallest: "crown/crowns=240, shilling/shillings=12, penny/pence=1".'
        )
    name, plural = (
        clean_line(word, "coin's name", 24) for word in (found[1], found[2] or found[1])
    )
    if re.search(r"[\d.,+;&]|\band\b", tidy(f"{name} {plural}")):
        raise Unreadable(f'{quoted(name)} would be misread in amounts. Use words other than "and".')
    return Coin(name, plural, parse_whole(found[3], 1, MAX_RATIO))
