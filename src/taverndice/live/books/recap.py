"""The game master's page of recaps: the one in hand, and links to every other."""

from collections.abc import Mapping
from itertools import islice
from urllib.parse import urlencode

from taverndice.live.actions import Link, Offers, Panels, panel, row
from taverndice.live.panels import closing, sheet
from taverndice.tavern.economy import recap_reports as reports
from taverndice.tavern.economy import recaps
from taverndice.tavern.economy.cashing_out import CashOut
from taverndice.tavern.economy.recaps import Recap
from taverndice.tavern.play.tables import matches
from taverndice.tavern.tavern import GM, Tavern

LISTED = 20


def panels(tavern: Tavern, query: Mapping[str, int]) -> Panels:
    """The query may name a `recap` or a `night`, and where the lists start: `before`, `until`."""
    if query.get("files"):
        return _files(tavern, query)
    lists = _earlier(tavern, query) + _nights(tavern, query) + _games(tavern, query)
    return _in_hand(tavern, query) + lists


def _asked_for(tavern: Tavern, query: Mapping[str, int]) -> tuple[Recap, str]:
    """The recap in hand, and how a link names it."""
    if night := query.get("night"):
        return recaps.evening(tavern, night), f"night={night}"
    shown = recaps.recap(tavern, query.get("recap"))
    if not (shown.id or shown.totals):
        shown = next(iter(recaps.earlier(tavern, 1)), shown)
    return shown, f"recap={shown.id}" if shown.id else ""


def _in_hand(tavern: Tavern, query: Mapping[str, int]) -> Panels:
    shown, which = _asked_for(tavern, query)
    found = closing.recap_panel(tavern, shown, which)
    if query.get("recap") or query.get("night"):
        return found
    sure = "Cash everyone out? Their purses go back onto their sheets, and the tables stay open."
    found += sheet.not_yet_told(tavern, "book", shown.new_lines)
    ending = closing.progress(tavern) + closing.close_up(tavern)
    found += tuple(part._replace(slot="book") for part in ending)
    cash_out = Offers(tavern, GM)("Cash everyone out", CashOut(), confirm=sure)
    return found + panel("book", "cash-out", cash_out)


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
    return panel("book", "earlier", *rows, older, title="Cashed out")


def _nights(tavern: Tavern, query: Mapping[str, int]) -> Panels:
    until = query.get("until")
    wanted = (night for night in recaps.nights_of_play(tavern) if not until or night.id <= until)
    played = list(islice(wanted, LISTED + 1))
    rows = (
        row(reports.when(night.began), link=f"gm/recap?night={night.id}")
        for night in played[:LISTED]
    )
    more = Link("Older nights", f"gm/recap?until={played[-1].id}") if len(played) > LISTED else None
    return panel("book", "nights", *rows, more, title="Nights")


def _games(tavern: Tavern, query: Mapping[str, int]) -> Panels:
    games = matches.past_games(tavern, LISTED)
    if not games:
        return ()
    rows = (row(game.rules.name, text=game.summary(tavern.coins)) for game in games)
    files = Link("Files for programs", f"gm/recap?{urlencode({**query, 'files': 1})}")
    return panel("book", "games", *rows, files, title="The latest games")


def _files(tavern: Tavern, query: Mapping[str, int]) -> Panels:
    games = matches.past_games(tavern, LISTED)
    records = (
        row(f"Record {game.id}", text=game.summary(tavern.coins), link=f"gm/games/{game.id}.json")
        for game in games
    )
    _, which = _asked_for(tavern, query)
    recap = Link("The recap as JSON", f"gm/recap.json?{which}")
    return panel("book", "files", *records, recap, Link("Back", "gm/recap"), title="Files")
