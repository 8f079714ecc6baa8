"""Paragraphs and tables as blocks, measured before they are drawn so that pages can be fitted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from taverndice.handouts.canvas import BLACK, GREY, Canvas, Type

LEADING = 1.27
SHORT_TABLE = 40  # rows that stay in one column

Text = tuple[str, float, Type, str]  # with its offset, type and alignment


@dataclass(frozen=True)
class Block:
    height: float
    draw: Callable[[float, float], None] | None = None  # at its top left corner; None for a gap
    keep: bool = False  # in one column with the next
    stretch: float = 0  # its share of a page's spare height
    head: Sequence["Block"] = ()  # what to repeat above it at the top of a column


def height(blocks: Sequence[Block]) -> float:
    return sum(block.height for block in blocks)


def kept(blocks: Sequence[Block]) -> list[Block]:
    return [replace(block, keep=True) for block in blocks]


def stack(blocks: Sequence[Block], x: float, y: float, room: float = 0) -> None:
    spare = max(room - height(blocks), 0) / (sum(block.stretch for block in blocks) or 1)
    for block in blocks:
        if block.draw:
            block.draw(x, y)
        y += block.height + block.stretch * spare


def fitted(build: Callable[[float], list[Block]], room: float) -> list[Block]:
    """What `build` makes at the largest scale, up to 1, that fits this height."""
    scale = 1.0
    while height(blocks := build(scale)) > room:
        scale *= 0.96
    return blocks


@dataclass(frozen=True)
class Column:
    """Makes blocks of one width."""

    canvas: Canvas
    width: float

    def line(self, type: Type, cells: Sequence[Text]) -> Block:
        def draw(x: float, y: float) -> None:
            for text, offset, own, align in cells:
                if text:
                    self.canvas.text(text, x + offset, y + type.em * 0.92, own, align)

        return Block(type.em * LEADING, draw, keep=True)

    def rule(self, weight: float, pad: float, ink: int = BLACK) -> Block:
        def draw(x: float, y: float) -> None:
            self.canvas.line([(x, y + pad), (x + self.width, y + pad)], weight, ink)

        return Block(2 * pad, draw, keep=True)

    def paragraph(self, text: str, type: Type, mark: str = "") -> list[Block]:
        indent = 0.0
        if mark:
            indent = type.em * (1.4 if mark.isdecimal() else 0.9)
        bold = replace(type, typeface="Bold")
        return [
            self.line(type, [("" if at else mark, 0, bold, "<"), (line, indent, type, "<")])
            for at, line in enumerate(self.canvas.wrap(text, type, self.width - indent))
        ]

    def items(self, texts: Sequence[str], type: Type, numbered: bool = False) -> list[Block]:
        return [
            block
            for at, text in enumerate(texts, 1)
            for block in (
                *self.paragraph(text, type, str(at) if numbered else "•"),
                Block(type.em * 0.4),
            )
        ]

    def centred(self, text: str, type: Type) -> list[Block]:
        """In lines of like length, so that no word is left alone on the last."""
        room = self.width
        lines = self.canvas.wrap(text, type, room)
        word = self.canvas.widest_word(text, type)
        while len(lines) > 1:
            room *= 0.97
            narrower = self.canvas.wrap(text, type, room)
            cuts_a_word = room < word <= self.width
            if cuts_a_word or len(narrower) > len(lines):
                break
            lines = narrower
        return [self.line(type, [(line, self.width / 2, type, "^")]) for line in lines]

    def title(self, text: str, type: Type) -> list[Block]:
        """As large as will go on one line, or on more where that would be under half the size."""
        fits = self.width / (self.canvas.measure(text, type) or 1)
        return self.centred(text, type.times(min(1, max(fits, 0.5))))

    def heading(self, text: str, type: Type) -> list[Block]:
        bold = Type(type.size * 1.2, "Bold")
        return [*self.paragraph(text, bold), self.rule(0.35, 0), Block(type.em * 0.4, keep=True)]

    def table(
        self,
        head: Sequence[str],
        rows: Sequence[Sequence[str]],
        align: str,
        type: Type,
        head_typeface: str = "Italic",
        pad: float = 0.14,  # in ems
    ) -> list[Block]:
        """`align` has "<", "^" or ">" for each column. A cell's second line is an aside."""
        align = align.ljust(len(rows[0]), "<")
        type, places = self._places(head, rows, align, type, head_typeface)
        aside = replace(type, typeface="Italic")

        def cell(text: str, type: Type, x: float, width: float, side: str) -> list[Text]:
            return [
                (line, x + width * "<^>".index(side) / 2, own, side)
                for part, own in zip(text.split("\n", 1), (type, aside), strict=False)
                for line in self.canvas.wrap(part, own, width)
            ]

        def lines(row: Sequence[str], type: Type) -> list[Block]:
            cells = [cell(text, type, *places[at], align[at]) for at, text in enumerate(row)]
            return [self.line(type, [*filter(None, level)]) for level in zip_longest(*cells)]

        top = []
        if head:
            top = [
                *lines(head, replace(type, typeface=head_typeface)),
                self.rule(0.25, pad * type.em),
            ]
        blocks = list(top)
        for at, row in enumerate(rows):
            # A row with an empty first cell goes on from the one above.
            if at and row[0]:
                parts = len(rows) > SHORT_TABLE and 1 < at < len(rows) - 1
                blocks += [self.rule(0.1, pad * type.em, GREY), Block(0, keep=not parts)]
            blocks += [replace(block, head=top) for block in lines(row, type)]
        return [*blocks, Block(0)]

    def _places(
        self,
        head: Sequence[str],
        rows: Sequence[Sequence[str]],
        align: str,
        type: Type,
        typeface: str,
    ) -> tuple[Type, list[tuple[float, float]]]:
        """Type small enough to leave long figures whole, and each column's left and width."""
        canvas = self.canvas
        count = len(align)
        gap = type.em
        room = self.width - gap * (count - 1)
        least, most = [], []
        for title, *cells in zip(head or [""] * count, *rows, strict=True):
            word = canvas.widest_word(title, replace(type, typeface=typeface))
            least.append(max(word, *(canvas.widest_word(cell, type) for cell in cells)))
            lines = [line for cell in cells for line in cell.split("\n")]
            most.append(max(word, *(canvas.measure(line, type) for line in lines)))
        titled = [canvas.measure(title, replace(type, typeface=typeface)) for title in head]
        whole = list(map(max, most, titled))
        if head and sum(whole) <= room:
            most = whole
        if sum(most) * 0.88 <= room:  # slightly smaller type is better than wrapping
            least = most
        shrink = min(max(room / sum(least), 0.6), 1)
        type, most = type.times(shrink), [w * shrink for w in most]
        widest = room if shrink > 0.6 else room / count  # at the smallest size, words get cut
        widths = [min(w * shrink, widest) for w in least]
        # The columns that want least get all they want, so only the wordy ones wrap.
        for done, at in enumerate(sorted(range(count), key=lambda n: most[n] - widths[n])):
            widths[at] += min(most[at] - widths[at], (room - sum(widths)) / (count - done))
        spare = room - sum(widths)
        growing = [count - 1] if align[-1] == "<" else range(count)
        for at in growing:
            widths[at] += spare / len(growing)
        return type, [(sum(widths[:at]) + gap * at, w) for at, w in enumerate(widths)]
