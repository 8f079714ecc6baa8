"""Printable placards, mats and game master's sheets."""

from dataclasses import dataclass, field
from fractions import Fraction

from taverndice.games.crabjack.cheating_report import Cheats

# Here, so that they can be offered without loading the PDF library.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # in millimetres
PIECES = ("placard", "mat", "sheet")


@dataclass(frozen=True)
class Gambler:
    name: str
    style: str | None  # none for a place
    purse: int
    sleight: int
    notice: int
    habit: str | None


@dataclass(frozen=True)
class Den:
    name: str
    bank: Gambler | None  # none where the game has no house
    regulars: tuple[Gambler, ...]
    secrets: tuple[str, ...]


@dataclass(frozen=True)
class Reckoning:
    """What the game master's sheet reckons with."""

    games: int = 100
    risk: Fraction = Fraction(1, 100)
    cheats: Cheats = field(default_factory=Cheats)
    den: Den | None = None
