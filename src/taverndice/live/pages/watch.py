"""A phone that only watches."""

from typing import NamedTuple

from taverndice.live.actions import Panels, panel
from taverndice.live.log import Line
from taverndice.live.pages.phone import Lobby, Notices, Others, Stage, phone_view
from taverndice.live.table_view import RulesView
from taverndice.live.views import View

_NO_TABLE = Lobby(panel("lobby", "lobby", "Waiting for a table to open…"), on_a_visit=False)


class WatchView(NamedTuple):
    top: str  # the room code, with which they can still join
    notices: Notices
    stage: Stage
    bets: Panels
    others: Others | None
    log: tuple[Line, ...]
    things: Panels
    info: RulesView | None


def watch_view(view: View, code: str) -> WatchView:
    phone = phone_view(view)
    return WatchView(
        top=code,
        notices=phone.notices,
        stage=phone.stage if view.table else Stage(lobby=_NO_TABLE),
        bets=view.slot("bets"),
        others=phone.others,
        log=phone.log,
        things=phone.things,
        info=phone.info,
    )
