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
