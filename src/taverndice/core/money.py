"""Currencies. Every amount is an integer count of the smallest coin."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from taverndice.core import amounts
from taverndice.core.errors import Unreadable
from taverndice.core.rates import UNIT, parse_rates, spellings
from taverndice.core.text import fold, listed, quoted, tidy

MAX_AMOUNT = 10**15
MAX_COINS = 12
MAX_RATIO = 10**9


@dataclass(frozen=True)
class Coin:
    name: str
    plural: str
    worth: int
    aliases: tuple[str, ...] = ()
    shown: bool = True  # nobody counts their purse in platinum or electrum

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
        try:
            parts = list(amounts.parts(text, frozenset(self._spelt)))
        except amounts.Stray as stray:
            raise self._no_amount(typed, text, str(stray)) from None
        total = Fraction(0)
        for part in parts:
            if not part.coin and len(parts) > 1:
                raise Unreadable(
                    f"{quoted(typed)} is unclear: {part.written} of which coin? Name each coin."
                )
            coin = self._spelt[part.coin] if part.coin else self.main
            if not part.coin or coin.worth == 1:
                self._check_slash(part.written, coin)
            total += part.count * coin.worth
        if total > MAX_AMOUNT:
            raise Unreadable(f"{quoted(typed)} is past the limit of {self.show(MAX_AMOUNT)}.")
        if total.denominator != 1:
            nearest = [self.show(whole) for whole in (int(total), int(total) + 1) if whole]
            raise Unreadable(
                f"{quoted(typed)} needs less than the smallest coin, {self.show(1)}. "
                f"Try {listed(nearest, 'or')}."
            )
        return int(total)

    def renames(self, other: "Coins") -> bool:
        """Whether either has a coin for each that the other shows, so that no sum is revalued."""
        return all(
            {coin.worth for coin in one.change} <= {coin.worth for coin in two.coins}
            for one, two in ((self, other), (other, self))
        )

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

    @cached_property
    def _spelt(self) -> dict[str, Coin]:
        """Every spelling of each coin. Where only "shillings" is given, "shilling" is one too."""
        singular = {fold(coin.name).removesuffix("s").strip(): coin for coin in self.coins}
        singular.pop("", None)
        return singular | {
            word: coin
            for coin in self.coins
            for word in spellings((coin.name, coin.plural, *coin.aliases))
        }

    def _check_slash(self, count: str, coin: Coin) -> None:
        """Where coins do not go by tens, 2/6 is also the way to write two shillings and six."""
        pair = re.fullmatch(r"(\d+) ?/ ?(\d+)", count)
        if pair and any(str(each.worth).rstrip("0") != "1" for each in self.change):
            larger, smallest = self.change[-2:]
            raise Unreadable(
                f"{quoted(count)} could mean that fraction of {coin.show(1)}, or "
                f"{larger.show(int(pair[1]))} {smallest.show(int(pair[2]))}. Name each coin."
            )

    def _no_amount(self, typed: object, text: str, stray: str) -> Unreadable:
        advice = f"Type one such as {self.main.show(10)}."
        if not text:
            return Unreadable(f"The amount is empty. {advice}")
        if re.match(r"\D*-", text) and stray == "-":
            return Unreadable(f"{quoted(typed)} is negative. An amount is 0 or more.")
        if stray.isalpha() and re.search(r"\d", text) and not re.search(r"\de[-+]?\d", text):
            known = listed(coin.name for coin in self.coins)
            return Unreadable(f"{quoted(stray)} is an unknown coin. The coins here are {known}.")
        return Unreadable(f"{quoted(typed)} is not an amount. {advice}")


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
    """Read "dnd", "pathfinder" or a currency such as "crown/crowns=240, penny/pence=1".

    The main coin is the largest, unless others are given as parts of one.
    """
    if isinstance(typed, dict):
        typed = ", ".join(f"{name}={worth}" for name, worth in typed.items())
    if named := _NAMED.get(tidy(typed)):
        return named
    worths = parse_rates(str(typed))
    unit = worths.pop(UNIT, None)
    if not 1 <= len(worths) <= MAX_COINS:
        raise Unreadable(f"A currency has 1 to {MAX_COINS} coins, not {len(worths)}.")
    if unit and unit not in worths.values():
        raise Unreadable("One coin must be worth 1. Count the others in it, or as parts of it.")
    least = min(worths.values())
    main = unit if unit and least < unit else max(worths.values())
    # Worths are spelt as parts of the main coin only where it is not the largest.
    counted_in = main if main < max(worths.values()) else least
    coins: list[Coin] = []
    spec = []
    for names, worth in sorted(worths.items(), key=lambda coin: -coin[1]):
        name, plural, *aliases = names if names[1:] else names * 2
        if worth % least or worth / least > MAX_RATIO:
            raise Unreadable(
                f"{name} is worth {worth / least} of the smallest coin. "
                f"That must be a whole number, up to {MAX_RATIO:,}."
            )
        shown = worth <= main and all(coin.worth != worth / least for coin in coins)
        coins.append(Coin(name, plural, int(worth / least), tuple(aliases), shown))
        spec.append(
            f"{'/'.join(names) if plural != name or aliases else name}={worth / counted_in}"
        )
    return Coins(", ".join(spec), tuple(sorted(coins, key=lambda coin: not coin.shown)))
