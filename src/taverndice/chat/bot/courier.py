"""Brings something in Discord up to date, at whatever pace Discord allows."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextvars import copy_context

import aiohttp
import discord

from taverndice.core.errors import TavernError

FIRST_PAUSE, LONGEST_PAUSE = 1.0, 60.0
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

log = logging.getLogger("taverndice")


def refused(error: Exception) -> bool:
    """Whether asking again would be no use."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


class Courier:
    """Changes that come while it is under way cost one more trip, however many they are.

    discord.py waits out rate limits itself. `report` hears of trouble, and "" after a good trip.
    """

    def __init__(self, trip: Callable[[], Awaitable[None]], report: Callable[[str], None]) -> None:
        self._trip = trip
        self._report = report
        self._context = copy_context()  # where discord.py keeps its transport
        self._task: asyncio.Task[None] | None = None
        self._wanted = self._closed = False

    def call(self) -> None:
        self._wanted = True
        if not self._closed and (not self._task or self._task.done()):
            self._task = self._context.copy().run(asyncio.create_task, self._run())

    async def close(self, grace: float = 0) -> None:
        self._closed = True
        if self._task:
            await asyncio.wait([self._task], timeout=grace)
            self._task.cancel()

    async def _run(self) -> None:
        pause = FIRST_PAUSE
        while self._wanted:
            self._wanted = False
            try:
                await self._trip()
                self._report("")
            except (*FAILURES, TavernError) as error:
                self._report(_why(error))
                if not refused(error):
                    self._wanted = True
                    await asyncio.sleep(pause)
                    pause = min(2 * pause, LONGEST_PAUSE)
            except Exception:
                log.exception("A message for Discord could not be made.")


def _why(error: Exception) -> str:
    """Never the error's own text, which may hold an address with a token in it."""
    if isinstance(error, TavernError):
        return str(error)
    if isinstance(error, discord.Forbidden):
        return (
            "The bot may no longer write in a table's channel. Give it View Channel and Send "
            "Messages there (in a thread, Send Messages in Threads), then type /tavern."
        )
    if isinstance(error, discord.HTTPException) and refused(error):
        return f"Discord refused a message (error {error.code})."
    return "Discord is not answering. The channel will catch up when it does."
