"""Printable placards, mats and game master's sheets."""

from dataclasses import dataclass, field
from fractions import Fraction

from taverndice.core.errors import Unreadable
from taverndice.core.text import listed, quoted
from taverndice.games.crabjack.cheating_report import Cheats

# Here, so that they can be offered without loading the PDF library.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # in millimetres
PIECES = ("placard", "mat", "sheet")


def paper_size(paper: str) -> tuple[float, float]:
    if paper not in PAPERS:
        raise Unreadable(f"{quoted(paper)} is not a paper size. Choose {listed(PAPERS, 'or')}.")
    return PAPERS[paper]


@dataclass(frozen=True)
class Handout:
    data: bytes
    warnings: list[str]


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

    @property
    def typed(self) -> str:
        """All of it that people may have written themselves."""
        names = (who.name for who in (self.bank, *self.regulars) if who)
        return "".join((self.name, *names, *self.secrets))


@dataclass(frozen=True)
class Reckoning:
    """What the game master's sheet reckons with."""

    games: int = 100
    risk: Fraction = Fraction(1, 100)
    cheats: Cheats = field(default_factory=Cheats)
    den: Den | None = None
