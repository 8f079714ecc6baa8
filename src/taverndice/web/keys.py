"""The keys that a browser holds or types, and how often it may try them."""

from urllib.parse import parse_qsl

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from taverndice.core.text import tidy
from taverndice.tavern.people import access
from taverndice.web.guards import Rate
from taverndice.web.hall import Hall
from taverndice.web.scenes import Shut, matches_key
from taverndice.web.viewers import Viewer

YEAR = 365 * 24 * 3600
_WRONG = "There have been too many wrong codes. Wait a minute, then try again."


class Keys:
    def __init__(self, hall: Hall) -> None:
        self.hall = hall
        # Cookies ignore ports, so each campaign names its own.
        self.tag = access.digest(str(hall.tavern.db.path.resolve()))[:8]
        # Through a tunnel everyone has one address, and on a network anyone can have many.
        self.wrong_each, self.wrong_in_all = Rate(10, 60, _WRONG), Rate(40, 60, _WRONG)

    def held(self, connection: HTTPConnection, kind: str) -> str:
        return connection.cookies.get(f"{kind}-{self.tag}", "")

    def hand(self, request: Request, response: Response, kind: str, key: str) -> Response:
        # Browsers drop a Secure cookie over plain http, which is all that a home network has.
        secure = request.url.scheme == "https"
        response.set_cookie(f"{kind}-{self.tag}", key, YEAR, secure=secure, httponly=True)
        return response

    async def is_gm(self, connection: HTTPConnection, key: str | None = None) -> bool:
        secret = await self.hall.read(lambda tavern: tavern.setting("secret"))
        return matches_key(self.held(connection, "gm") if key is None else key, secret)

    async def check_code(self, connection: HTTPConnection, typed: str) -> str:
        real = await self.hall.read(lambda tavern: tavern.setting("code"))
        self.wrong_each.check(caller(connection))
        self.wrong_in_all.check(None)
        if not matches_key(tidy(typed).replace(" ", "").upper(), real):
            self.wrong_each.spend(caller(connection))
            self.wrong_in_all.spend(None)
            raise Shut("/screen", "That is not the code. It is on the game master's screen.")
        return real

    async def viewer(self, connection: HTTPConnection, view: str) -> Viewer:
        query = dict(connection.query_params)
        if view == "screen":
            return Viewer(view, await self.check_code(connection, query.get("code", "")), query)
        return Viewer(view, self.held(connection, "seat" if view == "play" else "gm"), query)


def caller(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


async def form(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True))
