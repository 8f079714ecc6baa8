"""Every table has a forecast, and a second Python would double the tab's memory. So those that take
under a second are worked out in this one."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from taverndice.analysis import table_sums
from taverndice.live.host import Runner

T = TypeVar("T")

FORECASTS = (table_sums.forecast, table_sums.length)  # each takes the rules first
BREATH = 0.1  # seconds between them, for presses to get in


class ForecastsHere:
    """A runner that passes every other sum on."""

    def __init__(self, elsewhere: Runner) -> None:
        self._elsewhere = elsewhere
        self._turn = asyncio.Lock()
        self.may_begin = asyncio.Event()  # they need NumPy, which is fetched after opening

    async def __call__(self, work: Callable[..., T], /, *arguments: Any) -> T:
        if work not in FORECASTS or arguments[0].solves_slowly(["perfect"]):
            return await self._elsewhere(work, *arguments)
        await self.may_begin.wait()
        async with self._turn:
            await asyncio.sleep(BREATH)
            return work(*arguments)
