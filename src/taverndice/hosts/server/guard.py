"""What every request must pass: its Host and its Origin. And the headers on every answer."""

import ipaddress
import re
import socket
from collections.abc import Callable

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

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


class Guard:
    """Turns away other sites' pages, and names that someone else could point at this machine."""

    def __init__(self, app: ASGIApp, public_url: Callable[[], str]) -> None:
        self.app = app
        self.public_url = public_url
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
        host = Headers(scope=scope).get("host", "")
        public = self.public_url()
        sockets = (f"ws://{host}", f"wss://{host}", public.replace("http", "ws", 1))
        policy = " ".join([f"{POLICY}; connect-src 'self'", *filter(_SOURCE.fullmatch, sockets)])
        # The big screen can only watch, so a virtual tabletop or a stream may frame it.
        return policy if _path(scope) == "/screen" else f"{policy}; frame-ancestors 'none'"

    def _refusal(self, scope: Scope) -> str:
        headers = Headers(scope=scope)
        public = self.public_url()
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
            and not _takes_no_cookies(_path(scope))
            and headers.get("origin", "") not in own_pages
        ):
            return "That came from another site's page. Use the tavern's own."
        return ""


def _path(scope: Scope) -> str:
    return str(scope["path"]).removeprefix(scope.get("root_path", ""))


def _takes_no_cookies(path: str) -> bool:
    """These are opened by a key that the caller sends, so another site gains nothing by them."""
    return path.startswith("/api/") or path == "/live/screen"


def _name(host: str) -> str:
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]


def _is_ip(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
