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
from taverndice.hosts.server.door import TUNNEL
from taverndice.hosts.server.server import Served
from taverndice.live.actions import Action, Keys, Panels, panel
from taverndice.live.messages import Message

PATIENCE = 45.0  # seconds to connect; cloudflared gives up on an address after 15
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
_CONNECTED = "Registered tunnel connection"  # the address comes before this, and leads nowhere yet
_ENDED = "The link has stopped working: cloudflared ended."
_BLOCKED = "cloudflared could not connect. This network may block port 7844; try another."

_MAKE = Action("Make a link", Keys(do="open-tunnel"), look="main")
_STOP = Action("Stop the link", Keys(do="close-tunnel"), confirm="Cut off everyone who uses it?")
_DO_WITHOUT = Action("Do without", _STOP.send)


class Tunnel:
    """The game master's button, and word of how the tunnel is doing. It outlasts a campaign."""

    served: Served

    def __init__(self, port: int, on_link: Callable[[str], object]) -> None:
        self.port = port
        self.on_link = on_link
        self._task: asyncio.Task[None] | None = None
        self._address: str | None = None
        self._panels = _offer()

    def attach(self, served: Served) -> None:
        self.served = served
        served.runtime.for_gm("open-tunnel", self.open)
        served.runtime.for_gm("close-tunnel", self._stop_pressed)
        self._lead_to(self._address)
        self._show(self._panels)

    async def open(self, _: Message | None = None) -> None:
        if not self._task or self._task.done():
            self._show(_word("Asking Cloudflare for a link…", _STOP))
            self._task = asyncio.create_task(self._keep())

    async def close(self) -> None:
        if self._task:
            if not self._task.cancelling():
                self._task.cancel()
            await asyncio.wait([self._task])

    async def _stop_pressed(self, _: Message) -> None:
        await self.close()
        await self.served.runtime.desk.catch_up()  # so that its link has gone from the page
        self._show(_offer())

    async def _keep(self) -> None:
        try:
            await run(self.port, self._opened)
        except TavernError as error:
            # Ctrl-C reaches cloudflared too, and is no news. By then the server has gone.
            asyncio.get_running_loop().call_later(3, log.error, "%s", error)
            title = "No link for remote players"
            self._show(panel("notice", "tunnel", str(error), _MAKE, _DO_WITHOUT, title=title))
        finally:
            self._lead_to(None)

    async def _opened(self, address: str) -> None:
        self._lead_to(address)
        link = await self.served.runtime.read(self.served.door.players_link)
        self._show(_word("The link above works from anywhere. It may take a moment.", _STOP))
        self.on_link(link)

    def _lead_to(self, address: str | None) -> None:
        self._address = address
        self.served.runtime.desk.keep(TUNNEL, address)

    def _show(self, panels: Panels) -> None:
        self._panels = panels
        self.served.runtime.show_gm("tunnel", panels)


def _offer() -> Panels:
    return _word("Cloudflare lends you a link that works from anywhere, free.", _MAKE)


def _word(text: str, action: Action) -> Panels:
    return panel("door", "tunnel", text, action, title="Playing over a call?")


def program() -> str:
    if found := shutil.which("cloudflared"):
        return found
    how = _INSTALL.get(sys.platform, _RELEASES)
    raise TavernError(
        f"A link needs Cloudflare's free cloudflared, which is not on the PATH. {how}."
    )


async def run(port: int, opened: Callable[[str], Awaitable[None]]) -> NoReturn:
    """Keep a tunnel to this port until cancelled, or raise why there is none any more."""
    process = _start(port)
    lines = asyncio.Queue[str]()
    # A thread reads it, since the loop that serves on Windows cannot.
    Thread(target=_relay, args=[process, lines, asyncio.get_running_loop()], daemon=True).start()
    address = last = ""
    connected = False
    try:
        async with asyncio.timeout(PATIENCE) as patience:
            while line := await lines.get():
                last = _LOG_PREFIX.sub("", line.strip())[:300] or last
                if not address and (found := _ADDRESS.search(line)):
                    address = found[0]
                if address and not connected and _CONNECTED in line:
                    connected = True
                    patience.reschedule(None)
                    await opened(address)
        what = _ENDED if connected else "cloudflared failed."
    except TimeoutError:
        what = _BLOCKED if address else f"cloudflared gave no address in {PATIENCE:.0f} seconds."
    finally:
        await asyncio.to_thread(_stop, process)
    raise TavernError(f'{what} It last said: "{last}"' if last else what)


def _start(port: int) -> subprocess.Popen[str]:
    command = [program(), "tunnel", "--no-autoupdate"]
    command += ["--config", os.devnull]  # the rules in a user's own file would override --url
    command += ["--protocol", "http2"]  # the default needs UDP, which many networks block
    command += ["--url", f"http://127.0.0.1:{port}"]
    # Ours hold secrets, and its own would change where it leads, or silence the lines read here.
    withheld = ("TAVERNDICE_", "TUNNEL_")
    try:
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            env={name: os.environ[name] for name in os.environ if not name.startswith(withheld)},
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
