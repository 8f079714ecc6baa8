"""Coin that enters or leaves the tavern, other than by cashing out."""

from typing import Annotated

from pydantic import BeforeValidator, ValidationInfo

from taverndice.core.errors import TavernError
from taverndice.core.money import DND
from taverndice.tavern import ledger
from taverndice.tavern.economy import filing, results
from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import Person, person
from taverndice.tavern.rows import holdings, request_rows
from taverndice.tavern.tavern import Amount, Command, Id, Tavern


def begin_visit(tavern: Tavern, who: Person, figure: int | None = None) -> None:
    """Someone who has cashed out comes back with this much, or with what they last had."""
    if results.unfiled_sum(tavern, who.id) is not None:
        filing.file(tavern, who.id, filing.new_recap(tavern, "between"))
    lapse_requests(tavern, who)
    amount = who.would_bring if figure is None else figure
    tavern.tell("comes-back", name=who.name, amount=amount)
    ledger.post(tavern, ledger.OUTSIDE, who.id, amount - who.purse)
    characters.update(tavern, who.id, last_had=None)


def lapse_requests(tavern: Tavern, who: Person) -> None:
    """Coin that was asked for in one visit, or before it, is not added to another."""
    if request := request_rows.for_coin(tavern, who.id):
        tavern.tell("request-lapsed", to=who.id, amount=request.amount)
        request_rows.remove(tavern, request.id)


def from_story(
    tavern: Tavern, source: int, who: Person, amount: int, pawn: int | None = None
) -> None:
    """Coin that the sheet must be told of. Between visits it changes what they last had."""
    results.add(tavern, who.id, "gift", amount, pawn=pawn)
    if who.last_had is None:
        ledger.post(tavern, source, who.id, amount)
    else:
        ledger.post(tavern, source, ledger.OUTSIDE, amount)
        characters.update(tavern, who.id, last_had=who.last_had + amount)


def _replacing(what: str, remedy: str) -> BeforeValidator:
    def read(given: object, info: ValidationInfo) -> object:
        coins = info.context or DND
        return coins.parse_replacing(given, what, remedy) if isinstance(given, str) else given

    return BeforeValidator(read)


class _PurseCommand(Command):
    person: Id
    amount: Amount

    def check(self, tavern: Tavern) -> None:
        ledger.check_room(tavern, self.amount + (person(tavern, self.person).last_had or 0))


class SetPurse(_PurseCommand):
    """Make a purse, with what games hold of it, match its sheet. No result changes."""

    verb = "set-purse"
    amount: Annotated[Amount, _replacing("the purse", "give it")]

    def check(self, tavern: Tavern) -> None:
        who, show = person(tavern, self.person), tavern.coins.show
        if self.amount < (held := holdings.held(tavern, who.id)):
            raise TavernError(
                f"Games and side bets hold {show(held)} of {who.name}'s coin. "
                "Set at least that, or wait until they are over."
            )
        ledger.check_room(tavern, self.amount - held - who.purse)

    def run(self, tavern: Tavern) -> None:
        who, held = person(tavern, self.person), holdings.held(tavern, self.person)
        if who.away:
            begin_visit(tavern, who, self.amount)
            return
        kind = "purse-set-in-play" if held else "purse-set"
        tavern.tell(kind, name=who.name, amount=self.amount, held=held)
        ledger.post(tavern, ledger.OUTSIDE, who.id, self.amount - held - who.purse)


class Bring(_PurseCommand):
    """More coin from the character sheet, or between visits, the coin that begins one."""

    def run(self, tavern: Tavern) -> None:
        who = person(tavern, self.person)
        if who.away:
            begin_visit(tavern, who, self.amount)
            return
        tavern.tell("brings", name=who.name, amount=self.amount)
        ledger.post(tavern, ledger.OUTSIDE, who.id, self.amount)


class Give(_PurseCommand):
    """Coin from the story, which the recap puts on the sheet."""

    verb = "give"

    def run(self, tavern: Tavern) -> None:
        who = person(tavern, self.person)
        tavern.tell("given", name=who.name, amount=self.amount)
        from_story(tavern, ledger.OUTSIDE, who, self.amount)


class Take(_PurseCommand):
    verb = "take"

    def check(self, tavern: Tavern) -> None:
        who = person(tavern, self.person).back
        if self.amount > who.means:
            raise TavernError(f"{who.has(tavern.coins)}. Take that much or less.")

    def run(self, tavern: Tavern) -> None:
        who = person(tavern, self.person)
        tavern.tell("taken", name=who.name, amount=self.amount)
        from_story(tavern, ledger.OUTSIDE, who, -self.amount)


class GiveCredit(_PurseCommand):
    """How far below nothing a purse may go. It lasts for a visit, and so begins one."""

    verb = "credit"
    amount: Annotated[Amount, _replacing("the credit", "name the new total")]

    def check(self, tavern: Tavern) -> None:
        who, show = person(tavern, self.person).back, tavern.coins.show
        if self.amount < -who.purse:
            raise TavernError(f"{who.name} already owes {show(-who.purse)}. Give at least that.")

    def run(self, tavern: Tavern) -> None:
        who = person(tavern, self.person)
        if who.away:
            begin_visit(tavern, who)
        ledger.set_credit(tavern, who.id, self.amount)
        tavern.tell("credit-given", name=who.name, amount=self.amount)
