"""The socket behind every live page."""

import asyncio
from collections import Counter, deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from pydantic_core import to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from taverndice.core.errors import TavernError, TooOften
from taverndice.live.desk import Desk
from taverndice.live.messages import Message
from taverndice.live.runtime import Reply, Runtime
from taverndice.live.viewers import Key, ShutOut
from taverndice.tavern.tavern import Tavern
from taverndice.web import limits
from taverndice.web.doorkeeper import Doorkeeper
from taverndice.web.responses import address, numbers
from taverndice.web.table.frames import Frame, Frames, merged
from taverndice.web.table.parts import PATHS, Page, make_page

TRY_LATER = 1013
MAX_WAITING = 50  # replies kept for a page that has stalled
WAYS_OUT = PATHS | {"play": "?out=1", "watch": ""}
GONE = (WebSocketDisconnect, OSError, RuntimeError)

Send = Callable[[Message], Awaitable[Reply]]


class Outbox:
    """Frames that wait become one, so a stalled phone costs no more than a page."""

    def __init__(self) -> None:
        self.frame: Frame = {}
        self.replies: deque[dict[str, Reply]] = deque(maxlen=MAX_WAITING)
        self.pinged = False
        self.ready = asyncio.Event()

    def show(self, frame: Frame) -> None:
        self.frame = merged(self.frame, frame) if self.frame else frame
        self.ready.set()

    async def deliver(self, socket: WebSocket) -> None:
        with suppress(*GONE):
            while await self.ready.wait():
                self.ready.clear()
                frame, self.frame = self.frame, {}
                if self.replies:
                    frame["replies"] = list(self.replies)
                    self.replies.clear()
                if frame or self.pinged:
                    self.pinged = False
                    await socket.send_text(to_json(frame).decode())
                if "go" in frame:
                    await socket.close()
                    return


class Sockets:
    def __init__(self, runtime: Runtime, doorkeeper: Doorkeeper) -> None:
        self.runtime = runtime
        self.doorkeeper = doorkeeper
        self.connected: Counter[Key] = Counter()

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        name = socket.path_params["view"]
        with suppress(*GONE):
            try:
                key = await self._let_in(socket, name)
            except ShutOut:
                await socket.send_json({"go": address(socket, WAYS_OUT.get(name, ""))})
                await socket.close(TRY_LATER)
            except TavernError as error:
                await socket.send_json({"replies": [{"error": str(error)}]})
                await socket.close(TRY_LATER)
            else:
                await self._follow(socket, name, key)

    async def _let_in(self, socket: WebSocket, name: str) -> Key:
        if name not in PATHS:
            raise ShutOut
        key = await self.doorkeeper.for_page(socket, name)
        viewer = await self.runtime.read(key.holder)
        most = limits.MAX_CONNECTIONS_EACH if name == "play" else limits.MAX_SCREENS
        full = self.connected.total() >= limits.MAX_CONNECTIONS and not viewer.is_gm
        if full or self.connected[key] >= most:
            raise TooOften("Too many pages are open. Close one, and this one will wake.")
        return key

    async def _follow(self, socket: WebSocket, name: str, key: Key) -> None:
        way_out = address(socket, WAYS_OUT[name])
        page = partial(_page, name, key, numbers(socket.query_params), way_out)
        self.connected[key] += 1
        try:
            await follow(socket, self.runtime.desk, page, partial(self._send, key))
        finally:
            self.connected[key] -= 1
            if not self.connected[key]:
                del self.connected[key]

    async def _send(self, key: Key, message: Message) -> Reply:
        self.doorkeeper.messages.spend(key)
        return await self.runtime.send(key, message)


async def follow(
    socket: WebSocket, desk: Desk, page: Callable[[Tavern], Page | str], send: Send
) -> None:
    """Keep a page up to date and answer its messages, until it goes."""
    outbox = Outbox()
    stop = desk.subscribe(page, outbox.show, Frames().next)
    sender = asyncio.create_task(outbox.deliver(socket))
    try:
        while (received := await socket.receive())["type"] == "websocket.receive":
            if received.get("text") == "ping":  # an empty frame shows that the line is alive
                outbox.pinged = True
            else:
                outbox.replies.append(await _reply(send, received.get("text") or ""))
            outbox.ready.set()
    finally:
        sender.cancel()
        stop()


async def _reply(send: Send, text: str) -> dict[str, Reply]:
    reply: dict[str, Reply] = {}
    try:
        message = Message.parse(text)
        reply["id"] = message.id
        if answer := await send(message):
            reply["answer"] = answer
    except TavernError as error:
        reply["error"] = str(error)
    return reply


def _page(name: str, key: Key, asked: dict[str, int], way_out: str, tavern: Tavern) -> Page | str:
    try:
        return make_page(name, key, asked, tavern)
    except ShutOut:
        return way_out
