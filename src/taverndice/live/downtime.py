"""Downtime on a running tavern. Its games are played as a slow sum, so no table waits."""

from taverndice.live.desk import Desk
from taverndice.live.host import Runner
from taverndice.live.messages import Message
from taverndice.tavern.play.downtime import downtime
from taverndice.tavern.play.downtime.downtime_story import ShowStory
from taverndice.tavern.tavern import GM, Tavern


async def settle(desk: Desk, slow_sums: Runner, message: Message) -> int:
    def plan(tavern: Tavern) -> int | downtime.Plan:
        asked = message.command(tavern)
        assert isinstance(asked, downtime.Downtime)
        return tavern.answered(asked, GM, message.id) or downtime.plan(tavern, asked)

    if isinstance(planned := await desk.read(plan), int):
        return planned
    written = downtime.Settle(planned=planned, games=await slow_sums(downtime.play, planned))

    def write(tavern: Tavern) -> int:
        with tavern.together():
            recap = tavern.do(written, GM, message.id)
            tavern.do(ShowStory(recap=recap))
        return recap

    return await desk.change(write)
