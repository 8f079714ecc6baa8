"""One of the game master's pages on the whole campaign."""

from collections.abc import Mapping
from typing import NamedTuple

from taverndice.live.actions import Panels
from taverndice.live.sheets import sheet_view
from taverndice.tavern.tavern import Tavern


class SheetView(NamedTuple):
    knocks: Panels
    sheet: Panels


def sheet_page(tavern: Tavern, name: str, asked: Mapping[str, int]) -> SheetView:
    view = sheet_view(tavern, name, asked)
    return SheetView(knocks=view.slot("notice", "request"), sheet=view.slot("sheet"))
