"""Running an application on listening sockets, the same way on every system."""

import mimetypes
import socket
import sys
from contextlib import ExitStack
from types import FrameType
from typing import Any

import uvicorn

from taverndice.hosts.server.server import Server
from taverndice.web import limits

# Windows' select() takes 512 sockets, and one more would stop the server.
MAX_SOCKETS = 500 if sys.platform == "win32" else 2 * limits.MAX_CONNECTIONS
IDLE_SECONDS = 100  # cloudflared reuses a connection for 90, and must be the one to hang up

# Stated, because Windows' registry often calls a script text/plain, which browsers will not run.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


class _Listener(socket.socket):
    """Hangs up on callers past `MAX_SOCKETS`."""

    def __init__(self, bound: socket.socket, callers: list[socket.socket]) -> None:
        # asyncio turns Nagle's algorithm off only where the protocol is named.
        super().__init__(bound.family, bound.type, socket.IPPROTO_TCP, bound.detach())
        self.callers = callers  # of every listener

    def accept(self) -> tuple[socket.socket, Any]:
        try:
            caller, address = super().accept()
        except ConnectionResetError:
            raise ConnectionAbortedError from None  # which asyncio passes over in silence
        if len(self.callers) >= MAX_SOCKETS:
            self.callers[:] = [earlier for earlier in self.callers if earlier.fileno() != -1]
        if len(self.callers) >= MAX_SOCKETS:
            caller.close()
            raise ConnectionAbortedError
        self.callers.append(caller)
        return caller, address


class _Uvicorn(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, server: Server) -> None:
        super().__init__(config)
        self.server = server

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # Left to itself, uvicorn skips the application's shutdown on a second Ctrl-C.
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.server.stop_sums()  # or a request that waits for a sum would hold the door
        await super().shutdown(sockets)


def run(server: Server, *listening: socket.socket) -> None:
    """Serve until asked to stop, and return once the application has shut down."""
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)
    config = uvicorn.Config(
        server.app,
        # Windows' default loop stops listening for good if a caller resets while being accepted.
        loop="asyncio:SelectorEventLoop",
        ws="websockets-sansio",
        ws_max_size=limits.MAX_MESSAGE,
        ws_per_message_deflate=False,  # its buffers would cost more than a page for each phone
        access_log=False,
        log_level="warning",
        server_header=False,
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=2,
    )
    callers: list[socket.socket] = []
    with ExitStack() as stack:
        listeners = [stack.enter_context(_Listener(bound, callers)) for bound in listening]
        _Uvicorn(config, server).run([*listeners])
