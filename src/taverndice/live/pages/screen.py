"""The big screen, which only watches."""

from typing import NamedTuple

from taverndice.core.money import Coins
from taverndice.live import log
from taverndice.live.actions import Panels, Row
from taverndice.live.log import Line
from taverndice.live.pages.setting import Setting, setting_of
from taverndice.live.panels import bets, door
from taverndice.live.panels.door import WayIn
from taverndice.live.table_view import TableView
from taverndice.live.views import View
from taverndice.tavern.people import characters
from taverndice.tavern.tavern import Tavern

LOG_LINES = 7


class Head(NamedTuple):
    table_id: int
    title: str
    pinned: bool
    cry: Line | None


class Stage(NamedTuple):
    table: TableView | None
    guests: tuple[str, ...]  # who has come in, while there is no table to show
    coins: Coins


class Door(NamedTuple):
    way_in: WayIn
    large: bool


class Margin(NamedTuple):
    betting: bool  # whether the table is pausing for side bets
    bets: tuple[Row, ...]
    things: Panels


class ScreenView(NamedTuple):
    head: Head | None
    notices: Panels
    stage: Stage
    door: Door
    setting: Setting
    bets: Margin
    log: tuple[Line, ...]


def screen_view(tavern: Tavern, view: View, asked: int | None) -> ScreenView:
    table, notices = view.table, view.slot("notice")
    cry = None if notices else log.cry(view.log)
    wagers = tuple(bet for panel in view.slot("bets") for bet in panel.rows)
    betting = table is not None and bets.called_for(tavern, table.id)
    return ScreenView(
        head=Head(table.id, table.title, table.id == asked, cry) if table else None,
        notices=notices,
        stage=Stage(table, () if table else _guests(tavern), view.coins),
        door=Door(door.on_screen(tavern), large=not (table and table.games)),
        setting=setting_of(table),
        bets=Margin(betting, wagers, view.slot("table")),
        log=view.log[-LOG_LINES:],
    )


def _guests(tavern: Tavern) -> tuple[str, ...]:
    return tuple(characters.member(tavern, who).name for who in characters.visitors(tavern))
