"""The bot itself: `/tavern`, and turning each press into one of its user's actions."""

import asyncio
import logging
import ssl
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Protocol, cast

import aiohttp
import certifi
import discord
from discord import Interaction, InteractionType, app_commands

from taverndice.chat.bot import links, seat_card, table_card, widgets
from taverndice.chat.bot.channel import Channel
from taverndice.chat.bot.courier import FAILURES
from taverndice.chat.bot.seat import DiscordSeat, is_private
from taverndice.chat.bot.seat_card import Bookmark
from taverndice.chat.bot.widgets import Press
from taverndice.core.errors import TavernError
from taverndice.core.text import listed
from taverndice.live.actions import Action
from taverndice.live.messages import Message
from taverndice.live.runtime import Runtime
from taverndice.live.views import View
from taverndice.tavern.people.access import digest
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.rows import discord_rows
from taverndice.tavern.rows.discord_rows import Showing

PATIENCE = 2.0  # seconds, of the three in which Discord must hear something
BLINK = 5.0  # seconds; Discord often asks for a reconnection, which is no trouble
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True
)
NO_TABLE = "No table is open in this channel. The game master opens one with /tavern."
PROVE = " If that is you, get a code from your page and type /tavern code: with it."
NOT_NOW = "That is not yours to press, or play has moved on. Here is what you can do."

log = logging.getLogger("taverndice")
# It warns about voice, and logs a traceback for each reconnection. `Owner` is told instead.
logging.getLogger("discord").setLevel(logging.CRITICAL)


class Owner(Protocol):
    def connected(self, invitation: str) -> None: ...
    def report(self, source: object, trouble: str) -> None: ...
    async def prove(self, code: str, user: int, name: str) -> None: ...


class Bot(discord.Client):
    def __init__(self, runtime: Runtime, owner: Owner) -> None:
        trusted = ssl.create_default_context()
        trusted.load_verify_locations(certifi.where())  # python.org's Python for macOS has none
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            connector=aiohttp.TCPConnector(ssl=trusted, limit=0),
        )
        self.runtime = runtime
        self.owner = owner
        self.seats: dict[int, DiscordSeat] = {}
        self.channels: dict[int, Channel] = {}
        self._connections = 0
        self.tree = app_commands.CommandTree(self)

        @self.tree.command(description="Bring up the table in this channel, and your seat at it")
        @app_commands.describe(code="For the game master, once: the code from your page")
        @app_commands.guild_only()
        async def tavern(interaction: Interaction, code: str = "") -> None:
            await self._serve(interaction, partial(self._tavern, interaction, code))

    async def setup_hook(self) -> None:
        for command in self.tree.get_commands():  # `sync` would erase the application's others
            await self.http.upsert_global_command(
                self.application_id or 0, cast(Any, command.to_dict(self.tree))
            )
        for showing in await self.runtime.read(discord_rows.showings):
            self._follow(showing)
        for user in await self.runtime.read(discord_rows.users):
            await self._seat(user).look_at(None)

    async def close(self) -> None:
        await asyncio.gather(
            *(channel.close() for channel in self.channels.values()),
            *(seat.close() for seat in self.seats.values()),
        )
        await super().close()

    async def on_ready(self) -> None:
        await self.on_resumed()
        self.owner.connected(
            discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        )

    async def on_resumed(self) -> None:
        self._connections += 1
        self.owner.report("gateway", "")

    async def on_disconnect(self) -> None:
        before = self._connections
        await asyncio.sleep(BLINK)
        if self._connections == before and not self.is_closed():
            self.owner.report(
                "gateway", "The line to Discord has dropped, and is being tried again."
            )

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (InteractionType.component, InteractionType.modal_submit):
            return
        if press := Press.read(interaction.data):
            await self._serve(interaction, partial(self._press, interaction, press))

    async def _serve(self, interaction: Interaction, work: Callable[[DiscordSeat], Any]) -> None:
        seat = self._seat(interaction.user.id)
        try:
            try:
                await work(seat)
            except TavernError as error:
                await _acknowledge(interaction)
                bookmark = seat.bookmark if is_private(interaction) else Bookmark()
                seat.answer(interaction, bookmark._replace(note=error.for_a_form))
        except FAILURES:
            pass  # Discord tells them that it failed, and pressing again is safe
        except Exception:
            log.exception("A press in Discord could not be answered.")

    async def _tavern(self, interaction: Interaction, code: str, seat: DiscordSeat) -> None:
        await _acknowledge(interaction)
        channel = self._channel(interaction)
        view = await seat.look_at(channel.showing.table if channel else None)
        if code:
            await self.owner.prove(code, seat.user, interaction.user.name)
            view = seat.view
        if channel:
            _check_permissions(interaction)
            channel.bring_down()
        elif not view.viewer.is_gm:
            await interaction.edit_original_response(content=NO_TABLE + PROVE)
            return
        seat.answer(interaction, Bookmark("seat" if channel else "open"))

    async def _press(self, interaction: Interaction, press: Press, seat: DiscordSeat) -> None:
        channel = self._channel(interaction)
        if channel and not press.nonce:
            press = channel.meaning(seat.user, press, widgets.number_of(interaction.message))
        kind, *words = press.what.split()
        opens_form = kind in ("form", "join") and interaction.type == InteractionType.component
        if not opens_form:  # a form must be the first answer, and anything else can follow one
            await _acknowledge(interaction)
        try:
            async with asyncio.timeout(PATIENCE if opens_form else None):
                view = await seat.look_at(press.table or None)
        except TimeoutError:
            await interaction.response.send_message(
                "The tavern is busy. Try again.", ephemeral=True
            )
            return
        action = _find(view, press.what)
        if kind == "page" or (kind == "join" and not action):
            await _acknowledge(interaction)
            seat.answer(interaction, Bookmark(words[0], int(words[1])) if words else Bookmark())
        elif not action:
            raise TavernError(NOT_NOW)
        elif opens_form:
            own = press._replace(nonce=widgets.new_nonce())
            await interaction.response.send_modal(widgets.form(action, own))
        else:
            seat.answer(interaction, await self._act(interaction, action, press))
            if channel:
                channel.saw(seat.user)

    async def _act(self, interaction: Interaction, action: Action, press: Press) -> Bookmark | None:
        """The answer is what their private message should now show, if it must be seen."""
        user = interaction.user.id
        verb = action.send["do"]
        typed = widgets.filled(action, interaction.data)
        if verb == seat_card.JOIN:
            if not self._channel(interaction):  # being in its channel stands for the room code
                raise TavernError(NO_TABLE)
            await self.runtime.change(partial(links.join, user, typed))
            return Bookmark()
        if verb == seat_card.FORGET:
            await self.runtime.change(partial(links.forget, user))
            return Bookmark()
        shows = verb in (seat_card.SHOW, OpenTable.verb)
        if shows:
            _check_permissions(interaction)
        if verb == seat_card.SHOW:
            answer = action.send["table"]
        else:
            key = await self.runtime.read(lambda tavern: links.key(tavern, user))
            keys = action.send | (action.shortcut or {}) | typed
            once = digest(f"{user} {press.nonce} {press.what}")
            answer = await self.runtime.send(key, Message.of(keys, once))
        if shows:
            await self._show(interaction.channel_id or 0, answer)
            await self.seats[user].look_at(answer)
            return Bookmark()
        return Bookmark(note=answer) if isinstance(answer, str) else None

    async def _show(self, channel_id: int, table: int) -> None:
        told = await self.runtime.read(lambda tavern: tavern.last_event)
        old = self.channels.get(channel_id)
        if old and old.is_open:
            await old.give_way()
        self._follow(Showing(channel_id, table, None, told))

    def _follow(self, showing: Showing) -> None:
        report = partial(self.owner.report, showing.channel)
        self.channels[showing.channel] = Channel(self, self.runtime, showing, report)

    def _channel(self, interaction: Interaction) -> Channel | None:
        channel = self.channels.get(interaction.channel_id or 0)
        return channel if channel and channel.is_open else None

    def _seat(self, user: int) -> DiscordSeat:
        if user not in self.seats:
            self.seats[user] = DiscordSeat(self, self.runtime, user)
        return self.seats[user]


def _find(view: View, what: str) -> Action | None:
    if what == table_card.JOIN.what:
        joins = (action for action in view.actions if action.send["do"] == seat_card.JOIN)
        return next(joins, None)
    return seat_card.offered(view).get(what)


async def _acknowledge(interaction: Interaction) -> None:
    with suppress(discord.InteractionResponded):
        await interaction.response.defer(ephemeral=True)


def _check_permissions(interaction: Interaction) -> None:
    if not interaction.guild_id:
        raise TavernError("A table needs a channel. Type /tavern in one.")
    has = interaction.app_permissions
    needed = {"View Channel": has.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        needed["Send Messages in Threads"] = has.send_messages_in_threads
    else:
        needed["Send Messages"] = has.send_messages
    if missing := [name for name, given in needed.items() if not given]:
        raise TavernError(
            f"The bot lacks {listed(missing)} here. Allow that in the channel's settings, "
            "under Permissions, and try again."
        )
