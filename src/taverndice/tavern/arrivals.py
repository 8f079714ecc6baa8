"""People arriving at a table by name, whether the campaign knows them or not."""

from taverndice.core.models import Name
from taverndice.core.text import tidy
from taverndice.tavern import cast, people
from taverndice.tavern.purses import Bring, SetPurse
from taverndice.tavern.tables import Sit, table
from taverndice.tavern.tavern import Amount, Command, Id, Tavern

USUAL_PURSE = 100  # in the main coin


def is_npc(tavern: Tavern, name: str) -> bool:
    known = people.find(tavern, name)
    return known.kind == "npc" if known else tidy(name) in cast.regulars()


def bring_in(tavern: Tavern, name: str, purse: int | None) -> int:
    """A player, with the coin on their sheet, or with None, what they have here."""
    who = people.find(tavern, name)
    if not who:
        brings = USUAL_PURSE * tavern.coins.main.worth if purse is None else purse
        return tavern.do(people.AddPlayer(name=name, brings=brings))
    if who.retired:
        tavern.do(people.Retire(person=who.id, back=True))
    if purse is None and who.last_had is not None:
        purse = who.would_bring
    if purse is not None and (purse != who.purse or who.last_had is not None):
        # Coin that is brought in pays off a debt before it fills the purse.
        tavern.do((Bring if who.purse < 0 else SetPurse)(person=who.id, amount=purse))
    return who.id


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
