"""A recap for people to read: as text, as a spreadsheet, with luck, and with a dice tally."""

import csv
import io
from datetime import datetime

from taverndice.core.money import Coins
from taverndice.core.text import counted, tidy
from taverndice.tavern.economy.recaps import Line, Recap


def when(time: int) -> str:
    return f"{datetime.fromtimestamp(time):%Y-%m-%d %H:%M}"


def sheet(line: Line, coins: Coins) -> str:
    """What to write on a character sheet: "Ada +35 gp"."""
    parts = {"side bets": line.side_bets, "given or taken": line.gifts}
    notes = [f"{what} {coins.signed(amount)}" for what, amount in parts.items() if amount]
    notes += [f"owes {coins.show(line.owes)}"] * bool(line.owes)
    result = coins.signed(line.net) if line.net else "breaks even"
    return f"{line.person.name} {result}" + f" ({', '.join(notes)})" * bool(notes)


def text(recap: Recap, coins: Coins) -> list[str]:
    """Lines to paste into a chat."""
    if not recap.lines:
        return ["Nothing has been won or lost since everyone last cashed out."]
    title = "Since everyone last cashed out"
    if recap.time:
        title = f"Recap {recap.id}, cashed out" if recap.id else "The whole evening, up to"
        title += f" {when(recap.time)}"
    lines = [f"{title}: {counted(recap.games, 'game')}."]
    lines += [sheet(line, coins) for line in recap.lines]
    if recap.biggest:
        lines.append(f"Biggest win: {recap.biggest[0].name}, {coins.show(recap.biggest[1])}.")
    return lines


def data(recap: Recap) -> dict[str, object]:
    biggest = recap.biggest and {"name": recap.biggest[0].name, "amount": recap.biggest[1]}
    return {
        "games": recap.games,
        "net": {line.person.name: line.net for line in recap.lines},
        "owes": {line.person.name: line.owes for line in recap.lines if line.owes},
        "biggest_win": biggest,
    }


def spreadsheet(recap: Recap) -> str:
    """CSV, with amounts in the smallest coin."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(["name", "games", "net", "side_bets", "gifts", "owes"])
    for line in recap.lines:
        name = line.person.name
        # Where ";" separates cells, a formula could also start in the middle of a name.
        cell = "'" * (tidy(name)[0] in "=+-@") + name.replace(";", ",")
        writer.writerow([cell, line.games, line.net, line.side_bets, line.gifts, line.owes])
    return out.getvalue()
