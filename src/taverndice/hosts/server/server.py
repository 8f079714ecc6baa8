"""The application, with all that a computer adds to it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from taverndice.hosts.server.addresses import Network
from taverndice.hosts.server.door import Door
from taverndice.hosts.server.guard import Guard
from taverndice.hosts.server.sums_process import SumsProcess
from taverndice.live.host import Host
from taverndice.live.panels.door import Site
from taverndice.live.runtime import Runtime
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.shelf import Shelf
from taverndice.tavern.tavern import Tavern
from taverndice.web import switching
from taverndice.web.api import Api
from taverndice.web.application import STATIC
from taverndice.web.campaigns import with_campaigns
from taverndice.web.switching import Switchboard

T = TypeVar("T")

SLOW_ROOM = 24  # slow sums that may be waiting
POLL = 0.25  # seconds between looks for what another process has committed


class Served(switching.Served):
    """With a computer's addresses, and the JSON table."""

    def __init__(self, runtime: Runtime, network: Network) -> None:
        super().__init__(runtime)
        self.door = Door(runtime, network)

    def own_routes(self) -> list[BaseRoute]:
        return [Api(self.runtime, self.doorkeeper).mount]


class Server:
    """`on_open` starts whatever runs beside a campaign, such as the tunnel and the bot."""

    def __init__(
        self,
        path: Path,
        network: Network,
        beat: float,
        on_open: Callable[[Served], Awaitable[None]],
        opener: Callable[[Path], Tavern] = open_campaign,
        shelf: Shelf | None = None,
    ) -> None:
        self.path = path  # of the campaign that it starts with
        self.network = network
        self.beat = beat
        self.on_open = on_open
        self.on_stop = AsyncExitStack()  # for what outlasts a campaign
        self._thread = ThreadPoolExecutor(1, "database")
        self._quick_sums = SumsProcess(most_waiting=1_000, idle=3_600)
        self._slow_sums = SumsProcess(most_waiting=SLOW_ROOM, idle=60, niceness=10)
        self.host = Host(self._in_thread, self._quick_sums, self._slow_sums)
        self.switchboard = Switchboard(shelf or Shelf(path), self.host, self._serving, opener)
        # A sandboxed frame has no origin, so its scripts and fonts count as another site's.
        for_any_page = Middleware(CORSMiddleware, allow_origins=["*"])
        self.app = Starlette(
            routes=[
                Route("/healthz", _healthy),
                Mount("/static", StaticFiles(directory=STATIC), middleware=[for_any_page]),
                Mount("", with_campaigns(self.switchboard)),
            ],
            middleware=[
                Middleware(Guard, lambda: self.served.door.public_url),
                Middleware(GZipMiddleware),
            ],
            lifespan=self._lifespan,
        )

    def stop_sums(self) -> None:
        self.served.runtime.driver.close()  # or an NPC who is thinking would report a fault
        self._quick_sums.close()
        self._slow_sums.close()

    @asynccontextmanager
    async def _serving(self, tavern: Tavern) -> AsyncIterator[Served]:
        async with Runtime(tavern, self.host, Site(self.network.home), self.beat) as runtime:
            runtime.spawn(_notice_other_processes(runtime))
            served = Served(runtime, self.network)
            await self.on_open(served)
            await runtime.desk.catch_up()
            self.served = served
            yield served

    @asynccontextmanager
    async def _lifespan(self, app: Starlette) -> AsyncIterator[None]:
        with self._thread:
            await self.switchboard.open(self.path)
            async with aclosing(self.switchboard), self.on_stop:
                try:
                    yield
                finally:
                    self.stop_sums()

    async def _in_thread(self, work: Callable[..., T], /, *arguments: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)


async def _healthy(request: Request) -> Response:
    return PlainTextResponse("ok")


async def _notice_other_processes(runtime: Runtime) -> None:
    while True:
        await asyncio.sleep(POLL)
        await runtime.desk.catch_up()
