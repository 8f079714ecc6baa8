"""The game master's books: pages on the whole campaign, made of panels like any other view."""

from collections.abc import Callable, Mapping

from taverndice.live.actions import Panels
from taverndice.live.books import people, places, recap
from taverndice.live.panels import borrowing, owing, purse
from taverndice.live.viewers import GAME_MASTER
from taverndice.live.views import View
from taverndice.tavern.tavern import GM, Tavern

# Each takes the ids that were asked for, such as {"person": 3}.
BOOKS: dict[str, Callable[[Tavern, Mapping[str, int]], Panels]] = {
    "people": people.panels,
    "places": places.panels,
    "recap": recap.panels,
}


def book_view(tavern: Tavern, name: str, asked: Mapping[str, int]) -> View:
    waiting = purse.panels(tavern, GAME_MASTER, None)
    waiting += borrowing.panels(tavern, GAME_MASTER, None) + owing.on_offer(tavern, GM)
    panels = waiting + BOOKS[name](tavern, asked)
    return View(GAME_MASTER, None, None, (), panels, tavern.coins)
