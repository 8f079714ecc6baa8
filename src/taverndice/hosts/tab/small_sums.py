"""Sums that play needs. A second Python would double the tab's memory, so the small ones, which
take under a second, are done in this one."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from taverndice.games.crabjack.rules import CrabjackRules
from taverndice.games.kings_dice.rules import KingsDiceRules
from taverndice.live import lengths, sums
from taverndice.live.host import Runner

T = TypeVar("T")

FORECASTS = (sums.forecast, lengths.length)
BREATH = 0.1  # seconds between forecasts, for presses to get in


class SmallSums:
    """Its two runners pass on to `elsewhere` whatever is not small."""

    def __init__(self, elsewhere: Runner) -> None:
        self._elsewhere = elsewhere
        self._forecasting = asyncio.Lock()
        self.settled_in = asyncio.Event()  # forecasts need NumPy, which is fetched after opening

    async def quick(self, work: Callable[..., T], /, *arguments: Any) -> T:
        if any(map(_is_large, arguments)):
            return await self._elsewhere(work, *arguments)
        return work(*arguments)

    async def slow(self, work: Callable[..., T], /, *arguments: Any) -> T:
        if work not in FORECASTS:
            return await self._elsewhere(work, *arguments)
        await self.settled_in.wait()
        async with self._forecasting:
            await asyncio.sleep(BREATH)
            return await self.quick(work, *arguments)


def _is_large(argument: object) -> bool:
    """Whether these are rules, or a game by rules, that cost a solver far more than a preset."""
    match getattr(argument, "rules", argument):
        case CrabjackRules() as rules:
            return rules.positions > 10_000
        case KingsDiceRules() as rules:
            return rules.dice_each > 20 or rules.die > 8 or rules.kings_die > 20
    return False
