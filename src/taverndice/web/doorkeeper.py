"""The keys that a browser holds or types, and how often they may be tried and used."""

from functools import partial
from urllib.parse import urlencode

from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response

from taverndice.core.errors import TavernError
from taverndice.core.text import MAX_NAME, tidy
from taverndice.live.runtime import Runtime
from taverndice.live.viewers import Key, ShutOut, same_key
from taverndice.tavern.people import access
from taverndice.tavern.tavern import Tavern
from taverndice.web.limits import Rate
from taverndice.web.responses import Handler, address, go, page, status_of

HANDED_OVER = "shared"  # a cookie of no one campaign, so that a switch hands nothing back
YEAR = 365 * 24 * 3600
_WRONG = "There have been too many wrong codes. Wait a minute, then try again."
_NEEDS_CODE = "The workshop needs the room code. Load its page again, and type it."


class Doorkeeper:
    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.tag = ""
        runtime.desk.subscribe(access.cookie_tag, self._tagged)
        # Through a tunnel everyone has one address, and on a network anyone can have many.
        self.wrong_each = Rate(10, 60, _WRONG)
        self.wrong_in_all = Rate(40, 60, _WRONG)
        self.joins = Rate(40, 60, "Too many are joining at once. Wait a minute, then try again.")
        self.messages = Rate(40, 4, "That is too fast. Wait a moment, then try again.")

    def held(self, connection: HTTPConnection, kind: str) -> str:
        return connection.cookies.get(f"{kind}-{self.tag}", "")

    def hand(self, request: Request, response: Response, kind: str, key: str) -> Response:
        return hand_cookie(request, response, f"{kind}-{self.tag}", key)

    def has_seat_elsewhere(self, request: Request) -> bool:
        """Whether this browser has been to the door of another campaign."""
        seats = {name for name, key in request.cookies.items() if name.startswith("seat-") and key}
        return bool(seats - {f"seat-{self.tag}"})

    def _tagged(self, tag: str) -> None:
        self.tag = tag

    def _gm_key(self, connection: HTTPConnection) -> str:
        """A device that has been handed over is not the game master's until it is taken back."""
        return "" if connection.cookies.get(HANDED_OVER) else self.held(connection, "gm")

    async def is_gm(self, connection: HTTPConnection, key: str | None = None) -> bool:
        secret = await self.runtime.read(lambda tavern: tavern.setting("secret"))
        return same_key(self._gm_key(connection) if key is None else key, secret)

    def for_gm(self, handler: Handler) -> Handler:
        async def guarded(request: Request) -> Response:
            if await self.is_gm(request):
                return await handler(request)
            return page(request, "locked", 403)

        return guarded

    def for_guests(self, handler: Handler) -> Handler:
        async def guarded(request: Request) -> Response:
            if await self._is_guest(request):
                return await handler(request)
            return JSONResponse({"error": _NEEDS_CODE}, 403)

        return guarded

    def asking_for_code(self, path: str, handler: Handler) -> Handler:
        """For a page that guests may see. The rest of its address outlasts the question."""

        async def guarded(request: Request) -> Response:
            query = request.query_params
            kept = [(key, value) for key, value in query.multi_items() if key != "code"]
            ask = partial(page, request, "code", action=path, kept=kept)
            if "code" not in query:
                return await handler(request) if await self._is_guest(request) else ask(error="")
            try:
                await self.check_code(request, query["code"])
            except TavernError as error:
                return ask(status_of(error), error=str(error))
            onwards = go(request, f"{path}?{urlencode(kept)}" if kept else path)
            return self.hand(request, onwards, "guest", await self.runtime.read(_guest_pass))

        return guarded

    async def _is_guest(self, request: Request) -> bool:
        """The game master, a phone that has joined, or a browser that has given the room code."""

        def known(tavern: Tavern) -> bool:
            return (
                same_key(self.held(request, "gm"), tavern.setting("secret"))
                or same_key(self.held(request, "guest"), _guest_pass(tavern))
                or access.device(tavern, self.held(request, "seat")) is not None
            )

        return await self.runtime.read(known)

    async def check_code(self, connection: HTTPConnection, typed: str) -> Key:
        real = await self.runtime.read(lambda tavern: tavern.setting("code"))
        self.wrong_each.check(caller(connection))
        self.wrong_in_all.check(None)
        if not same_key(tidy(typed[:MAX_NAME]).replace(" ", "").upper(), real):
            self.wrong_each.spend(caller(connection))
            self.wrong_in_all.spend(None)
            raise ShutOut("That is not the code. It is on the game master's screen.")
        return Key("code", real)

    async def for_page(self, connection: HTTPConnection, name: str) -> Key:
        """The big screen may be framed by another site, so cookies count for nothing there."""
        if name == "screen" and "key" in connection.query_params:
            return Key("screen", connection.query_params["key"])
        if name in ("screen", "watch"):
            return await self.check_code(connection, connection.query_params.get("code", ""))
        if name == "shared":
            return Key("shared", connection.query_params.get("key", ""))
        if name == "play":
            return Key("seat", self.held(connection, "seat"))
        return Key("gm", self._gm_key(connection))


def hand_cookie(request: Request, response: Response, name: str, key: str) -> Response:
    # Browsers drop a Secure cookie over plain http, which is all that a home network has.
    secure = request.url.scheme == "https"
    response.set_cookie(name, key, YEAR, path=address(request), secure=secure, httponly=True)
    return response


def _guest_pass(tavern: Tavern) -> str:
    """It lapses with the room code. Unlike the code, it is too long to be guessed."""
    return access.digest(tavern.setting("secret") + tavern.setting("code"))


def caller(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""
