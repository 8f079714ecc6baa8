"""A public link in one step: a quick tunnel, from the `cloudflared` that is on the PATH."""

import asyncio
import logging
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from threading import Thread
from typing import NoReturn

from taverndice.core.errors import TavernError
from taverndice.hosts.server.door import TUNNEL, Door
from taverndice.live.actions import Action, Keys, Slot, panel
from taverndice.live.messages import Message
from taverndice.live.runtime import Runtime

PATIENCE = 45.0  # seconds for an address; cloudflared gives up on Cloudflare after 15
GRACE = 1.0  # asked to stop, it would wait 30 for open pages

log = logging.getLogger("taverndice")

_INSTALL = {
    "darwin": 'Run "brew install cloudflared"',
    "win32": 'Run "winget install --id Cloudflare.cloudflared", and reopen the terminal',
}
_RELEASES = "Install it from https://github.com/cloudflare/cloudflared/releases"
# The tunnel's address stands alone. Those in its notices and errors have a path.
_ADDRESS = re.compile(r"(?<!\S)https://[\w.-]+(:\d+)?(?![^\s|])", re.ASCII)
_LOG_PREFIX = re.compile(r"^\d\S+ [A-Z]{3} ")

_MAKE = Action("Make a link", Keys(do="open-tunnel"), look="main")
_STOP = Action("Stop the link", Keys(do="close-tunnel"), confirm="Cut off everyone who uses it?")


class Tunnel:
    """The game master's button, and word of how the tunnel is doing."""

    def __init__(self, runtime: Runtime, door: Door, on_link: Callable[[str], object]) -> None:
        self.runtime = runtime
        self.door = door
        self.on_link = on_link
        self._task: asyncio.Task[None] | None = None
        runtime.for_gm("open-tunnel", self.open)
        runtime.for_gm("close-tunnel", self.close)
        self._offer()

    async def open(self, _: Message | None = None) -> None:
        if not self._task or self._task.done():
            self._show("door", "Asking Cloudflare for a link…", _STOP)
            self._task = self.runtime.spawn(self._keep())

    async def close(self, _: Message) -> None:
        if self._task:
            if not self._task.cancelling():
                self._task.cancel()
            await asyncio.wait([self._task])
            await self.runtime.desk.catch_up()  # so that its link has gone from the page
        self._offer()

    async def _keep(self) -> None:
        try:
            await run(self.door.network.port, self._opened)
        except TavernError as error:
            # Ctrl-C reaches cloudflared too, and is no news. By then the server has gone.
            asyncio.get_running_loop().call_later(3, log.error, "%s", error)
            self._show("notice", str(error), _MAKE, Action("Do without", _STOP.send))
        finally:
            self.runtime.desk.keep(TUNNEL, None)

    async def _opened(self, address: str) -> None:
        self.runtime.desk.keep(TUNNEL, address)
        self._show("door", "The link above works from anywhere. It may take a moment.", _STOP)
        self.on_link(await self.runtime.read(self.door.players_link))

    def _offer(self) -> None:
        self._show("door", "Cloudflare lends you a link that works from anywhere, free.", _MAKE)

    def _show(self, slot: Slot, *items: str | Action) -> None:
        title = "No link for remote players" if slot == "notice" else "Playing over a call?"
        self.runtime.show_gm("tunnel", panel(slot, "tunnel", *items, title=title))


def program() -> str:
    if found := shutil.which("cloudflared"):
        return found
    how = _INSTALL.get(sys.platform, _RELEASES)
    raise TavernError(
        f"A link needs Cloudflare's free cloudflared, which is not on the PATH. {how}."
    )


async def run(port: int, opened: Callable[[str], Awaitable[None]]) -> NoReturn:
    """Keep a tunnel to this port until cancelled, or raise why there is none any more."""
    process, lines = _start(port), asyncio.Queue[str]()
    # A thread reads it, since the loop that serves on Windows cannot.
    Thread(target=_relay, args=[process, lines, asyncio.get_running_loop()], daemon=True).start()
    address = last = ""
    try:
        async with asyncio.timeout(PATIENCE) as patience:
            while line := await lines.get():
                last = _LOG_PREFIX.sub("", line.strip())[:300] or last
                if not address and (found := _ADDRESS.search(line)):
                    patience.reschedule(None)
                    await opened(address := found[0])
        what = (
            "The link has stopped working: cloudflared ended" if address else "cloudflared failed"
        )
    except TimeoutError:
        what = f"cloudflared gave no address in {PATIENCE:.0f} seconds"
    finally:
        await asyncio.to_thread(_stop, process)
    raise TavernError(f'{what}. It last said: "{last}"' if last else f"{what}.")


def _start(port: int) -> subprocess.Popen[str]:
    try:
        return subprocess.Popen(
            [program(), "tunnel", "--no-autoupdate", "--url", f"http://127.0.0.1:{port}"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            env={key: it for key, it in os.environ.items() if not key.startswith("TAVERNDICE_")},
        )
    except OSError as error:
        raise TavernError(f"cloudflared will not start: {error.strerror}. Reinstall it.") from None


def _relay(
    process: subprocess.Popen[str], lines: asyncio.Queue[str], loop: asyncio.AbstractEventLoop
) -> None:
    assert process.stdout
    with process.stdout, suppress(RuntimeError):  # the loop has closed
        for line in process.stdout:
            loop.call_soon_threadsafe(lines.put_nowait, line)
        loop.call_soon_threadsafe(lines.put_nowait, "")


def _stop(process: subprocess.Popen[str]) -> None:
    process.terminate()
    try:
        process.wait(GRACE)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
