"""How much of a recap was luck, and how the dice fell."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Mapping
from typing import NamedTuple

from taverndice.analysis.luck import Split, split
from taverndice.core.dice import parse_dice
from taverndice.core.money import Coins
from taverndice.core.report import Section
from taverndice.games.records import Record
from taverndice.tavern.economy import recaps
from taverndice.tavern.economy.recaps import Recap
from taverndice.tavern.play.tables import matches
from taverndice.tavern.rows import move_rows
from taverndice.tavern.tavern import Tavern


class Played(NamedTuple):
    record: Record
    names: tuple[str | None, ...]  # by seat; None for someone who is not in the recap


def luck(tavern: Tavern, recap: Recap) -> dict[str, Split]:
    return totals(read_games(tavern, recaps.games_in(tavern, recap)))


def read_games(tavern: Tavern, holders: Mapping[int, Container[int]]) -> list[Played]:
    """`holders` are the people who count in each game. One that a ruling ended is left out."""
    found = []
    for game_id, counted in holders.items():
        match = matches.match(tavern, game_id)
        if not match.ruling:
            names = tuple(who.name if who.id in counted else None for who in match.owners)
            found.append(Played(matches.record(tavern, match), names))
    return found


def totals(games: list[Played]) -> dict[str, Split]:
    """Each person's results in Crabjack and duels, in parts. It may need the solvers."""
    by_name: dict[str, Split] = defaultdict(Split)
    for record, names in games:
        if parts := split(record):
            for name, part in zip(names, parts, strict=True):
                if name:
                    by_name[name] += part
    return dict(by_name)


def luck_section(totals: dict[str, Split], coins: Coins) -> Section:
    title = "Luck and choice"
    if not totals:
        return Section(title, ["This is known for Crabjack and solved duels, and there were none."])
    return Section(
        title,
        ["Crabjack and duels, measured against perfect play, to the nearest coin."],
        ["", "The odds", "Own choices", "Rivals'", "Luck"],
        [
            [name, *(coins.signed(round(part)) for part in own.parts)]
            for name, own in totals.items()
        ],
        "<>>>>",
    )


def tally(tavern: Tavern, recap: Recap) -> dict[int, Counter[int]]:
    """How often each face of each virtual die came up."""
    faces: dict[int, Counter[int]] = defaultdict(Counter)
    for game_id in recaps.games_in(tavern, recap):
        for move in move_rows.virtual_rolls(tavern, game_id):
            faces[parse_dice(move.dice).sides].update(move.roll.faces)
    return dict(sorted(faces.items()))


def tally_section(faces: dict[int, Counter[int]]) -> Section:
    if not faces:
        return Section("The dice", ["No virtual dice were rolled."])
    rows = []
    for sides, seen in faces.items():
        rolls = seen.total()
        middle = (sides + 1) / 2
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
