"""The socket behind every live page."""

import asyncio
from collections import Counter
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from taverndice.core import errors
from taverndice.core.errors import TavernError
from taverndice.web import guards, messages, scenes
from taverndice.web.hall import Hall
from taverndice.web.keys import Keys
from taverndice.web.scenes import Shut
from taverndice.web.viewers import Viewer

TRY_LATER = 1013


class Live:
    def __init__(self, hall: Hall, keys: Keys) -> None:
        self.hall, self.keys = hall, keys
        self.connected: Counter[str] = Counter()
        self.rate = guards.Rate(40, 4, "That is too fast. Wait a moment, then try again.")

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        with suppress(WebSocketDisconnect, OSError, RuntimeError):  # the phone has gone
            try:
                viewer = await self._let_in(socket)
            except TavernError as error:
                later = {"replies": [{"error": str(error)}]}
                await socket.send_json({"go": error.way_out} if isinstance(error, Shut) else later)
                await socket.close(TRY_LATER)
                return
            self.connected[viewer.key] += 1
            sender = asyncio.create_task(self._send(viewer, socket))
            try:
                await self.hall.admit(viewer)
                while (received := await socket.receive())["type"] == "websocket.receive":
                    viewer.post({"replies": [await self._reply(viewer, received.get("text"))]})
            finally:
                sender.cancel()
                self.connected -= Counter([viewer.key])
                self.hall.dismiss(viewer)

    async def _let_in(self, socket: WebSocket) -> Viewer:
        view = socket.path_params["view"]
        if view not in scenes.VIEWS:
            raise Shut("/")
        viewer = await self.keys.viewer(socket, view)
        await self.hall.read(lambda tavern: scenes.actor(tavern, viewer))
        most = guards.MAX_CONNECTIONS_EACH if view == "play" else guards.MAX_SCREENS
        full = self.connected.total() >= guards.MAX_CONNECTIONS and not viewer.is_gm
        if full or self.connected[viewer.key] >= most:
            raise errors.TooOften("Too many pages are open. Close one, and this one will wake.")
        return viewer

    async def _send(self, viewer: Viewer, socket: WebSocket) -> None:
        with suppress(WebSocketDisconnect, OSError, RuntimeError):
            await viewer.deliver(socket)

    async def _reply(self, viewer: Viewer, text: str | None) -> dict[str, str]:
        reply = {}
        try:
            reply["id"], verb, keys = messages.read(text or "")
            self.rate.spend(viewer.key)
            if answer := await messages.act(self.hall, viewer, reply["id"], verb, keys):
                reply["answer"] = answer
        except TavernError as error:
            reply["error"] = str(error)
        return reply
