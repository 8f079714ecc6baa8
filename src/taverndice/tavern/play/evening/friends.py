"""Setting a table for a group in one step: their seats, and their dice."""

from itertools import zip_longest
from typing import Annotated

from pydantic import Field

from taverndice.core.errors import TavernError
from taverndice.core.text import tidy
from taverndice.tavern.people import characters
from taverndice.tavern.people.names import beside
from taverndice.tavern.people.players import UseRealDice
from taverndice.tavern.play.tables import tables
from taverndice.tavern.play.tables.seating import Seat
from taverndice.tavern.play.tables.tables import MAX_SITTERS
from taverndice.tavern.rows import game_rows, table_rows
from taverndice.tavern.tavern import Command, Id, Tavern

Column = Annotated[list[str], Field(max_length=MAX_SITTERS)]


class SeatFriends(Command):
    """Each name with what they bring beside it. All are seated, or none."""

    verb = "seat-friends"
    table: Id
    names: Column
    brings: Column = Field(default_factory=list)

    def _seats(self) -> list[Seat]:
        seats: dict[str, Seat] = {}
        for name, brings in zip_longest(self.names, self.brings, fillvalue=""):
            if tidy(name) in seats:
                raise TavernError(f"{name.strip()} is named twice. Each person takes one seat.")
            if name.strip():
                keys = {"table": self.table, "name": name, "brings": brings.strip() or None}
                seats[tidy(name)] = Seat.read(keys)
            elif brings.strip():
                raise TavernError(f"Somebody brings {brings.strip()}, but has no name. Type one.")
        if not seats:
            raise TavernError("Type at least one name.")
        return list(seats.values())

    def _among_friends(self, tavern: Tavern, seat: Seat) -> Seat:
        return seat.model_copy(update={"name": beside(tavern, seat.name, self.names)})

    def check(self, tavern: Tavern) -> None:
        for seat in self._seats():
            self._among_friends(tavern, seat).check(tavern)

    def run(self, tavern: Tavern) -> None:
        for seat in self._seats():
            tavern.do(self._among_friends(tavern, seat))


class TableRealDice(Command):
    """For every player at a table, and whoever sits down there later."""

    verb = "table-real-dice"
    table: Id
    real: bool

    def check(self, tavern: Tavern) -> None:
        tables.open_table(tavern, self.table)

    def run(self, tavern: Tavern) -> None:
        table_rows.update(tavern, self.table, real_dice=self.real)
        for who in tables.table(tavern, self.table).seated:
            if who.kind == "player":
                tavern.do(UseRealDice(person=who.id, real=self.real))
        if not self.real:  # a phone has no seat until its first bet
            for person_id in characters.visitors(tavern):
                if not tables.seated_at(tavern, person_id):
                    tavern.do(UseRealDice(person=person_id, real=False))


def put_real_dice_away(tavern: Tavern) -> None:
    """A group's real dice last from table to table, but not into next week, perhaps on a call."""
    rolled_at = table_rows.with_real_dice(tavern)
    if not rolled_at or game_rows.under_way(tavern):  # which is finished as it was begun
        return
    for table_id in rolled_at:
        table_rows.update(tavern, table_id, real_dice=False)
    for who in characters.roster(tavern):
        if who.real_dice:
            characters.update(tavern, who.id, real_dice=False)
