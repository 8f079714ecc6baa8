"""The running tavern: one thread for its database, and everyone who is watching."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from taverndice.core.errors import TavernError
from taverndice.live.worker import Worker
from taverndice.tavern.news import Listener
from taverndice.tavern.tavern import Tavern
from taverndice.web.audience import Audience
from taverndice.web.drawing import Site
from taverndice.web.host import Host
from taverndice.web.scenes import Scene
from taverndice.web.viewers import Update, Viewer

T = TypeVar("T")

POLL = 0.25  # seconds between looks for another process's commits

log = logging.getLogger("taverndice")


class Hall:
    def __init__(self, opener: Callable[[], Tavern], site: Site, beat: float) -> None:
        self.site = site
        self.thread = ThreadPoolExecutor(1, "database")
        self.tavern = self.thread.submit(opener).result()
        self.listener = self.thread.submit(Listener, self.tavern).result()
        self.audience = Audience()  # only the database's thread touches it
        self.host = Host(self, beat)
        # Heavy rules in the workshop get a process of their own, so no table waits for them.
        self.table_worker, self.workshop_worker = Worker(1_000), Worker(8, niceness=10)

    async def read(self, work: Callable[[Tavern], T]) -> T:
        def one_moment() -> T:
            with self.tavern.db.transaction("DEFERRED"):
                return work(self.tavern)

        return await asyncio.wrap_future(self.thread.submit(one_moment))

    async def change(self, work: Callable[[Tavern], T], redraw: Iterable[int] = ()) -> T:
        """Do the work, and only once it is committed, tell those whom it concerns."""
        loop = asyncio.get_running_loop()

        def then_announce() -> T:
            answer = work(self.tavern)
            try:
                self._announce(loop, set(redraw))
            except TavernError as error:
                log.error("%s", error)
            return answer

        return await asyncio.wrap_future(self.thread.submit(then_announce))

    async def admit(self, viewer: Viewer) -> None:
        viewer.post(await self.read(lambda it: self.audience.draw(Scene(it, self.site), viewer)))
        self.host.forecast()

    def dismiss(self, viewer: Viewer) -> None:
        self.thread.submit(self.audience.forget, viewer)

    async def watch(self) -> None:
        """Pick up what the terminal does, and whatever the last run left unfinished."""
        await self.host.resume()
        while True:
            await self.change(lambda tavern: None)
            await asyncio.sleep(POLL)

    def close(self) -> None:
        self.host.close()
        self.table_worker.close()
        self.workshop_worker.close()
        self.thread.submit(self.tavern.db.close)
        self.thread.shutdown()

    def _announce(self, loop: asyncio.AbstractEventLoop, redraw: set[int]) -> None:
        with self.tavern.db.transaction("DEFERRED"):
            news = self.listener.news()
            if not (news.events or redraw):
                return
            scene = Scene(self.tavern, self.site)
            if any(event.kind == "door" for event in news.events):
                self.site.public_url = scene.setting("public_url")
            updates = self.audience.catch_up(scene, news, redraw)
            due = self.host.games_with_work(scene, news)
        loop.call_soon_threadsafe(self._deliver, updates, due)

    def _deliver(self, updates: list[tuple[Viewer, Update]], due: list[int]) -> None:
        for viewer, update in updates:
            viewer.post(update)
        for game_id in due:
            self.host.wake(game_id)
        self.host.forecast()
