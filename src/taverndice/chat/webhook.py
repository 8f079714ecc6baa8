"""Posting lines to a Discord webhook, in order. Its address is a secret, so nothing repeats it."""

import asyncio
import logging
import re
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from textwrap import wrap

import httpx

from taverndice.chat.markup import MAX_MESSAGE, length, plain
from taverndice.core.errors import TavernError

MAX_WAITING = 5_000  # lines; past that, the oldest go
TIMEOUT = 15.0
FIRST_PAUSE, LONGEST_PAUSE = 1.0, 60.0
SUPPRESS_EMBEDS = 1 << 2
# Discord requires this form, and may block a client that lacks it.
USER_AGENT = (
    f"DiscordBot (https://www.python-httpx.org, {httpx.__version__}) "
    f"taverndice/{version('taverndice')}"
)

for library in ("httpx", "httpcore"):
    logging.getLogger(library).setLevel(logging.WARNING)  # below that, they log addresses

_DISCORD = re.compile(r"([\w-]+\.)*(discord(app)?\.\w+|dis\.gd)\.?")  # invitations' hosts too


def read_address(typed: str) -> httpx.URL:
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(typed.strip().strip("<>\"'“”"))
        if _DISCORD.fullmatch(url.host):
            found = re.fullmatch(r"/api(?:/v\d+)?(/webhooks/\d+/[\w-]+)/?", url.path)
            if found and url.scheme == "https" and url.host.endswith(".com"):
                # Older versions give waits in milliseconds, and without `wait` a loss is silent.
                return url.copy_with(path=f"/api/v10{found[1]}").copy_set_param("wait", "true")
        elif re.fullmatch(r"[\w.:-]+", url.host) and (url.port or 0) < 2**16:
            loopback = re.fullmatch(r"localhost|::1|127(\.\d+){3}", url.host)
            if url.scheme == "https" or (url.scheme == "http" and loopback):
                return url
    raise TavernError(
        "That is not a webhook's address, which begins with https://discord.com/api/webhooks/. "
        "In the channel's settings in Discord, choose Integrations, Webhooks, and Copy Webhook URL."
    )


class Webhook:
    """`report` hears what is going wrong, and an empty string when a post gets through."""

    def __init__(self, address: httpx.URL, report: Callable[[str], object]) -> None:
        self._address = address
        self._report = report
        self._waiting = deque[str](maxlen=MAX_WAITING)
        self._work = asyncio.Event()
        self.idle = asyncio.Event()
        self.idle.set()

    def post(self, text: str) -> None:
        """Returns at once."""
        # Escaping may double a line, and so may counting in UTF-16.
        self._waiting.extend(map(plain, wrap(text, MAX_MESSAGE // 2)))
        self.idle.clear()
        self._work.set()

    async def run(self) -> None:
        """Until it is cancelled, or raises that the address is no good."""
        # With a transport of its own it ignores proxy settings, so only Discord sees the address.
        transport = await asyncio.to_thread(httpx.AsyncHTTPTransport)
        async with httpx.AsyncClient(transport=transport, timeout=TIMEOUT) as client:
            while await self._work.wait():
                while self._waiting:
                    await self._deliver(client, self._next_message())
                self._work.clear()
                self.idle.set()

    def _next_message(self) -> str:
        """Lines that have piled up go together, so the channel catches up within the limits."""
        message = self._waiting.popleft()
        while self._waiting and length(f"{message}\n{self._waiting[0]}") <= MAX_MESSAGE:
            message += f"\n{self._waiting.popleft()}"
        return message

    async def _deliver(self, client: httpx.AsyncClient, message: str) -> None:
        headers = {"User-Agent": USER_AGENT}
        body = {"content": message, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
        pause = FIRST_PAUSE
        while True:
            try:
                reply = await client.post(self._address, json=body, headers=headers)
            except httpx.HTTPError:
                trouble = "Discord cannot be reached."
                wait = pause
            else:
                trouble = _passing_trouble(reply.status_code)
                wait = _wait_asked(reply)
                if not trouble:
                    self._report(_outcome(reply))
                    return await asyncio.sleep(wait)
            self._report(f"{trouble} Results are kept, and will be posted when they can be.")
            await asyncio.sleep(wait or pause)
            pause = min(2 * pause, LONGEST_PAUSE)


def _passing_trouble(status: int) -> str:
    """What is wrong, where the same post may get through later."""
    if status == 429:
        return "Discord asks for a pause."
    if status == 403:  # a deleted webhook is 404, and a wrong token 401
        return "Discord is blocking posts (403). Its thread may be locked, or this network barred."
    return f"Discord has a fault ({status})." if status >= 500 else ""


def _outcome(reply: httpx.Response) -> str:
    if reply.is_success:
        return ""
    if reply.status_code == 400:
        return "Discord refused a post (400). In a forum, add ?thread_id= to the webhook's address."
    # Discord bars those who go on using a webhook that is gone.
    raise TavernError(
        f"Discord does not know that webhook ({reply.status_code}), so nothing more is posted. "
        "Copy its address again, or make a new one."
    )


def _wait_asked(reply: httpx.Response) -> float:
    """Seconds before the next request is welcome."""
    said = [reply.headers.get("retry-after")]
    if reply.headers.get("x-ratelimit-remaining") == "0":
        said.append(reply.headers.get("x-ratelimit-reset-after"))
    with suppress(ValueError, LookupError, TypeError):
        said.append(reply.json()["retry_after"])
    waits = [float(wait) for wait in said if wait and re.fullmatch(r"\d+(\.\d+)?", str(wait))]
    return max(waits, default=0)
