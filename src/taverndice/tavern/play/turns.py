"""Turns as the house: whose turn it is, and the running score."""

from collections import Counter
from dataclasses import dataclass

from taverndice.core.report import Section
from taverndice.core.text import counted
from taverndice.tavern.people.characters import Person
from taverndice.tavern.play.tables import Table
from taverndice.tavern.tavern import Tavern

USUAL_RULES = "crabjack-half"  # the inventor's suggestion


@dataclass(frozen=True)
class Score:
    person: Person
    played: int
    banked: int
    net: int


def _pair(at: Table, number: int) -> list[Person]:
    """In each lap everyone plays once and banks once, against a different neighbour each lap."""
    seated = at.seated
    lap, player = divmod(number, len(seated))
    return [seated[player], seated[(player + 1 + lap % (len(seated) - 1)) % len(seated)]]


def games_played(tavern: Tavern, at: Table) -> int:
    sql = "SELECT count(*) FROM games WHERE table_id = ? AND ended = 'played'"
    return int(tavern.db.value(sql, at.id))


def next_pair(tavern: Tavern, at: Table) -> list[Person] | None:
    """The player and the house for the next game, or None once every turn is taken."""
    number = games_played(tavern, at)
    return _pair(at, number) if number < at.turns * len(at.sitters) else None


def scores(tavern: Tavern, at: Table) -> list[Score]:
    pairs = [_pair(at, number) for number in range(games_played(tavern, at))]
    played, banked = (Counter(pair[seat].id for pair in pairs) for seat in (0, 1))
    sql = """SELECT person, sum(amount) FROM games JOIN results ON game = games.id
        WHERE table_id = ? AND kind = 'game' AND NOT undone GROUP BY person"""
    net = tavern.db.pairs(sql, at.id)
    return [
        Score(sitter.person, played[key], banked[key], net.get(key, 0))
        for key, sitter in at.sitters.items()
    ]


def score_section(tavern: Tavern, at: Table) -> Section:
    rows = [
        [it.person.name, str(it.played), str(it.banked), tavern.coins.signed(it.net)]
        for it in scores(tavern, at)
    ]
    title = f"The score, with {counted(at.turns, 'turn')} each to play and to bank"
    return Section(title, head=["Who", "Played", "Banked", "Score"], rows=rows, align="<>>>")


def shortfall(tavern: Tavern, at: Table) -> str:
    """Who has had fewer turns than was agreed, or nothing where all are taken."""
    short = [
        f"{score.person.name} {counted(at.turns - score.played, 'turn')} to play and "
        f"{at.turns - score.banked} to bank"
        for score in scores(tavern, at)
        if min(score.played, score.banked) < at.turns
    ]
    return f"Short of turns: {'; '.join(short)}." if short else ""
