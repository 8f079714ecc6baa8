"""Where all work on a campaign queues. A job is done, then saved, and only then heard of."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from taverndice.core.errors import TavernError
from taverndice.live.host import CLOSING, Runner, Save
from taverndice.live.subscriptions import Deliver, Subscriptions
from taverndice.tavern.store.faults import StoreError
from taverndice.tavern.store.tracking import Cell
from taverndice.tavern.tavern import Tavern

T = TypeVar("T")

# The cause names a path and a command, which are no use on a phone.
UNUSABLE = (
    "The campaign's file cannot be used just now, so nothing was changed. "
    "The window in which the game master started Tavern Dice says why."
)

log = logging.getLogger("taverndice")


class Job(NamedTuple):
    work: Callable[[Tavern], Any]
    answer: "asyncio.Future[Any] | None" = None


class Desk:
    def __init__(self, tavern: Tavern, database: Runner, save: Save | None = None) -> None:
        self.tavern = tavern  # only a job may use its database
        self.on_wishes: Deliver | None = None  # told what views had to go without
        self._database = database
        self._save = save
        self._subscriptions = Subscriptions(tavern)
        self._jobs = asyncio.Queue[Job | None]()
        self._news: list[tuple[Deliver, Any]] = []  # waits here until it is saved
        self._unsaved = False
        self._last_fault = ""
        self._closed = False
        self._working = asyncio.create_task(self._work())

    async def read(self, work: Callable[[Tavern], T]) -> T:
        def one_moment(tavern: Tavern) -> T:
            with tavern.db.transaction("DEFERRED"):
                return work(tavern)

        return await self.change(one_moment)

    async def change(self, work: Callable[[Tavern], T]) -> T:
        """By its answer, subscribers have heard of it. Once asked for, it is not called off."""
        if self._closed:
            raise TavernError(CLOSING)
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put_nowait(Job(work, answer))
        return await answer

    async def catch_up(self) -> None:
        """Until subscribers have heard of everything so far, another process's commits too."""
        await self.change(lambda _: None)

    def subscribe(
        self,
        make: Callable[[Tavern], T],
        deliver: Deliver,
        prepare: Callable[[T], object] | None = None,
    ) -> Callable[[], None]:
        """Deliver what `make` gives, now and whenever it differs, until the answer is called.

        On its way it goes through `prepare`, which is for work that would hold up the event loop.
        """
        cell = Cell((make, self.tavern))
        cell.value = object()  # so that whatever comes first is a change
        self._jobs.put_nowait(Job(lambda _: self._subscriptions.add(cell, deliver, prepare)))
        return lambda: self._jobs.put_nowait(Job(lambda _: self._subscriptions.drop(cell)))

    def keep(self, key: Any, value: object) -> None:
        """Let views `recall` something that is not in the campaign. None forgets it."""
        self._jobs.put_nowait(Job(lambda tavern: tavern.db.tracker.keep(key, value)))

    async def close(self) -> None:
        """Finish the jobs that are waiting, and refuse any more."""
        self._closed = True
        self._jobs.put_nowait(None)
        await self._working

    async def _work(self) -> None:
        while job := await self._jobs.get():
            answer = job.answer
            try:
                result = await self._see_through(job)
            except Exception as error:
                if answer and not answer.cancelled():
                    answer.set_exception(error)
            else:
                if answer and not answer.cancelled():
                    answer.set_result(result)

    async def _see_through(self, job: Job) -> object:
        """While saving fails, every job fails with it, so nobody learns what might be lost."""
        try:
            return await self._database(self._do, job)
        finally:
            if self._save and self._unsaved:
                await self._save()
                self._unsaved = False
            for deliver, value in self._news:
                asyncio.get_running_loop().call_soon(deliver, value)
            self._news.clear()

    def _do(self, job: Job) -> object:
        db = self.tavern.db
        changes = db.changes
        try:
            return job.work(self.tavern)
        except StoreError as error:
            log.error("%s", error)
            if db.gone:
                raise
            raise StoreError(UNUSABLE) from None
        finally:
            if db.changes != changes:
                self._unsaved = True
            self._gather_news()

    def _gather_news(self) -> None:
        try:
            self._news += self._subscriptions.changes()
            self._last_fault = ""
        except TavernError as error:
            if str(error) != self._last_fault:
                log.error("%s", error)
            self._last_fault = str(error)
        tracker = self.tavern.db.tracker
        if tracker.wishes and self.on_wishes:
            self._news.append((self.on_wishes, tracker.wishes))
            tracker.wishes = set()
