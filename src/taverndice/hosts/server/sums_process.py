"""A process for sums, so that they never hold up a table, and can be stopped."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from multiprocessing import resource_tracker
from typing import Any, TypeVar

from pebble import CONSTS, ProcessExpired, ProcessPool

from taverndice.core.errors import TavernError, TooOften
from taverndice.live.host import CLOSING

T = TypeVar("T")

GRACE = 1.0  # seconds for abandoned work to finish, since a new process costs about as much
CONSTS.sleep_unit = 0.3  # seconds between Pebble's looks for work to stop; answers come at once


class SumsProcess:
    """It starts on first use, and keeps what it has solved until it has been `idle` seconds."""

    def __init__(self, most_waiting: int, idle: float, niceness: int = 0) -> None:
        self.room = most_waiting
        self.idle = idle
        self.niceness = niceness
        self._turn = asyncio.Lock()
        self._pool: ProcessPool | None = None
        self._running: asyncio.Future[Any] | None = None
        self._idling: asyncio.TimerHandle | None = None
        self._closed = False

    async def __call__(self, work: Callable[..., T], /, *arguments: Any) -> T:
        if not self.room:
            raise TooOften("Too many sums are waiting to be done. Try again in a moment.")
        self.room -= 1
        try:
            async with self._turn:
                return await self._run(work, arguments)
        except (ProcessExpired, BrokenExecutor):
            raise TavernError("The solver was stopped from outside. Try again.") from None
        finally:
            self.room += 1

    def close(self) -> None:
        """At once. Whoever is waiting is refused."""
        self._closed = True
        if self._running:
            self._running.cancel()
        self._end_process()

    async def _run(self, work: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        if self._closed:
            raise TavernError(CLOSING)
        if self._idling:
            self._idling.cancel()
        with _deaf_to_ctrl_c():
            running = asyncio.wrap_future(self._live_pool().schedule(work, arguments))
        self._running = running
        try:
            await asyncio.wait([running])
        except asyncio.CancelledError:
            await asyncio.wait([running], timeout=GRACE)
            raise
        finally:
            running.cancel()  # which ends the process, if it is still at work
            self._running = None
            self._idling = asyncio.get_running_loop().call_later(self.idle, self._end_process)
        if running.cancelled():
            raise TavernError(CLOSING)
        return running.result()

    def _live_pool(self) -> ProcessPool:
        if self._pool and self._pool.active:
            return self._pool
        self._end_process()
        os.environ["PYTHONSAFEPATH"] = "1"  # or it would import from the folder that it starts in
        fresh = multiprocessing.get_context("spawn")  # a fork would copy the database's locks
        self._pool = ProcessPool(1, initializer=_settle_in, initargs=[self.niceness], context=fresh)
        return self._pool

    def _end_process(self) -> None:
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            threading.Thread(target=self._pool.join).start()  # which waits for the next look
            self._pool = None


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Ctrl-C is for the server. A process started in here ignores it even while it loads."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # now, since starting it unblocks the signal
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _settle_in(niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(niceness)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a handler would wait for NumPy to return
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    """Even one that is killed outright."""
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(0)
