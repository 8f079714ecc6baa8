"""Taking a seat, and giving it up."""

from taverndice.core.models import Name
from taverndice.core.styles import DEFAULT_STYLE
from taverndice.tavern.economy.visits import bring_in
from taverndice.tavern.people import cast, characters
from taverndice.tavern.people.cast import is_npc
from taverndice.tavern.play import tables
from taverndice.tavern.play.tables import Sit, table
from taverndice.tavern.tavern import Amount, Command, Id, Tavern


class Remove(Command):
    """Shut out someone's phones. An NPC plays out their game, and their purse is kept."""

    person: Id

    def run(self, tavern: Tavern) -> None:
        who = characters.person(tavern, self.person)
        tavern.db.rows("DELETE FROM devices WHERE person = ?", who.id)
        at = tables.seated_at(tavern, who.id)
        seated = at and who.id in tables.table(tavern, at).sitters
        if at and seated and not tavern.attempt(tables.Leave(person=who.id, table=at)):
            tables.HandOver(table=at, person=who.id, style=DEFAULT_STYLE).run(tavern)
        tavern.say(f"{who.name} is shown the door.", "door")


class Seat(Command):
    table: Id
    name: Name
    brings: Amount | None = None  # for a player

    def run(self, tavern: Tavern) -> int:
        npc = is_npc(tavern, self.name)
        who = cast.npc(tavern, self.name) if npc else bring_in(tavern, self.name, self.brings)
        if not table(tavern, self.table).turns:  # once turns are shared out, newcomers look on
            Sit(person=who, table=self.table).run(tavern)
        return who
