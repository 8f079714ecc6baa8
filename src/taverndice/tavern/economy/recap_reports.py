"""A recap for people and programs to read: as text, as data, and as a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from datetime import datetime

from taverndice.core.money import Coins
from taverndice.core.text import MAX_TYPED, counted, listed, tidy
from taverndice.tavern.economy.recaps import Recap
from taverndice.tavern.economy.totals import Total

_TITLES = {
    "night": "The night of {when}",
    "between": "Recap {id}, between visits, {when}",
    "downtime": "Recap {id}, downtime, {when}",
}
_COLUMNS = "name games net side_bets gifts owes loans left_earlier between_visits unit date sheet"


def when(time: int | None) -> str:
    """With no time, now."""
    return f"{datetime.fromtimestamp(time) if time else datetime.now():%Y-%m-%d %H:%M}"


def _date(recap: Recap) -> str:
    return when(recap.time).partition(" ")[0]


def file_name(recap: Recap, ending: str) -> str:
    what = "night" if recap.kind == "night" else "recap"
    number = f"-{recap.id}" if recap.id else ""
    return f"{what}-{_date(recap)}{number}.{ending}"


def title(recap: Recap) -> str:
    if recap.kind == "open":
        return "Since everyone last cashed out"
    words = _TITLES.get(recap.kind, "Recap {id}, cashed out {when}")
    return words.format(id=recap.id, when=when(recap.time))


def sheet(recap: Recap, total: Total, coins: Coins) -> list[str]:
    """A player's own lines, which say whether they are told. Anyone else has only their total."""
    own = [line.words(coins) for line in recap.lines if line.total.person == total.person]
    return own or [total.words(coins)]


def sheets(recap: Recap, coins: Coins) -> list[str]:
    return [words for total in recap.totals for words in sheet(recap, total, coins)]


def text(recap: Recap, coins: Coins) -> list[str]:
    """To paste into a chat."""
    if recap.totals or recap.kind != "open":
        said = [f"{title(recap)}: {counted(recap.games, 'game')}."]
    else:
        said = ["Nothing has been won or lost since everyone last cashed out."]
    said += sheets(recap, coins)
    if recap.winners:
        names = listed(who.name for who in recap.winners)
        each = " each" if len(recap.winners) > 1 else ""
        said.append(f"Biggest win: {names}, {coins.show(recap.biggest)}{each}.")
    said += [f"Left earlier: {line.words(coins)}" for line in recap.left_earlier.lines]
    return said + between_visits(recap, coins)


def between_visits(recap: Recap, coins: Coins) -> list[str]:
    return [f"Between visits: {line.words(coins)}" for line in recap.between_visits.lines]


def _nets(totals: Iterable[Total]) -> dict[str, int]:
    return {total.person.name: total.net for total in totals}


def data(recap: Recap) -> dict[str, object]:
    return {
        "games": recap.games,
        "net": _nets(recap.totals),
        "owes": {who.name: owed for who, owed in recap.owes.items()},
        "biggest_win": {"amount": recap.biggest} if recap.winners else None,
        "biggest_winners": [who.name for who in recap.winners],
        "things": [
            {"thing": debt.thing, "from": debt.debtor.name, "to": debt.holder.name}
            for debt in recap.seized
        ],
        "left_earlier": _nets(recap.left_earlier.totals),
        "between_visits": _nets(recap.between_visits.totals),
        "date": _date(recap),
    }


def _cell(typed: str) -> str:
    """Text that stays text. Where ";" separates cells, a formula could start in the middle."""
    cell = typed.replace(";", ",")
    return f"'{cell}" if tidy(typed[:MAX_TYPED]).startswith(tuple("=+-@")) else cell


def spreadsheet(recap: Recap, coins: Coins) -> str:
    """CSV, with amounts in the smallest coin. Written as "utf-8-sig", Excel reads its accents."""
    out = io.StringIO()
    writer = csv.DictWriter(out, _COLUMNS.split(), lineterminator="\n")
    writer.writeheader()
    totals = {total.person: total for total in recap.totals}
    early = {total.person: total.net for total in recap.left_earlier.totals}
    between = {total.person: total.net for total in recap.between_visits.totals}
    owes = recap.owes
    for who in recap.people:
        total = totals.get(who, Total(who))
        writer.writerow(
            {
                "name": _cell(who.name),
                "games": total.games,
                "net": total.net,
                "side_bets": total.side_bets,
                "gifts": total.gifts,
                "owes": owes.get(who, 0),
                "loans": total.loans,
                "left_earlier": early.get(who, 0),
                "between_visits": between.get(who, 0),
                "unit": _cell(coins.change[-1].plural),
                "date": _date(recap),
                "sheet": _cell(". ".join(sheet(recap, total, coins))) if who in totals else "",
            }
        )
    return out.getvalue()
