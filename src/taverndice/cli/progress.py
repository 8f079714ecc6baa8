"""A progress bar for whatever may take a while."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

PATIENCE = 1.0  # seconds before the bar appears
REDRAW = 0.1


@contextmanager
def progress_bar(length: int, label: str = "") -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how much is done so far. Only a terminal sees the bar."""
    due = time.monotonic() + PATIENCE
    with click.progressbar(length=length, label=label, file=sys.stderr, hidden=True) as bar:

        def reach(done: int) -> None:
            nonlocal due
            if time.monotonic() >= due or (done == length and not bar.hidden):
                due = time.monotonic() + REDRAW
                bar.hidden = not sys.stderr.isatty()
                bar.update(done - bar.pos)

        yield reach


class Ticker:
    """Says how a long wait is going, on one line that only a terminal sees. No words end it."""

    def __init__(self) -> None:
        self._began: float | None = None
        self._shown = ""

    def __call__(self, words: str) -> None:
        if not words:
            self._began = None
            self._show("")
        elif self._began is None:
            self._began = time.monotonic()
        elif time.monotonic() - self._began >= PATIENCE:
            self._show(words)

    def _show(self, words: str) -> None:
        if words != self._shown and sys.stderr.isatty():
            click.echo(f"\r{words:{len(self._shown)}}\r", err=True, nl=False)
            self._shown = words
