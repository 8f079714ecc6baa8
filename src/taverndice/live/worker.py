"""A process for solvers, so that they never hold up the event loop."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from taverndice.core.errors import TavernError, TooOften

T = TypeVar("T")


class Worker:
    """It starts on first use, and keeps what it has solved."""

    def __init__(self, most_waiting: int, niceness: int = 0) -> None:
        self.room, self.niceness = most_waiting, niceness
        self.pool: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        if not self.room:
            raise TooOften("Too many sums are waiting to be done. Try again in a moment.")
        spawn = multiprocessing.get_context("spawn")
        pool = self.pool = self.pool or ProcessPoolExecutor(1, spawn, _begin, (self.niceness,))
        self.room -= 1
        try:
            return await asyncio.wrap_future(pool.submit(work, *arguments))
        except BrokenProcessPool:
            self.pool = None if self.pool is pool else self.pool
            raise TavernError("The solver was stopped from outside. Try again.") from None
        finally:
            self.room += 1

    def close(self) -> None:
        if self.pool:
            self.pool.shutdown(cancel_futures=True)


def _begin(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_follow_the_server, daemon=True).start()


def _follow_the_server() -> None:
    """A server that is killed outright cannot stop its workers."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
