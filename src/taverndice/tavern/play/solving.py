"""Sums that a command needs. They are done outside its transaction, and kept for its next try."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar, cast

from taverndice.tavern.tavern import Command, NotYet, Tavern

T = TypeVar("T")

REMEMBERED = 200


def known(
    tavern: Tavern, work: Callable[..., T], *arguments: Hashable, slow: bool, progress: str = ""
) -> T:
    call = (work, *arguments)
    if call not in tavern.solved:
        raise NotYet(_Keep(call=call), partial(work, *arguments), slow, progress)
    tavern.solved[call] = tavern.solved.pop(call)  # the latest used is the last forgotten
    return cast(T, tavern.solved[call])


def forget(tavern: Tavern, work: Callable[..., object], *arguments: Hashable) -> None:
    tavern.solved.pop((work, *arguments), None)


class _Keep(Command):
    in_night = False
    call: Any
    answer: Any = None

    def run(self, tavern: Tavern) -> None:
        if len(tavern.solved) >= REMEMBERED:
            del tavern.solved[next(iter(tavern.solved))]
        tavern.solved[self.call] = self.answer
