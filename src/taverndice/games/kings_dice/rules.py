"""A King's Dice variant: the inventor's game and its house options."""

import re
from collections.abc import Container
from fractions import Fraction
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, PlainSerializer

from taverndice.core.dice import parse_die
from taverndice.core.game import Rules
from taverndice.core.models import whole
from taverndice.core.money import Coins
from taverndice.core.text import tidy

MAX_PLAYERS = 12
MAX_DICE_EACH = 100
MAX_ROUNDS = 1_000_000

Die = Annotated[int, BeforeValidator(parse_die), PlainSerializer(lambda sides: f"d{sides}")]


class KingsDiceRules(Rules):
    seats: ClassVar[range] = range(2, MAX_PLAYERS + 1)

    dice_each: Annotated[int, whole(1, MAX_DICE_EACH)]
    die: Die
    kings_die: Die
    exact_bonus: Annotated[int, whole(0, MAX_PLAYERS * MAX_DICE_EACH)]
    max_rounds: Annotated[int, whole(1, MAX_ROUNDS)] | None = None

    def die_worth(self, stake: int) -> int:
        return stake // self.dice_each

    def read_stake(self, given: int | str, coins: Coins) -> int:
        """The table may name a die's worth instead: "5 sp a die"."""
        if each := re.fullmatch(r"(.+?) ?(?: a| per| each|/) ?die", tidy(given)):
            return coins.parse(each[1]) * self.dice_each
        return super().read_stake(given, coins)

    @property
    def stake_step(self) -> int:
        return self.dice_each

    def needs_solver(self, style: str) -> bool:
        return style == "perfect"

    def solves_slowly(self, styles: Container[str]) -> bool:
        """Only perfect play is solved, and that is quick up to the size of the presets."""
        large = self.dice_each > 20 or self.die > 6 or self.kings_die > 20
        return "perfect" in styles and (large or (self.max_rounds or 0) > 20)

    def why_uneven(self, stake: int, coins: Coins) -> str:
        worth = coins.uneven(Fraction(stake, self.dice_each))
        return f"At {coins.show(stake)} a die would be worth {worth}"
