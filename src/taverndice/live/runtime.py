"""The running tavern, as every face of the server meets it."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from taverndice.core.errors import TavernError
from taverndice.core.game import State
from taverndice.live import downtime, messages, reactions
from taverndice.live.actions import Panels
from taverndice.live.desk import Desk
from taverndice.live.messages import Message
from taverndice.live.npc_driver import NpcDriver
from taverndice.live.panels.door import SERVICES, SITE, Site, public_url
from taverndice.live.sums import Sum
from taverndice.live.viewers import Key, Viewer
from taverndice.live.worker import Worker
from taverndice.tavern.play.dealing import hints
from taverndice.tavern.play.tables import matches
from taverndice.tavern.tavern import Forbidden, Tavern

Answer = int | str | None
Handler = Callable[[Viewer, Message], Awaitable[Answer]]


class Runtime:
    def __init__(self, opener: Callable[[], Tavern], site: Site, beat: float) -> None:
        self.site = site
        self.desk = Desk(opener, poll=0.25)
        # Pages that read the whole campaign get a connection of their own, so no table waits.
        self.side_desk = Desk(opener, poll=0.5)
        self.read, self.change = self.desk.read, self.desk.change
        self.worker = Worker(1_000)
        self.side_worker = Worker(8, niceness=10)  # for long sums that no table waits for
        self.forecaster = Worker(1_000, niceness=10, stay=False)  # its answers are kept here
        self.driver = NpcDriver(self.desk, self.worker, beat, "web")
        self.public_url = ""
        # Verbs that are no change to the campaign. Each checks for itself who may send it.
        self.handlers: dict[str, Handler] = {
            "hint": self._hint,
            "react": reactions.Crowd(self.desk).react,
        }
        self._services: dict[str, Panels] = {}
        self._asked: set[Sum] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self.for_gm(
            "downtime", partial(downtime.settle, self.desk, self.side_desk, self.side_worker)
        )
        self.desk.on_wishes = self._work_out
        self.desk.keep(SITE, site)

    async def start(self) -> None:
        """Pick up whatever the last run left unfinished."""
        self.desk.subscribe(public_url, self._moved)
        self.driver.start()
        await self.read(lambda tavern: None)

    async def close(self) -> None:
        self.driver.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for worker in (self.worker, self.side_worker, self.forecaster):
            worker.close()
        self.side_desk.close()
        self.desk.close()

    async def send(self, key: Key, message: Message) -> Answer:
        """Carry out a message. The answer is the id of what it made, or words for its sender."""
        if handler := self.handlers.get(message.verb):
            return await handler(await self.read(key.holder), message)

        def carry_out(tavern: Tavern) -> int:
            with tavern.together():
                return messages.carry_out(tavern, key.holder(tavern), message)

        return await self.change(carry_out) or None

    def for_gm(self, verb: str, handler: Callable[[Message], Awaitable[Answer]]) -> None:
        async def guarded(viewer: Viewer, message: Message) -> Answer:
            if not viewer.is_gm:
                raise Forbidden
            return await handler(message)

        self.handlers[verb] = guarded

    def show_gm(self, service: str, panels: Panels) -> None:
        """How something that runs beside the tavern is doing, and its controls."""
        self._services[service] = panels
        self.desk.keep(SERVICES, sum(self._services.values(), ()))

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run it until it ends or the tavern closes."""
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
        return task

    def _moved(self, url: str) -> None:
        self.public_url = url

    async def _hint(self, viewer: Viewer, message: Message) -> str:
        def position(tavern: Tavern) -> State:
            asked = message.command(tavern)
            tavern.check(asked, messages.actor_of(viewer))
            assert isinstance(asked, hints.AskForHint)
            return matches.match(tavern, asked.game).state

        return await self.worker.run(hints.hint, await self.read(position))

    def _work_out(self, wishes: set[Sum]) -> None:
        async def answer(wanted: Sum) -> None:
            with suppress(TavernError):  # the view goes without
                self.desk.keep(wanted, await self.forecaster.run(wanted.work, *wanted.arguments))

        for wanted in wishes - self._asked:
            self._asked.add(wanted)
            self.spawn(answer(wanted))
