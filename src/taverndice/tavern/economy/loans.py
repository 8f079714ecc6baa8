"""How a debt begins: someone asks, the game master names the terms, and a lender pays."""

from typing import Annotated

from pydantic import BeforeValidator

from taverndice.core.errors import TavernError
from taverndice.core.money import Coins
from taverndice.core.text import clean_line
from taverndice.core.wording import Phrase, phrase
from taverndice.tavern import ledger
from taverndice.tavern.economy import debts, purses
from taverndice.tavern.economy.debts import Asked
from taverndice.tavern.people import cast, characters, holdings
from taverndice.tavern.people.cast import Anyone
from taverndice.tavern.people.characters import THE_HOUSE, Member, Person
from taverndice.tavern.rows import sitter_rows
from taverndice.tavern.store.events import worded
from taverndice.tavern.tavern import Amount, Command, Id, OwnCommand, PerhapsAmount, Stale, Tavern

MAX_ASKED = 20  # by one person at once

Thing = Annotated[str, BeforeValidator(lambda typed: clean_line(typed, "thing", 80))]
Due = Annotated[PerhapsAmount, purses.replacing("the sum to repay", "name the whole sum")]


def pledge(thing: str | None) -> Phrase | str:
    return phrase("against", thing=thing) if thing else ""


def _asking(thing: str | None) -> str:
    return "pawn-offered" if thing else "loan-asked"


def _interest(lent: int, due: int) -> Phrase | str:
    return phrase("interest", due=due) if due > lent else ""


def announce(tavern: Tavern, kind: str, debtor: Member, *others: Member, **data: object) -> None:
    """At the debtor's table, and to any player with a part in it who is elsewhere."""
    table_id = next(iter(sitter_rows.tables_of(tavern, debtor.id)), None)
    tavern.tell(kind, table_id, to=None, name=debtor.name, **data)
    for who in (debtor, *others):
        if who.kind == "player" and table_id not in sitter_rows.tables_of(tavern, who.id):
            tavern.tell(kind, to=who.id, name=debtor.name, **data)


def check_may_hold(holder: Person | Member, debtor_id: int) -> None:
    if holder.id == debtor_id:
        raise TavernError(f"{holder.name} cannot hold their own debt. Name someone else.")
    if holder.retired:
        raise TavernError(f"{holder.name} has retired. Name someone else.")


def check_can_pay(tavern: Tavern, who: Person, amount: int, verb: str) -> None:
    """Nobody lends or repays on credit."""
    show = tavern.coins.show
    if not amount:
        raise TavernError(f"Name a sum above nothing, such as {tavern.coins.main.show(10)}.")
    if amount > who.ready_coin:
        has = show(who.ready_coin) + (" without credit" if who.credit else "")
        advice = "That much or less would work." if who.ready_coin else "They need coin first."
        raise TavernError(f"{who.name} has {has}, and cannot {verb} {show(amount)}. {advice}")
    holdings.check_no_answer_due(tavern, who)


def _asked(tavern: Tavern, debt_id: int) -> Asked:
    for asked in debts.asked(tavern):
        if asked.id == debt_id:
            return asked
    raise Stale("That loan is no longer asked for. Look again.")


class AskToBorrow(OwnCommand):
    """A player asks for a loan, or puts up a thing for one. The same twice is one request."""

    verb = "ask-to-borrow"
    thing: Thing | None = None

    def _own(self, tavern: Tavern) -> list[Asked]:
        return [asked for asked in debts.asked(tavern) if asked.debtor.id == self.person]

    def check(self, tavern: Tavern) -> None:
        who = characters.member(tavern, self.person)
        who.check_kind("player")
        who.check_not_retired()
        if len(self._own(tavern)) >= MAX_ASKED:
            raise TavernError(f"{who.name} has asked for {MAX_ASKED} loans. Take one back first.")

    def run(self, tavern: Tavern) -> int:
        for asked in self._own(tavern):
            if asked.thing == self.thing:
                return asked.id
        name = characters.member(tavern, self.person).name
        tavern.tell(_asking(self.thing), name=name, thing=self.thing)
        return debts.ask(tavern, self.person, self.thing)


class _Terms(Command):
    lender: Anyone
    amount: Amount
    repay: Due = None  # the sum owed, where the lender wants interest
    agreed: bool = False  # the game master's word for a player, who is otherwise asked

    def _check_terms(self, tavern: Tavern, debtor: Member) -> None:
        lender = cast.as_they_would_be(tavern, self.lender)
        debtor.check_not_retired()
        check_may_hold(lender, debtor.id)
        check_can_pay(tavern, lender, self.amount, "lend")
        if self.repay is not None and self.repay < self.amount:
            raise TavernError(
                f"{tavern.coins.show(self.repay)} is less than is lent. Name the whole sum "
                f"to repay, with any interest: {tavern.coins.show(self.amount)} or more."
            )

    def _put(self, tavern: Tavern, debt_id: int) -> None:
        lender = characters.member(tavern, cast.anyone(tavern, self.lender))
        due = self.repay or self.amount
        debts.update(tavern, debt_id, offered_to=lender.id, lent=self.amount, due=due)
        asked = _asked(tavern, debt_id)
        if lender.kind == "player" and not self.agreed:
            announce(tavern, "loan-priced", asked.debtor, lender, **_told(asked, lender))
        else:
            _pay_out(tavern, asked, lender)


def _told(asked: Asked, lender: Member) -> dict[str, object]:
    terms = {"against": pledge(asked.thing), "interest": _interest(asked.lent, asked.due)}
    return {"lender": lender.name, "amount": asked.lent, **terms}


def in_words(asked: Asked, coins: Coins) -> str:
    """How it stands, as it was last told."""
    name = asked.debtor.name
    if asked.lender:
        return worded("loan-priced", {"name": name, **_told(asked, asked.lender)}, coins)
    return worded(_asking(asked.thing), {"name": name, "thing": asked.thing}, coins)


def _pay_out(tavern: Tavern, asked: Asked, lender: Member) -> None:
    announce(tavern, "lent", asked.debtor, lender, **_told(asked, lender))
    # Nobody needs reminding of a debt at the table where it was made.
    seats = sitter_rows.tables_of(tavern, asked.debtor.id)
    here = seats[0] if seats else None
    debts.update(tavern, asked.id, status="owed", holder=lender.id, offered_to=None, noted_at=here)
    purses.hand_over(tavern, lender.id, asked.debtor.id, asked.lent, debt=asked.id)


class NameTerms(_Terms):
    """The game master's answer to someone who has asked."""

    verb = "name-terms"
    debt: Id

    def check(self, tavern: Tavern) -> None:
        asked = _asked(tavern, self.debt)
        if asked.lender:
            raise Stale(f"{asked.lender.name} has been asked to lend that already.")
        self._check_terms(tavern, asked.debtor)

    def run(self, tavern: Tavern) -> int:
        self._put(tavern, self.debt)
        return self.debt


class Lend(_Terms):
    """A loan, or with a thing a pawn, that nobody had to ask for. The answer is the debt."""

    verb = "lend"
    person: Id
    thing: Thing | None = None

    def check(self, tavern: Tavern) -> None:
        self._check_terms(tavern, characters.member(tavern, self.person))

    def run(self, tavern: Tavern) -> int:
        debt_id = debts.ask(tavern, self.person, self.thing)
        self._put(tavern, debt_id)
        return debt_id


class AgreeToLend(Command):
    verb = "agree-to-lend"
    debt: Id

    def _find(self, tavern: Tavern) -> tuple[Asked, Member]:
        asked = _asked(tavern, self.debt)
        if not asked.lender:
            raise Stale("Nobody has been asked to lend that. The game master names the terms.")
        return asked, asked.lender

    def allows(self, tavern: Tavern, actor: int) -> bool:
        _, lender = self._find(tavern)
        return actor == lender.id

    def check(self, tavern: Tavern) -> None:
        asked, lender = self._find(tavern)
        asked.debtor.check_not_retired()
        check_may_hold(lender, asked.debtor.id)
        check_can_pay(tavern, characters.person(tavern, lender.id), asked.lent, "lend")

    def run(self, tavern: Tavern) -> None:
        _pay_out(tavern, *self._find(tavern))


class DropLoan(Command):
    """What was asked for is taken back, or turned down."""

    verb = "drop-loan"
    debt: Id

    def allows(self, tavern: Tavern, actor: int) -> bool:
        asked = _asked(tavern, self.debt)
        return actor in (who.id for who in (asked.debtor, asked.lender) if who)

    def check(self, tavern: Tavern) -> None:
        _asked(tavern, self.debt)

    def run(self, tavern: Tavern) -> None:
        asked = _asked(tavern, self.debt)
        lenders = [asked.lender] if asked.lender else []
        announce(tavern, "loan-dropped", asked.debtor, *lenders, against=pledge(asked.thing))
        debts.update(tavern, asked.id, status="dropped", offered_to=None)


def lapse(tavern: Tavern, person_id: int | None) -> None:
    """What someone has asked to borrow lapses with their visit. With None, everyone's does."""
    for asked in debts.asked(tavern):
        if person_id in (None, asked.debtor.id):
            DropLoan(debt=asked.id).run(tavern)


def shortfall(tavern: Tavern, who: Person) -> int:
    """What they have lost on credit. Coin that a game still holds is not lost."""
    if who.purse >= 0:
        return 0
    return max(-who.purse - holdings.held(tavern, who.id), 0)


def cover_shortfall(tavern: Tavern, person_id: int) -> None:
    """The house lends it, and their credit is used up. That loan never fails."""
    who = characters.person(tavern, person_id)
    short = shortfall(tavern, who)
    if not short:
        return
    house = characters.person(tavern, THE_HOUSE)
    if (lacking := short - house.ready_coin) > 0:
        tavern.tell("brings", name=house.name, amount=lacking)
        ledger.post(tavern, ledger.OUTSIDE, house.id, lacking)
    if who.id != house.id:
        debt_id = debts.ask(tavern, who.id, None)
        debts.update(tavern, debt_id, status="owed", holder=house.id, lent=short, due=short)
        tavern.tell("credit-covered", name=who.name, lender=house.name, amount=short)
        purses.hand_over(tavern, house.id, who.id, short, debt=debt_id)
    ledger.set_credit(tavern, who.id, 0)
