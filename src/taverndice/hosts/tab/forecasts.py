"""Every table has a forecast, and a second Python would double the tab's memory.

The presets' are worked out when the site is built, so most nights never load NumPy. A variant's is
worked out in this Python, if it takes under a second.
"""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar, cast

from taverndice.analysis import table_sums
from taverndice.core.game import Rules
from taverndice.games.rules_files import PRESETS, preset
from taverndice.live.host import Runner

T = TypeVar("T")

FORECASTS = (table_sums.forecast, table_sums.length)  # each takes the rules and the seats
BREATH = 0.1  # seconds between them, for presses to get in


def of_presets() -> dict[str, object]:
    return {
        _question(work, rules, seats): work(rules, seats)
        for work in FORECASTS
        for rules in map(preset, PRESETS)
        for seats in rules.seats
    }


def _question(work: Callable[..., object], rules: Rules, seats: int) -> str:
    played = rules.model_dump_json(exclude={"name", "min_bet", "max_bet"})
    return f"{work.__name__} for {seats} at {played}"


class ForecastsHere:
    """A runner that passes every other sum on. `ready` is what `of_presets` gave."""

    def __init__(self, ready: dict[str, object], elsewhere: Runner) -> None:
        self._ready = ready
        self._elsewhere = elsewhere
        self._turn = asyncio.Lock()
        self.may_begin = asyncio.Event()  # they need NumPy, which is fetched after opening

    async def __call__(self, work: Callable[..., T], /, *arguments: Any) -> T:
        if work not in FORECASTS or arguments[0].solves_slowly(["perfect"]):
            return await self._elsewhere(work, *arguments)
        if (question := _question(work, *arguments)) in self._ready:
            return cast(T, self._ready[question])
        await self.may_begin.wait()
        async with self._turn:
            await asyncio.sleep(BREATH)
            return work(*arguments)
