"""A debt as a note to hand across the table. It fills the top half of a page."""

from taverndice.core.money import Coins
from taverndice.handouts import Handout, paper_size, shapes
from taverndice.handouts.blocks import Block, Column, fitted, stack
from taverndice.handouts.canvas import GREY, PALE, Canvas, Type
from taverndice.handouts.page import MARGIN
from taverndice.handouts.pdf import finished
from taverndice.handouts.placard import INSET, divider
from taverndice.tavern.economy.debts import Debt

TALL = 120.0
FOOT = 30.0  # for the signatures and the seal


def marker(debt: Debt, coins: Coins, paper: str = "a4") -> Handout:
    typed = f"{debt.debtor.name}{debt.holder.name}{debt.thing or ''}{coins.spec}"
    canvas = Canvas(*paper_size(paper), typed)
    canvas.pdf.set_title(f"{debt.debtor.name}’s marker")
    canvas.pdf.add_page()
    right, bottom = canvas.width - MARGIN, MARGIN + TALL
    shapes.frame(canvas, MARGIN, MARGIN, right, bottom)
    column = Column(canvas, right - MARGIN - 2 * INSET)
    room = TALL - FOOT - 9
    words = fitted(lambda scale: _words(column, debt, coins, scale), room)
    stack(words, MARGIN + INSET, MARGIN + 8, room)
    _foot(column, debt, bottom)
    _cutting_line(canvas, bottom + MARGIN)
    return finished(canvas)


def _words(column: Column, debt: Debt, coins: Coins, scale: float) -> list[Block]:
    gap = Block(0.5, stretch=1)
    small = Type(13 * scale, "Italic")
    blocks = [
        gap,
        *column.title("Marker", Type(20 * scale, "Italic")),
        divider(column, scale),
        gap,
        *column.title(f"I, {debt.debtor.name}, owe {debt.holder.name}", Type(21 * scale)),
        *column.centred("the sum of", small),
        *column.title(coins.show(debt.owed), Type(50 * scale, "Bold")),
    ]
    if debt.thing:
        blocks += column.centred("and pledge against it", small)
        blocks += column.title(debt.thing, Type(21 * scale, "Bold"))
    return [*blocks, gap, *column.centred("Payable to whoever holds this note.", small), gap]


def _foot(column: Column, debt: Debt, bottom: float) -> None:
    canvas = column.canvas
    middle = column.canvas.width / 2
    for side, caption in ((-1, "The debtor’s mark"), (1, "Witnessed by")):
        inner = middle + side * 20
        outer = middle + side * column.width / 2
        canvas.line([(inner, bottom - 15), (outer, bottom - 15)], 0.3)
        canvas.text(caption, (inner + outer) / 2, bottom - 10.5, Type(9.5, "Italic"), "^")
    _seal(canvas, middle, bottom - 18, f"No. {debt.id}")


def _seal(canvas: Canvas, x: float, y: float, label: str) -> None:
    points = zip(shapes.arc(x, y, 11, 0, 359, 12), shapes.arc(x, y, 9.9, 6, 359, 12), strict=True)
    canvas.shape([point for pair in points for point in pair], 0.3, PALE)
    canvas.circle(x, y, 8.4, 0.2)
    canvas.label(label, x, y, Type(10 if len(label) < 8 else 7, "Bold"))


def _cutting_line(canvas: Canvas, y: float) -> None:
    for x in range(int(MARGIN), int(canvas.width - MARGIN), 4):
        canvas.line([(x, y), (x + 2, y)], 0.2, GREY)
