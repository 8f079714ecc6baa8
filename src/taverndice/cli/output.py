"""Printing. Nothing here reads markup, so what people typed is shown as typed."""

import json
import os
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import click

from taverndice.core.report import Report, Section


def width() -> int:
    return min(max(shutil.get_terminal_size().columns, 40), 100)


def paint(text: str, **style: Any) -> str:
    """Text in `click.style`'s colours. Through a pipe, click strips them again."""
    return click.style(text, **style) if style and not os.environ.get("NO_COLOR") else text


def line(text: str = "", *, end: bool = True) -> None:
    """Print without wrapping."""
    click.echo(text, sys.stdout, nl=end)  # click's own stream would go round colorama


def wrapped(text: str, lead: str = "") -> str:
    """A paragraph at the terminal's width, hanging under `lead`."""
    wrapper = textwrap.TextWrapper(
        width() - 1, lead, " " * len(lead), break_on_hyphens=False, break_long_words=False
    )
    return wrapper.fill(text)


def say(text: str = "", *, lead: str = "", **style: Any) -> None:
    line(paint(wrapped(text, lead), **style))


def heading(text: str) -> None:
    line()
    say(text, bold=True)


def cells(text: str) -> int:
    """How many columns the text takes on a terminal."""
    return sum(
        0 if unicodedata.combining(char) else 1 + (unicodedata.east_asian_width(char) in "WF")
        for char in click.unstyle(text)
    )


def columns(rows: Iterable[Sequence[object]], align: str = "", head: Sequence[str] = ()) -> None:
    for text in column_lines(rows, align, head):
        line(text)


def column_lines(
    rows: Iterable[Sequence[object]], align: str = "", head: Sequence[str] = ()
) -> Iterator[str]:
    """A table. `align` has "<" or ">" for each column; the last column may wrap."""
    table = [[paint(title, dim=True) for title in head]] * bool(head)
    table += [[str(cell) for cell in row] for row in rows]
    widths = [max(map(cells, column)) for column in zip(*table, strict=True)]
    sides = align.ljust(len(widths), "<")
    for row in table:
        padded = [
            cell + " " * (room - cells(cell)) if side == "<" else " " * (room - cells(cell)) + cell
            for cell, room, side in zip(row, widths, sides, strict=False)
        ]
        lead = "".join(f"  {cell}" for cell in padded[:-1]) + "  "
        room = max(width() - 1 - cells(lead), 20)
        last = [padded[-1]] if cells(row[-1]) <= room else textwrap.wrap(row[-1], room)
        yield from (lead + f"\n{' ' * cells(lead)}".join(last)).rstrip().split("\n")


def print_json(data: object) -> None:
    """Fractions go out as strings that `Fraction` reads back."""
    click.echo(json.dumps(data, default=str))


def show(section: Section) -> None:
    if section.title:
        heading(section.title)
    for paragraph in section.text:
        say(paragraph)
    if section.rows:
        columns(section.rows, section.align, section.head)
    if section.warning:
        say(section.warning, fg="yellow", bold=True)


def print_report(report: Report, as_json: bool) -> None:
    if as_json:
        print_json(report.data)
        return
    for section in report.sections:
        show(section)
