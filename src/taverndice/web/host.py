"""What the server does unasked: it plays the NPCs, and looks into each table's rules."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from taverndice.core.errors import TavernError
from taverndice.core.game import Rules
from taverndice.core.styles import DEFAULT_STYLE
from taverndice.games.registry import game_of
from taverndice.tavern.news import News
from taverndice.tavern.play import matches, npc_play, side_bets, tables
from taverndice.tavern.play.matches import Match
from taverndice.tavern.tavern import Tavern
from taverndice.web.scenes import Scene

if TYPE_CHECKING:
    from taverndice.web.hall import Hall

BETTING_BEATS = 8  # how long an NPC holds the dice at a table that pauses
ROUND_BEATS = 3  # time to take in how a round went


def _forecast(rules: Rules, seats: int) -> list[str]:
    return game_of(rules).strategy.forecast(rules, seats)


class Host:
    def __init__(self, hall: "Hall", beat: float) -> None:
        self.hall, self.beat = hall, beat
        self.tasks: set[asyncio.Task[None]] = set()
        self.awake: dict[int, asyncio.Event] = {}  # the games that are being looked after
        self.hurried: dict[int, bool] = {}  # by game: whether people's seats are played too

    def games_with_work(self, scene: Scene, news: News) -> list[int]:
        """It runs on the database's thread, with the games that were just drawn."""
        touched = {(event.table_id, event.game) for event in news.events}
        stages = [(scene.stage(at), game_id) for at, game_id in touched if at]
        games = (it for stage, one in stages for it in ([stage.match(one)] if one else stage.games))
        return [playing.id for playing in games if self._has_work(playing)]

    def _has_work(self, playing: Match) -> bool:
        if playing.id in self.awake:
            return True
        if playing.ended or playing.table.driver != "web":
            return False
        return npc_play.due(playing) is not None or playing.table.pauses

    def wake(self, game_id: int) -> None:
        if game_id not in self.awake:
            self.awake[game_id] = asyncio.Event()
            self._spawn(self._look_after(game_id))
        self.awake[game_id].set()

    def hurry(self, game_id: int, everyone: bool) -> None:
        self.hurried[game_id] = everyone
        self.wake(game_id)

    async def resume(self) -> None:
        def unfinished(tavern: Tavern) -> list[int]:
            every = tables.open_tables(tavern)
            return [game for at in every for game in matches.open_games(tavern, at)]

        for game_id in await self.hall.read(unfinished):
            self.wake(game_id)

    def forecast(self) -> None:
        """Work out what the pages just drawn had to leave out."""
        site = self.hall.site

        async def work_out(table_id: int, rules: Rules, seats: int) -> None:
            with suppress(TavernError):
                found = await self.hall.table_worker.run(_forecast, rules, seats)
                await self.hall.change(lambda _: site.learn(rules, seats, found), [table_id])

        while site.wanted:
            self._spawn(work_out(*site.wanted.pop()))

    def close(self) -> None:
        for task in self.tasks:
            task.cancel()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def _look_after(self, game_id: int) -> None:
        woken, waited_at, deadline = self.awake[game_id], None, 0.0
        clock = asyncio.get_running_loop().time
        try:
            while woken.is_set():
                woken.clear()
                playing, betting = await self.hall.change(partial(self._look, game_id))
                everyone = self.hurried.get(game_id)
                seat = playing.waiting[0] if everyone and playing.waiting else npc_play.due(playing)
                if seat is None or not (playing.table.driver == "web" or everyone):
                    if not playing.ended and everyone is not None:
                        del self.hurried[game_id]  # it has come round to a person
                    continue
                if waited_at != (playing.step, seat, betting):
                    waited_at = playing.step, seat, betting
                    beats = BETTING_BEATS if betting else ROUND_BEATS if _lull(playing) else 1
                    deadline = clock() + beats * self.beat
                if everyone is None and clock() < deadline:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(woken.wait(), deadline - clock())
                else:
                    await self._move(playing, seat)
                woken.set()
        finally:
            del self.awake[game_id]
            self.hurried.pop(game_id, None)

    def _look(self, game_id: int, tavern: Tavern) -> tuple[Match, bool]:
        """The game as it stands, once NPCs have made their side bets, and whether more can be."""
        playing = matches.match(tavern, game_id)
        betting = side_bets.pausing(tavern, playing)
        if betting and playing.table.driver == "web" and game_id not in self.hurried:
            npc_play.make_offer(tavern, playing)
            npc_play.take_offers(tavern, playing)
        return playing, betting

    async def _move(self, playing: Match, seat: int) -> None:
        style, option = playing.style(seat) or DEFAULT_STYLE, None
        try:
            if not playing.rolling:
                seed = self.hall.tavern.rng.getrandbits(64)
                option = await self.hall.table_worker.run(
                    npc_play.think, playing.state, style, seed
                )
            await self.hall.change(lambda tavern: npc_play.move(tavern, playing, seat, option))
        except TavernError:
            await asyncio.sleep(0.5)  # the game moved on, or the disk is full: look again


def _lull(playing: Match) -> bool:
    return playing.state.between_rounds and playing.state.round > 1
