"""What a game can be waiting for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from taverndice.core.dice import Dice, parse_die
from taverndice.core.errors import IllegalMove
from taverndice.core.moves import Option
from taverndice.core.text import listed, quoted, tidy

_SYNONYMS = {"+": "add", "plus": "add", "-": "subtract", "minus": "subtract"}


@dataclass(frozen=True)
class Choosing:
    seat: int
    options: tuple[Option, ...]
    question: str

    @property
    def seats(self) -> tuple[int, ...]:
        return (self.seat,)

    @property
    def menu(self) -> str:
        if len(self.options) > 2 and isinstance(self.options[0], int):
            return f"{self.options[0]} to {self.options[-1]}"
        return listed(self.options, "or")

    def read(self, typed: object) -> Option:
        """The option that someone means: "D8" or "8" for d8, "3 dice" for 3, "s" for subtract."""
        text = tidy(typed)
        text = _SYNONYMS.get(text, text)
        count = re.fullmatch(r"(\d{1,9})(?:\.0+| ?dice| ?die)?", text)
        meant: list[Option] = [int(count[1])] if count else []
        if re.fullmatch(r"(1 ?)?d ?\d+", text) or (count and str(self.options[0])[0] == "d"):
            meant.append(f"d{parse_die(text)}")
        if text.isalpha():
            meant += [o for o in self.options if str(o).isalpha() and str(o).startswith(text)]
        fitting = [option for option in meant if option in self.options]
        if len(fitting) != 1:
            raise self.refusal(typed)
        return fitting[0]

    def refusal(self, typed: object) -> IllegalMove:
        return IllegalMove(f"{quoted(typed)} is not a choice now. Choose {self.menu}.")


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
