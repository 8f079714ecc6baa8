"""Downtime on a running tavern. Only the writing takes the desk that the tables share."""

from taverndice.live.desk import Desk
from taverndice.live.messages import Message
from taverndice.live.worker import Worker
from taverndice.tavern.play.downtime import downtime
from taverndice.tavern.play.downtime.downtime_story import ShowStory
from taverndice.tavern.tavern import GM, Tavern


async def settle(desk: Desk, side_desk: Desk, worker: Worker, message: Message) -> int:
    def plan(tavern: Tavern) -> int | downtime.Plan:
        asked = message.command(tavern)
        assert isinstance(asked, downtime.Downtime)
        return tavern.answered(asked, GM, message.id) or downtime.plan(tavern, asked)

    if isinstance(planned := await side_desk.read(plan), int):
        return planned
    written = downtime.Settle(planned=planned, games=await worker.run(downtime.play, planned))

    def write(tavern: Tavern) -> int:
        with tavern.together():
            recap = tavern.do(written, GM, message.id)
            tavern.do(ShowStory(recap=recap))
        return recap

    return await desk.change(write)
