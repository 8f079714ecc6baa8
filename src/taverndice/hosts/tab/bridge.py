"""The far end of the bridge: it makes ASGI calls of a line's messages (see scripts/bridge.js)."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote, urlsplit

from starlette.types import ASGIApp, Message, Scope

Post = Callable[[dict[str, Any]], None]

log = logging.getLogger("taverndice")


class Line:
    """One browser's requests and sockets.

    `base` is the address under which that browser shows the tavern. Limits count by `caller`.
    """

    def __init__(self, app: ASGIApp, base: str, caller: str, post: Post) -> None:
        self._app = app
        self._base = urlsplit(base)
        self._caller = caller
        self._post = post
        self._calls: dict[str, Call] = {}

    def hear(self, message: dict[str, Any]) -> None:
        call_id = message["id"]
        call = self._calls.get(call_id)
        match message["kind"]:
            case "request" | "open" if not call:
                call = Call(self._app, self._scope(message), message, self._post)
                self._calls[call_id] = call
                call.running.add_done_callback(lambda _: self._calls.pop(call_id))
            case "text" if call:
                call.inbox.put_nowait({"type": "websocket.receive", "text": message["text"]})
            case "close" if call:
                call.hang_up()

    def close(self) -> None:
        for call in self._calls.values():
            call.hang_up()

    def _scope(self, opening: dict[str, Any]) -> Scope:
        path, _, query = opening["address"].partition("?")
        headers = {
            "host": self._base.netloc,
            "cookie": opening["cookie"],
            "content-type": opening.get("type", ""),
        }
        scope = {
            "asgi": {"version": "3.0", "spec_version": "2.4"},
            "root_path": unquote(self._base.path).removesuffix("/"),
            "path": unquote(self._base.path + path),
            "query_string": query.encode(),
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
            "client": (self._caller, 0),
        }
        if opening["kind"] == "open":
            return scope | {"type": "websocket", "scheme": self._base.scheme.replace("http", "ws")}
        return scope | {"type": "http", "scheme": self._base.scheme, "method": opening["method"]}


class Call:
    """One request or one socket. It ends with a response, or else with a close."""

    def __init__(self, app: ASGIApp, scope: Scope, opening: dict[str, Any], post: Post) -> None:
        self._id = opening["id"]
        self._type = scope["type"]
        self._post = post
        self._response: dict[str, Any] = {}
        self._over = False
        self.inbox = asyncio.Queue[Message]()
        if self._type == "http":
            self.inbox.put_nowait({"type": "http.request", "body": bytes(opening["body"])})
        else:
            self.inbox.put_nowait({"type": "websocket.connect"})
        self.running = asyncio.create_task(self._run(app, scope))

    def hang_up(self) -> None:
        self._over = True
        self.inbox.put_nowait({"type": f"{self._type}.disconnect", "code": 1001})

    async def _run(self, app: ASGIApp, scope: Scope) -> None:
        try:
            await app(scope, self.inbox.get, self._send)
        except Exception:
            log.exception("%s could not be served.", scope["path"])
        finally:
            self._end({"kind": "close"})

    async def _send(self, message: Message) -> None:
        match message["type"]:
            case "http.response.start":
                headers = [[part.decode("latin-1") for part in pair] for pair in message["headers"]]
                self._response = {"status": message["status"], "headers": headers, "body": b""}
            case "http.response.body":
                self._response["body"] += message.get("body", b"")
                if not message.get("more_body"):
                    self._end({"kind": "response", **self._response})
            case "websocket.accept":
                self._tell({"kind": "opened"})
            case "websocket.send":
                self._tell({"kind": "text", "text": message["text"]})
            case "websocket.close":
                self._end({"kind": "close"})

    def _tell(self, message: dict[str, Any]) -> None:
        if not self._over:
            self._post({"id": self._id, **message})

    def _end(self, last: dict[str, Any]) -> None:
        self._tell(last)
        self.hang_up()
