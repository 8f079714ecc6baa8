"""The least that a host can be: everything is done on the spot."""

import asyncio
import itertools
import json
from contextlib import asynccontextmanager, closing

import httpx
from serving import buttons

from taverndice.live.host import Host, inline
from taverndice.live.panels.door import Site
from taverndice.live.runtime import Runtime
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.people import access

PREFIX = "/games/tavern"
HOME = f"http://anywhere.test{PREFIX}"
IDS = itertools.count()
BARE = Host(inline, inline, inline)


@asynccontextmanager
async def hosted(path, rng=None, home="http://localhost", beat=0, save=None):
    tavern = open_campaign(path, rng)
    with closing(tavern.db):
        tavern.do(access.OpenUp())
        async with Runtime(tavern, BARE, Site(home), beat, save) as runtime:
            yield runtime


class Browser:
    def __init__(self, app):
        self.app = app
        transport = httpx.ASGITransport(app, root_path=PREFIX)
        self.http = httpx.AsyncClient(transport=transport, base_url=HOME, follow_redirects=True)

    @asynccontextmanager
    async def watch(self, view):
        page = LivePage()
        cookie = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        scope = {"type": "websocket", "root_path": PREFIX, "path": f"{PREFIX}/live/{view}"}
        scope |= {"query_string": b"", "headers": [(b"cookie", cookie.encode())]}
        page.sent.put_nowait({"type": "websocket.connect"})
        serving = asyncio.create_task(self.app(scope, page.sent.get, page.receive))
        yield page
        page.sent.put_nowait({"type": "websocket.disconnect"})
        await serving


class LivePage:
    def __init__(self):
        self.sent, self.replies = asyncio.Queue(), asyncio.Queue()
        self.parts = {}
        self.sent_away = asyncio.Event()

    async def receive(self, message):
        frame = json.loads(message.get("text", "{}"))
        self.parts |= frame.get("parts", {})
        if "go" in frame:
            self.sent_away.set()
        for reply in frame.get("replies", []):
            self.replies.put_nowait(reply)

    async def do(self, **keys):
        text = json.dumps({"id": f"m{next(IDS)}"} | keys)
        self.sent.put_nowait({"type": "websocket.receive", "text": text})
        reply = await self.replies.get()
        assert "error" not in reply, reply
        return reply.get("answer")

    @property
    def text(self):
        return "".join(self.parts.values())

    def offered(self, *verbs):
        return [message for message in buttons(self.text) if message["do"] in verbs]
