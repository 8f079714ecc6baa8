"""The game master's page of recaps: the one in hand, and links to every other."""

from collections.abc import Mapping
from itertools import islice

from taverndice.live.actions import Link, Offers, Panels, panel, row
from taverndice.live.panels import closing, sheet
from taverndice.tavern.economy import recap_reports as reports
from taverndice.tavern.economy import recaps
from taverndice.tavern.economy.cashing_out import CashOut
from taverndice.tavern.play.tables import matches
from taverndice.tavern.tavern import GM, Tavern

LISTED = 20


def panels(tavern: Tavern, query: Mapping[str, int]) -> Panels:
    """The query may name a `recap` or a `night`, and where the lists start: `before`, `until`."""
    return (
        _in_hand(tavern, query) + _earlier(tavern, query) + _nights(tavern, query) + _games(tavern)
    )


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
    found += sheet.not_yet_told(tavern, "sheet", shown.new_lines)
    ending = closing.progress(tavern) + closing.close_up(tavern)
    found += tuple(part._replace(slot="sheet") for part in ending)
    cash_out = Offers(tavern, GM)("Cash everyone out", CashOut(), confirm=sure)
    return found + panel("sheet", "cash-out", cash_out)


def _earlier(tavern: Tavern, query: Mapping[str, int]) -> Panels:
    filed = recaps.earlier(tavern, LISTED + 1, query.get("before"))
    rows = (
        row(
            reports.title(recap),
            text="; ".join(reports.sheets(recap, tavern.coins)[:12]),
            link=f"gm/recap?recap={recap.id}",
        )
        for recap in filed[:LISTED]
    )
    older = Link("Older recaps", f"gm/recap?before={filed[-2].id}") if len(filed) > LISTED else None
    return panel("sheet", "earlier", *rows, older, title="Cashed out")


def _nights(tavern: Tavern, query: Mapping[str, int]) -> Panels:
    until = query.get("until")
    wanted = (night for night in recaps.nights_of_play(tavern) if not until or night.id <= until)
    played = list(islice(wanted, LISTED + 1))
    rows = (
        row(reports.when(night.began), link=f"gm/recap?night={night.id}")
        for night in played[:LISTED]
    )
    more = Link("Older nights", f"gm/recap?until={played[-1].id}") if len(played) > LISTED else None
    return panel("sheet", "nights", *rows, more, title="Nights")


def _games(tavern: Tavern) -> Panels:
    rows = (
        row(
            f"Record {game.id}",
            text=f"{game.rules.name}: {game.summary(tavern.coins)}",
            link=f"gm/games/{game.id}.json",
        )
        for game in matches.past_games(tavern, LISTED)
    )
    return panel("sheet", "games", *rows, title="The latest games")
