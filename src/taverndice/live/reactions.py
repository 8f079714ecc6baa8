"""Cheers and jeers. They reach the pages that are open, and are never written down."""

import time
from itertools import count
from typing import NamedTuple

from taverndice.live import messages
from taverndice.live.actions import Offers, Panels, panel
from taverndice.live.desk import Desk
from taverndice.live.messages import Message
from taverndice.live.viewers import Viewer
from taverndice.tavern.people import characters
from taverndice.tavern.people.emblems import Emblem
from taverndice.tavern.play.tables.cheers import SHOUTS, React
from taverndice.tavern.tavern import GM, Tavern, tracked

BREATH = 2  # seconds between one person's shouts
KEPT = 8  # for a page that is slow to hear


class Shout(NamedTuple):
    id: int
    reaction: str
    who: str
    emblem: Emblem
    words: str


def panels(tavern: Tavern, viewer: Viewer, table_id: int) -> Panels:
    return _shouts(tavern, table_id) if viewer.person else ()


@tracked
def _shouts(tavern: Tavern, table_id: int) -> Panels:
    """They are the same for every player."""
    offer = Offers(tavern, GM)
    each = (
        offer(words, React(table=table_id, reaction=reaction), look="quiet")
        for reaction, words in SHOUTS.items()
    )
    return panel("cheer", "cheer", *each)


def heard(tavern: Tavern, table_id: int | None) -> tuple[Shout, ...]:
    return tavern.db.tracker.recall(("shouts", table_id)) or ()


class Audience:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._ids = count(1)
        self._quiet_until: dict[int, float] = {}

    async def react(self, viewer: Viewer, message: Message) -> str | None:
        def shout(tavern: Tavern) -> str | None:
            asked = messages.checked(tavern, viewer, message)
            actor = messages.actor_of(tavern, viewer, asked)
            assert isinstance(asked, React)
            if (now := time.monotonic()) < self._quiet_until.get(actor, 0):
                return "Catch your breath, then shout again."
            self._quiet_until[actor] = now + BREATH
            who = characters.member(tavern, actor)
            made = Shout(
                next(self._ids), asked.reaction, who.name, who.emblem, SHOUTS[asked.reaction]
            )
            latest = (*heard(tavern, asked.table), made)[-KEPT:]
            tavern.db.tracker.keep(("shouts", asked.table), latest)
            return None

        return await self.desk.change(shout)
