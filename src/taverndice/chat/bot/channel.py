"""A channel that shows a table: its one message, its results, and calling whoever is awaited."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from taverndice.chat.bot import links, widgets
from taverndice.chat.bot.boards import name
from taverndice.chat.bot.courier import FAILURES, Courier, refused
from taverndice.chat.bot.links import Showing
from taverndice.chat.bot.table_card import Drawing, drawing
from taverndice.chat.bot.widgets import Press
from taverndice.chat.markup import MAX_MESSAGE, clipped, length, plain
from taverndice.live import log
from taverndice.live.runtime import Runtime
from taverndice.live.viewers import WATCHER
from taverndice.tavern.tavern import Tavern

BURIED = 5  # posts of results, after which the table's message moves below them
DOUBLE_TAP = 1.0  # seconds
LAST_CALL = 2.0  # seconds for what is still to be posted when it closes
POSTED = {"payout", "undo", "notice", "bet-settled", "ruled-dismiss", "speech"}  # tones and events
UNKNOWN_CHANNEL = 10003


class Channel:
    def __init__(
        self,
        client: discord.Client,
        runtime: Runtime,
        showing: Showing,
        report: Callable[[str], None],
    ) -> None:
        self.runtime, self.showing, self.is_open = runtime, showing, True
        self.nonce = widgets.new_nonce()  # of what is on show
        self._room = client.get_partial_messageable(showing.channel)
        self._latest: Drawing | None = None
        self._drawn: Drawing | None = None
        self._heard, self._below = showing.told, 0
        self._presses: dict[int, tuple[Press, float, Press]] = {}  # each user's latest
        self._called: set[int] = set()
        self._calls: dict[int, set[int]] = {}  # by message, whom it mentions
        self._courier = Courier(self._trip, report)
        self._stop = runtime.desk.subscribe(partial(drawing, showing.table), self._changed)

    def meaning(self, user: int, press: Press) -> Press:
        """What a shared control stood for when it was drawn, which may be some moves ago.

        An edit can come between the two halves of a double tap, so the second means the same.
        """
        last, when, meant = self._presses.get(user, (None, 0.0, press))
        if press != last or time.monotonic() - when >= DOUBLE_TAP:
            shown = self._drawn or self._latest
            what = shown.means.get((user, press.what), press.what) if shown else press.what
            meant = Press(press.table, self.nonce, what)
            self._presses[user] = press, time.monotonic(), meant
        return meant

    def saw(self, user: int) -> None:
        """Whoever has just pressed something needs no calling."""
        if self._latest and user in self._latest.awaited:
            self._called.add(user)

    def bring_down(self) -> None:
        self._below = BURIED
        self._courier.call()

    async def close(self) -> None:
        self._stop()
        await self._courier.close(LAST_CALL)
        with suppress(*FAILURES):
            async with asyncio.timeout(LAST_CALL):
                await asyncio.gather(*map(self._delete, self._calls))

    async def give_way(self) -> None:
        """For another table."""
        await self.close()
        await self._delete(self.showing.message)

    def _changed(self, latest: Drawing) -> None:
        if not self._latest and self.showing.message:
            self._called = set(latest.awaited)  # before the restart
        self._latest = latest
        self._called &= latest.awaited.keys()
        self._courier.call()

    async def _trip(self) -> None:
        if not (self._latest and self.is_open):
            return
        try:
            await self._post_results()
            await self._draw(latest := self._latest)
            await self._call(self._latest)
            self.is_open = latest.is_open
        except discord.NotFound as error:
            if error.code != UNKNOWN_CHANNEL:
                raise
            self.is_open = False
        if not self.is_open:
            self._stop()
            await self.runtime.change(partial(links.drop, self.showing))

    def _results(self, tavern: Tavern) -> tuple[list[log.Line], int]:
        lines = log.since(tavern, WATCHER, self.showing.table, self._heard)
        return [it for it in lines if {it.kind, it.event} & POSTED], tavern.last_event

    async def _post_results(self) -> None:
        lines, last = await self.runtime.read(self._results)
        while lines:  # those that have piled up go together
            text, told = clipped(plain(lines[0].text), MAX_MESSAGE), lines.pop(0).id
            while lines and length(more := f"{text}\n{plain(lines[0].text)}") <= MAX_MESSAGE:
                text, told = more, lines.pop(0).id
            await self._room.send(text, suppress_embeds=True)
            self._heard, self._below = told, self._below + 1
            await self._save(told=told)
        self._heard = last

    async def _draw(self, latest: Drawing) -> None:
        old, moves = self.showing.message, self._below >= BURIED
        if moves or not self._drawn or latest.card != self._drawn.card:
            view = widgets.message(latest.card, self.showing.table)
            if moves or not old or not await self._edit(old, view):
                sent = await self._room.send(view=view)
                self._drawn, self._below = latest, 0
                await self._save(message=sent.id)
                await self._delete(old)
            self.nonce = widgets.new_nonce()
        self._drawn = latest

    async def _edit(self, message: int, view: discord.ui.LayoutView) -> bool:
        """It cannot be done once the message is deleted, or its thread is archived."""
        nobody = discord.AllowedMentions.none()  # an edit with no `content` ignores the default
        try:
            await self._room.get_partial_message(message).edit(view=view, allowed_mentions=nobody)
        except discord.HTTPException as error:
            if refused(error):
                return False
            raise
        return True

    async def _call(self, latest: Drawing) -> None:
        """An edit notifies nobody, so a call is a message. It goes once it has been answered."""
        if new := {user: it for user, it in latest.awaited.items() if user not in self._called}:
            whom = ", ".join(f"<@{user}> ({name(who)})" for user, who in new.items())
            only = discord.AllowedMentions(users=[discord.Object(user) for user in new])
            sent = await self._room.send(f"Your turn, {whom}.", allowed_mentions=only)
            self._called |= new.keys() & (self._latest or latest).awaited.keys()
            self._calls = {it: users - new.keys() for it, users in self._calls.items()}
            self._calls[sent.id] = set(new)
        for answered in [it for it, users in self._calls.items() if not users & self._called]:
            await self._delete(answered)
            del self._calls[answered]

    async def _delete(self, message: int | None) -> None:
        with suppress(discord.HTTPException):
            if message:
                await self._room.get_partial_message(message).delete()

    async def _save(self, **changes: int) -> None:
        self.showing = self.showing._replace(**changes)
        await self.runtime.change(partial(links.save, self.showing))
