"""Open pages, as a server meets them: phones that play, the game master's page, a big screen."""

import asyncio
import html
import itertools
import json
import re
from random import Random

from websockets.asyncio.client import ClientConnection, connect

IDS = itertools.count()

Message = dict[str, object]


class Page:
    def __init__(self, link: ClientConnection) -> None:
        self.link = link
        self.parts: dict[str, str] = {}
        self.drawn = asyncio.Event()
        self.replies = asyncio.Queue[Message]()
        self.listening = asyncio.create_task(self._listen())

    @classmethod
    async def open(cls, url: str, view: str, cookie: str = "") -> "Page":
        link = await connect(
            f"{url.replace('http', 'ws')}/live/{view}",
            origin=url,
            additional_headers={"cookie": cookie},
            proxy=None,
            ping_interval=None,
        )
        page = cls(link)
        await page.drawn.wait()
        return page

    async def press(self, message: Message) -> Message:
        await self.link.send(json.dumps(message | {"id": f"b{next(IDS)}"}))
        return await self.replies.get()

    def offered(self, verb: str) -> list[Message]:
        buttons = re.findall('data-send="(.+?)"', self.parts.get("action", ""))
        every = (json.loads(html.unescape(button)) for button in buttons)
        return [message for message in every if message["do"] == verb]

    async def _listen(self) -> None:
        async for text in self.link:
            frame = json.loads(text)
            assert "go" not in frame, frame
            self.parts |= frame.get("parts", {})
            self.drawn.set()
            for reply in frame.get("replies", ()):
                self.replies.put_nowait(reply)


class Table:
    def __init__(self, seated: list[Page], seed: int) -> None:
        self.seated = seated
        self.rng = Random(seed)

    async def play(self, presses: int, pause: float) -> None:
        """A press that an NPC's move overtakes is refused, and does not count."""
        async with asyncio.timeout(300):
            while presses:
                await asyncio.sleep(pause)
                if chosen := self._next_press():
                    phone, message = chosen
                    if "error" not in await phone.press(message):
                        presses -= 1

    def _next_press(self) -> tuple[Page, Message] | None:
        """Nobody starts a shared game until all have agreed to it."""
        shared_start = None
        for phone in self.rng.sample(self.seated, len(self.seated)):
            if picks := phone.offered("pick"):
                return phone, self.rng.choice(picks[:4])
            for message in phone.offered("throw") + phone.offered("agree") + phone.offered("start"):
                if message["do"] == "start" and "person" not in message:
                    shared_start = phone, message
                elif message.keys() & {"stake", "game"}:  # the others need something typed
                    return phone, message
        return shared_start
