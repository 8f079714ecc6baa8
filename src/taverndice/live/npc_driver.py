"""Takes each step that the tavern says is due, once its time has come."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from taverndice.core.errors import TavernError
from taverndice.core.moves import Option
from taverndice.live.desk import Desk
from taverndice.live.host import Runner
from taverndice.tavern.play.dealing import npc_play
from taverndice.tavern.play.dealing.npc_play import Step
from taverndice.tavern.play.tables import tables
from taverndice.tavern.play.tables.tables import Driver
from taverndice.tavern.tavern import Tavern

log = logging.getLogger("taverndice")


def trouble(tavern: Tavern, table_id: int) -> str:
    """Why the program could not go on at this table, or nothing."""
    return str(tavern.db.tracker.recall(("trouble", table_id)) or "")


def take_step(
    tavern: Tavern, table_id: int, driver: Driver, step: Step, option: Option | None
) -> None:
    """A step that has been overtaken is dropped. One that fails is logged once, and shown."""
    try:
        with tavern.together():
            if step in npc_play.next_steps(tavern, table_id, driver):
                tavern.do(step.having_chosen(option))
    except Exception as error:
        _fail(table_id, error, tavern)
    else:
        tavern.db.tracker.keep(("trouble", table_id), None)


def _fail(table_id: int, error: Exception, tavern: Tavern) -> None:
    expected = isinstance(error, TavernError)
    said = str(error) if expected else f"It is a fault in the program: {error!r}"
    if said != trouble(tavern, table_id):
        log.error("Table %d has stopped. %s", table_id, said, exc_info=None if expected else error)
    tavern.db.tracker.keep(("trouble", table_id), said)


def _due(driver: Driver, table_id: int, tavern: Tavern) -> tuple[tuple[Step, ...], object]:
    """After a failure, anything that happens at the table is a reason to try again."""
    steps = npc_play.next_steps(tavern, table_id, driver)
    return steps, steps and tavern.latest_events(table_id, 1)


class NpcDriver:
    def __init__(self, desk: Desk, sums: Runner, beat: float, driver: Driver) -> None:
        self.desk, self.sums, self.beat, self.driver = desk, sums, beat, driver
        self._tables: dict[int, Callable[[], None]] = {}  # how to stop following each
        self._waiting: dict[int, dict[Step, asyncio.Task[None]]] = {}

    def start(self) -> None:
        self.desk.subscribe(tables.open_tables, self._follow)

    def close(self) -> None:
        self._follow(())

    def _follow(self, open_tables: tuple[int, ...]) -> None:
        for table_id in self._tables.keys() - open_tables:
            self._plan(table_id, ((), None))
            self._tables.pop(table_id)()
        for table_id in set(open_tables) - self._tables.keys():
            due, plan = partial(_due, self.driver, table_id), partial(self._plan, table_id)
            self._tables[table_id] = self.desk.subscribe(due, plan)

    def _plan(self, table_id: int, due: tuple[tuple[Step, ...], object]) -> None:
        before, now = self._waiting.pop(table_id, {}), {}
        for step in due[0] if table_id in self._tables else ():
            task = before.pop(step, None)
            waiting = task and not task.done()
            now[step] = (
                task if task and waiting else asyncio.create_task(self._take(table_id, step))
            )
        for task in before.values():
            task.cancel()
        if now:
            self._waiting[table_id] = now

    async def _take(self, table_id: int, step: Step) -> None:
        await asyncio.sleep(max(step.beats * self.beat, step.not_before - self.desk.tavern.now))
        option = None
        if step.thinking:
            seed = self.desk.tavern.rng.getrandbits(64)
            try:
                option = await self.sums(npc_play.think, *step.thinking, seed)
            except Exception as error:
                await self.desk.change(partial(_fail, table_id, error))
                return
        await self.desk.change(lambda it: take_step(it, table_id, self.driver, step, option))
