"""What to write on each character sheet, now and from earlier nights."""

from collections.abc import Mapping

from taverndice.live.actions import Link, Offers, Panels, panel, row
from taverndice.tavern.economy import recap_reports as reports
from taverndice.tavern.economy import recaps
from taverndice.tavern.play import matches
from taverndice.tavern.tavern import GM, Tavern

LISTED = 30


def panels(tavern: Tavern, asked: Mapping[str, int]) -> Panels:
    coins, earlier = tavern.coins, recaps.earlier(tavern, LISTED)
    shown = recaps.recap(tavern, asked.get("recap"))
    shown = earlier[0] if earlier and not shown.lines else shown
    which, sure = f"?recap={shown.id}" * bool(shown.id), "Cash everyone out?"
    cash_out = Offers(tavern, GM)("Cash everyone out", recaps.CashOut(), look="main", confirm=sure)
    past = (row(reports.title(it), link=f"?recap={it.id}") for it in earlier)
    games = (
        row(
            f"Record {it.id}",
            text=f"{it.rules.name}: {it.summary(coins)}",
            link=f"/gm/games/{it.id}.json",
        )
        for it in matches.past_games(tavern, LISTED)
    )
    current = panel(
        "sheet",
        "recap",
        None if shown.id else cash_out,
        Link("Luck and the dice", f"/gm/luck{which}"),
        Link("CSV", f"/gm/recap.csv{which}"),
        Link("JSON", f"/gm/recap.json{which}"),
        title=reports.title(shown),
        copy="\n".join(reports.text(shown, coins)),
    )
    return (
        current
        + panel("sheet", "earlier", *past, title="Cashed out")
        + panel("sheet", "games", *games, title="The latest games")
    )
