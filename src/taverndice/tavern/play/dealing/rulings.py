"""Accusations, and the game master's rulings on them."""

from typing import NamedTuple

from taverndice.core.errors import TavernError
from taverndice.core.tricks import Ruling
from taverndice.tavern import ledger
from taverndice.tavern.economy import results
from taverndice.tavern.people import characters
from taverndice.tavern.play.cheating import tricks
from taverndice.tavern.play.dealing import start_and_end, taking_back
from taverndice.tavern.play.tables import formats, matches
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.rows import (
    accusation_rows,
    game_rows,
)
from taverndice.tavern.rows.accusation_rows import Accusation
from taverndice.tavern.tavern import Command, Id, OwnCommand, Stale, Tavern, tracked

REMEMBERED = 5  # tricks that one witness may yet speak of


class Sighting(NamedTuple):
    person: int
    game: int
    cheat: int


@tracked
def sightings(tavern: Tavern, person_id: int) -> tuple[Sighting, ...]:
    """The latest that they saw, and have not chosen to keep to themselves."""
    rest, only = "ORDER BY game DESC LIMIT ?", ", ".join(Sighting._fields)
    rows = tavern.db.select("witnesses", "person", person_id, rest, REMEMBERED, only=only)
    return tuple(Sighting(*row) for row in rows)


@tracked
def waiting_at(tavern: Tavern, table_id: int | None) -> tuple[int, ...]:
    """The games that wait for a ruling, at one table or at all."""
    if table_id is None:
        return accusation_rows.games_waiting(tavern)
    return accusation_rows.games_waiting_at(tavern, table_id)


def accused(tavern: Tavern, played: Match, seat: int | None) -> str:
    place = characters.member(tavern, played.table.place)
    return place.name if seat is None else played.names[seat]


@tracked
def _why_not(tavern: Tavern, game_id: int) -> str:
    """Why nobody can accuse anyone in this game now. Moves do not change it."""
    played = matches.match(tavern, game_id)
    if not (played.table.open and tricks.allowed(tavern, played.table.id)):
        return "Accusations are heard only at a table that allows tricks. Ask the game master."
    if played.accused:
        return "One accusation is waiting for a ruling already. Wait for that."
    if played.ruling or played.ended == "abandoned":
        return "That game was called off, so there is nothing left to rule on."
    if played.ended and formats.later_game(tavern, played):
        return "Another game has begun since. It is too late to speak of that one."
    return ""


@tracked
def _parties(tavern: Tavern, game_id: int) -> dict[int | None, int]:
    """Who can be accused, by seat. With no seat, it is the place."""
    place = matches.match(tavern, game_id).table.place
    return {**dict(enumerate(matches.owner_ids(tavern, game_id))), None: place}


def seat_of(tavern: Tavern, game_id: int, person_id: int) -> int | None:
    return next(seat for seat, who in _parties(tavern, game_id).items() if who == person_id)


class Accuse(OwnCommand):
    """With no seat it is the place that is accused, which need not be playing."""

    verb = "accuse"
    game: Id
    seat: Id | None = None

    def check(self, tavern: Tavern) -> None:
        if why := _why_not(tavern, self.game):
            raise TavernError(why)
        who, parties = characters.person(tavern, self.person), _parties(tavern, self.game)
        if self.seat not in parties:
            raise TavernError(f"That game has seats 0 to {len(parties) - 2}. Accuse one of them.")
        if parties[self.seat] == who.id:
            raise TavernError("Nobody accuses themselves. Pick another seat.")
        if who.away or who.retired:
            raise TavernError(f"{who.name} has left the tavern, and must come back to speak.")
        if accusation_rows.has_accused(tavern, who.id, self.game):
            raise TavernError(f"{who.name} has accused once in this game. Wait for the next.")

    def run(self, tavern: Tavern) -> None:
        played = matches.match(tavern, self.game)
        at, seat = (
            played.table.id,
            seat_of(tavern, self.game, _parties(tavern, self.game)[self.seat]),
        )
        accusation_rows.add(tavern, at, self.game, self.person, seat)
        who = characters.member(tavern, self.person).name
        tavern.tell("accuses", at, self.game, who=who, accused=accused(tavern, played, seat))


class KeepQuiet(OwnCommand):
    """It only puts the prompt away. They may still accuse."""

    verb = "keep-quiet"
    in_night = False
    game: Id
    cheat: Id | None = None  # or else whoever they saw in it

    def run(self, tavern: Tavern) -> None:
        sql = "DELETE FROM witnesses WHERE person = ? AND game = ? AND cheat = ifnull(?, cheat)"
        tavern.db.rows(sql, self.person, self.game, self.cheat)


class Rule(Command):
    verb = "rule"
    game: Id
    ruling: Ruling

    def _ruled(self, tavern: Tavern) -> tuple[Match, Match, Accusation]:
        played = matches.match(tavern, self.game)
        if not (played.accusation and played.accused):
            raise Stale("No accusation is waiting in that game, so there is nothing to rule on.")
        ruled = played.accusation._replace(ruling=self.ruling)
        return played, played._replace(accusation=ruled), ruled

    def check(self, tavern: Tavern) -> None:
        played, after, accusation = self._ruled(tavern)
        if self.ruling == "forfeit" and accusation.seat is None:
            place = accused(tavern, played, None)
            raise TavernError(
                f"{place} has no stake in this game to forfeit. Rule it void instead."
            )
        if played.ended and after.ruling:
            _check_repay(tavern, played, after)

    def run(self, tavern: Tavern) -> None:
        played, after, accusation = self._ruled(tavern)
        accusation_rows.rule(tavern, accusation.id, self.ruling)
        if not after.ruling:
            tavern.tell("ruled-dismiss", played.table.id, played.id)
            return
        game_rows.advance(tavern, played.id)
        if played.ended:
            start_and_end.tell_result(tavern, after)
            _repay(tavern, played, after)
        else:
            start_and_end.pay(tavern, played.id, "abandoned")


def check_take_back(tavern: Tavern, ruled: Match) -> None:
    """For a ruling on a game that had been played to its end."""
    _check_repay(tavern, ruled, ruled._replace(accusation=None))


def take_back(tavern: Tavern, ruled: Match) -> None:
    """The game pays as it was played, and the accusation waits again."""
    _repay(tavern, ruled, ruled._replace(accusation=None))
    game_rows.advance(tavern, ruled.id)


def _owed(before: Match, after: Match) -> dict[int, int]:
    nets = zip(before.owners, before.net, after.net, strict=True)
    return {who.id: was - now for who, was, now in nets}


def _results(tavern: Tavern, played: Match) -> list[results.Result]:
    """Side bets that were settled stand, so theirs are left out."""
    return [result for result in results.of_game(tavern, played.id) if result.kind == "game"]


def _check_repay(tavern: Tavern, before: Match, after: Match) -> None:
    taking_back.check_on_no_sheet(tavern, _results(tavern, before))
    taking_back.check_unspent(tavern, _owed(before, after))


def _repay(tavern: Tavern, before: Match, after: Match) -> None:
    """Only the difference changes hands."""
    ledger.pay_out(tavern, before.account, _owed(after, before))
    results.undo(tavern, _results(tavern, before))
    start_and_end.write_results(tavern, after)
