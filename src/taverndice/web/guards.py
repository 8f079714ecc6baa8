"""What every request must pass: its Host, its Origin, and limits on how often."""

import ipaddress
import re
import socket
import time
from collections.abc import Callable, Hashable

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from taverndice.core.errors import TooOften

MAX_BODY = 400_000  # a rules file at its limit, once a form has encoded it
MAX_MESSAGE = 8_192
MAX_CONNECTIONS = 2_000
MAX_CONNECTIONS_EACH = 8  # for one phone
MAX_SCREENS = 50

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "form-action 'self'; base-uri 'self'"
)
HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"private, no-cache"),
]
_SOURCE = re.compile(r"wss?://[A-Za-z0-9.-]+(:[0-9]+)?")  # all that a policy can spell


class Rate:
    """A burst of so many for each key, which is earned back over so many seconds."""

    def __init__(self, burst: int, seconds: float, refusal: str) -> None:
        self.each, self.seconds, self.refusal = seconds / burst, seconds, refusal
        self.clear_at: dict[Hashable, float] = {}

    def check(self, key: Hashable) -> None:
        if self.clear_at.get(key, 0) + self.each > time.monotonic() + self.seconds:
            raise TooOften(self.refusal)

    def spend(self, key: Hashable) -> None:
        self.check(key)
        now = time.monotonic()
        if key not in self.clear_at and len(self.clear_at) > 2 * MAX_CONNECTIONS:
            self.clear_at = {old: at for old, at in self.clear_at.items() if at > now}
        self.clear_at[key] = max(self.clear_at.get(key, 0), now) + self.each


class Guard:
    """Turns away other sites' pages, and names that someone else could point at this machine."""

    def __init__(self, app: ASGIApp, public_url: Callable[[], str]) -> None:
        self.app, self.public_url = app, public_url
        own = socket.gethostname().lower()
        self.names = {"localhost", own, f"{own}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = (b"content-security-policy", self._policy(scope).encode())
                message["headers"] = [*message["headers"], policy, *HEADERS]
            await send(message)

        app = self.app
        if scope["type"] != "lifespan" and (refusal := self._refusal(scope)):
            app = PlainTextResponse(refusal, 403) if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send_with_headers)

    def _policy(self, scope: Scope) -> str:
        # Safari before 16 does not count a socket as 'self'. A proxy may have rewritten Host.
        host, public = Headers(scope=scope).get("host", ""), self.public_url()
        sockets = (f"ws://{host}", f"wss://{host}", public.replace("http", "ws", 1))
        policy = " ".join([f"{POLICY}; connect-src 'self'", *filter(_SOURCE.fullmatch, sockets)])
        # The big screen can only watch, so a virtual tabletop or a stream may frame it.
        return policy if _path(scope) == "/screen" else f"{policy}; frame-ancestors 'none'"

    def _refusal(self, scope: Scope) -> str:
        headers, public = Headers(scope=scope), self.public_url()
        host = headers.get("host", "").lower()
        known = self.names | ({_name(public.partition("://")[2])} if public else set())
        if _path(scope) != "/healthz" and _name(host) not in known and not _is_ip(_name(host)):
            return (
                "The tavern does not answer to this name yet. "
                'The game master can paste the address under "Let them in".'
            )
        own_pages = (f"http://{host}", f"https://{host}", public or None)
        if (
            scope.get("method") not in ("GET", "HEAD")
            and not _path(scope).startswith("/api/")  # which takes keys, never cookies
            and headers.get("origin", "") not in own_pages
        ):
            return "That came from another site's page. Use the tavern's own."
        return ""


def _path(scope: Scope) -> str:
    return str(scope["path"]).removeprefix(scope.get("root_path", ""))


def _name(host: str) -> str:
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]


def _is_ip(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
