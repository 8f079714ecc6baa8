"""Dice: naming them, reading real ones, and what their sums can be."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from taverndice.core.errors import IllegalMove, Unreadable
from taverndice.core.moves import Roll
from taverndice.core.text import counted, quoted, tidy

MAX_SIDES = 100

# "2d6", "2 d6", "2 x d6", "d6 x 2", "d6s", "d%", the German "2W6", or just the sides.
_HANDFUL = (
    r"(?:(?P<count>\d{1,9}) ?[x*]? ?)?[dw] ?(?P<sides>\d{1,9}|%)"
    r"(?:'?s| ?[x*] ?(?P<times>\d{1,9}))?"
    r"|(?P<bare>\d{1,9})"
)
# "3 5 1", "[3, 5, 1]", "3+5+1=9" or "nat 20".
_ROLL = r"(?:nat(?:ural)? ?)?[\[(]?(?P<faces>(?:[\d ,+;&]|and)+)[\])]?(?: ?= ?(?P<sum>\d{1,8}))?"


@dataclass(frozen=True)
class Dice:
    """A handful of like dice, rolled together."""

    count: int
    sides: int

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}"

    @property
    def totals(self) -> range:
        return range(self.count, self.count * self.sides + 1)

    def ways(self) -> dict[int, int]:
        """How many of the equally likely rolls make each total."""
        return dict(zip(self.totals, _ways(self.count, self.sides), strict=True))

    def chances(self) -> dict[int, Fraction]:
        rolls = self.sides**self.count
        return {total: Fraction(ways, rolls) for total, ways in self.ways().items()}

    def check(self, roll: Roll) -> None:
        if roll.faces and len(roll.faces) != self.count:
            raise IllegalMove(
                f"That is {counted(len(roll.faces), 'face')} for {dice_count(self.count)}. "
                "Give one face for each die, or just the sum."
            )
        for face in [roll.total] if self.count == 1 else roll.faces:
            if not 1 <= face <= self.sides:
                raise IllegalMove(f"A d{self.sides} shows 1 to {self.sides}, not {face}.")
        if roll.total not in self.totals:
            raise IllegalMove(
                f"{dice_count(self.count)} ({self}) make {self.totals[0]} to {self.totals[-1]}, "
                f"not {roll.total}."
            )

    def read(self, seat: int, typed: str) -> Roll:
        """A roll of real dice, typed face by face or as its sum."""
        said = re.fullmatch(_ROLL, tidy(typed).rstrip(".!"))
        words = re.findall(r"\d+", said["faces"]) if said else []
        if not said or not words or any(len(word) > 8 for word in words):
            raise Unreadable(
                f"{quoted(typed)} is not a roll. Type what the {self} "
                + ("shows." if self.count == 1 else "show, with spaces between, or their sum.")
            )
        if self == Dice(1, 100):
            words = _percentile(words)
        if len(words) == 1 and self.count > 1:
            roll = Roll(seat, int(words[0]), typed=True)
        else:
            # A d10 prints its ten as 0, and percentile dice their hundred as 00.
            zero = self.sides if self.sides in (10, 100) else 0
            roll = Roll.of(seat, *(int(word) or zero for word in words), typed=True)
        self.check(roll)
        if said["sum"] and int(said["sum"]) != roll.total:
            raise IllegalMove(
                f"Those faces make {roll.total}, not {said['sum']}. Look at the dice again."
            )
        return roll


def _percentile(words: list[str]) -> list[str]:
    """A tens die and a units die, in either order, as one face."""
    pair = re.fullmatch(r"(\d) (\d)0", " ".join(sorted(words, key=len)))
    return [pair[2] + pair[1]] if pair else words


@lru_cache(maxsize=64)
def _ways(count: int, sides: int) -> tuple[int, ...]:
    ways = [1]
    for _ in range(count):
        below = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [high - low for low, high in zip(below, below[sides:], strict=False)]
    return tuple(ways)


def dice_count(count: int) -> str:
    return counted(count, "die", "dice")


def parse_dice(typed: object) -> Dice:
    """Read "2d6", "D8" or "8"."""
    found = re.fullmatch(_HANDFUL, tidy(typed))
    if not found or (found["count"] and found["times"]):
        raise Unreadable(f"{quoted(typed)} is not a die. Name one such as d8.")
    sides = (found["sides"] or found["bare"]).replace("%", "100")
    dice = Dice(int(found["count"] or found["times"] or 1), int(sides))
    if not dice.count:
        raise Unreadable(f"{quoted(typed)} is no dice at all. Name one such as d8.")
    if not 2 <= dice.sides <= MAX_SIDES:
        raise Unreadable(f"There is no d{dice.sides}. Dice go from d2 to d{MAX_SIDES}.")
    return dice


def parse_handfuls(typed: object) -> list[Dice]:
    """A list of dice, or a line of them: "d4, 2 d6 and d8", "d4+d6", "4 6 8"."""
    if isinstance(typed, list | tuple):
        return [dice for item in typed for dice in parse_handfuls(item)]
    handfuls = []
    for run in re.split(r"[,;&]|\band\b|\bor\b", tidy(typed).rstrip(".")):
        words = list(re.finditer(rf"(?:{_HANDFUL})(?![^ +])|[^ +]+", run))
        bare = next((word[0] for word in words if word["bare"]), None)
        if between := re.search(r"[dw] ?\d+ (4|6|8|10|12|20) [dw]", run):
            bare = between[1]  # the 6 of "d4 6 d8"
        # Beside a die with its d, or a plus sign, a bare number may be a count or a bonus.
        if bare and ("+" in run or any(word["sides"] for word in words)):
            raise Unreadable(
                f"In {quoted(run.strip())} it is unclear which numbers are dice. "
                f"Give each die its d, with commas between: d{bare}, 2d6."
            )
        handfuls += [parse_dice(word[0]) for word in words]
    return handfuls


def parse_die(typed: object) -> int:
    """The sides of one die."""
    dice = parse_dice(typed)
    if dice.count != 1:
        raise Unreadable(f"{quoted(typed)} is several dice. Name one, such as d{dice.sides}.")
    return dice.sides
