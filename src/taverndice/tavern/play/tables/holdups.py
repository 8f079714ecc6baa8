"""While a correction waits, nobody else may begin what would put it out of reach."""

from collections import Counter
from collections.abc import Container, Iterator

from taverndice.core.errors import TavernError
from taverndice.tavern.people.characters import Person
from taverndice.tavern.play.tables import matches
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.rows import bet_rows, correction_rows
from taverndice.tavern.rows.correction_rows import Correction
from taverndice.tavern.tavern import GM, Tavern


def _of_others(tavern: Tavern) -> Iterator[tuple[Correction, Match]]:
    for request in correction_rows.waiting(tavern):
        if request.asker != tavern.actor:
            yield request, matches.match(tavern, request.game)


def _refusal(tavern: Tavern, request: Correction, played: Match, because: str) -> TavernError:
    remedy = "Answer that first." if tavern.actor == GM else "Wait for the game master's answer."
    asker = played.names[request.seat]
    return TavernError(f"{asker} has asked to correct a roll, {because}. {remedy}")


def check_may_start(tavern: Tavern, shared_table: int | None, sitters: Container[int]) -> None:
    """`shared_table` is the new game's table, if that plays one game at a time."""
    for request, played in _of_others(tavern):
        wanted_back = any(who.kind == "player" and who.id in sitters for who in played.owners)
        if played.ended and (wanted_back or played.table.id == shared_table):
            raise _refusal(tavern, request, played, "so the last game may yet go on")


def check_may_stake(tavern: Tavern, who: Person, amount: int) -> None:
    for request, played in _of_others(tavern):
        paid = Counter(played.payouts if played.ended else {})
        for bet in bet_rows.settled_from(tavern, played.id, request.move):
            paid.update(bet.stakes)
            paid.update(bet.nets)
        if who.means - paid[who.id] < amount <= who.means:
            due = tavern.coins.show(paid[who.id])
            raise _refusal(tavern, request, played, f"and {who.name} may have to hand back {due}")
