"""The way in: rules to a PDF. Arguments and result pickle, so a worker process can do the work."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from fpdf import ViewerPreferences

from taverndice.core.errors import TavernError, Unreadable
from taverndice.core.game import Rules
from taverndice.core.money import Coins
from taverndice.core.report import Section
from taverndice.core.text import MAX_NAME, clean_line, listed, quoted
from taverndice.games.registry import game_of
from taverndice.handouts import (
    PIECES,
    Handout,
    Reckoning,
    crabjack,
    kings_dice,
    paper_size,
    placard,
    sheet,
)
from taverndice.handouts.blocks import Block, Column
from taverndice.handouts.canvas import STAND_IN, Canvas
from taverndice.handouts.page import Subject


class Drawing(Protocol):
    """What a game may add. Without one it gets a plain placard and sheet, and no mat."""

    def emblem(self, column: Column, subject: Subject, scale: float) -> Block: ...

    def mat(self, canvas: Canvas, subject: Subject) -> None: ...

    def findings(self, subject: Subject) -> list[Section]: ...


DRAWINGS: dict[str, Drawing] = {"crabjack": crabjack, "kings-dice": kings_dice}


def handout(
    rules: Rules,
    coins: Coins,
    *,
    paper: str = "a4",
    pieces: Sequence[str] = PIECES,
    stake: int | str | None = None,
    tavern: str = "",
    reckoning: Reckoning | None = None,
    font: Path | None = None,
) -> Handout:
    """A stake is text as people type it, or a count of the smallest coin."""
    drawing = DRAWINGS.get(rules.game)
    width, height = paper_size(paper)
    for piece in pieces or [""]:
        if piece not in PIECES:
            raise Unreadable(f"{quoted(piece)} is not a handout. Choose {listed(PIECES, 'or')}.")
    if not drawing and set(pieces) == {"mat"}:
        raise TavernError(f"{rules.name} has no mat. Choose placard or sheet.")
    amount = rules.allowed_stake(rules.usual_stake(coins) if stake is None else stake, coins)
    tavern = tavern.strip() and clean_line(tavern, "tavern's name", MAX_NAME)

    subject = Subject(rules, coins, amount, tavern, reckoning or Reckoning())
    den = subject.reckoning.den
    typed = rules.name + tavern + coins.spec + (den.typed if den else "")
    canvas = Canvas(width, height, typed, font)
    canvas.pdf.set_title(rules.name)
    canvas.pdf.set_subject(game_of(rules).credit)
    canvas.pdf.viewer_preferences = ViewerPreferences(print_scaling="None")  # for the spots' sake
    if "placard" in pieces:
        placard.draw(canvas, subject, drawing.emblem if drawing else None)
    if "mat" in pieces and drawing:
        drawing.mat(canvas, subject)
    if "sheet" in pieces:
        sheet.draw(
            canvas, subject, (drawing.findings if drawing else sheet.plain_findings)(subject)
        )
    return finished(canvas)


def finished(canvas: Canvas) -> Handout:
    return Handout(bytes(canvas.pdf.output()), _warnings(list(canvas.missing)))


def _warnings(missing: Sequence[str]) -> list[str]:
    if not missing:
        return []
    named = listed(f"{quoted(char)} (U+{ord(char):04X})" for char in missing)
    return [
        f"No font here can print {named}, so {STAND_IN} is printed instead. Install a font that "
        "has it, such as Noto CJK for Chinese, Japanese or Korean. "
        "Scripts that run right to left or use vowel signs cannot be printed."
    ]
