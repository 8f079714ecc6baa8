"""A new player, and the dice that they roll."""

from taverndice.core.models import Name
from taverndice.tavern.people import characters, names
from taverndice.tavern.tavern import Amount, Command, Id, Tavern


class AddPlayer(Command):
    name: Name
    brings: Amount

    def check(self, tavern: Tavern) -> None:
        names.check_new(tavern, "player", self.name, self.brings)

    def run(self, tavern: Tavern) -> int:
        return characters.add(tavern, "player", self.name, self.brings)


class UseRealDice(Command):
    verb = "real-dice"
    person: Id
    real: bool

    def check(self, tavern: Tavern) -> None:
        characters.member(tavern, self.person)

    def run(self, tavern: Tavern) -> None:
        who = characters.person(tavern, self.person)
        if who.real_dice != self.real:
            characters.update(tavern, who.id, real_dice=self.real)
            tavern.tell("rolls-real" if self.real else "rolls-virtual", name=who.name)
