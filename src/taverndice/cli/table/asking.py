"""Questions at the terminal, answered by hand or through a pipe."""

import sys
from collections.abc import Callable
from typing import TypeVar

from taverndice.cli.output import line, paint, say
from taverndice.core.errors import TavernError, Unreadable
from taverndice.core.text import MAX_TYPED, quoted, tidy
from taverndice.tavern.store.database import StoreError

T = TypeVar("T")


def ask(question: str, read: Callable[[str], T], default: str = "", helps: bool = True) -> T:
    """Ask until `read` accepts the answer. Raises EOFError when the input ends."""
    while True:
        line(paint(question + f" [{default}]" * bool(default), bold=True) + " ", end=False)
        typed = sys.stdin.readline(MAX_TYPED + 2)
        if not typed:
            raise EOFError
        if len(typed) > MAX_TYPED + 1:
            raise Unreadable(f"An answer is too long. The limit is {MAX_TYPED:,} characters.")
        if not sys.stdin.isatty():
            line("".join(filter(str.isprintable, typed)))
        if tidy(typed) in ("quit", "exit"):
            raise EOFError
        if tidy(typed) in ("help", "?") and helps:
            say('Type an answer. Enter takes the one in brackets, if any, and "quit" stops.')
            continue
        try:
            return read(typed.strip() if tidy(typed) else default)
        except TavernError as error:
            complain(error)


def complain(error: TavernError) -> None:
    """Say why not, and carry on, unless it is the campaign's file that is at fault."""
    if isinstance(error, StoreError):
        raise error
    say(str(error), fg="red")


def yes(typed: str, choices: str = "yes or no") -> bool:
    word = tidy(typed).rstrip(".!")
    if word in ("y", "yes", "yeah", "yep", "ok", "aye", "sure"):
        return True
    if word in ("n", "no", "nope", "nay"):
        return False
    raise Unreadable(f"{quoted(typed)} is not an answer to that. Type {choices}.")
