"""Tables: who sits where, at what, and for how much."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, InstanceOf

from taverndice.core.errors import TavernError
from taverndice.core.game import Rules
from taverndice.core.models import whole
from taverndice.tavern.economy import affording
from taverndice.tavern.people import characters, places
from taverndice.tavern.people.cast import Style
from taverndice.tavern.people.characters import THE_HOUSE, Person
from taverndice.tavern.tavern import Amount, Command, Id, OwnCommand, Stake, Tavern

MAX_SITTERS = 12
MAX_TURNS = 1_000

Driver = Literal["terminal", "web"]


class Sitter(NamedTuple):
    person: Person
    agreed: bool
    stand_in: str | None
    latest: int | None  # their latest game here

    @property
    def style(self) -> str | None:
        """How the program plays this seat, or None where a person does."""
        return self.stand_in or self.person.style


class Table(NamedTuple):
    id: int
    place: Person
    house: Person  # who banks, where the game has a house and it does not pass round
    rules: Rules
    stake: int
    turns: int  # how often each sitter plays, and banks; 0 where one house banks throughout
    pauses: bool  # for side bets, before each roll
    driver: Driver  # which face moves its NPCs
    open: bool
    sitters: dict[int, Sitter]

    @property
    def solo(self) -> bool:
        """Whether each sitter plays the house alone, without waiting for the others."""
        return self.rules.banked and not self.turns

    @property
    def seated(self) -> list[Person]:
        return [sitter.person for sitter in self.sitters.values()]

    @property
    def ready(self) -> list[Person]:
        """Who is in for the next game. An NPC is, where they can afford it."""
        return [
            one.person
            for one in self.sitters.values()
            if one.agreed or (one.person.kind == "npc" and one.person.means >= self.stake)
        ]

    @property
    def title(self) -> str:
        return self.rules.name + f" at {self.place.name}" * (self.place.id != THE_HOUSE)

    def sitter(self, who: Person) -> Sitter:
        if who.id not in self.sitters and who.id == self.house.id:
            raise TavernError(f"{who.name} banks here. For another banker, open a new table.")
        if who.id not in self.sitters:
            raise TavernError(f"{who.name} is not at this table. Sit down first.")
        return self.sitters[who.id]


def table(tavern: Tavern, table_id: int) -> Table:
    rows = tavern.db.rows("SELECT * FROM tables WHERE id = ?", table_id)
    if not rows:
        raise TavernError(f"There is no table {table_id}. Pick one that is open.")
    _, place_id, house_id, rules, *rest = rows[0]
    sql = """SELECT people.*, balance, credit, agreed, stand_in, latest FROM sitters
        JOIN people ON people.id = person JOIN accounts ON accounts.id = person
        WHERE table_id = ? ORDER BY sitters.id"""
    seated = {row[0]: Sitter(Person(*row[:-3]), *row[-3:]) for row in tavern.db.rows(sql, table_id)}
    place = characters.person(tavern, place_id)
    house = place if house_id == place_id else characters.person(tavern, house_id)
    stake, turns, pauses, driver, is_open = rest
    with tavern.db.trusted(f"table {table_id} has lost its rules"):
        rules = places.stored_rules(rules)
    return Table(table_id, place, house, rules, stake, turns, pauses, driver, is_open, seated)


def open_table(tavern: Tavern, table_id: int) -> Table:
    found = table(tavern, table_id)
    if not found.open:
        raise TavernError("That table has closed. Pick one that is open.")
    return found


def open_tables(tavern: Tavern) -> list[int]:
    return [row[0] for row in tavern.db.rows("SELECT id FROM tables WHERE open")]


def seated_at(tavern: Tavern, person_id: int) -> int | None:
    """The open table where they sat down last, or else one where they bank."""
    sql = """SELECT table_id FROM sitters JOIN tables ON table_id = tables.id
        WHERE person = ? AND open ORDER BY sitters.id DESC LIMIT 1"""
    banks = "SELECT id FROM tables WHERE open AND house = ? ORDER BY id DESC"
    found = tavern.db.value(sql, person_id) or tavern.db.value(banks, person_id)
    return int(found) if found else None


def set_sitter(tavern: Tavern, at: Table, person_id: int, column: str, value: object) -> None:
    sql = f"UPDATE sitters SET {column} = ? WHERE table_id = ? AND person = ?"
    tavern.db.rows(sql, value, at.id, person_id)


def _getting_up(tavern: Tavern, who: Person) -> "Leave | None":
    """A player has one phone, and so sits at one table."""
    other = seated_at(tavern, who.id) if who.kind == "player" else None
    if other and not (old := table(tavern, other)).turns and who.id in old.sitters:
        return Leave(person=who.id, table=old.id)
    return None


def _seat(tavern: Tavern, at: Table, who: Person) -> None:
    most = MAX_SITTERS if at.rules.banked else at.rules.seats[-1]
    who.check_kind("player", "npc")
    if who.retired:
        raise TavernError(f"{who.name} has retired. Bring them back first.")
    if who.id in at.sitters or (at.solo and who.id == at.house.id):
        raise TavernError(f"{who.name} already has a seat here. Each person takes one.")
    if len(at.sitters) >= most:
        raise TavernError(f"A table seats {most}. Open another for {who.name}.")
    tavern.db.insert("sitters", table_id=at.id, person=who.id)
    tavern.say(f"{who.name} sits down.", "seat", at.id)


class OpenTable(Command):
    rules: InstanceOf[Rules] | str  # a name is the place's variant or a preset, never a path
    place: Id = THE_HOUSE
    house: Id | None = None
    sitters: Annotated[Sequence[Id], Field(max_length=100)] = ()
    stake: Stake | None = None
    min_bet: Amount | None = None
    max_bet: Amount | None = None
    turns: Annotated[int, whole(0, MAX_TURNS)] = 0
    pauses: bool = False
    driver: Driver = "web"

    def run(self, tavern: Tavern) -> int:
        place, coins, rules = places.place(tavern, self.place), tavern.coins, self.rules
        if isinstance(rules, str):
            rules = places.variant(tavern, place.id, rules)
        rules = places.within(places.at_place(rules, place), self.min_bet, self.max_bet)
        house = characters.person(tavern, self.house or place.id)
        sitters = [characters.person(tavern, person_id) for person_id in self.sitters]
        given = self.stake
        if given is None:
            bank = house.means if rules.banked and not self.turns else None
            given = affording.usual_stake(rules, coins, [who.means for who in sitters], bank)
        stake = rules.allowed_stake(given, coins)
        if self.turns and not rules.banked:
            raise TavernError(f"{rules.name} has no house to take turns as. Leave out the turns.")
        if self.turns and len(self.sitters) < 2:
            raise TavernError("Turns as the house need two people or more. Seat another.")
        for who in sitters if self.turns else ():
            affording.check(rules, stake, [who, who], coins)  # each will play, and bank
        new = tavern.db.insert(
            "tables",
            place=place.id,
            house=house.id,
            rules=places.store_rules(rules),
            **self.model_dump(include={"turns", "pauses", "driver"}),
            stake=stake,
        )
        tavern.say(f"A table opens: {table(tavern, new).title}.", "table", new)
        for who in [*sitters, house]:
            if leave := _getting_up(tavern, who):
                tavern.attempt(leave)  # an unfinished game keeps its seat
        for who in sitters:
            _seat(tavern, table(tavern, new), who)
        return new


class Sit(OwnCommand):
    table: Id

    def run(self, tavern: Tavern) -> None:
        at, who = open_table(tavern, self.table), characters.person(tavern, self.person)
        if who.id in at.sitters:
            return
        if at.turns:
            raise TavernError("The turns here are already shared out. You can watch and bet.")
        if leave := _getting_up(tavern, who):
            leave.run(tavern)
        _seat(tavern, at, who)


class Leave(OwnCommand):
    table: Id

    def run(self, tavern: Tavern) -> None:
        at, who = open_table(tavern, self.table), characters.person(tavern, self.person)
        if tavern.db.value("SELECT ended IS NULL FROM games WHERE id = ?", at.sitter(who).latest):
            raise TavernError(f"{who.name} is in a game. Finish it, or hand the seat to an NPC.")
        if at.turns:
            raise TavernError("The turns here are shared out. The game master can end them early.")
        tavern.db.rows("DELETE FROM sitters WHERE table_id = ? AND person = ?", at.id, who.id)
        tavern.say(f"{who.name} leaves the table.", "seat", at.id)


class Agree(OwnCommand):
    """Sit in for the next game at this stake. A new figure needs the others' word again."""

    table: Id
    stake: Stake

    def run(self, tavern: Tavern) -> None:
        Sit(person=self.person, table=self.table).run(tavern)
        at, who = table(tavern, self.table), characters.person(tavern, self.person)
        if at.rules.banked:
            raise TavernError(f"{at.rules.name} has no stake to agree. Place a bet instead.")
        stake = at.rules.allowed_stake(self.stake, tavern.coins)
        who.check_covers(stake, tavern.coins)
        if stake != at.stake:
            tavern.db.update("tables", at.id, stake=stake)
            tavern.db.rows("UPDATE sitters SET agreed = 0 WHERE table_id = ?", at.id)
        set_sitter(tavern, at, who.id, "agreed", True)
        tavern.say(f"{who.name} is in for {tavern.coins.show(stake)}.", "seat", at.id)


class HandOver(OwnCommand):
    """Let an NPC of this style play someone's seat, or with no style, hand it back."""

    table: Id
    style: Style | None = None

    def run(self, tavern: Tavern) -> None:
        at, who = open_table(tavern, self.table), characters.person(tavern, self.person)
        at.sitter(who).person.check_kind("player")
        set_sitter(tavern, at, who.id, "stand_in", self.style)
        told = f"An NPC plays for {who.name}." if self.style else f"{who.name} is back to play."
        tavern.say(told, "note", at.id)


class PauseForBets(Command):
    table: Id
    pauses: bool

    def allows(self, tavern: Tavern, actor: int) -> bool:
        return True  # onlookers too: they are the ones who want to bet

    def run(self, tavern: Tavern) -> None:
        at = open_table(tavern, self.table)
        tavern.db.update("tables", at.id, pauses=self.pauses)
        if self.pauses and not at.pauses:  # real dice may already be on the table
            sql = """UPDATE games SET bets_closed_at = step WHERE table_id = ? AND ended IS NULL
                AND EXISTS (SELECT 1 FROM seats JOIN people ON people.id = owner
                    WHERE game = games.id AND real_dice)"""
            tavern.db.rows(sql, at.id)
        now = "now pauses" if self.pauses else "no longer pauses"
        tavern.say(f"The table {now} for side bets before each roll.", "note", at.id)


class Drive(Command):
    """Take over a table's NPCs, on resuming it."""

    table: Id
    driver: Driver

    def run(self, tavern: Tavern) -> None:
        at = open_table(tavern, self.table)
        tavern.db.update("tables", at.id, driver=self.driver)
        tavern.say("Play goes on.", "seat", at.id)
