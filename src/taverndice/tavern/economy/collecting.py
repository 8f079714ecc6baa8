"""What becomes of a debt that stands: it is repaid, forgiven, seized or passed on."""

from taverndice.core.errors import TavernError
from taverndice.tavern.economy import debts, loans, purses
from taverndice.tavern.economy.debts import Debt, Status
from taverndice.tavern.economy.results import DebtEnding
from taverndice.tavern.people import cast, characters
from taverndice.tavern.people.cast import Anyone
from taverndice.tavern.people.characters import Member
from taverndice.tavern.rows import table_rows
from taverndice.tavern.tavern import Command, Id, PerhapsAmount, Stale, Tavern


class _AboutDebt(Command):
    debt: Id

    def check(self, tavern: Tavern) -> None:
        debts.get(tavern, self.debt)


def _announce(tavern: Tavern, kind: str, debt: Debt, *others: Member, **data: object) -> None:
    said = {"holder": debt.holder.name, "owed": debt.owed, "against": loans.pledge(debt.thing)}
    loans.announce(tavern, kind, debt.debtor, debt.holder, *others, **said, **data)


def _end(tavern: Tavern, debt: Debt, status: Status, ending: DebtEnding, paid: int = 0) -> None:
    debts.update(tavern, debt.id, status=status, offered_to=None)
    purses.hand_over(tavern, debt.debtor.id, debt.holder.id, paid, debt.id, ending)


class Repay(_AboutDebt):
    """With no amount, all of it."""

    verb = "repay"
    amount: PerhapsAmount = None

    def _amount(self, debt: Debt) -> int:
        return debt.owed if self.amount is None else self.amount

    def allows(self, tavern: Tavern, actor: int) -> bool:
        return actor == debts.get(tavern, self.debt).debtor.id

    def check(self, tavern: Tavern) -> None:
        debt = debts.get(tavern, self.debt)
        if self._amount(debt) > debt.owed:
            raise TavernError(f"{debt.words(tavern.coins)} Repay that much or less.")
        debtor = characters.person(tavern, debt.debtor.id)
        loans.check_can_pay(tavern, debtor, self._amount(debt), "repay")

    def run(self, tavern: Tavern) -> None:
        debt = debts.get(tavern, self.debt)
        amount = self._amount(debt)
        debts.pay(tavern, debt.id, amount)
        if amount < debt.owed:
            _announce(tavern, "repaid-in-part", debt, amount=amount, left=debt.owed - amount)
            purses.hand_over(tavern, debt.debtor.id, debt.holder.id, amount, debt.id)
            return
        kind = "redeemed" if debt.thing else "repaid"
        _announce(tavern, kind, debt, amount=amount, thing=debt.thing, lender=debt.holder.name)
        _end(tavern, debt, "repaid", "cleared", amount)


def most_repayable(tavern: Tavern, debt: Debt) -> int:
    return min(debt.owed, characters.person(tavern, debt.debtor.id).ready_coin)


class Forgive(_AboutDebt):
    verb = "forgive"

    def allows(self, tavern: Tavern, actor: int) -> bool:
        return actor == debts.get(tavern, self.debt).holder.id

    def run(self, tavern: Tavern) -> None:
        debt = debts.get(tavern, self.debt)
        _announce(tavern, "forgiven", debt)
        _end(tavern, debt, "forgiven", "cleared")


class Seize(_AboutDebt):
    verb = "seize"

    def check(self, tavern: Tavern) -> None:
        if not debts.get(tavern, self.debt).thing:
            raise TavernError("Nothing is pledged for that debt. Have it repaid, or forgive it.")

    def run(self, tavern: Tavern) -> None:
        debt = debts.get(tavern, self.debt)
        _announce(tavern, "seized", debt, thing=debt.thing)
        _end(tavern, debt, "seized", "seized")


class PassDebt(_AboutDebt):
    verb = "pass-debt"
    to: Anyone
    agreed: bool = False  # the game master's word for a player, who is otherwise asked

    def check(self, tavern: Tavern) -> None:
        debt = debts.get(tavern, self.debt)
        taker = cast.as_they_would_be(tavern, self.to)
        loans.check_may_hold(taker, debt.debtor.id)
        if taker.id == debt.holder.id:
            raise TavernError(f"{taker.name} holds that debt already. Name someone else.")

    def run(self, tavern: Tavern) -> None:
        debt = debts.get(tavern, self.debt)
        taker = characters.member(tavern, cast.anyone(tavern, self.to))
        if taker.kind == "player" and not self.agreed:
            debts.update(tavern, debt.id, offered_to=taker.id)
            return
        _announce(tavern, "debt-passed", debt, taker, taker=taker.name)
        debts.update(tavern, debt.id, holder=taker.id, offered_to=None, noted_at=None)
        purses.for_the_sheet(tavern, debt.holder.id, 0, debt.id, "passed")
        purses.for_the_sheet(tavern, taker.id, 0, debt.id)
        purses.for_the_sheet(tavern, debt.debtor.id, 0, debt.id)


class AnswerPassing(_AboutDebt):
    """A player agrees to hold a debt, or will not."""

    verb = "take-debt"
    agree: bool

    def _taker(self, tavern: Tavern) -> int:
        taker = debts.being_passed(tavern).get(self.debt)
        if not taker:
            raise Stale("That debt is no longer on offer. Look again.")
        return taker.id

    def allows(self, tavern: Tavern, actor: int) -> bool:
        return actor == self._taker(tavern)

    def check(self, tavern: Tavern) -> None:
        passing = PassDebt(debt=self.debt, to=self._taker(tavern))
        if self.agree:
            passing.check(tavern)

    def run(self, tavern: Tavern) -> None:
        if self.agree:
            PassDebt(debt=self.debt, to=self._taker(tavern), agreed=True).run(tavern)
        else:
            debts.update(tavern, self.debt, offered_to=None)


class NoteDebt(_AboutDebt):
    """The game master needs no more reminding of it at this table."""

    verb = "note-debt"
    in_night = False
    table: Id

    def check(self, tavern: Tavern) -> None:
        debts.get(tavern, self.debt)
        table_rows.get(tavern, self.table)

    def run(self, tavern: Tavern) -> None:
        debts.update(tavern, self.debt, noted_at=self.table)
