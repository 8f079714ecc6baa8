"""Runs of bad luck."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from taverndice.tavern.economy import results
from taverndice.tavern.economy.results import Selection
from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import Member
from taverndice.tavern.tavern import Tavern


class Run(NamedTuple):
    who: Member
    games: int
    lost: int


def worst(tavern: Tavern, which: Selection) -> Run | None:
    """The games in a row that cost a player or an NPC the most."""
    paid: dict[Member, list[int]] = defaultdict(list)
    for person_id, amount in results.game_by_game(tavern, which):
        paid[characters.member(tavern, person_id)].append(amount)
    runs = []
    for who, amounts in paid.items():
        for losing, in_a_row in groupby(amounts, lambda amount: amount < 0):
            if losing and who.kind != "place":
                losses = list(in_a_row)
                runs.append(Run(who, len(losses), -sum(losses)))
    return max(runs, key=lambda run: (run.lost, run.games, run.who.kind == "player"), default=None)
