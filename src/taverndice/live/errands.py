"""Sees a change through, with its sums done elsewhere while the desk serves other tables."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from taverndice.live.desk import Desk
from taverndice.live.host import Host
from taverndice.tavern.tavern import Command, NotYet, Tavern

T = TypeVar("T")

PROGRESS = "progress"


def progress(tavern: Tavern) -> tuple[str, ...]:
    """How each long wait that someone has asked for is going."""
    return tuple(tavern.db.tracker.recall(PROGRESS) or ())


class Errands:
    def __init__(self, desk: Desk, host: Host) -> None:
        self._desk = desk
        self._host = host
        self._running: dict[Command, asyncio.Task[None]] = {}
        self._progress: dict[object, str] = {}

    async def persist(self, work: Callable[[Tavern], T], shown: bool = False) -> T:
        """As `Tavern.persist`. The work is one transaction, and may be tried many times."""

        def attempt(tavern: Tavern) -> T:
            with tavern.together():
                return work(tavern)

        try:
            while True:
                try:
                    return await self._desk.change(attempt)
                except NotYet as not_yet:
                    if shown and not_yet.progress:
                        self._progress[work] = not_yet.progress
                        self._desk.keep(PROGRESS, tuple(self._progress.values()))
                    await asyncio.shield(self._shared(not_yet))
        finally:
            if self._progress.pop(work, None):
                self._desk.keep(PROGRESS, tuple(self._progress.values()))

    def close(self) -> None:
        for task in self._running.values():
            task.cancel()

    def _shared(self, not_yet: NotYet) -> asyncio.Task[None]:
        """The NPC driver and whoever is closing up wait for the same moves."""
        if not_yet.first not in self._running:
            self._running[not_yet.first] = asyncio.create_task(self._run(not_yet))
        return self._running[not_yet.first]

    async def _run(self, not_yet: NotYet) -> None:
        try:
            sums = self._host.slow_sums if not_yet.slow else self._host.quick_sums
            answer = await sums(not_yet.work) if not_yet.work else None
            await self._desk.change(lambda tavern: tavern.do_first(not_yet, answer))
        finally:
            del self._running[not_yet.first]
