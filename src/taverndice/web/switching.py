"""One application for a shelf of campaigns, of which one at a time is open."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from taverndice.live.host import Host
from taverndice.live.runtime import Runtime
from taverndice.tavern.campaign import name_of, open_campaign
from taverndice.tavern.people import access
from taverndice.tavern.play.evening.closing_up import ClearAway
from taverndice.tavern.shelf import Shelf
from taverndice.tavern.tavern import Tavern
from taverndice.web.application import application
from taverndice.web.doorkeeper import Doorkeeper

RESTARTING = 1012  # a socket's close code


class Served:
    """One campaign, while it is open."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.doorkeeper = Doorkeeper(runtime)
        self.app = application(runtime, self.own_routes(), self.doorkeeper)

    def own_routes(self) -> list[BaseRoute]:
        """Those that the host adds."""
        return []


Serve = Callable[[Tavern], AbstractAsyncContextManager[Served]]


class Label(NamedTuple):
    """Pages quote its id, so that what they send can never count in another campaign."""

    id: str
    name: str


class Switchboard:
    served: Served
    label: Label

    def __init__(
        self,
        shelf: Shelf,
        host: Host,
        serve: Serve,
        opener: Callable[[Path], Tavern] = open_campaign,
    ) -> None:
        self.shelf = shelf
        self.host = host
        self._serve = serve
        self._opener = opener
        self._running = AsyncExitStack()
        self._switching = asyncio.Lock()
        self._sockets: set[asyncio.Future[None]] = set()

    @property
    def path(self) -> Path:
        return self.served.runtime.desk.tavern.db.path

    async def open(self, path: Path) -> None:
        async with AsyncExitStack() as running:
            tavern = await self.host.database(self._opener, path)
            running.push_async_callback(self.host.database, tavern.close)
            self.served = await running.enter_async_context(self._serve(tavern))
            self.label = Label(self.shelf.id_of(path), await self.served.runtime.read(name_of))
            self.served.runtime.desk.subscribe(name_of, self._renamed)
            self._running = running.pop_all()

    async def aclose(self) -> None:
        for socket in self._sockets:
            socket.cancel()
        await asyncio.gather(*self._sockets, return_exceptions=True)
        await self._running.aclose()

    async def switch(self, path: Path) -> None:
        """If the other cannot be opened, this one stays."""
        async with self._switching:
            before = self.path
            if path == before:
                return
            # Whoever came through a proxy must still be let in by it afterwards.
            url = await self.served.runtime.read(lambda tavern: tavern.setting("public_url"))
            await self.host.database(self._make_ready, path, url)
            await self.aclose()
            try:
                await self.open(path)
            except Exception:
                await self.host.database(self.shelf.remember, before)
                await self.open(before)
                raise

    def _make_ready(self, path: Path, url: str) -> None:
        with closing(open_campaign(path)) as tavern:
            tavern.do(access.OpenUp(url=url if url != tavern.setting("public_url") else None))
            tavern.do(ClearAway())
        self.shelf.remember(path)

    def _renamed(self, name: str) -> None:
        self.label = self.label._replace(name=name)

    async def settled(self, scope: Scope) -> None:
        """Wait out any switch, and mark a request with the campaign that answers it."""
        async with self._switching:
            scope["campaign"] = self.label

    async def pass_on(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self.settled(scope)
        if scope["type"] == "http":
            await self.served.app(scope, receive, send)
            return
        socket = WebSocket(scope, receive, send)
        with suppress(WebSocketDisconnect, OSError, RuntimeError):  # the page has gone
            if socket.query_params.get("campaign", self.label.id) != self.label.id:
                await socket.accept()
                await socket.send_json({"switched": True})
                await socket.close()
            elif not await self._lasts(self.served.app, scope, receive, send):
                await send({"type": "websocket.close", "code": RESTARTING})

    async def _lasts(self, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> bool:
        """Serve a socket. The answer is whether it ended before its campaign was closed."""
        serving = asyncio.ensure_future(app(scope, receive, send))
        self._sockets.add(serving)
        try:
            await asyncio.wait([serving])
        finally:
            self._sockets.discard(serving)
            serving.cancel()
        if serving.cancelled():
            return False
        serving.result()
        return True
