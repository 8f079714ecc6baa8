"""Coin that enters or leaves the tavern, other than by cashing out."""

from taverndice.core.errors import TavernError
from taverndice.tavern import ledger
from taverndice.tavern.people.characters import Person, person
from taverndice.tavern.tavern import Amount, Command, Id, Tavern


class _PurseCommand(Command):
    person: Id
    amount: Amount


def _change(tavern: Tavern, who: Person, amount: int, told: str, gift: bool = False) -> None:
    tavern.say(told, "money")
    ledger.post(tavern, ledger.OUTSIDE, who.id, amount)
    if gift:
        tavern.db.insert("results", person=who.id, kind="gift", amount=amount)
    else:
        tavern.db.update("people", who.id, last_had=None)


class SetPurse(_PurseCommand):
    """Make a purse match its character sheet, so there is nothing to write back."""

    def run(self, tavern: Tavern) -> None:
        who = person(tavern, self.person)
        told = f"{who.name} has {tavern.coins.show(self.amount)}."
        _change(tavern, who, self.amount - who.purse, told)


class Bring(_PurseCommand):
    """More coin from the character sheet."""

    def run(self, tavern: Tavern) -> None:
        who = person(tavern, self.person)
        _change(tavern, who, self.amount, f"{who.name} brings {tavern.coins.show(self.amount)}.")


class Give(_PurseCommand):
    """Coin from the story, which the recap puts on the sheet."""

    def run(self, tavern: Tavern) -> None:
        who = person(tavern, self.person)
        told = f"{who.name} is given {tavern.coins.show(self.amount)}."
        _change(tavern, who, self.amount, told, gift=True)


class Take(_PurseCommand):
    def run(self, tavern: Tavern) -> None:
        who = person(tavern, self.person)
        who.check_covers(self.amount, tavern.coins)
        told = f"{tavern.coins.show(self.amount)} is taken from {who.name}."
        _change(tavern, who, -self.amount, told, gift=True)


class GiveCredit(_PurseCommand):
    """How far below nothing a purse may go."""

    def run(self, tavern: Tavern) -> None:
        who, show = person(tavern, self.person), tavern.coins.show
        if self.amount < -who.purse:
            raise TavernError(f"{who.name} already owes {show(-who.purse)}. Give at least that.")
        tavern.db.update("accounts", who.id, credit=self.amount)
        tavern.say(f"{who.name} has credit for {show(self.amount)}.", "money")
