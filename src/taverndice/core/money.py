"""Currencies. Every amount is an integer count of the smallest coin."""

import re
import unicodedata
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from taverndice.core import amounts, slashes
from taverndice.core.errors import Unreadable
from taverndice.core.rates import UNIT, check_right_way_round, parse_rates, spellings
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

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, self.plural, *self.aliases)

    @property
    def in_full(self) -> tuple[str, ...]:
        """Its names, without the initials that any other coin might share."""
        return (self.name, self.plural, *(alias for alias in self.aliases if len(alias) > 1))

    def show(self, count: int) -> str:
        return f"{count:,} {self.name if count == 1 else self.plural}"


@dataclass(frozen=True)
class Coins:
    """A currency. A bare number counts its first coin; `spec` reads back with `stored_coins`."""

    spec: str
    coins: tuple[Coin, ...] = field(compare=False)

    @property
    def main(self) -> Coin:
        return self.coins[0]

    @cached_property
    def change(self) -> list[Coin]:
        """The coins that amounts are shown in, largest first."""
        return sorted((coin for coin in self.coins if coin.shown), key=lambda coin: -coin.worth)

    @cached_property
    def go_by_tens(self) -> bool:
        return all(str(coin.worth).rstrip("0") == "1" for coin in self.change)

    @cached_property
    def worths(self) -> dict[str, int]:
        """By every spelling of each coin. Where only "shillings" is given, "shilling" is one."""
        singular = {fold(coin.name).removesuffix("s").strip(): coin.worth for coin in self.coins}
        singular.pop("", None)
        return singular | {
            word: coin.worth for coin in self.coins for word in spellings(coin.names)
        }

    def parse(self, typed: object) -> int:
        text = fold(typed).removeprefix("+").strip()
        in_columns = slashes.read_columns(text, self)
        total = self._add_up(typed, text) if in_columns is None else in_columns
        if total > MAX_AMOUNT:
            raise Unreadable(f"{quoted(typed)} is past the limit of {self.show(MAX_AMOUNT)}.")
        if total.denominator != 1:
            nearest = [self.show(whole) for whole in (int(total), int(total) + 1) if whole]
            raise Unreadable(
                f"{quoted(typed)} needs less than the smallest coin, {self.show(1)}. "
                f"Try {listed(nearest, 'or')}."
            )
        return int(total)

    def parse_replacing(self, typed: object, what: str, remedy: str) -> int:
        """An amount that takes another's place, where "+200" would more likely mean 200 more."""
        amount = self.parse(typed)
        if fold(typed).startswith("+"):
            raise Unreadable(
                f"{quoted(typed)} may mean {self.show(amount)} more. To set {what} to "
                f"{self.show(amount)}, leave out the plus. To add that much, {remedy}."
            )
        return amount

    def renames(self, other: "Coins") -> bool:
        """Whether no sum is revalued: each has a coin for all that the other shows."""
        return not self.revalued(other) and all(
            {coin.worth for coin in one.change} <= {coin.worth for coin in two.coins}
            for one, two in ((self, other), (other, self))
        )

    def revalued(self, other: "Coins") -> list[Coin]:
        """The other's coins that go by the same name here, at another worth."""
        return [
            coin
            for coin in other.coins
            if any(self.worths.get(fold(name), coin.worth) != coin.worth for name in coin.in_full)
        ]

    def show(self, amount: int) -> str:
        if amount < 0:
            return f"−{self.show(-amount)}"
        main, *smaller = self.change
        count, rest = divmod(amount, main.worth)
        # Beyond a hundred to the coin, the 1 and 250 of "$1 250 m" would read as one number.
        sign_first = _is_sign(main.name) and (not smaller or main.worth <= 100 * smaller[0].worth)
        if sign_first and rest and main.worth == 100 and len(smaller) == 1:
            return f"{main.name}{count:,}.{rest:02}"
        parts = []
        if count or not rest:
            parts.append(f"{main.name}{count:,}" if sign_first else main.show(count))
        for coin in smaller:
            count, rest = divmod(rest, coin.worth)
            if count:
                parts.append(coin.show(count))
        return " ".join(parts)

    def signed(self, amount: int) -> str:
        return f"+{self.show(amount)}" if amount > 0 else self.show(amount)

    def roughly(self, amount: Fraction | float) -> str:
        """An average, to the largest coin of which it makes ten or more."""
        if 0 < amount < 1:
            return f"less than {self.show(1)}"
        step = next((coin.worth for coin in self.change if amount >= 10 * coin.worth), 1)
        return self.show(round(amount / step) * step)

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

    def _add_up(self, typed: object, text: str) -> Fraction:
        try:
            parts = list(amounts.parts(text, self.worths, self.main.worth))
        except amounts.Stray as stray:
            raise self._no_amount(typed, text, str(stray)) from None
        total = Fraction(0)
        for part in parts:
            if not part.worth and len(parts) > 1:
                raise Unreadable(
                    f"{quoted(typed)} is unclear: {part.written} of which coin? Name each coin."
                )
            slashes.check_fraction(part, self)
            slashes.check_point(part, self)
            total += part.count * (part.worth or self.main.worth)
        return total

    def _no_amount(self, typed: object, text: str, stray: str) -> Unreadable:
        advice = f"Type one such as {self.show(10 * self.main.worth)}."
        if not text:
            return Unreadable(f"The amount is empty. {advice}")
        if re.match(r"\D*-", text) and stray == "-":
            return Unreadable(f"{quoted(typed)} is negative. An amount is 0 or more.")
        if stray.isalpha() and re.search(r"\d", text) and not re.search(r"\de[-+]?\d", text):
            known = listed(coin.name for coin in self.coins)
            return Unreadable(f"{quoted(stray)} is an unknown coin. The coins here are {known}.")
        return Unreadable(f"{quoted(typed)} is not an amount. {advice}")


def _is_sign(name: str) -> bool:
    """Such as $ or £, which is written before the number."""
    return len(name) == 1 and unicodedata.category(name) == "Sc" and name != "¢"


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
    if tidy(typed) not in _NAMED:
        check_right_way_round(parse_rates(_as_text(typed)))
    return stored_coins(typed)


def _as_text(spec: object) -> str:
    if isinstance(spec, dict):
        return ", ".join(f"{name}={worth}" for name, worth in spec.items())
    return str(spec)


def stored_coins(given: object) -> Coins:
    """A currency that a campaign or a record already counts in, however odd."""
    if named := _NAMED.get(tidy(given)):
        return named
    worths = parse_rates(_as_text(given))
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
        name, plural, *aliases = names if len(names) > 1 else names * 2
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
