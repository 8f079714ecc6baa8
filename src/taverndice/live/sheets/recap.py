"""The game master's page of recaps: the one in hand, and links to every other."""

from collections.abc import Mapping
from itertools import islice

from taverndice.live.actions import Link, Offers, Panels, panel, row
from taverndice.live.panels import closing
from taverndice.tavern.economy import recap_reports as reports
from taverndice.tavern.economy import recaps
from taverndice.tavern.economy.cashing_out import CashOut
from taverndice.tavern.play.tables import matches
from taverndice.tavern.tavern import GM, Tavern

LISTED = 20


def panels(tavern: Tavern, query: Mapping[str, int]) -> Panels:
    """The query may name a `recap` or a `night`, and where the lists start: `before`, `until`."""
    return _in_hand(tavern, query) + _earlier(tavern, query) + _games(tavern)


def _in_hand(tavern: Tavern, query: Mapping[str, int]) -> Panels:
    if night := query.get("night"):
        return closing.recap_panel(tavern, recaps.evening(tavern, night), f"night={night}")
    shown = recaps.recap(tavern, query.get("recap"))
    if not (shown.id or shown.totals):
        shown = next(iter(recaps.earlier(tavern, 1)), shown)
    found = closing.recap_panel(tavern, shown, f"recap={shown.id}" if shown.id else "")
    if query.get("recap"):
        return found
    sure = "Cash everyone out? Their purses go back onto their sheets, and the tables stay open."
    found += panel(
        "sheet", "cash-out", Offers(tavern, GM)("Cash everyone out", CashOut(), confirm=sure)
    )
    return found + tuple(it._replace(slot="sheet") for it in closing.close_up(tavern))


def _earlier(tavern: Tavern, query: Mapping[str, int]) -> Panels:
    filed, coins = recaps.earlier(tavern, LISTED + 1, query.get("before")), tavern.coins
    rows = (
        row(
            reports.title(it),
            text="; ".join(reports.sheet(line, coins) for line in it.totals[:12]),
            link=f"gm/recap?recap={it.id}",
        )
        for it in filed[:LISTED]
    )
    older = Link("Older recaps", f"gm/recap?before={filed[-2].id}") if filed[LISTED:] else None
    until = query.get("until")
    played = [
        *islice(
            (it for it in recaps.nights_of_play(tavern) if not until or it.id <= until), LISTED + 1
        )
    ]
    dates = (row(reports.when(it.began), link=f"gm/recap?night={it.id}") for it in played[:LISTED])
    more = Link("Older nights", f"gm/recap?until={played[-1].id}") if played[LISTED:] else None
    return panel("sheet", "earlier", *rows, older, title="Cashed out") + panel(
        "sheet", "nights", *dates, more, title="Nights"
    )


def _games(tavern: Tavern) -> Panels:
    rows = (
        row(
            f"Record {it.id}",
            text=f"{it.rules.name}: {it.summary(tavern.coins)}",
            link=f"gm/games/{it.id}.json",
        )
        for it in matches.past_games(tavern, LISTED)
    )
    return panel("sheet", "games", *rows, title="The latest games")
