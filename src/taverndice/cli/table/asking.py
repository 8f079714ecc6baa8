"""Questions at the terminal, answered by hand or through a pipe."""

import sys
from collections.abc import Callable, Iterable
from typing import TypeVar

from taverndice.cli.output import line, paint, say, wrapped
from taverndice.core.errors import TavernError, Unreadable
from taverndice.core.text import MAX_TYPED, tidy
from taverndice.tavern.store.faults import StoreError

T = TypeVar("T")


def question(label: str, hint: str = "") -> str:
    """A form's label, as it is asked."""
    text = f"{label} ({hint})" if hint else label
    return text if label.endswith("?") else f"{text}:"


def hear(text: str, default: str = "") -> str:
    """One line, or nothing for Enter. Raises EOFError when the input ends."""
    prompt = f"{text} [{default}]" if default else text
    line(paint(wrapped(prompt), bold=True) + " ", end=False)
    typed = sys.stdin.readline(MAX_TYPED + 2)
    if not typed:
        raise EOFError
    if len(typed) > MAX_TYPED + 1:
        raise Unreadable(f"An answer is too long. The limit is {MAX_TYPED:,} characters.")
    if not sys.stdin.isatty():
        line("".join(filter(str.isprintable, typed)))
    return typed.strip() if tidy(typed) else ""


def ask(text: str, read: Callable[[str], T], default: str = "", names: Iterable[str] = ()) -> T:
    """Ask until `read` accepts the answer, which may be one of these `names`."""
    keys = set(map(tidy, names))
    while True:
        typed = hear(text, default)
        word = tidy(typed)
        if word in ("quit", "exit", "help", "?") and word in keys:
            say(f'{typed} is also a name here. For that, type "{typed}" with its quotes.', fg="red")
        elif word in ("quit", "exit"):
            raise EOFError
        elif word in ("help", "?"):
            say('Type an answer. Enter takes the one in brackets, if any, and "quit" stops.')
            say("A name in quotes is taken as it stands.")
        else:
            try:
                return read(typed or default)
            except TavernError as error:
                complain(error)


def complain(error: TavernError) -> None:
    """Say why not, and carry on, unless it is the campaign's file that is at fault."""
    if isinstance(error, StoreError):
        raise error
    say(str(error), fg="red")
