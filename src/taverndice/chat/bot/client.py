"""The bot itself: `/tavern`, and turning each press into one of its user's actions."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

import discord
from discord import Interaction, InteractionType, app_commands

from taverndice.chat.bot import links, seat_card, table_card, widgets
from taverndice.chat.bot.channel import Channel
from taverndice.chat.bot.courier import FAILURES
from taverndice.chat.bot.links import Showing
from taverndice.chat.bot.seat import Seat, is_private
from taverndice.chat.bot.seat_card import Place
from taverndice.chat.bot.widgets import Press
from taverndice.core.errors import TavernError, Unreadable
from taverndice.core.text import listed
from taverndice.live.actions import Action
from taverndice.live.messages import Message
from taverndice.live.runtime import Runtime
from taverndice.live.views import View
from taverndice.tavern.people.access import digest
from taverndice.tavern.play.evening.table_setup import OpenTable

PATIENCE = 2.0  # seconds, of the three in which Discord must hear something
BLINK = 5.0  # seconds; Discord often asks for a reconnection, which is no trouble
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True
)
NO_TABLE = "No table is open in this channel. The game master opens one with /tavern."
PROVE = " If that is you, get a code from your page and type /tavern code: with it."
NOT_NOW = "That is not yours to press, or play has moved on. Here is what you can do."

log = logging.getLogger("taverndice")
# It warns about voice, and logs a traceback for each reconnection. `Host` is told instead.
logging.getLogger("discord").setLevel(logging.CRITICAL)


class Host(Protocol):
    def connected(self, invitation: str) -> None: ...
    def report(self, source: object, trouble: str) -> None: ...
    async def prove(self, code: str, user: int, name: str) -> None: ...


class Bot(discord.Client):
    def __init__(self, runtime: Runtime, host: Host) -> None:
        nobody = discord.AllowedMentions.none()
        intents = discord.Intents(guilds=True)
        super().__init__(intents=intents, allowed_mentions=nobody, max_messages=None)
        self.runtime, self.host = runtime, host
        self.seats: dict[int, Seat] = {}
        self.channels: dict[int, Channel] = {}
        self._connections = 0
        self.tree = app_commands.CommandTree(self)

        @self.tree.command(description="Bring up the table in this channel, and your seat at it")
        @app_commands.describe(code="For the game master, once: the code from your page")
        @app_commands.guild_only()
        async def tavern(interaction: Interaction, code: str = "") -> None:
            await self._serve(interaction, partial(self._tavern, interaction, code))

    async def setup_hook(self) -> None:
        await self.tree.sync()
        for showing in await self.runtime.read(links.showings):
            self._follow(showing)
        for user in await self.runtime.read(links.users):
            await self._seat(user).look_at(None)

    async def close(self) -> None:
        await asyncio.gather(
            *(it.close() for it in self.channels.values()),
            *(it.close() for it in self.seats.values()),
        )
        await super().close()

    async def on_ready(self) -> None:
        await self.on_resumed()
        self.host.connected(
            discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        )

    async def on_resumed(self) -> None:
        self._connections += 1
        self.host.report("gateway", "")

    async def on_disconnect(self) -> None:
        before = self._connections
        await asyncio.sleep(BLINK)
        if self._connections == before and not self.is_closed():
            self.host.report(
                "gateway", "The line to Discord has dropped, and is being tried again."
            )

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (InteractionType.component, InteractionType.modal_submit):
            await self._serve(interaction, partial(self._press, interaction))

    async def _serve(self, interaction: Interaction, work: Callable[[Seat], Any]) -> None:
        seat = self._seat(interaction.user.id)
        try:
            try:
                await work(seat)
            except TavernError as error:
                said = error.for_a_form if isinstance(error, Unreadable) else str(error)
                await _acknowledge(interaction)
                place = seat.place if is_private(interaction) else Place()
                seat.answer(interaction, place._replace(note=said))
        except FAILURES:
            pass  # Discord tells them that it failed, and pressing again is safe
        except Exception:
            log.exception("A press in Discord could not be answered.")

    async def _tavern(self, interaction: Interaction, code: str, seat: Seat) -> None:
        await _acknowledge(interaction)
        channel = self._channel(interaction)
        view = await seat.look_at(channel.showing.table if channel else None)
        if code:
            await self.host.prove(code, seat.user, interaction.user.name)
            view = seat.view
        if channel:
            _check_permissions(interaction)
            channel.bring_down()
        elif not view.viewer.is_gm:
            await interaction.edit_original_response(content=NO_TABLE + PROVE)
            return
        seat.answer(interaction, Place("seat" if channel else "open"))

    async def _press(self, interaction: Interaction, seat: Seat) -> None:
        press, channel = Press.read(interaction.data), self._channel(interaction)
        if channel and not press.nonce:
            press = channel.meaning(seat.user, press)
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
            seat.answer(interaction, Place(words[0], int(words[1])) if words else Place())
        elif not action:
            raise TavernError(NOT_NOW)
        elif opens_form:
            own = press._replace(nonce=widgets.new_nonce())
            await interaction.response.send_modal(widgets.form(action, own))
        else:
            seat.answer(interaction, await self._act(interaction, action, press))
            if channel:
                channel.saw(seat.user)

    async def _act(self, interaction: Interaction, action: Action, press: Press) -> Place | None:
        """The answer is what their private message should now show, if it must be seen."""
        user, verb, runtime = interaction.user.id, action.send["do"], self.runtime
        typed = widgets.filled(action, interaction.data)
        if verb == seat_card.JOIN:
            if not self._channel(interaction):  # being in its channel stands for the room code
                raise TavernError(NO_TABLE)
            await runtime.change(partial(links.join, user, typed))
            return Place()
        if verb == seat_card.FORGET:
            await runtime.change(partial(links.forget, user))
            return Place()
        if shows := verb in (seat_card.SHOW, OpenTable.verb):
            _check_permissions(interaction)
        if verb == seat_card.SHOW:
            answer = action.send["table"]
        else:
            key = await runtime.read(lambda tavern: links.key(tavern, user))
            keys = action.send | (action.shortcut or {}) | typed
            once = digest(f"{user} {press.nonce} {press.what}")
            answer = await runtime.send(key, Message.of(keys, once))
        if shows:
            await self._show(interaction.channel_id or 0, answer)
            await self.seats[user].look_at(answer)
            return Place()
        return Place(note=answer) if isinstance(answer, str) else None

    async def _show(self, channel_id: int, table: int) -> None:
        told = await self.runtime.read(lambda tavern: tavern.last_event)
        if (old := self.channels.get(channel_id)) and old.is_open:
            await old.give_way()
        self._follow(Showing(channel_id, table, None, told))

    def _follow(self, showing: Showing) -> None:
        report = partial(self.host.report, showing.channel)
        self.channels[showing.channel] = Channel(self, self.runtime, showing, report)

    def _channel(self, interaction: Interaction) -> Channel | None:
        channel = self.channels.get(interaction.channel_id or 0)
        return channel if channel and channel.is_open else None

    def _seat(self, user: int) -> Seat:
        if user not in self.seats:
            self.seats[user] = Seat(self, self.runtime, user)
        return self.seats[user]


def _find(view: View, what: str) -> Action | None:
    if what == table_card.JOIN.what:
        return next((it for it in view.actions if it.send["do"] == seat_card.JOIN), None)
    return seat_card.offered(view).get(what)


async def _acknowledge(interaction: Interaction) -> None:
    with suppress(discord.InteractionResponded):
        await interaction.response.defer(ephemeral=True)


def _check_permissions(interaction: Interaction) -> None:
    if not interaction.guild_id:
        raise TavernError("A table needs a channel. Type /tavern in one.")
    has, in_thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
    needed = {"View Channel": has.view_channel} | (
        {"Send Messages in Threads": has.send_messages_in_threads}
        if in_thread
        else {"Send Messages": has.send_messages}
    )
    if missing := [name for name, given in needed.items() if not given]:
        raise TavernError(
            f"The bot lacks {listed(missing)} here. Allow that in the channel's settings, "
            "under Permissions, and try again."
        )
