"""Each live page as named parts: a macro, and the pieces of the view that it draws."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup

from taverndice.live import log, reactions, views
from taverndice.live.actions import Panels
from taverndice.live.overview import Overview, overview
from taverndice.live.panels.door import WayIn, on_screen, way_in
from taverndice.live.panels.seats import visitors
from taverndice.live.sheets import SHEETS, sheet_view
from taverndice.live.table_view import TableView
from taverndice.live.viewers import Key
from taverndice.live.views import View
from taverndice.tavern.people import characters
from taverndice.tavern.tavern import Tavern
from taverndice.web.table import gm
from taverndice.web.templating import macros

LOG_LINES, PHONE_LINES = 7, 4

Part = tuple[Any, ...]  # "template.macro", then its arguments


class Page(NamedTuple):
    name: str
    view: View
    way_in: WayIn | None
    overview: Overview | None = None
    shouts: tuple[reactions.Shout, ...] = ()
    pinned: bool = False
    guests: tuple[str, ...] = ()  # who has come in, for a big screen that has no table to show

    @property
    def parts(self) -> dict[str, Part]:
        return LAYOUTS.get(self.name, _sheet)(self)


def make_page(name: str, key: Key, asked: Mapping[str, int], tavern: Tavern) -> Page:
    viewer = key.holder(tavern)
    if name in SHEETS:
        return Page(name, sheet_view(tavern, name, asked), None)
    view = views.usual_view(tavern, viewer, asked.get("table"))
    at = view.table and view.table.id
    if name == "tables":
        return Page(name, view, way_in(tavern), overview(tavern, at))
    shouts = reactions.heard(tavern, at)
    if name == "play":
        return Page(name, view, None, shouts=shouts)
    guests = () if at else tuple(characters.member(tavern, it).name for it in visitors(tavern))
    return Page(name, view, on_screen(tavern), None, shouts, at == asked.get("table"), guests)


@lru_cache(maxsize=64)
def draw(part: Part) -> Markup:
    """What several viewers share is drawn once."""
    template, _, macro = part[0].partition(".")
    return Markup(getattr(macros(template), macro)(*part[1:]).strip())


def _play(page: Page) -> dict[str, Part]:
    view, table, coins = page.view, page.view.table, page.view.coins
    me, slots = view.me, view.panels.slots
    game, company = table and table.game, table and table.company
    seat = game.people.index(me.id) if game and me and me.id in game.people else None
    due = bool(game and seat in game.waiting) and any(it.person for it in slots["turn"])
    bets, secrets = slots["bets"] and _newest_first(slots["bets"]), slots["secret"]
    urgent = secrets and tuple(it for it in secrets if it.main_actions)
    discreet = secrets and tuple(it for it in secrets if not it.main_actions)
    if table and game:
        stage: Part = ("play.stage", game, table.company.finale, seat is None, coins)
    elif table:
        stage = ("table.welcome", table.title, table.rules)
    else:
        stage = ("play.lobby", view.slot("lobby", "sheet"), bool(me and not me.away))
    forecast = table.forecast if table and (not game or game.ended) else ()
    return {
        "top": ("play.top", me, table and table.winnings, coins),
        "notices": ("play.notices", view.slot("notice", "request") + urgent, *_setting(table)),
        "stage": stage,
        "aside": ("play.aside", discreet, slots["tools"]),
        "others": ("play.others", company, forecast, coins),
        "log": ("table.log", view.log[-PHONE_LINES:]),
        "things": ("panels.cards", slots["table"]),
        "info": ("table.info", table and table.rules),
        "menu": ("play.menu", me and me.name, slots["menu"]),
        "cheer": ("panels.plain", () if due else slots["cheer"]),
        "action": ("play.dock", bets, slots["turn"], seat, due),
    }


def _newest_first(bets: Panels) -> Panels:
    return tuple(it._replace(rows=it.rows[::-1]) for it in bets)


def _setting(table: TableView | None) -> tuple[str, int | None, bool]:
    return (table.look, table.deadline, table.last_call) if table else ("", None, False)


def _screen(page: Page) -> dict[str, Part]:
    view, table = page.view, page.view.table
    title, notices = table and (table.id, table.title), view.slot("notice")
    return {
        "head": ("screen.head", title, page.pinned, None if notices else log.cry(view.log)),
        "notices": ("panels.cards", notices),
        "stage": ("screen.stage", table, view.coins) if table else ("screen.lobby", page.guests),
        "door": ("screen.way_in", page.way_in, not (table and table.games)),
        "setting": ("table.setting", *_setting(table)),
        "bets": ("screen.margin", view.slot("bets"), view.slot("table")),
        "log": ("table.log", view.log[-LOG_LINES:]),
    }


def _tables(page: Page) -> dict[str, Part]:
    assert page.way_in and page.overview
    return gm.parts(page.view, page.way_in, page.overview)


def _sheet(page: Page) -> dict[str, Part]:
    return {
        "knocks": ("panels.cards", page.view.slot("notice", "request")),
        "sheet": ("panels.cards", page.view.slot("sheet")),
    }


LAYOUTS: dict[str, Callable[[Page], dict[str, Part]]] = {
    "play": _play,
    "screen": _screen,
    "tables": _tables,
}
PATHS = {"play": "play", "screen": "screen", "tables": "gm"} | {it: f"gm/{it}" for it in SHEETS}
