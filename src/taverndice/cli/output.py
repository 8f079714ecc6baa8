"""Printing. Nothing here reads markup, so what people typed is shown as typed."""

import json
import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import click

from taverndice.core.files import write_file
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


def columns(rows: Iterable[Sequence[object]], align: str = "", head: Sequence[str] = ()) -> None:
    for text in column_lines(rows, align, head):
        line(text)


def column_lines(
    rows: Iterable[Sequence[object]], align: str = "", head: Sequence[str] = ()
) -> list[str]:
    """A table. `align` has "<" or ">" for each column."""
    # Imported here, so that a command that prints no table starts sooner.
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    cells = [[Text.from_ansi(str(cell)) for cell in row] for row in rows]
    if head:
        cells.insert(0, [Text.from_ansi(paint(title, dim=True)) for title in head])
    if not cells:
        return []
    table = Table.grid(padding=(0, 2, 0, 0))
    for side in align.ljust(len(cells[0]), "<"):
        table.add_column(justify="right" if side == ">" else "left", overflow="fold")
    for row in cells:
        table.add_row(*row)
    console = Console(width=width() - 3, color_system="standard", legacy_windows=False)
    with console.capture() as drawn:
        console.print(table)
    return [f"  {text}".rstrip() for text in drawn.get().splitlines()]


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


def write_pdf(path: Path, data: bytes, warnings: Iterable[str]) -> None:
    write_file(path, data)
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)
    line(f"Wrote {path}.")
