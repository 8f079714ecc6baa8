"""Pages to draw on, in millimetres. Text is set as typed: nothing here reads markup."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import cast

from fpdf import FPDF
from fpdf.fonts import TTFFont

from taverndice.handouts.spare_fonts import spare_fonts

POINT = 25.4 / 72
BLACK, GREY, PALE, WHITE = 0, 150, 238, 255
STAND_IN = "□"
TYPEFACES = ("Regular", "Italic", "Bold")

Point = tuple[float, float]

# Where a line may break: not inside "10 gp", nor before a paragraph's last short word.
_SPACE = re.compile(r"(?:(?<!\d) | (?!\w\w\b))(?!\w{1,6}\.$)")


@dataclass(frozen=True)
class Type:
    size: float  # in points
    typeface: str = "Regular"
    ink: int = BLACK

    @property
    def em(self) -> float:
        return self.size * POINT

    def times(self, factor: float) -> "Type":
        return replace(self, size=self.size * factor)


def _stands_alone(char: str) -> bool:
    """Letters are set one by one from the left, which would garble Arabic or a vowel sign."""
    return (
        unicodedata.bidirectional(char) not in ("R", "AL") and unicodedata.category(char)[0] != "M"
    )


class Canvas:
    def __init__(
        self, width: float, height: float, typed: str = "", font: Path | None = None
    ) -> None:
        """`typed` is all that people wrote themselves, for which other fonts may be needed."""
        self.width = width
        self.height = height
        self.pdf = FPDF(format=(width, height))
        self.missing: dict[str, None] = {}  # in the order met
        self._fonts: dict[str, TTFFont] = {}
        self._spares: list[str] = []
        for typeface in TYPEFACES:
            self._add_font(typeface, Path(__file__).parent / "fonts" / f"Vollkorn-{typeface}.ttf")
        lacking = {
            char for char in typed for typeface in TYPEFACES if not self._printable(char, typeface)
        }
        for at, path in enumerate(spare_fonts(set(filter(_stands_alone, lacking)), font)):
            self._spares.append(f"Spare{at}")
            self._add_font(self._spares[-1], path)

    def _add_font(self, name: str, path: Path) -> None:
        self.pdf.add_font(name, fname=path)
        self._fonts[name] = cast(TTFFont, self.pdf.fonts[name.lower()])

    def _printable(self, char: str, typeface: str) -> tuple[str, str] | None:
        """A font, and the character or a plainer form of it, which that font has."""
        if unicodedata.category(char) == "Cf" or "\ufe00" <= char <= "\ufe0f":
            return typeface, ""  # joiners, soft hyphens and variation selectors have no shape
        tries = [(typeface, char), (typeface, unicodedata.normalize("NFKC", char))]
        tries += [(spare, char) for spare in self._spares if _stands_alone(char)]
        for font, form in tries:
            if all(ord(letter) in self._fonts[font].cmap for letter in form):
                return font, form
        return None

    def _runs(self, text: str, typeface: str) -> list[tuple[str, str]]:
        """Each stretch of the text that one font prints."""
        if text.isascii():
            return [(typeface, text)]
        forms = (self._printable(char, typeface) or (typeface, STAND_IN) for char in text)
        runs = groupby(forms, itemgetter(0))
        return [(font, "".join(form for _, form in run)) for font, run in runs]

    def _width(self, font: str, text: str, type: Type) -> float:
        widths = self._fonts[font].cw
        return float(sum(widths[ord(char)] for char in text)) * type.em / 1000

    def measure(self, text: str, type: Type) -> float:
        return sum(self._width(font, run, type) for font, run in self._runs(text, type.typeface))

    def widest_word(self, text: str, type: Type) -> float:
        return max(self.measure(word, type) for word in _SPACE.split(text.replace("\n", " ")))

    def wrap(self, text: str, type: Type, room: float) -> list[str]:
        """A word is cut only where it is longer than a whole line."""
        lines: list[str] = []
        room += 1e-6  # text fits a width that was measured from it
        for paragraph in text.split("\n"):
            line = ""
            for word in _SPACE.split(paragraph):
                longer = f"{line} {word}".lstrip()
                if self.measure(longer, type) <= room:
                    line = longer
                    continue
                if line:
                    lines.append(line)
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
        self.missing |= {char: None for char in text if not self._printable(char, type.typeface)}
        self.pdf.set_text_color(type.ink)
        left = x - self.measure(text, type) * "<^>".index(align) / 2
        for font, run in self._runs(text, type.typeface):
            self.pdf.set_font(font, size=type.size)
            self.pdf.text(left, baseline, run)
            left += self._width(font, run, type)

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
