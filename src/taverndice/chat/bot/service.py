"""Starting and stopping the bot, and its panel on the game master's page."""

import asyncio
import logging
import re
import secrets
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec

from taverndice.chat.bot import links
from taverndice.core.errors import TavernError
from taverndice.core.text import tidy
from taverndice.live.actions import Action, Input, Keys, Panels, panel
from taverndice.live.messages import Message
from taverndice.live.runtime import Runtime
from taverndice.live.viewers import same_key
from taverndice.tavern.people.access import CODE_LETTERS

CODE_LASTS = 600  # seconds
CODE_LENGTH = 8
RETRY = 30.0  # seconds
BAD_TOKEN = 4004  # what the gateway closes with
TITLE = "Play in Discord"
INSTALL = (
    "The Discord bot needs an extra, which “python3 run.py serve --discord” installs. For an "
    'environment of your own, in Tavern Dice\'s folder: pip install ".[discord]"'
)
WHERE = "In Discord's Developer Portal, open your application, then Bot, and press Reset Token."

log = logging.getLogger("taverndice")

_TOKEN = Input("token", "The bot’s token", kind="secret")
_START = Action("Connect", Keys(do="connect-discord"), (_TOKEN,))
_STOP = Action("Disconnect", Keys(do="disconnect-discord"))
_CODE = Action("Get a game master’s code", Keys(do="discord-code"))
_DISMISS = Action("Take that away", Keys(do="dismiss-discord-master"))


def installed() -> bool:
    return bool(find_spec("discord"))


def read_token(typed: str) -> str:
    token = typed.strip().strip("\"'“”").removeprefix("Bot ").strip()
    if not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", token, re.ASCII):
        raise TavernError(f"That is not a bot's token, which has two full stops in it. {WHERE}")
    return token


class Service:
    """The token is held by the task that runs the bot, and by nothing else."""

    def __init__(self, runtime: Runtime, announce: Callable[[str], object]) -> None:
        self.runtime = runtime
        self._announce = announce
        self._task: asyncio.Task[None] | None = None
        self._invitation = self._code = ""
        self._code_ends = 0.0
        self._master: tuple[int, str] | None = None
        self._troubles: dict[object, str] = {}
        runtime.for_gm(_START.send["do"], lambda said: self.start(str(said.keys.get("token"))))
        runtime.for_gm(_STOP.send["do"], self.stop)
        runtime.for_gm(_CODE.send["do"], self._new_code)
        runtime.for_gm(_DISMISS.send["do"], self._dismiss)
        runtime.desk.subscribe(links.master, self._master_is)

    async def start(self, typed: str) -> None:
        token = read_token(typed)
        await self.stop()
        self._task = self.runtime.spawn(self._run(token))
        self._show()

    async def stop(self, _: Message | None = None) -> None:
        if task := self._task:
            task.cancel()
            await asyncio.wait([task])
        self._code = ""
        self._forget()
        self._show()

    def _forget(self) -> None:
        self._task = None
        self._invitation = ""
        self._troubles = {}

    async def _run(self, token: str) -> None:
        try:  # it takes a second to load, and no table should wait for that
            await asyncio.to_thread(import_module, "taverndice.chat.bot.client")
        except (ImportError, AttributeError):  # an old discord.py, or another library of its name
            return self._give_up(INSTALL)
        import discord

        from taverndice.chat.bot.client import Bot

        while True:
            try:
                async with Bot(self.runtime, self) as bot:
                    await bot.start(token)
            except Exception as error:  # never its own text, which might hold the token
                if (
                    isinstance(error, discord.LoginFailure)
                    or getattr(error, "code", 0) == BAD_TOKEN
                ):
                    return self._give_up(f"Discord does not know that token. {WHERE}")
                cause = f"Discord cannot be reached ({type(error).__name__})."
                self.report("gateway", f"{cause} It is tried again every {RETRY:.0f} seconds.")
            await asyncio.sleep(RETRY)

    def _give_up(self, why: str) -> None:
        self._forget()
        self.report("start", why)

    def connected(self, invitation: str) -> None:
        if invitation != self._invitation:
            self._announce(invitation)
        self._invitation = invitation
        self._show()

    def report(self, source: object, trouble: str) -> None:
        if trouble != self._troubles.get(source, ""):
            self._troubles[source] = trouble
            self._show()
            if trouble:
                log.warning("%s", trouble)

    async def _new_code(self, _: Message) -> None:
        self._code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        self._code_ends = time.time() + CODE_LASTS
        self._show()

    async def prove(self, code: str, user: int, name: str) -> None:
        typed = re.sub(r"^code:|[ -]", "", tidy(code[:100])).upper()
        if not same_key(typed, self._code) or time.time() > self._code_ends:
            raise TavernError(
                "That code is wrong, used or too old. The game master's page gives a new one, "
                f"under “{TITLE}”."
            )
        self._code = ""
        await self.runtime.change(partial(links.set_master, (user, name)))
        self._show()

    async def _dismiss(self, _: Message) -> None:
        await self.runtime.change(partial(links.set_master, None))

    def _master_is(self, master: tuple[int, str] | None) -> None:
        self._master = master
        self._show()

    def _show(self) -> None:
        troubles = dict.fromkeys(filter(None, self._troubles.values()))
        notice = panel("notice", "discord-trouble", *troubles)
        self.runtime.show_gm("discord", notice + self._panel())

    def _panel(self) -> Panels:
        door = partial(panel, "door", "discord", title=TITLE)
        if not self._invitation and self._task:
            return door("Connecting to Discord…", _STOP)
        if not self._invitation:
            how = f"A bot can keep a table in a channel. {WHERE}"
            return door(how, "The token is forgotten when the tavern stops.", _START)
        proof = f"In Discord, type /tavern code:{self._code} within {CODE_LASTS // 60} minutes."
        return door(
            "The bot is connected. Open this link to invite it to your server.",
            self._master and f"{self._master[1]} is the game master in Discord.",
            proof if self._code else "",
            _CODE,
            self._master and _DISMISS,
            _STOP,
            copy=self._invitation,
        )
