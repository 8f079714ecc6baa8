"""A channel that shows a table: its one message, its results, and calling whoever is awaited."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import NamedTuple

import discord

from taverndice.chat.bot import widgets
from taverndice.chat.bot.boards import name
from taverndice.chat.bot.courier import FAILURES, Courier, refused
from taverndice.chat.bot.table_card import Drawing, drawing
from taverndice.chat.bot.widgets import Press
from taverndice.chat.markup import MAX_MESSAGE, clipped, length, plain
from taverndice.live import log
from taverndice.live.runtime import Runtime
from taverndice.live.viewers import WATCHER
from taverndice.tavern.rows import discord_rows
from taverndice.tavern.rows.discord_rows import Showing
from taverndice.tavern.tavern import Tavern

BURIED = 5  # posts of results, after which the table's message moves below them
OLDEST = timedelta(minutes=55)  # Discord throttles edits to a message over an hour old
DOUBLE_TAP = 1.0  # seconds
LAST_CALL = 2.0  # seconds for what is still to be posted when it closes
POSTED = {"payout", "undo", "notice", "bet-settled", "ruled-dismiss", "speech"}  # tones and events
UNKNOWN_CHANNEL, TOO_OLD_TO_EDIT, MISSING_ACCESS = 10003, 30046, 50001  # Discord's error codes
LOST = (
    "The bot has lost a table's channel in Discord, which was deleted or hidden from it. To show "
    "the table again, type /tavern in a channel that it can see."
)


class Edition(NamedTuple):
    """The table's message as it was sent once."""

    number: int
    nonce: str
    drawing: Drawing


class Tap(NamedTuple):
    pressed: Press
    meant: Press
    time: float


class Channel:
    def __init__(
        self,
        client: discord.Client,
        runtime: Runtime,
        showing: Showing,
        report: Callable[[str], None],
    ) -> None:
        self.runtime = runtime
        self.showing = showing
        self.is_open = True
        self._room = client.get_partial_messageable(showing.channel)
        self._latest: Drawing | None = None
        self._shown: Edition | None = None
        self._editions: dict[int, Edition] = {}  # by number, those that may be on a screen
        self._posted = discord.utils.snowflake_time(showing.message or 0)
        self._heard = showing.told
        self._below = 0  # posts of results since the table's message
        self._taps: dict[int, Tap] = {}  # each user's latest
        self._called: set[int] = set()
        self._calls: dict[int, set[int]] = {}  # by message, whom it mentions
        self._courier = Courier(self._trip, report)
        self._stop = runtime.desk.subscribe(partial(drawing, showing.table), self._changed)

    def meaning(self, user: int, press: Press, number: int | None) -> Press:
        """What a shared control stood for in the edition that was pressed.

        The press names it, because discord.py may sleep for a rate limit on either side of an
        edit. One can come between the two halves of a double tap, so the second means the same.
        """
        last = self._taps.get(user)
        if last and last.pressed == press and time.monotonic() - last.time < DOUBLE_TAP:
            return last.meant
        if number in self._editions:
            _, nonce, drawn = self._editions[number]
            means = drawn.means
        else:  # from before a restart
            nonce = str(number)
            means = self._latest.means if self._latest else {}
        meant = Press(press.table, nonce, means.get((user, press.what), press.what))
        self._taps[user] = Tap(press, meant, time.monotonic())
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
            latest = self._latest
            await self._draw(latest)
            await self._call(self._latest)
            self.is_open = latest.is_open
        except discord.HTTPException as error:
            if error.code in (UNKNOWN_CHANNEL, MISSING_ACCESS):
                logging.getLogger("taverndice").warning(LOST)
            elif self._latest.is_open or not refused(error):
                raise
            self.is_open = False
        if not self.is_open:
            self._stop()
            await self.runtime.change(partial(discord_rows.drop, self.showing))

    def _results(self, tavern: Tavern) -> tuple[list[log.LogLine], int]:
        lines = log.since(tavern, WATCHER, self.showing.table, self._heard)
        return [line for line in lines if {line.kind, line.event} & POSTED], tavern.last_event

    async def _post_results(self) -> None:
        lines, last = await self.runtime.read(self._results)
        posts: list[tuple[str, int]] = []  # each with the last event that it tells of
        for line in lines:
            text = clipped(plain(line.text), MAX_MESSAGE)
            if posts and length(f"{posts[-1][0]}\n{text}") <= MAX_MESSAGE:
                earlier, _ = posts.pop()  # those that have piled up go together
                text = f"{earlier}\n{text}"
            posts.append((text, line.id))
        for text, told in posts:
            await self._room.send(text, suppress_embeds=True)
            self._heard = told
            self._below += 1
            await self._save(told=told)
        self._heard = last

    async def _draw(self, latest: Drawing) -> None:
        before = self._shown
        if before and before.drawing.card == latest.card and self._below < BURIED:
            self._shown = self._editions[before.number] = before._replace(drawing=latest)
            return
        edition = Edition(widgets.new_number(), widgets.new_nonce(), latest)
        self._editions[edition.number] = edition
        view = widgets.message(latest.card, self.showing.table, number=edition.number)
        if not await self._edit(view):
            await self._post(view)
        self._shown = edition
        self._editions = {kept.number: kept for kept in (before, edition) if kept}

    async def _edit(self, view: discord.ui.LayoutView) -> bool:
        """Not where the message is buried, old or deleted, or its thread is archived."""
        message = self.showing.message
        if not message or self._below >= BURIED or discord.utils.utcnow() - self._posted > OLDEST:
            return False
        nobody = discord.AllowedMentions.none()  # an edit with no `content` ignores the default
        try:
            await self._room.get_partial_message(message).edit(view=view, allowed_mentions=nobody)
        except discord.HTTPException as error:
            if refused(error) or error.code == TOO_OLD_TO_EDIT:
                return False
            raise
        return True

    async def _post(self, view: discord.ui.LayoutView) -> None:
        old = self.showing.message
        sent = await self._room.send(view=view)
        self._posted = discord.utils.utcnow()  # by this computer's clock, which may be wrong
        self._below = 0
        await self._save(message=sent.id)
        await self._delete(old)

    async def _call(self, latest: Drawing) -> None:
        """An edit notifies nobody, so a call is a message. It goes once it has been answered."""
        new = {user: who for user, who in latest.awaited.items() if user not in self._called}
        if new:
            whom = ", ".join(f"<@{user}> ({name(who)})" for user, who in new.items())
            only = discord.AllowedMentions(users=[discord.Object(user) for user in new])
            sent = await self._room.send(f"Your turn, {whom}.", allowed_mentions=only)
            self._called |= new.keys() & (self._latest or latest).awaited.keys()
            self._calls = {call: users - new.keys() for call, users in self._calls.items()}
            self._calls[sent.id] = set(new)
        for answered in [call for call, users in self._calls.items() if not users & self._called]:
            await self._delete(answered)
            del self._calls[answered]

    async def _delete(self, message: int | None) -> None:
        with suppress(discord.HTTPException):
            if message:
                await self._room.get_partial_message(message).delete()

    async def _save(self, **changes: int) -> None:
        self.showing = self.showing._replace(**changes)
        await self.runtime.change(partial(discord_rows.save, self.showing))
