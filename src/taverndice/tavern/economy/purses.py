"""Coin that enters or leaves the tavern, other than by cashing out."""

from typing import Annotated

from pydantic import BeforeValidator, ValidationInfo

from taverndice.core.errors import TavernError
from taverndice.core.money import DND
from taverndice.tavern import ledger
from taverndice.tavern.economy import debts, filing, results, sheet_lines
from taverndice.tavern.economy.results import DebtEnding
from taverndice.tavern.people import characters, holdings
from taverndice.tavern.people.characters import Person, person
from taverndice.tavern.rows import request_rows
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


def hand_over(
    tavern: Tavern, payer: int, payee: int, amount: int, debt: int, ending: DebtEnding | None = None
) -> None:
    """A step of a debt, which counts on both sheets."""
    ledger.post(tavern, _account(tavern, payer), _account(tavern, payee), amount)
    for_the_sheet(tavern, payer, -amount, debt, ending)
    for_the_sheet(tavern, payee, amount, debt, ending)


def _from_the_story(tavern: Tavern, person_id: int, amount: int) -> None:
    ledger.post(tavern, ledger.OUTSIDE, _account(tavern, person_id), amount)
    for_the_sheet(tavern, person_id, amount)


def _account(tavern: Tavern, person_id: int) -> int:
    """Between visits, their coin is on their sheet."""
    return ledger.OUTSIDE if characters.member(tavern, person_id).away else person_id


def for_the_sheet(
    tavern: Tavern,
    person_id: int,
    amount: int,
    debt: int | None = None,
    ending: DebtEnding | None = None,
) -> None:
    """Between visits it changes what they last had, and gets a line of its own."""
    results.add(tavern, person_id, "gift", amount, debt=debt, ending=ending)
    last_had = person(tavern, person_id).last_had
    if last_had is not None:
        characters.update(tavern, person_id, last_had=last_had + amount)
        keep_debts_as_they_stand(tavern, person_id)
        sheet_lines.issue(tavern, person_id, recap_id=None)


def keep_debts_as_they_stand(tavern: Tavern, person_id: int) -> None:
    results.add(tavern, person_id, "debt", 0, standing=debts.snapshot(tavern, person_id))


def replacing(what: str, remedy: str) -> BeforeValidator:
    def read(given: object, info: ValidationInfo) -> object:
        coins = info.context or DND
        is_typed = isinstance(given, str) and given.strip()
        return coins.parse_replacing(given, what, remedy) if is_typed else given

    return BeforeValidator(read)


class _PurseCommand(Command):
    person: Id
    amount: Amount

    def check(self, tavern: Tavern) -> None:
        ledger.check_room(tavern, self.amount + (person(tavern, self.person).last_had or 0))


class SetPurse(_PurseCommand):
    """Make a purse, with what games hold of it, match its sheet. No result changes."""

    verb = "set-purse"
    amount: Annotated[Amount, replacing("the purse", "give it")]

    def check(self, tavern: Tavern) -> None:
        who = person(tavern, self.person)
        show = tavern.coins.show
        if self.amount < (held := holdings.held(tavern, who.id)):
            raise TavernError(
                f"Games and side bets hold {show(held)} of {who.name}'s coin. "
                "Set at least that, or wait until they are over."
            )
        ledger.check_room(tavern, self.amount - held - who.purse)

    def run(self, tavern: Tavern) -> None:
        who = person(tavern, self.person)
        held = holdings.held(tavern, self.person)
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
        _from_the_story(tavern, who.id, self.amount)


class Take(_PurseCommand):
    verb = "take"

    def check(self, tavern: Tavern) -> None:
        who = person(tavern, self.person).back
        if self.amount > who.means:
            raise TavernError(f"{who.has(tavern.coins)}. Take that much or less.")

    def run(self, tavern: Tavern) -> None:
        who = person(tavern, self.person)
        tavern.tell("taken", name=who.name, amount=self.amount)
        _from_the_story(tavern, who.id, -self.amount)


class GiveCredit(_PurseCommand):
    """How far below nothing a purse may go. It lasts for a visit, and so begins one."""

    verb = "credit"
    amount: Annotated[Amount, replacing("the credit", "name the new total")]

    def check(self, tavern: Tavern) -> None:
        who = person(tavern, self.person).back
        show = tavern.coins.show
        if self.amount < -who.purse:
            raise TavernError(f"{who.name} is {show(-who.purse)} short. Give at least that.")

    def run(self, tavern: Tavern) -> None:
        who = person(tavern, self.person)
        if who.away:
            begin_visit(tavern, who)
        ledger.set_credit(tavern, who.id, self.amount)
        tavern.tell("credit-given", name=who.name, amount=self.amount)
