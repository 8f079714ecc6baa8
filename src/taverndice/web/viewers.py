"""Someone with a page open: who they are, what they have been sent, and what is on its way."""

import asyncio
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from starlette.websockets import WebSocket

MAX_WAITING = 50  # lines, rolls or replies kept for a phone that has stalled

Update = dict[str, Any]


def number(query: Mapping[str, str], name: str) -> int | None:
    typed = query.get(name, "")
    return int(typed) if typed.isdecimal() and len(typed) < 18 else None


@dataclass(eq=False)
class Viewer:
    view: str
    key: str  # a phone's token, the game master's secret, or the room code
    query: Mapping[str, str]
    # The database's thread keeps these.
    person: int | None = None
    table: int | None = None
    sent: dict[str, str] = field(default_factory=dict)
    # The event loop keeps these.
    outbox: Update = field(default_factory=dict)
    ready: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def is_gm(self) -> bool:
        return self.view not in ("play", "screen")

    def post(self, update: Update) -> None:
        """Newer parts replace unsent ones, so a stalled phone costs no more than one page."""
        for key, value in update.items():
            if isinstance(value, dict):
                value = self.outbox.get(key, {}) | value
            elif isinstance(value, list):
                value = (self.outbox.get(key, []) + value)[-MAX_WAITING:]
            self.outbox[key] = value
        self.ready.set()

    async def deliver(self, socket: WebSocket) -> None:
        """Send what is posted, until that is the way out."""
        while True:
            await self.ready.wait()
            self.ready.clear()
            update, self.outbox = self.outbox, {}
            await socket.send_text(json.dumps(update))
            if "go" in update:
                await socket.close()
                return
