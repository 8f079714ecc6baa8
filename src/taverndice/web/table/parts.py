"""Each live page as named parts: a macro, and the pieces of the view that it draws."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup

from taverndice.live import views
from taverndice.live.overview import Overview, overview
from taverndice.live.panels.door import WayIn, on_screen, way_in
from taverndice.live.sheets import SHEETS, sheet_view
from taverndice.live.viewers import Key
from taverndice.live.views import View
from taverndice.tavern.tavern import Tavern
from taverndice.web.table import gm
from taverndice.web.templating import macros

LOG_LINES = 7

Part = tuple[Any, ...]  # "template.macro", then its arguments


class Page(NamedTuple):
    name: str
    view: View
    way_in: WayIn | None
    overview: Overview | None = None

    @property
    def parts(self) -> dict[str, Part]:
        return LAYOUTS.get(self.name, _sheet)(self)


def make_page(name: str, key: Key, asked: Mapping[str, int], tavern: Tavern) -> Page:
    viewer = key.holder(tavern)
    if name in SHEETS:
        return Page(name, sheet_view(tavern, name, asked), None)
    view = views.usual_view(tavern, viewer, asked.get("table"))
    if name == "tables":
        return Page(name, view, way_in(tavern), overview(tavern, view.table and view.table.id))
    return Page(name, view, None if name == "play" else on_screen(tavern))


@lru_cache(maxsize=1_024)
def draw(part: Part) -> Markup:
    """What several viewers share is drawn once."""
    template, _, macro = part[0].partition(".")
    return Markup(getattr(macros(template), macro)(*part[1:]))


def _play(page: Page) -> dict[str, Part]:
    view, table = page.view, page.view.table
    game = table and table.game
    seat = game.people.index(view.me.id) if game and view.me and view.me.id in game.people else None
    if table and game:
        stage: Part = ("table.board", game, view.coins)
    elif table:
        stage = ("table.welcome", table.title, table.rules)
    else:
        stage = ("play.outside", view.slot("lobby", "sheet"))
    return {
        "top": ("play.top", view.me, view.slot("notice", "request"), view.coins),
        "stage": stage,
        "others": ("table.company", table and table.company, view.coins),
        "log": ("table.log", view.log[-LOG_LINES:]),
        "info": ("table.info", table and table.rules),
        "menu": ("play.menu", view.me and view.me.name, view.slot("secret"), view.slot("menu")),
        "action": ("play.dock", view.slot("bets", "turn"), seat, _forecast(view)),
    }


def _forecast(view: View) -> tuple[str, ...]:
    table = view.table
    return table.forecast if table and (not table.game or table.game.ended) else ()


def _screen(page: Page) -> dict[str, Part]:
    view = page.view
    return {
        "stage": ("screen.boards", view.table, view.coins),
        "door": ("screen.way_in", page.way_in),
        "bets": ("panels.cards", view.slot("bets")),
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
PATHS = {"play": "/play", "screen": "/screen", "tables": "/gm"} | {it: f"/gm/{it}" for it in SHEETS}
