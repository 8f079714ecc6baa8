"""A recap for people and programs to read: as text, as data, and as a spreadsheet."""

import csv
import io
from datetime import datetime

from taverndice.core.money import Coins
from taverndice.core.text import counted, listed, tidy
from taverndice.tavern.economy.recaps import Recap, Total

_TITLES = {
    "night": "The night of {when}",
    "between": "Recap {id}, between visits, {when}",
    "downtime": "Recap {id}, downtime, {when}",
}
_THINGS = {  # by how it stands, and whether the line is its owner's
    ("lost", True): "loses {thing} to {lent_by}",
    ("lost", False): "gains {thing} from {name}",
    ("pawned", True): "has pawned {thing} to {lent_by}",
    ("pawned", False): "holds {thing} for {name}",
}


def when(time: int | None) -> str:
    """With no time, now."""
    return f"{datetime.fromtimestamp(time) if time else datetime.now():%Y-%m-%d %H:%M}"


def file_name(recap: Recap, ending: str) -> str:
    what, number = "night" if recap.kind == "night" else "recap", f"-{recap.id}" * bool(recap.id)
    return f"{what}-{when(recap.time)[:10]}{number}.{ending}"


def title(recap: Recap) -> str:
    if recap.kind == "open":
        return "Since everyone last cashed out"
    words = _TITLES.get(recap.kind, "Recap {id}, cashed out {when}")
    return words.format(id=recap.id, when=when(recap.time))


def sheet(line: Total, coins: Coins) -> str:
    """What to write on a character sheet: "Ada +35 gp"."""
    parts = {"side bets": line.side_bets, "given or taken": line.gifts}
    notes = [f"{what} {coins.signed(amount)}" for what, amount in parts.items() if amount]
    notes += [f"owes {coins.show(line.owes)}"] * bool(line.owes)
    result = coins.signed(line.net) if line.net else "breaks even"
    return _with_things(line, result + f" ({', '.join(notes)})" * bool(notes))


def _with_things(line: Total, result: str) -> str:
    things = (
        _THINGS[pawn.status, pawn.person == line.person.id].format_map(pawn._asdict())
        for pawn in line.things
    )
    return ", and ".join([f"{line.person.name} {result}", *things])


def text(recap: Recap, coins: Coins) -> list[str]:
    """Lines to paste into a chat."""
    if recap.totals or recap.kind != "open":
        lines = [f"{title(recap)}: {counted(recap.games, 'game')}."]
    else:
        lines = ["Nothing has been won or lost since everyone last cashed out."]
    lines += [sheet(line, coins) for line in recap.totals]
    if recap.winners:
        names, each = listed(who.name for who in recap.winners), " each" * bool(recap.winners[1:])
        lines.append(f"Biggest win: {names}, {coins.show(recap.biggest)}{each}.")
    lines += [
        f"Left earlier, and already told: {sheet(total, coins)}" for total in recap.left_earlier
    ]
    return lines + between_visits(recap, coins)


def between_visits(recap: Recap, coins: Coins) -> list[str]:
    return [
        f"Between visits, if not yet on the sheet: {_with_things(line, coins.signed(line.net))}"
        for line in recap.between_visits
    ]


def data(recap: Recap) -> dict[str, object]:
    names = [who.name for who in recap.winners]
    return {
        "games": recap.games,
        "net": {line.person.name: line.net for line in recap.totals},
        "owes": {line.person.name: line.owes for line in recap.totals if line.owes},
        "biggest_win": {"amount": recap.biggest} if names else None,
        "biggest_winners": names,
        "things": [
            {"thing": pawn.thing, "from": pawn.name, "to": pawn.lent_by}
            for pawn in recap.things
            if pawn.status == "lost"
        ],
        "left_earlier": {line.person.name: line.net for line in recap.left_earlier},
        "between_visits": {line.person.name: line.net for line in recap.between_visits},
        "date": when(recap.time)[:10],
    }


def _cell(typed: str) -> str:
    """Text that stays text. Where ";" separates cells, a formula could start in the middle."""
    return "'" * tidy(typed).startswith(tuple("=+-@")) + typed.replace(";", ",")


def spreadsheet(recap: Recap, coins: Coins) -> str:
    """CSV, with amounts in the smallest coin. Written as "utf-8-sig", Excel reads its accents."""
    out, unit, date = io.StringIO(), _cell(coins.change[-1].plural), when(recap.time)[:10]
    writer = csv.writer(out, lineterminator="\n")
    sums = ["games", "net", "side_bets", "gifts", "owes", "loans"]
    writer.writerow(["name", *sums, "left_earlier", "between_visits", "unit", "date", "sheet"])
    early = {total.person: total.net for total in recap.left_earlier}
    between = {total.person: total.net for total in recap.between_visits}
    lines = {total.person: total for total in recap.totals}
    for who in recap.people:
        figures = [getattr(lines.get(who, Total(who)), total) for total in sums]
        figures += [early.get(who, 0), between.get(who, 0)]
        told = _cell(sheet(lines[who], coins)) if who in lines else ""
        writer.writerow([_cell(who.name), *figures, unit, date, told])
    return out.getvalue()
