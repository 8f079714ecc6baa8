"""Each live page as named parts. A part is a field of its view, drawn by the macro of that name."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from markupsafe import Markup

from taverndice.live import log, reactions, views
from taverndice.live.books import BOOKS
from taverndice.live.log import LogLine
from taverndice.live.pages.book import BookView, book_page
from taverndice.live.pages.gm import GmView, gm_view
from taverndice.live.pages.phone import PhoneView, phone_view
from taverndice.live.pages.practice import PracticeView
from taverndice.live.pages.screen import ScreenView, screen_view
from taverndice.live.pages.shared import SharedView, shared_view
from taverndice.live.pages.watch import WatchView, watch_view
from taverndice.live.viewers import Key
from taverndice.tavern.tavern import Tavern
from taverndice.web.templating import drawn, macros

PATHS = {"play": "play", "watch": "watch", "screen": "screen", "shared": "shared", "tables": "gm"}
PATHS |= {book: f"gm/{book}" for book in BOOKS}
ON_MANY_PHONES = ("play", "watch")  # which often show the same part


class Page(NamedTuple):
    template: str
    view: PhoneView | PracticeView | WatchView | ScreenView | SharedView | GmView | BookView
    # What has been said at its table, from which the news is picked.
    table_id: int | None = None
    lines: tuple[LogLine, ...] = ()
    shouts: tuple[reactions.Shout, ...] = ()

    def draw_all(self) -> dict[str, Markup]:
        return {name: self.draw(name) for name in self.view._fields}

    def draw(self, name: str) -> Markup:
        part = getattr(self.view, name)
        if part is None:
            return Markup()
        macro: Callable[..., Markup] = getattr(macros(self.template), name)
        return drawn(macro, part) if self.template in ON_MANY_PHONES else macro(part).strip()


def make_page(name: str, key: Key, asked: Mapping[str, int], tavern: Tavern) -> Page:
    viewer = key.holder(tavern)
    if name in BOOKS:
        return Page("book", book_page(tavern, name, asked))
    table_id = views.table_for(tavern, viewer, asked.get("table"))
    if name == "tables":
        own = gm_view(tavern, table_id, asked.get("more"))
        return Page("gm", own, table_id, own.log.lines)
    shouts = reactions.heard(tavern, table_id)
    lines = log.log(tavern, viewer, table_id)
    if name == "play":
        return Page("play", phone_view(tavern, viewer, table_id), table_id, lines, shouts)
    if name == "watch":
        return Page("watch", watch_view(tavern, table_id, key.text), table_id, lines, shouts)
    view = views.view(tavern, viewer, table_id)
    if name == "shared":
        shared = shared_view(tavern, view, asked.get("more"))
        return Page("shared", shared, table_id, lines, shouts)
    return Page("screen", screen_view(tavern, view, asked.get("table")), table_id, lines, shouts)
