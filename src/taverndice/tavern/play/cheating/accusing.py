"""Who may call out a cheat, and in which game."""

from taverndice.core.errors import TavernError
from taverndice.core.tricks import ruled_nets
from taverndice.tavern.economy import results
from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import Member
from taverndice.tavern.play.cheating import witnesses
from taverndice.tavern.play.cheating.witnesses import Sighting
from taverndice.tavern.play.tables import formats, matches, tables
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.rows import accusation_rows, game_rows, table_rows
from taverndice.tavern.tavern import Id, OwnCommand, Tavern, tracked


@tracked
def suspects(tavern: Tavern, game_id: int) -> dict[int | None, Member]:
    """Each seat's owner, and under None the place if it has no seat, crooked or not."""
    owners = game_rows.owner_ids(tavern, game_id)
    place = tables.terms(tavern, game_rows.table_of(tavern, game_id)).place
    ids: dict[int | None, int] = dict(enumerate(owners))
    if place not in owners:
        ids[None] = place
    return {seat: characters.member(tavern, who) for seat, who in ids.items()}


def seat_of(tavern: Tavern, game_id: int, person_id: int) -> int | None:
    return next(seat for seat, who in suspects(tavern, game_id).items() if who.id == person_id)


@tracked
def _why_nobody_may(tavern: Tavern, game_id: int) -> str:
    played = matches.match(tavern, game_id)
    if not played.table.open:
        return "That table has closed. It is too late to speak of its games."
    if played.accused:
        return "One accusation is waiting for a ruling already. Wait for that."
    if played.called_off:
        return "That game was called off, so there is nothing left to rule on."
    return ""


@tracked
def _why_only_a_witness_may(tavern: Tavern, game_id: int) -> str:
    played = matches.match(tavern, game_id)
    if not table_rows.allows_tricks(tavern, played.table.id):
        return "Accusations are heard only at a table that allows tricks. Ask the game master."
    if played.ended and formats.later_game(tavern, played):
        return "Another game has begun since. It is too late to speak of that one."
    return ""


@tracked
def witnesses_are_heard(tavern: Tavern, game_id: int) -> bool:
    """Until its table closes, or a player in it cashes out."""
    if game_rows.table_of(tavern, game_id) not in table_rows.open_tables(tavern):
        return False
    return not any(paid.recap for paid in results.of_game(tavern, game_id) if paid.kind == "game")


def could_undo_the_harm(played: Match, seen: Sighting) -> bool:
    """Whether a ruling could cost the cheat anything that the game has not."""
    if not played.ended:
        return True
    seat = played.seat_of(seen.cheat)
    if seat is None:  # a place with no stake, for which the game can only be made void
        return seen.seat is None or played.net[seen.seat] < 0
    return played.net[seat] > ruled_nets("forfeit", seat, played.stake, played.holds)[seat]


class Accuse(OwnCommand):
    """With no seat it is the place that is accused, which need not be playing."""

    verb = "accuse"
    game: Id
    seat: Id | None = None

    def _accused(self, tavern: Tavern) -> Member:
        if self.seat is None:
            return characters.member(tavern, tables.terms(tavern, self._table(tavern)).place)
        seats = game_rows.owner_ids(tavern, self.game)
        if self.seat >= len(seats):
            raise TavernError(f"That game has seats 0 to {len(seats) - 1}. Accuse one of them.")
        return characters.member(tavern, seats[self.seat])

    def _table(self, tavern: Tavern) -> int:
        return game_rows.table_of(tavern, self.game)

    def check(self, tavern: Tavern) -> None:
        if why := _why_nobody_may(tavern, self.game):
            raise TavernError(why)
        who = characters.member(tavern, self.person)
        accused = self._accused(tavern)
        if why := _why_only_a_witness_may(tavern, self.game):
            if not witnesses.saw(tavern, who.id, self.game, accused.id):
                raise TavernError(why)
            if not witnesses_are_heard(tavern, self.game):
                raise TavernError("A player in that game has cashed out, so it is too late.")
        if accused.id == who.id:
            raise TavernError("Nobody accuses themselves. Pick another seat.")
        if who.away or who.retired:
            raise TavernError(f"{who.name} has left the tavern, and must come back to speak.")
        if accusation_rows.has_accused(tavern, who.id, self.game):
            raise TavernError(f"{who.name} has accused once in this game. Wait for the next.")

    def run(self, tavern: Tavern) -> None:
        accused = self._accused(tavern)
        table_id = self._table(tavern)
        seat = seat_of(tavern, self.game, accused.id)
        accusation_rows.add(tavern, table_id, self.game, self.person, seat)
        who = characters.member(tavern, self.person).name
        tavern.tell("accuses", table_id, self.game, who=who, accused=accused.name)
