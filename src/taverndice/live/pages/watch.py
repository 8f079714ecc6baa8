"""A phone that only watches."""

from typing import NamedTuple

from taverndice.live.actions import Panels, panel
from taverndice.live.log import LogLine
from taverndice.live.pages.phone import Lobby, Notices, Others, Stage, phone_view
from taverndice.live.table_view import RulesView
from taverndice.live.viewers import WATCHER
from taverndice.live.views import by_slot
from taverndice.tavern.tavern import Tavern

_NO_TABLE = panel("lobby", "lobby", "Waiting for a table to open…")


class WatchView(NamedTuple):
    top: str  # the room code, with which they can still join
    notices: Notices
    stage: Stage
    bets: Panels
    others: Others | None
    log: tuple[LogLine, ...]
    things: Panels
    info: RulesView | None


def watch_view(tavern: Tavern, table_id: int | None, code: str) -> WatchView:
    phone = phone_view(tavern, WATCHER, table_id)
    slots = by_slot(tavern, WATCHER, table_id)
    lobby = Lobby(slots["lobby"] or _NO_TABLE, on_a_visit=False)
    return WatchView(
        top=code,
        notices=phone.notices,
        stage=phone.stage if table_id else Stage(lobby=lobby),
        bets=slots["bets"],
        others=phone.others,
        log=phone.log,
        things=phone.things,
        info=phone.info,
    )
