"""Taking someone off the lists. Their games and purse are kept, in case they come back."""

from taverndice.core.errors import TavernError
from taverndice.tavern.people import access, characters, holdings
from taverndice.tavern.tavern import Command, Id, Tavern


class Retire(Command):
    verb = "retire"
    person: Id
    back: bool = False

    def check(self, tavern: Tavern) -> None:
        who = characters.member(tavern, self.person)
        if self.back:
            return
        if who.id == characters.THE_HOUSE:
            raise TavernError(f"{who.name} is the tavern's own purse. Rename it instead.")
        holdings.check_not_playing(tavern, who)

    def run(self, tavern: Tavern) -> None:
        who = characters.person(tavern, self.person)
        if not self.back:
            holdings.leave_play(tavern, who)
            access.forget_phones(tavern, who.id)
        characters.set_retired(tavern, who, retired=not self.back)
