"""Pages to draw on, in millimetres. Text is set as typed: nothing here reads markup."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from fpdf import FPDF
from fpdf.fonts import TTFFont

POINT = 25.4 / 72
BLACK, GREY, PALE, WHITE = 0, 150, 238, 255
STAND_IN = "□"

Point = tuple[float, float]

# Where a line may break: not inside "10 gp", nor before a paragraph's last short word.
_SPACE = re.compile(r"(?:(?<!\d) | (?!\w\w\b))(?!\w{1,6}\.$)")


@dataclass(frozen=True)
class Type:
    size: float  # in points
    face: str = "Regular"
    ink: int = BLACK

    @property
    def em(self) -> float:
        return self.size * POINT

    def times(self, factor: float) -> "Type":
        return replace(self, size=self.size * factor)


class Canvas:
    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.pdf = FPDF(format=(width, height))
        self.missing: dict[str, None] = {}  # in the order met
        self._fonts: dict[str, TTFFont] = {}
        for face in ("Regular", "Italic", "Bold"):
            self.pdf.add_font(face, fname=Path(__file__).parent / "fonts" / f"Vollkorn-{face}.ttf")
            self._fonts[face] = cast(TTFFont, self.pdf.fonts[face.lower()])

    def _printable(self, char: str, face: str) -> str | None:
        """The character, or a plainer form that the font has."""
        if unicodedata.category(char) == "Cf" or "\ufe00" <= char <= "\ufe0f":
            return ""  # joiners, soft hyphens and variation selectors have no shape
        forms, known = (char, unicodedata.normalize("NFKC", char)), self._fonts[face].cmap
        return next((form for form in forms if all(ord(c) in known for c in form)), None)

    def _shown(self, text: str, face: str) -> str:
        if text.isascii():
            return text
        forms = (self._printable(char, face) for char in text)
        return "".join(STAND_IN if form is None else form for form in forms)

    def measure(self, text: str, type: Type) -> float:
        widths = self._fonts[type.face].cw
        return float(sum(widths[ord(c)] for c in self._shown(text, type.face))) * type.em / 1000

    def widest_word(self, text: str, type: Type) -> float:
        return max(self.measure(word, type) for word in _SPACE.split(text.replace("\n", " ")))

    def wrap(self, text: str, type: Type, room: float) -> list[str]:
        """A word is cut only where it is longer than a whole line."""
        lines: list[str] = []
        room += 1e-6  # text fits a width that was measured from it
        for paragraph in text.split("\n"):
            line = ""
            for word in _SPACE.split(paragraph):
                if self.measure(longer := f"{line} {word}".lstrip(), type) <= room:
                    line = longer
                    continue
                lines += [line] * bool(line)
                line = ""
                for char in word:
                    if line and self.measure(line + char, type) > room:
                        lines.append(line)
                        line = ""
                    line += char
            lines.append(line)
        return lines

    def text(self, text: str, x: float, baseline: float, type: Type, align: str = "<") -> None:
        """`x` is the left end for "<", the middle for "^" and the right end for ">"."""
        self.missing |= {char: None for char in text if self._printable(char, type.face) is None}
        self.pdf.set_font(type.face, size=type.size)
        self.pdf.set_text_color(type.ink)
        left = x - self.measure(text, type) * "<^>".index(align) / 2
        self.pdf.text(left, baseline, self._shown(text, type.face))

    def label(self, text: str, x: float, y: float, type: Type) -> None:
        """Centred both ways on a point, going by the height of a figure."""
        self.text(text, x, y + type.em * 0.32, type, "^")

    def _pen(self, weight: float, ink: int, fill: int | None) -> str:
        self.pdf.set_line_width(weight)
        self.pdf.set_draw_color(ink)
        self.pdf.set_fill_color(WHITE if fill is None else fill)
        return "D" if fill is None else "DF"

    def line(self, points: Sequence[Point], weight: float, ink: int = BLACK) -> None:
        self._pen(weight, ink, None)
        with self.pdf.local_context(stroke_join_style="round"):
            self.pdf.polyline(list(points))

    def shape(self, points: Sequence[Point], weight: float, fill: int | None = None) -> None:
        style = self._pen(weight, BLACK, fill)
        with self.pdf.local_context(stroke_join_style="round"):
            self.pdf.polygon(list(points), style=style)

    def circle(
        self, x: float, y: float, r: float, weight: float, fill: int | None = None, ink: int = BLACK
    ) -> None:
        self.pdf.ellipse(x - r, y - r, 2 * r, 2 * r, self._pen(weight, ink, fill))
