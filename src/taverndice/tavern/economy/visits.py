"""People arriving at a table by name, whether the campaign knows them or not."""

from taverndice.tavern.economy.purses import Bring, SetPurse
from taverndice.tavern.people import characters
from taverndice.tavern.tavern import Tavern

USUAL_PURSE = 100  # in the main coin


def bring_in(tavern: Tavern, name: str, purse: int | None) -> int:
    """A player, with the coin on their sheet, or with None, what they have here."""
    who = characters.find(tavern, name)
    if not who:
        brings = USUAL_PURSE * tavern.coins.main.worth if purse is None else purse
        return tavern.do(characters.AddPlayer(name=name, brings=brings))
    if who.retired:
        tavern.do(characters.Retire(person=who.id, back=True))
    if purse is None and who.last_had is not None:
        purse = who.would_bring
    if purse is not None and (purse != who.purse or who.last_had is not None):
        # Coin that is brought in pays off a debt before it fills the purse.
        tavern.do((Bring if who.purse < 0 else SetPurse)(person=who.id, amount=purse))
    return who.id
