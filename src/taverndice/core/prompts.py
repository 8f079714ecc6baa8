"""What a game can be waiting for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from taverndice.core.dice import Dice, parse_dice, parse_die
from taverndice.core.errors import IllegalMove
from taverndice.core.moves import Option
from taverndice.core.text import listed, quoted, tidy

_SYNONYMS = {"+": "add", "plus": "add", "-": "subtract", "minus": "subtract"}


def _is_die(option: Option) -> bool:
    return bool(re.fullmatch(r"d\d+", str(option)))


@dataclass(frozen=True)
class Choosing:
    seat: int
    options: tuple[Option, ...]
    question: str
    die: int | None = None  # the sides of the dice, where the options count them

    @property
    def seats(self) -> tuple[int, ...]:
        return (self.seat,)

    @property
    def menu(self) -> str:
        first = self.options[0]
        count = len(self.options)
        if count > 2 and isinstance(first, int) and self.options[-1] == first + count - 1:
            return f"{first} to {self.options[-1]}"
        return listed(self.options, "or")

    def read(self, typed: object) -> Option:
        """The option that someone means: "D8" or "8" for d8, "3d6" for 3, "s" for subtract."""
        text = tidy(typed).rstrip(".!")
        for option in self.options:
            if text == str(option).lower():
                return option
        text = _SYNONYMS.get(text, text)
        count = re.fullmatch(r"(\d{1,9})(?:\.0+| ?dice| ?die)?", text)
        meant: list[Option] = [int(count[1])] if count else []
        if re.fullmatch(r"(1 ?)?[dw] ?(\d+|%)", text) or (count and _is_die(self.options[0])):
            meant.append(f"d{parse_die(text)}")
        if re.match(r"\d+ ?x? ?[dw] ?[\d%]", text):
            dice = parse_dice(text)
            meant += [dice.count] if self.die in (None, dice.sides) else []
        if text[:1].isalpha():
            meant += [o for o in self.options if not _is_die(o) and str(o).lower().startswith(text)]
        fitting = [option for option in meant if option in self.options]
        if len(fitting) != 1:
            raise self.refusal(typed)
        return fitting[0]

    def refusal(self, typed: object) -> IllegalMove:
        cause = f"{quoted(typed)} is not a choice now. " if typed != "" else ""
        return IllegalMove(f"{cause}Choose {self.menu}.")


@dataclass(frozen=True)
class Rolling:
    """Seats that have yet to roll, in any order."""

    dice: Mapping[int, Dice]

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(self.dice)


@dataclass(frozen=True)
class Over:
    net: tuple[int, ...]

    @property
    def seats(self) -> tuple[int, ...]:
        return ()


Prompt = Choosing | Rolling | Over
