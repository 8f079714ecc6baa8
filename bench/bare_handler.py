"""The least that a table could do on this stack: commit one row, then tell the room."""

import asyncio
import json
import socket
import sqlite3
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from taverndice.web import running

db = sqlite3.connect(sys.argv[1], isolation_level=None, check_same_thread=False)
db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE moves (text)")
thread = ThreadPoolExecutor(1)
rooms: dict[str, set[WebSocket]] = defaultdict(set)


async def table(phone: WebSocket) -> None:
    await phone.accept()
    room = rooms[phone.query_params["table"]]
    room.add(phone)
    async for text in phone.iter_text():
        await asyncio.wrap_future(thread.submit(db.execute, "INSERT INTO moves VALUES (?)", [text]))
        for other in room:
            await other.send_text(json.dumps({"parts": {"log": text}}))
    room.remove(phone)


listening = socket.create_server(("127.0.0.1", int(sys.argv[2])))
print("ready", flush=True)
running.run(Starlette(routes=[WebSocketRoute("/live/play", table)]), listening)
