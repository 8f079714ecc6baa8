"""Does each chore that the tavern says is due once its time has come, and watches the clock."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from taverndice.core.errors import TavernError
from taverndice.live.desk import Desk
from taverndice.live.errands import Errands
from taverndice.live.log import public
from taverndice.tavern.play.dealing import npc_play
from taverndice.tavern.play.dealing.clock import LookAtTheClock
from taverndice.tavern.play.dealing.npc_play import Chore
from taverndice.tavern.play.tables import deadline
from taverndice.tavern.play.tables.deadline import Deadline
from taverndice.tavern.rows import table_rows
from taverndice.tavern.tavern import Tavern

TICK = 1.0  # seconds between looks at the clock, which may jump while the computer sleeps

log = logging.getLogger("taverndice")


class Due(NamedTuple):
    chores: tuple[Chore, ...] = ()
    news: object = None  # after a failure, anything that happens there is a reason to try again


def _due(table_id: int, tavern: Tavern) -> Due:
    chores = npc_play.chores(tavern, table_id, "web")
    return Due(chores, public(tavern, table_id)[-1:]) if chores else Due()


def trouble(tavern: Tavern, table_id: int) -> str:
    """Why the program could not go on at this table, or nothing."""
    return str(tavern.db.tracker.recall(("trouble", table_id)) or "")


class NpcDriver:
    def __init__(self, desk: Desk, errands: Errands, beat: float) -> None:
        self.desk = desk
        self.errands = errands
        self.beat = beat
        self._tables: dict[int, Callable[[], None]] = {}  # how to stop following each
        self._waiting: dict[int, dict[Chore, asyncio.Task[None]]] = {}
        self._troubles: dict[int, str] = {}
        self._alarm: asyncio.Task[None] | None = None
        self._closed = False

    def start(self) -> None:
        self.desk.subscribe(table_rows.open_tables, self._follow)
        self.desk.subscribe(deadline.current, self._set_alarm)

    def close(self) -> None:
        self._follow(())
        self._set_alarm(None)
        self._closed = True

    def _follow(self, open_tables: tuple[int, ...]) -> None:
        if self._closed:
            return
        for table_id in self._tables.keys() - open_tables:
            self._schedule(table_id, Due())
            stop_following = self._tables.pop(table_id)
            stop_following()
        for table_id in set(open_tables) - self._tables.keys():
            schedule = partial(self._schedule, table_id)
            self._tables[table_id] = self.desk.subscribe(partial(_due, table_id), schedule)

    def _schedule(self, table_id: int, due: Due) -> None:
        """A chore that is still due keeps its place in the wait."""
        if table_id not in self._tables:
            return
        before = self._waiting.pop(table_id, {})
        now = {}
        for chore in due.chores:
            task = before.pop(chore, None)
            now[chore] = task if task and not task.done() else asyncio.create_task(self._do(chore))
        for task in before.values():
            task.cancel()
        if now:
            self._waiting[table_id] = now

    async def _do(self, chore: Chore) -> None:
        """One that fails is logged once, and shown to the game master."""
        await asyncio.sleep(chore.beats * self.beat)
        key = ("trouble", chore.table)
        if self._troubles.get(chore.table):
            self.desk.keep(key, None)
        try:
            await self.errands.persist(lambda tavern: npc_play.take(tavern, chore))
        except Exception as error:
            expected = isinstance(error, TavernError)
            said = str(error) if expected else f"It is a fault in the program: {error!r}"
            if said != self._troubles.get(chore.table):
                cause = None if expected else error
                log.error("Table %d has stopped. %s", chore.table, said, exc_info=cause)
            self._troubles[chore.table] = said
            self.desk.keep(key, said)
        else:
            self._troubles.pop(chore.table, None)

    def _set_alarm(self, due: Deadline | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        if due and not (due.run_out or self._closed):
            self._alarm = asyncio.create_task(self._watch_the_clock(due))

    async def _watch_the_clock(self, due: Deadline) -> None:
        """Until the clock has run out, which cancels this."""
        while True:
            await asyncio.sleep(TICK)
            if time.time() >= due.time:
                with suppress(TavernError):  # the desk has logged it
                    await self.desk.change(lambda tavern: tavern.do(LookAtTheClock()))
