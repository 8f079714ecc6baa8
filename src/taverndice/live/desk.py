"""One thread with one connection to the campaign, so that the event loop never waits for it."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from taverndice.core.errors import TavernError
from taverndice.live.subscriptions import Deliver, Subscriptions
from taverndice.tavern.store.faults import StoreError
from taverndice.tavern.store.tracking import Cell
from taverndice.tavern.tavern import Tavern

T = TypeVar("T")
Job = tuple[Callable[[Tavern], Any], "asyncio.Future[Any] | None"]

# The cause names a path and a command, which are no use on a phone.
UNUSABLE = (
    "The campaign's file cannot be used just now, so nothing was changed. "
    "The window in which the game master started Tavern Dice says why."
)

log = logging.getLogger("taverndice")


class Desk:
    """After each job, and every so often for other processes' sake, subscribers are told."""

    def __init__(self, opener: Callable[[], Tavern], poll: float) -> None:
        self.poll, self._jobs = poll, SimpleQueue[Job | None]()
        self.on_wishes: Deliver | None = None  # told what views had to go without
        self._loop: asyncio.AbstractEventLoop | None = None
        self._fault = ""
        opened = Future[Tavern]()
        self._thread = threading.Thread(target=self._work, args=(opener, opened), daemon=True)
        self._thread.start()
        self.tavern = opened.result()  # only the desk's thread may use its database

    async def read(self, work: Callable[[Tavern], T]) -> T:
        def one_moment(tavern: Tavern) -> T:
            with tavern.db.transaction("DEFERRED"):
                return work(tavern)

        return await self.change(one_moment)

    async def change(self, work: Callable[[Tavern], T]) -> T:
        """Subscribers hear of it only once it is committed."""
        self._loop = asyncio.get_running_loop()
        answer: asyncio.Future[T] = self._loop.create_future()
        self._jobs.put((work, answer))
        return await answer

    def subscribe(
        self,
        make: Callable[[Tavern], T],
        deliver: Deliver,
        prepare: Callable[[T], object] | None = None,
    ) -> Callable[[], None]:
        """Deliver what `make` gives, now and whenever it differs, until the answer is called.

        On its way it goes through `prepare`, which is for work that would hold up the event loop.
        """
        self._loop, cell = asyncio.get_running_loop(), Cell((make, self.tavern))
        cell.value = object()
        self._jobs.put((lambda _: self._subscriptions.add(cell, deliver, prepare), None))
        return lambda: self._jobs.put((lambda _: self._subscriptions.drop(cell), None))

    def keep(self, key: Any, value: object) -> None:
        """Let views `recall` something that is not in the campaign. None forgets it."""
        self._jobs.put((lambda tavern: tavern.db.tracker.keep(key, value), None))

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()

    def _work(self, opener: Callable[[], Tavern], opened: Future[Tavern]) -> None:
        try:
            tavern = opener()
        except Exception as error:
            opened.set_exception(error)
            return
        self._subscriptions = Subscriptions(tavern)
        opened.set_result(tavern)
        while job := self._next_job():
            (work, answer), result = job, None
            fault: Exception | None = None
            try:
                result = work(tavern)
            except StoreError as error:
                log.error("%s", error)
                fault = error if tavern.db.gone else StoreError(UNUSABLE)
            except Exception as error:
                fault = error
            news = self._news(tavern)
            if self._loop and (answer or news):
                with suppress(RuntimeError):  # the loop has closed
                    self._loop.call_soon_threadsafe(_hand_over, answer, result, fault, news)
        tavern.db.close()

    def _next_job(self) -> Job | None:
        try:
            return self._jobs.get(timeout=self.poll)
        except Empty:
            return lambda _: None, None

    def _news(self, tavern: Tavern) -> list[tuple[Deliver, Any]]:
        try:
            news, self._fault = self._subscriptions.changes(), ""
        except TavernError as error:
            if str(error) != self._fault:
                log.error("%s", error)
            news, self._fault = [], str(error)
        tracker = tavern.db.tracker
        if tracker.wishes and self.on_wishes:
            news.append((self.on_wishes, tracker.wishes))
            tracker.wishes = set()
        return news


def _hand_over(
    answer: "asyncio.Future[Any] | None",
    result: object,
    fault: Exception | None,
    news: list[tuple[Deliver, Any]],
) -> None:
    if answer and not answer.done():
        answer.set_exception(fault) if fault else answer.set_result(result)
    for deliver, value in news:
        deliver(value)
