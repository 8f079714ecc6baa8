"""Tables: who sits where, at what, and for how much."""

from collections import OrderedDict
from typing import Any, Literal, NamedTuple

from taverndice.core.errors import TavernError
from taverndice.core.game import Rules
from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import THE_HOUSE, Member
from taverndice.tavern.store.rules import stored_rules
from taverndice.tavern.tavern import Tavern, tracked

MAX_SITTERS = 12
MAX_TURNS = 1_000

Driver = Literal["terminal", "web"]


class Sitter(NamedTuple):
    person: Member
    agreed: bool
    stand_in: str | None
    latest: int | None  # their latest game here
    behind: bool  # in going round the table, against the house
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
    last_call: bool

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
    for row in tavern.db.select("tables", "id", table_id):
        with tavern.db.trusted(f"table {table_id} has lost its rules"):
            rules = stored_rules(row["rules"])
        place = characters.member(tavern, row["place"]).name
        looks = tavern.db.select("scenes", "place", row["place"], only="look")
        clocks = tavern.db.select("clocks", "table_id", table_id, only="deadline, last_call")
        deadline, last_call = clocks[0] if clocks else (None, False)
        return Terms(
            title=rules.name + f" at {place}" * (row["place"] != THE_HOUSE),
            rules=rules,
            banker=row["house"] if rules.banked and not row["turns"] else None,
            **{key: row[key] for key in ("id", "stake", "place", "turns", "driver")},
            pauses=bool(row["pauses"]),
            hurried=bool(row["hurried"]),
            open=bool(row["open"]),
            look=looks[0][0] if looks else "",
            deadline=deadline,
            last_call=bool(last_call),
        )
    raise TavernError(f"There is no table {table_id}. Pick one that is open.")


@tracked
def table(tavern: Tavern, table_id: int) -> Table:
    found = terms(tavern, table_id)
    house = characters.member(tavern, found.banker) if found.banker else None
    seats = _seats(tavern, table_id)
    sitters = {who: Sitter(characters.member(tavern, who), *rest) for who, *rest in seats}
    return Table(found, house, OrderedDict(sitters))  # which is equal only in the same order


@tracked
def _seats(tavern: Tavern, table_id: int) -> list[tuple[Any, ...]]:
    only = ", ".join(Sitter._fields)
    rows = tavern.db.select("sitters", "table_id", table_id, "ORDER BY id", only=only)
    return list(map(tuple, rows))


@tracked
def sitter(tavern: Tavern, table_id: int, person_id: int) -> Sitter | None:
    return table(tavern, table_id).sitters.get(person_id)


@tracked
def stand_ins(tavern: Tavern, table_id: int) -> dict[int, str]:
    """The style of each NPC who plays a person's seat."""
    rest, only = "AND stand_in IS NOT NULL", "person, stand_in"
    return {
        row[0]: row[1] for row in tavern.db.select("sitters", "table_id", table_id, rest, only=only)
    }


def open_table(tavern: Tavern, table_id: int) -> Table:
    found = table(tavern, table_id)
    if not found.terms.open:
        raise TavernError("That table has closed. Pick one that is open.")
    return found


@tracked
def open_tables(tavern: Tavern) -> tuple[int, ...]:
    return tuple(row[0] for row in tavern.db.rows("SELECT id FROM tables WHERE open"))


@tracked
def tables_of(tavern: Tavern, person_id: int) -> tuple[int, ...]:
    """The open tables where they have a seat or bank. They are at the first."""
    select, every = tavern.db.select, open_tables(tavern)
    rest, oldest = "AND table_id >= ? ORDER BY id DESC", min(every, default=None)
    seats = select("sitters", "person", person_id, rest, oldest, only="table_id")
    banks = select("tables", "house", person_id, "AND open ORDER BY id DESC", only="id")
    found = [at for (at,) in seats if at in every]
    found += [at for (at,) in banks if terms(tavern, at).banker]
    here = [at for (at,) in select("whereabouts", "person", person_id, only="table_id")]
    return tuple(sorted(found, key=lambda at: at not in here))


def seated_at(tavern: Tavern, person_id: int) -> int | None:
    return next(iter(tables_of(tavern, person_id)), None)


def call_last(tavern: Tavern, at: Terms) -> None:
    """The clock has run out."""
    if not at.last_call:
        tavern.db.rows("UPDATE clocks SET last_call = 1 WHERE table_id = ?", at.id)
        tavern.tell("last-call", at.id)


def set_sitter(tavern: Tavern, table_id: int, person_id: int, /, **columns: object) -> None:
    changes = ", ".join(f"{name} = ?" for name in columns)
    sql = f"UPDATE sitters SET {changes} WHERE table_id = ? AND person = ?"
    tavern.db.rows(sql, *columns.values(), table_id, person_id)
