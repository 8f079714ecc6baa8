"""The table as JSON. Cookies count for nothing here, so a page of any origin may call it."""

from collections.abc import Awaitable, Callable
from typing import Any

from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route

from taverndice.core.errors import TavernError, TooOften, Unreadable
from taverndice.core.files import decode
from taverndice.core.models import tidy_keys
from taverndice.live import views
from taverndice.live.as_json import as_json
from taverndice.live.messages import Message, read_object
from taverndice.live.runtime import Runtime
from taverndice.live.viewers import Key, ShutOut
from taverndice.tavern.economy.requests import Join
from taverndice.tavern.people import access
from taverndice.tavern.store.faults import StoreError
from taverndice.tavern.tavern import Forbidden, Stale, Tavern
from taverndice.web.doorkeeper import Doorkeeper, caller
from taverndice.web.limits import MAX_MESSAGE
from taverndice.web.responses import number


class TooLarge(TavernError):
    pass


STATUSES = {ShutOut: 401, Forbidden: 403, Stale: 409, TooLarge: 413, TooOften: 429, StoreError: 503}


class Api:
    def __init__(self, runtime: Runtime, doorkeeper: Doorkeeper) -> None:
        self.runtime = runtime
        self.doorkeeper = doorkeeper

    @property
    def mount(self) -> Mount:
        routes = [
            Route("/join", _answering(self.join), methods=["POST"]),
            Route("/view", _answering(self.view)),
            Route("/do", _answering(self.do), methods=["POST"]),
        ]
        for_any_page = Middleware(
            CORSMiddleware,
            allow_origins=["*"],
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            allow_private_network=True,
        )
        return Mount("/api/v1", routes=routes, middleware=[for_any_page])

    async def join(self, request: Request) -> object:
        keys = tidy_keys(read_object(await _body(request)))
        await self.doorkeeper.check_code(request, str(keys.pop("code", "")))
        self.doorkeeper.joins.spend(caller(request))
        keys["token"] = access.new_token()
        await self.runtime.change(lambda tavern: tavern.do(Join.read(keys, tavern.coins)))
        return {"key": keys["token"]}

    async def view(self, request: Request) -> object:
        key = await self._key(request)
        asked = number(request.query_params, "table")
        if request.query_params.get("table") and asked is None:
            raise Unreadable("A table is named by its number, as in ?table=1.")

        def make(tavern: Tavern) -> views.View:
            viewer = key.holder(tavern)
            return views.view(tavern, viewer, asked or views.table_for(tavern, viewer, asked))

        return as_json(await self.runtime.read(make))

    async def do(self, request: Request) -> object:
        key = await self._key(request)
        self.doorkeeper.messages.spend(key)
        return {"answer": await self.runtime.send(key, Message.parse(await _body(request)))}

    async def _key(self, request: Request) -> Key:
        scheme, _, text = request.headers.get("authorization", "").partition(" ")
        text = text.strip()
        if scheme.lower() != "bearer" or not text:
            raise ShutOut('Send a key, in the header "Authorization: Bearer KEY".')
        if key := await self.runtime.read(lambda tavern: Key.among(tavern, text)):
            return key
        try:
            return await self.doorkeeper.check_code(request, text)
        except ShutOut:
            raise ShutOut from None  # in words for a key of any kind


async def _body(request: Request) -> str:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_MESSAGE:
            raise TooLarge(f"A body has at most {MAX_MESSAGE:,} bytes. Send less.")
    return decode(body, MAX_MESSAGE)


def _answering(work: Callable[[Request], Awaitable[Any]]) -> Callable[..., Awaitable[Response]]:
    async def handler(request: Request) -> Response:
        try:
            return JSONResponse(await work(request))
        except TavernError as error:
            status = next((STATUSES[kind] for kind in STATUSES if isinstance(error, kind)), 400)
            headers = {"www-authenticate": "Bearer"} if status == 401 else None
            return JSONResponse({"error": str(error)}, status, headers)

    return handler
