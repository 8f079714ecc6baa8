"""The running tavern: one thread for its database, and everyone who is watching."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from taverndice.core.errors import TavernError
from taverndice.tavern.news import Listener, News
from taverndice.tavern.tavern import Tavern
from taverndice.web.drawing import Site
from taverndice.web.host import Host
from taverndice.web.scenes import Scene, Shut
from taverndice.web.viewers import Update, Viewer
from taverndice.web.worker import Worker

T = TypeVar("T")

POLL = 0.25  # seconds between looks for another process's commits
ANYWHERE = ("seat", "start", "payout", "undo")  # events that show on lists of tables and purses

log = logging.getLogger("taverndice")


class Hall:
    def __init__(self, opener: Callable[[], Tavern], site: Site, beat: float) -> None:
        self.site = site
        self.thread = ThreadPoolExecutor(1, "database")
        self.tavern = self.thread.submit(opener).result()
        self.listener = self.thread.submit(Listener, self.tavern).result()
        self.viewers: set[Viewer] = set()  # only the database's thread touches it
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
        def first_look(tavern: Tavern) -> Update:
            self.viewers.add(viewer)
            return self._redraw(Scene(tavern, self.site), viewer)

        viewer.post(await self.read(first_look))
        self.host.forecast()

    def dismiss(self, viewer: Viewer) -> None:
        self.thread.submit(self.viewers.discard, viewer)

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

    def _announce(self, loop: asyncio.AbstractEventLoop, tables: set[int | None]) -> None:
        with self.tavern.db.transaction("DEFERRED"):
            news = self.listener.news()
            tables |= {event.table_id for event in news.events}
            if not tables:
                return
            scene = Scene(self.tavern, self.site)
            self.site.public_url = scene.setting("public_url")
            everyone = None in tables
            anywhere = any(event.kind in ANYWHERE for event in news.events)
            updates = [
                (viewer, self._redraw(scene, viewer, news))
                for viewer in self.viewers
                if everyone
                or viewer.table in tables
                or viewer.person in news.accounts
                or (anywhere and (viewer.table is None or viewer.view != "play"))
            ]
            games = (playing for at in tables if at for playing in scene.stage(at).games)
            due = [playing.id for playing in games if self.host.has_work(playing)]
        loop.call_soon_threadsafe(self._deliver, updates, due)

    def _deliver(self, updates: list[tuple[Viewer, Update]], due: list[int]) -> None:
        for viewer, update in updates:
            if update:
                viewer.post(update)
        for game_id in due:
            self.host.wake(game_id)
        self.host.forecast()

    def _redraw(self, scene: Scene, viewer: Viewer, news: News | None = None) -> Update:
        try:
            parts = scene.parts(viewer)
        except Shut as shut:
            return {"go": shut.way_out}
        changed = {name: html for name, html in parts.items() if viewer.sent.get(name) != html}
        viewer.sent = parts
        if not (changed and news):
            return {"parts": changed} if changed else {}
        said = [it.text for it in news.events if it.table_id and it.table_id == viewer.table]
        rolls = [rest for at, *rest in news.rolls if at == viewer.table]
        return {"parts": changed, "said": said, "rolls": rolls}
