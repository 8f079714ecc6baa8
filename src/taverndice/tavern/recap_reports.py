"""A recap for people to read: as text, as a spreadsheet, with luck, and with a dice tally."""

import csv
import io
import json
import math
from collections import Counter, defaultdict
from contextlib import closing
from datetime import datetime
from pathlib import Path

from taverndice.analysis.luck import Split, split
from taverndice.core.dice import parse_dice
from taverndice.core.money import Coins
from taverndice.core.report import Section
from taverndice.core.text import counted, tidy
from taverndice.tavern import matches, recaps
from taverndice.tavern.recaps import Line, Recap
from taverndice.tavern.tavern import Tavern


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


def luck(tavern: Tavern, recap: Recap) -> dict[str, Split]:
    """Each person's results in Crabjack and duels, in parts. It may need the solvers."""
    totals: dict[str, Split] = defaultdict(Split)
    for game_id, holders in recaps.games_in(tavern, recap.id).items():
        played = matches.match(tavern, game_id)
        if parts := split(matches.record(tavern, played)):
            for who, part in zip(played.owners, parts, strict=True):
                if who.id in holders:
                    totals[who.name] += part
    return dict(totals)


def luck_section(totals: dict[str, Split], coins: Coins) -> Section:
    title = "Luck and choice"
    if not totals:
        return Section(title, ["This is known for Crabjack and solved duels, and there were none."])
    return Section(
        title,
        ["Crabjack and duels, measured against perfect play, to the nearest coin."],
        ["", "The odds", "Own choices", "Rivals'", "Luck"],
        [[name, *(coins.signed(round(p)) for p in it.parts)] for name, it in totals.items()],
        "<>>>>",
    )


def luck_and_dice(path: Path, recap_id: int | None) -> list[Section]:
    """For a worker process, which reads the campaign by itself."""
    tavern = Tavern(path)
    with closing(tavern.db), tavern.db.transaction("DEFERRED"):
        recap = recaps.recap(tavern, recap_id)
        parts = luck(tavern, recap)
        return [luck_section(parts, tavern.coins), tally_section(tally(tavern, recap))]


def tally(tavern: Tavern, recap: Recap) -> dict[int, Counter[int]]:
    """How often each face of each virtual die came up."""
    sql = f"""SELECT dice, written FROM moves WHERE dice IS NOT NULL AND NOT undone
        AND game IN (SELECT game {recaps.FILED})"""
    faces: dict[int, Counter[int]] = defaultdict(Counter)
    for dice, written in tavern.db.rows(sql, recap.id):
        if not (roll := json.loads(written)).get("typed"):
            faces[parse_dice(dice).sides].update(roll["roll"])
    return dict(sorted(faces.items()))


def tally_section(faces: dict[int, Counter[int]]) -> Section:
    if not faces:
        return Section("The dice", ["No virtual dice were rolled."])
    rows = []
    for sides, seen in faces.items():
        rolls, middle = seen.total(), (sides + 1) / 2
        spread = min(1.96 * math.sqrt((sides**2 - 1) / 12 / rolls), middle - 1)
        average = sum(seen.elements()) / rolls
        counts = " ".join(str(seen[face]) for face in range(1, sides + 1))
        fair = f"{middle - spread:.1f}–{middle + spread:.1f}"
        rows.append(
            [f"d{sides}", f"{rolls:,}", f"{average:.1f}", fair, f"{rolls / sides:.1f}", counts]
        )
    return Section(
        "The dice",
        ["Virtual dice only. A fair die's average lands in the fair range about 19 times in 20."],
        ["Die", "Rolls", "Average", "Fair range", "Fair count", "Count of each face, from 1 up"],
        rows,
        "<>>>><",
    )
