"""Practice: tables that live in memory beside a campaign, each for one learner, for a while."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from random import Random, SystemRandom
from typing import NamedTuple

from taverndice.core.errors import TooOften
from taverndice.core.game import Rules
from taverndice.core.money import Coins
from taverndice.games.registry import GAMES
from taverndice.live.messages import Message
from taverndice.live.panels.door import Site
from taverndice.live.runtime import Reply, Runtime
from taverndice.live.viewers import Key
from taverndice.tavern.people import access
from taverndice.tavern.practice import open_practice
from taverndice.tavern.rows import table_rows
from taverndice.tavern.tavern import Forbidden, Tavern

MAX_AT_ONCE = 12
MAX_MESSAGES = 3_000
LONGEST = 3_600.0  # seconds
IDLE = 900.0  # seconds without a press
GIVES_WAY = 120.0  # seconds without one, after which someone else may have its room
VERBS = ("pick", "throw", "hint", "start", "agree")

# What its views can recall.
OVER = "practice is over"
TABLE_OPEN = "a real table is open"

# What "Try" starts for each game. Where there is a short game for two, it is that.
TRIALS = {key: game.short_duel.get(key, key) for key, game in GAMES.items()}


class Learner(NamedTuple):
    is_gm: bool
    waits_for_a_table: bool
    way_back: str  # an address of the tavern's


class Practice:
    def __init__(self, runtime: Runtime, key: Key, learner: Learner) -> None:
        self.runtime = runtime
        self.key = key
        self.learner = learner
        self.began = self.pressed = time.monotonic()
        self.messages = 0
        self.pages = 0  # that are open
        self.over = asyncio.Event()

    async def send(self, message: Message) -> Reply:
        if message.verb not in VERBS:
            raise Forbidden("That is for a real table. In practice there is only the game.")
        self.pressed = time.monotonic()
        self.messages += 1
        try:
            return await self.runtime.send(self.key, message)
        finally:  # so that the last message still gets its answer
            if self.messages > MAX_MESSAGES:
                self.over.set()

    async def run_its_course(self, ending: AsyncExitStack) -> None:
        async with ending:
            while not self.over.is_set() and self._seconds_left() > 0:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.over.wait(), self._seconds_left())

    def _seconds_left(self) -> float:
        return min(self.began + LONGEST, self.pressed + IDLE) - time.monotonic()


class Practices:
    """They use the campaign's host, coins and setting for hints, and end when it closes."""

    def __init__(self, campaign: Runtime) -> None:
        self._campaign = campaign
        self._by_token: dict[str, Practice] = {}
        self._opening = asyncio.Lock()

    def find(self, token: str) -> Practice | None:
        return self._by_token.get(token)

    def end(self, token: str) -> None:
        if practice := self._by_token.pop(token, None):
            practice.over.set()

    async def begin(self, rules: Rules, learner: Learner) -> str:
        """Gives the token by which it is found."""
        host = self._campaign.host
        token = access.new_token()
        async with self._opening, AsyncExitStack() as ending:
            self._make_room(learner)
            coins, hints, rng = await self._campaign.read(_inherited)
            coached = hints or learner.is_gm
            tavern = await host.database(open_practice, rules, coins, coached, token, rng)
            ending.push_async_callback(host.database, tavern.close)
            runtime = Runtime(tavern, host, Site(""), self._campaign.beat)
            await ending.enter_async_context(runtime)
            ending.callback(runtime.desk.keep, OVER, True)
            ending.callback(self.end, token)
            if learner.waits_for_a_table:
                ending.callback(self._call_when_a_table_opens(runtime))
            self._by_token[token] = Practice(runtime, Key("seat", token), learner)
            self._campaign.spawn(self._by_token[token].run_its_course(ending.pop_all()))
        return token

    def _make_room(self, learner: Learner) -> None:
        if len(self._by_token) < MAX_AT_ONCE:
            return
        token, idlest = min(self._by_token.items(), key=lambda pair: pair[1].pressed)
        if not learner.is_gm and time.monotonic() - idlest.pressed < GIVES_WAY:
            raise TooOften(f"{MAX_AT_ONCE} people are practising already. Try again in a while.")
        self.end(token)

    def _call_when_a_table_opens(self, runtime: Runtime) -> Callable[[], None]:
        def tell(open_tables: tuple[int, ...]) -> None:
            runtime.desk.keep(TABLE_OPEN, bool(open_tables))

        return self._campaign.desk.subscribe(table_rows.open_tables, tell)


def _inherited(campaign: Tavern) -> tuple[Coins, bool, Random | None]:
    """Practice draws nothing from the campaign's dice, and under a seed shows none of them."""
    seeded = not isinstance(campaign.rng, SystemRandom)
    rng = Random(f"practice {campaign.rng.getstate()}") if seeded else None
    return campaign.coins, campaign.gives_hints, rng
