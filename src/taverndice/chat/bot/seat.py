"""One Discord user's private message, which follows their view for as long as Discord lets it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from taverndice.chat.bot import seat_card, widgets
from taverndice.chat.bot.courier import Courier, refused
from taverndice.chat.bot.layout import Card
from taverndice.chat.bot.seat_card import Bookmark
from taverndice.live.runtime import Runtime
from taverndice.live.views import View


def is_private(interaction: discord.Interaction) -> bool:
    """Whether editing its response changes something that only its user can see."""
    source = interaction.message
    if interaction.type == discord.InteractionType.application_command:
        return True
    return bool(source and (source.flags.ephemeral or not interaction.guild_id))


class DiscordSeat:
    view: View

    def __init__(self, client: discord.Client, runtime: Runtime, user: int) -> None:
        self.client = client
        self.runtime = runtime
        self.user = user
        self._asked: int | None = None
        self._stop: Callable[[], None] | None = None
        self.bookmark = Bookmark()
        self._nonce = widgets.new_nonce()
        self._heard: set[object] | None = None
        self._wanted = False  # whether a new message is due
        # An ephemeral message is sent and edited with an interaction's token, for 15 minutes.
        self._last: discord.Interaction | None = None
        self._window: discord.Interaction | discord.WebhookMessage | None = None
        self._drawn: tuple[Card, str] | None = None
        self._courier = Courier(self._trip, lambda trouble: None)

    async def look_at(self, table: int | None) -> View:
        if not self._stop or table != self._asked:
            if self._stop:
                self._stop()
            self._heard = None
            make = partial(seat_card.own_view, self.user, table)
            self._asked = table
            self._stop = self.runtime.desk.subscribe(make, self._changed)
        await self.runtime.desk.catch_up()  # by then the view has come
        return self.view

    def answer(self, interaction: discord.Interaction, bookmark: Bookmark | None) -> None:
        """With no bookmark, a press on the channel's message is answered by that message alone."""
        self._last = interaction
        self._nonce = widgets.new_nonce()
        if is_private(interaction):
            self.bookmark = bookmark or self.bookmark._replace(note="")
            self._window = interaction
            self._wanted = False
        else:
            self.bookmark = bookmark or Bookmark()
            self._wanted |= bool(bookmark)
        self._courier.call()

    async def close(self) -> None:
        if self._stop:
            self._stop()
        await self._courier.close()

    def _changed(self, view: View) -> None:
        self.view = view
        news = seat_card.news(view)
        if self._heard is not None and news - self._heard:
            self._wanted = True
            self.bookmark = Bookmark()
        # Lines stay heard while another table is looked at. A request can be made again.
        self._heard = news | {line for line in self._heard or () if isinstance(line, int)}
        if self._wanted or self._window:
            self._courier.call()

    async def _trip(self) -> None:
        card = seat_card.card(self.view, self.bookmark)
        drawn = card, self._nonce
        view = widgets.message(card, self.view.table.id if self.view.table else 0, self._nonce)
        window = self._window
        wanted, self._wanted = self._wanted, False
        try:
            if wanted:
                await self._send(view)
            elif isinstance(window, discord.Interaction) and drawn != self._drawn:
                await window.edit_original_response(view=view)
            elif isinstance(window, discord.WebhookMessage) and drawn != self._drawn:
                await window.edit(view=view)
        except Exception as error:
            if not refused(error):
                self._wanted |= wanted
                raise
            if self._window is window:  # dismissed or too old; or they take no direct messages
                self._window = None
        self._drawn = drawn

    async def _send(self, view: discord.ui.LayoutView) -> None:
        old = self._window
        sent = None
        if self._last and not self._last.is_expired():
            sent = await self._last.followup.send(view=view, ephemeral=True, wait=True)
        else:
            direct = await self.client.create_dm(discord.Object(self.user))
            await direct.send(view=view)
        if self._window is old:
            self._window = sent
            with suppress(discord.HTTPException):
                if isinstance(old, discord.Interaction):
                    await old.delete_original_response()
                elif old:
                    await old.delete()
