"""The running tavern, as the pages, the JSON table and the bot meet it."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from itertools import chain
from typing import Any, Self

from taverndice.analysis import table_sums
from taverndice.core.errors import TavernError
from taverndice.core.game import State
from taverndice.live import messages, reactions
from taverndice.live.actions import Panels
from taverndice.live.desk import Desk
from taverndice.live.errands import Errands
from taverndice.live.host import Host, Save
from taverndice.live.messages import Message
from taverndice.live.npc_driver import NpcDriver
from taverndice.live.panels.door import SERVICES, SITE, Site
from taverndice.live.sums import Sum
from taverndice.live.viewers import Key, Viewer
from taverndice.tavern.play.dealing import hints
from taverndice.tavern.play.tables import matches
from taverndice.tavern.tavern import Forbidden, Tavern

Reply = int | str | None
Handler = Callable[[Viewer, Message], Awaitable[Reply]]


class Runtime:
    """It runs inside `async with`. Whoever opened the campaign closes it afterwards."""

    def __init__(
        self, tavern: Tavern, host: Host, site: Site, beat: float, save: Save | None = None
    ) -> None:
        self.host = host
        self.beat = beat
        self.desk = Desk(tavern, host.database, save)
        self.read = self.desk.read
        self.change = self.desk.change
        self.errands = Errands(self.desk, host)
        self.driver = NpcDriver(self.desk, self.errands, beat)
        # Verbs that are no change to the campaign. Each checks for itself who may send it.
        self.handlers: dict[str, Handler] = {
            "hint": self._hint,
            "share-screen": self._share_screen,
            "react": reactions.Audience(self.desk).react,
        }
        self._services: dict[str, Panels] = {}
        self._asked: set[Sum] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self.desk.on_wishes = self._work_out
        self.desk.keep(SITE, site)

    async def __aenter__(self) -> Self:
        """Pick up whatever the last run left unfinished."""
        self.driver.start()
        await self.desk.catch_up()
        return self

    async def __aexit__(self, *error: object) -> None:
        self.driver.close()
        self.errands.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.desk.close()

    async def send(self, key: Key, message: Message) -> Reply:
        """Carry out a message. The answer is the id of what it made, or words for its sender."""
        if handler := self.handlers.get(message.verb):
            return await handler(await self.read(key.holder), message)

        def carry_out(tavern: Tavern) -> int:
            return messages.carry_out(tavern, key.holder(tavern), message)

        return await self.errands.persist(carry_out, shown=True) or None

    def for_gm(self, verb: str, handler: Callable[[Message], Awaitable[Reply]]) -> None:
        async def guarded(viewer: Viewer, message: Message) -> Reply:
            if not viewer.is_gm:
                raise Forbidden
            return await handler(message)

        self.handlers[verb] = guarded

    def show_gm(self, service: str, panels: Panels) -> None:
        """How something that runs beside the tavern is doing, and its controls."""
        self._services[service] = panels
        self.desk.keep(SERVICES, tuple(chain.from_iterable(self._services.values())))

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run it until it ends or the tavern closes."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _hint(self, viewer: Viewer, message: Message) -> str:
        def position(tavern: Tavern) -> State:
            asked = messages.checked(tavern, viewer, message)
            assert isinstance(asked, hints.AskForHint)
            return matches.match(tavern, asked.game).state

        state = await self.read(position)
        slow = state.rules.solves_slowly(["perfect"])
        run = self.host.slow_sums if slow else self.host.quick_sums
        return await run(table_sums.hint, state)

    async def _share_screen(self, viewer: Viewer, message: Message) -> str:
        return await self.read(lambda tavern: messages.shared_key(viewer, message, tavern))

    def _work_out(self, wishes: set[Sum]) -> None:
        async def answer(wanted: Sum) -> None:
            run = self.host.quick_sums if wanted.quick else self.host.slow_sums
            with suppress(TavernError):  # the view goes without
                self.desk.keep(wanted, await run(wanted.work, *wanted.arguments))

        for wanted in wishes - self._asked:
            self._asked.add(wanted)
            self.spawn(answer(wanted))
