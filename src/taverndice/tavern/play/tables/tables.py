"""Tables: who sits where, at what, and for how much."""

from collections import OrderedDict
from typing import NamedTuple

from taverndice.core.errors import TavernError
from taverndice.core.game import Rules
from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import THE_HOUSE, Member
from taverndice.tavern.play.tables import deadline
from taverndice.tavern.rows import scene_rows, sitter_rows, table_rows
from taverndice.tavern.rows.table_rows import Driver
from taverndice.tavern.tavern import Tavern, tracked

MAX_SITTERS = 12
MAX_TURNS = 1_000


class Sitter(NamedTuple):
    """Without their games or their word, so that play does not change what is made from it."""

    table_id: int
    person: Member
    stand_in: str | None
    leaving: bool

    @property
    def style(self) -> str | None:
        """How the program plays this seat, or None where a person does."""
        return self.stand_in or self.person.style


class Terms(NamedTuple):
    """What a table is, apart from who is at it."""

    id: int
    title: str
    rules: Rules
    stake: int
    place: int
    banker: int | None  # where the game has a house and it does not pass round
    turns: int  # how often each sitter plays, and banks, where it does
    pauses: bool  # for side bets, before each roll
    hurried: bool
    driver: Driver  # which process moves its NPCs
    open: bool
    look: str  # its place's
    deadline: int | None  # when it is to wrap up
    stopped: bool  # by the watch, or for closing up
    last_call: bool  # whether no more games start here

    def check_takes_games(self) -> None:
        if self.last_call:
            raise TavernError("No more games start here, unless the game master plays on.")


class Table(NamedTuple):
    terms: Terms
    house: Member | None
    sitters: dict[int, Sitter]

    @property
    def id(self) -> int:
        return self.terms.id

    @property
    def rules(self) -> Rules:
        return self.terms.rules

    @property
    def seated(self) -> list[Member]:
        return [sitter.person for sitter in self.sitters.values()]

    @property
    def company(self) -> list[Member]:
        """The banker, and then those who sit."""
        return [self.house, *self.seated] if self.house else self.seated

    def has(self, person_id: int) -> bool:
        return person_id in self.sitters or person_id == self.terms.banker

    def sitter(self, who: Member) -> Sitter:
        if who.id == self.terms.banker:
            raise TavernError(f"{who.name} banks here. For another banker, open a new table.")
        if who.id not in self.sitters:
            raise TavernError(f"{who.name} is not at this table. Sit down first.")
        return self.sitters[who.id]


@tracked
def terms(tavern: Tavern, table_id: int) -> Terms:
    row = table_rows.get(tavern, table_id)
    rules = row.rules
    place = characters.member(tavern, row.place)
    clock = deadline.current(tavern)
    stopped = row.stopped_in is not None and row.stopped_in == deadline.tonight(tavern)
    return Terms(
        id=table_id,
        title=rules.name if place.id == THE_HOUSE else f"{rules.name} at {place.name}",
        rules=rules,
        stake=row.stake,
        place=place.id,
        banker=row.house if rules.banked and not row.turns else None,
        turns=row.turns,
        pauses=bool(row.pauses),
        hurried=bool(row.hurried),
        driver=row.driver,
        open=bool(row.open),
        look=scene_rows.get(tavern, place.id).look,
        deadline=clock.time if clock else None,
        stopped=stopped,
        last_call=stopped or bool(clock and clock.run_out),
    )


@tracked
def table(tavern: Tavern, table_id: int) -> Table:
    found = terms(tavern, table_id)
    house = characters.member(tavern, found.banker) if found.banker else None
    sitters = OrderedDict[int, Sitter]()  # which is equal only in the same order
    for row in sitter_rows.at(tavern, table_id):
        who = characters.member(tavern, row.person)
        sitters[who.id] = Sitter(table_id, who, row.stand_in, row.leaving)
    return Table(found, house, sitters)


@tracked
def sitter(tavern: Tavern, table_id: int, person_id: int) -> Sitter | None:
    return table(tavern, table_id).sitters.get(person_id)


@tracked
def latest_games(tavern: Tavern, table_id: int) -> dict[int, int]:
    """Each sitter's latest game here, if they have had one."""
    return {row.person: row.latest for row in sitter_rows.at(tavern, table_id) if row.latest}


@tracked
def latest_game_of(tavern: Tavern, table_id: int, person_id: int) -> int | None:
    return latest_games(tavern, table_id).get(person_id)


@tracked
def agreed(tavern: Tavern, table_id: int) -> frozenset[int]:
    """Who has said that they are in for the next game."""
    return frozenset(row.person for row in sitter_rows.at(tavern, table_id) if row.agreed)


def behind(tavern: Tavern, table_id: int) -> list[int]:
    """Who has yet to play against the house, this time round the table."""
    return [row.person for row in sitter_rows.at(tavern, table_id) if row.behind]


def open_table(tavern: Tavern, table_id: int) -> Table:
    found = table(tavern, table_id)
    if not found.terms.open:
        raise TavernError("That table has closed. Pick one that is open.")
    return found


@tracked
def tables_of(tavern: Tavern, person_id: int) -> tuple[int, ...]:
    """The open tables where they have a seat or bank. They are at the first."""
    seats = sitter_rows.tables_of(tavern, person_id)
    banks = [at for at in table_rows.with_house(tavern, person_id) if terms(tavern, at).banker]
    here = sitter_rows.whereabouts(tavern, person_id)
    return tuple(sorted(seats + banks, key=lambda at: at != here))


def seated_at(tavern: Tavern, person_id: int) -> int | None:
    return next(iter(tables_of(tavern, person_id)), None)
