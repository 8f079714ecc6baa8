"""What every piece is about, and what every page has."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from taverndice.core.game import Explanation, Rules
from taverndice.core.money import Coins
from taverndice.games.registry import GAMES, game_of
from taverndice.games.rules_files import preset
from taverndice.handouts import Reckoning
from taverndice.handouts.blocks import Block, Column, stack
from taverndice.handouts.canvas import Canvas, Type

MARGIN = 14.0  # clear of what a home printer cannot reach
FOOT = 22.0


@dataclass(frozen=True)
class Subject:
    rules: Rules
    coins: Coins
    stake: int
    tavern: str
    reckoning: Reckoning

    @property
    def words(self) -> Explanation:
        return game_of(self.rules).explain(self.rules)

    def posted(self, stake: int) -> list[tuple[str, str]]:
        return game_of(self.rules).posted(self.rules, stake, self.coins)


def area(canvas: Canvas) -> tuple[Column, float]:
    """The width and the height that are left between the margins and the credits."""
    return Column(canvas, canvas.width - 2 * MARGIN), canvas.height - MARGIN - FOOT


@contextmanager
def page(canvas: Canvas, subject: Subject) -> Iterator[None]:
    """The credits are drawn last, so that the text is copied and read aloud in order."""
    canvas.pdf.add_page()
    yield
    own, (column, _) = game_of(subject.rules), area(canvas)
    others = " ".join(
        f"{preset(key).name} is by {game.inventor}."
        for key, game in GAMES.items()
        if game is not own
    )
    credits = column.centred(f"{own.credit}\nMade with taverndice. {others}", Type(7.5))
    stack(credits, MARGIN, canvas.height - FOOT + 4)


def masthead(column: Column, subject: Subject, caption: str) -> list[Block]:
    return [
        *column.title(subject.rules.name, Type(26, "Bold")),
        *column.title(caption, Type(12, "Italic")),
        Block(1.5),
        column.rule(0.7, 0.5),
        column.rule(0.2, 0.5),
        Block(4),
    ]
