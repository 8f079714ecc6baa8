"""A Discord server that simcord stands in for, with the real bot, a real tavern, and a phone."""

import asyncio
import re
from contextlib import AsyncExitStack, asynccontextmanager

import httpx
import simcord
from hosting import hosted
from scene import LoadedDice
from simcord.components import walk_components
from simcord.http.router import route

from taverndice.chat.bot.client import Bot
from taverndice.chat.bot.service import Service
from taverndice.hosts.server.addresses import Network
from taverndice.hosts.server.server import Served


@route("POST", "/applications/{application_id}/commands")
def create_global_command(request):
    """simcord lacks this one. It replaces only a command of the same name."""
    others = dict(request.backend.commands.get(None, {}))
    known = {key: value for key, value in request.json.items() if key != "nsfw"}
    (made,) = request.backend.register_commands(None, [known])
    request.backend.commands[None] = others | request.backend.commands[None]
    return made


def parts(message):
    return list(walk_components([part.to_dict() for part in message.components]))


def text(message):
    """As it is read: [buttons], and <menus> with their options."""
    lines = [message.content]
    for part in parts(message):
        if part["type"] == 1:
            lines.append("")
        elif part["type"] == 2:
            lines[-1] += f"[{part['label']}] "
        elif part["type"] == 3:
            lines[-1] += (
                f"<{part['placeholder']}: {' | '.join(o['label'] for o in part['options'])}>"
            )
        else:
            lines.append(part["content"])
    return "\n".join(lines).strip()


class Browser:
    """Someone at the JSON table."""

    def __init__(self, guild, key):
        self.guild, self.headers, self.sent = guild, {"authorization": f"Bearer {key}"}, 0

    async def view(self):
        return (await self.guild.http.get("/api/v1/view", headers=self.headers)).json()

    async def text(self):
        return " ".join(line for panel in (await self.view())["panels"] for line in panel["text"])

    async def do(self, do, settle=True, **keys):
        self.sent += 1
        message = {"id": f"m{self.sent}", "do": do} | keys
        reply = await self.guild.http.post("/api/v1/do", headers=self.headers, json=message)
        assert reply.is_success, reply.text
        if settle:
            await self.guild.settle()
        return reply.json()["answer"]

    async def press(self, label, settle=True, **typed):
        actions = (await self.view())["actions"]
        found = [action for action in actions if action["label"].startswith(label)]
        assert found, [action["label"] for action in actions]
        return await self.do(settle=settle, **found[0]["send"] | typed)


class Member:
    def __init__(self, guild, name, **how):
        self.guild = guild
        self.actor = guild.server.add_member(guild.env.create_user(name), **how)

    @property
    def private(self):
        history = self.guild.channel.history(viewer=self.actor)
        return [message for message in history if message.flags.ephemeral]

    @property
    def seat(self):
        return text(self.private[-1])

    async def slash(self, **options):
        done = await self.actor.slash(self.guild.channel, "tavern", **options)
        await self.guild.settle()
        return done

    async def press(self, label, message=None, **typed):
        """In the channel's message unless another is given. A form is filled in and sent."""
        message = message or self.guild.message
        found = [
            (part, one)
            for part in parts(message)
            for one in part.get("options", [part])
            if re.match(rf"{re.escape(label)}(?!\d)", one.get("label", ""))
        ]
        assert found, f"No {label} in:\n{text(message)}"
        (part, one), actor = found[0], self.actor
        if part is one:
            done = await actor.click(message, custom_id=part["custom_id"])
        else:
            done = await actor.select(message, [one["value"]], custom_id=part["custom_id"])
        if done.modal:
            fields = {
                part.get("custom_id"): part for part in walk_components(done.modal["components"])
            }
            for name, given in typed.items():
                if options := fields[name].get("options"):
                    typed[name] = [
                        option["value"] for option in options if option["label"] in given.split("|")
                    ]
            done = await actor.submit_modal(done, typed)
        assert done.acknowledged
        await self.guild.settle()

    async def ask(self, *labels, **typed):
        """Open their own message, and press each of these in it, turning pages to find it."""
        await self.press("My seat")
        for label in labels:
            for _ in range(5):
                if not re.search(rf"(\[|: |\| ){re.escape(label)}", self.seat):
                    await self.press("Page", self.private[-1])
            await self.press(label, self.private[-1], **typed)


class Guild:
    def __init__(self, path):
        self.path, self.dice, self.invitations = path, LoadedDice(), []
        self.secret_dice = LoadedDice()
        self.running = AsyncExitStack()

    async def boot(self):
        self.runtime = await self.running.enter_async_context(hosted(self.path, self.dice))
        self.runtime.desk.tavern.secret_rng = self.secret_dice
        app = httpx.ASGITransport(Served(self.runtime, Network(1)).app)
        self.http = httpx.AsyncClient(transport=app, base_url="http://localhost", trust_env=False)
        self.service = Service(self.runtime, self.invitations.append)
        self.bot = Bot(self.runtime, self.service)
        return self.bot

    async def restart(self, meanwhile=lambda: None):
        await self.bot.close()
        await self.running.aclose()
        meanwhile()
        await self.env.restart_bot(await self.boot())
        await self.settle()

    async def settle(self):
        for _ in range(2):
            await self.runtime.read(lambda _: None)
            await self.env.settle(idle=0.005)

    async def setting(self, name):
        return await self.runtime.read(lambda tavern: tavern.setting(name))

    async def code(self):
        await self.page.press("Get a game master’s code")
        return re.search(r"code:(\w+)", await self.page.text())[1]

    async def open(self, game):
        await self.gm.slash(code=await self.code())
        await self.gm.press(game, self.gm.private[-1])

    async def join(self, name, brings="100 gp"):
        member = Member(self, name.lower())
        await member.press("Join", name=name, brings=brings)
        return member

    async def phone(self, name):
        keys = {"code": await self.setting("code"), "name": name, "brings": "100 gp"}
        return Browser(self, (await self.http.post("/api/v1/join", json=keys)).json()["key"])

    @property
    def traffic(self):
        """Every request that the bot has made of the channel."""
        here = f"/channels/{self.channel.id}/"
        return [call for call in self.env.http_requests if call.path.startswith(here)]

    @property
    def public(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    @property
    def message(self):
        (only,) = (
            message
            for message in self.public
            if message.components and "has closed" not in text(message)
        )
        return only

    @property
    def table(self):
        return text(self.message)

    @property
    def lines(self):
        return [line for message in self.public for line in message.content.splitlines()]


@asynccontextmanager
async def _guild(path):
    guild = Guild(path)
    try:
        async with simcord.run(await guild.boot(), settle_timeout=30) as guild.env:
            guild.server = guild.env.create_guild()
            guild.channel = guild.server.create_text_channel("tavern")
            guild.gm, guild.page = (
                Member(guild, "mara"),
                Browser(guild, await guild.setting("secret")),
            )
            yield guild
            await guild.bot.close()
    finally:
        await guild.running.aclose()


def in_a_guild(test):
    """For an `async def test(guild[, monkeypatch])`. Anything logged as a fault fails it."""

    def run(db, caplog, monkeypatch):
        async def whole():
            async with _guild(db) as guild:
                await test(*(guild, monkeypatch)[: test.__code__.co_argcount])

        asyncio.run(whole())
        assert not [record for record in caplog.records if record.levelname == "ERROR"]

    return run
