"""One of the game master's books."""

from collections.abc import Mapping
from typing import NamedTuple

from taverndice.live.actions import Panels
from taverndice.live.books import book_view
from taverndice.tavern.tavern import Tavern


class BookView(NamedTuple):
    knocks: Panels
    book: Panels


def book_page(tavern: Tavern, name: str, asked: Mapping[str, int]) -> BookView:
    view = book_view(tavern, name, asked)
    return BookView(knocks=view.slot("notice", "request"), book=view.slot("book"))
