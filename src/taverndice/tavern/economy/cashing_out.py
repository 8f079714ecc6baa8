"""The end of a visit."""

from taverndice.core.errors import TavernError
from taverndice.tavern import ledger
from taverndice.tavern.economy import filing, loans, purses, results, sheet_lines
from taverndice.tavern.people import characters, holdings
from taverndice.tavern.people.characters import Person
from taverndice.tavern.rows import request_rows
from taverndice.tavern.tavern import Command, Id, Tavern


class CashOut(Command):
    """Settle one person, or everyone. A player's coin goes back onto their sheet."""

    verb = "cash-out"
    person: Id | None = None

    def allows(self, tavern: Tavern, actor: int) -> bool:
        return actor == self.person

    def leaving(self, tavern: Tavern) -> list[Person]:
        """Players come first, so that a refusal names one of them."""
        if self.person is None:
            called = characters.everyone(tavern, retired=True)
        else:
            called = [characters.person(tavern, self.person)]
        due = (who for who in called if _has_to_settle(tavern, who))
        return sorted(due, key=lambda who: who.kind != "player")

    def check(self, tavern: Tavern) -> None:
        leaving = self.leaving(tavern)
        if not leaving:
            raise TavernError("That is all settled already. Earlier recaps can be read again.")
        for who in leaving:
            holdings.check_may_leave(tavern, who)

    def run(self, tavern: Tavern) -> int:
        return cash_out(tavern, self)


def _has_to_settle(tavern: Tavern, who: Person) -> bool:
    if who.kind == "player" and (who.purse or not who.away):
        return True
    return who.purse < 0 or results.unfiled_sum(tavern, who.id) is not None


def cash_out(tavern: Tavern, asked: CashOut) -> int:
    """File a recap, even where everyone has gone already. It repays and forfeits nothing."""
    recap_id = filing.new_recap(tavern, "everyone" if asked.person is None else "one")
    loans.lapse(tavern, asked.person)
    for who in asked.leaving(tavern):
        loans.cover_shortfall(tavern, who.id)
    for who in asked.leaving(tavern):  # again, as the house may have lent
        tavern.tell("cashes-out", name=who.name, net=results.unfiled_sum(tavern, who.id) or 0)
        end_visit(tavern, who, recap_id)
    return recap_id


def end_visit(tavern: Tavern, who: Person, recap_id: int) -> None:
    """File someone's results. A player takes their coin, and is given a line for their sheet."""
    purses.keep_debts_as_they_stand(tavern, who.id)
    filing.file(tavern, who.id, recap_id)
    if who.kind != "player":
        return
    ledger.post(tavern, who.id, ledger.OUTSIDE, who.purse)
    ledger.set_credit(tavern, who.id, 0)
    holdings.leave_play(tavern, who)
    characters.update(tavern, who.id, last_had=who.would_bring)
    if not who.away:  # or else each of their results has its line already
        sheet_lines.issue(tavern, who.id, recap_id)
        _lapse_requests(tavern, who)


def _lapse_requests(tavern: Tavern, who: Person) -> None:
    purses.lapse_requests(tavern, who)
    for request in request_rows.about(tavern, who.id):
        if request.status == "waiting":
            request_rows.update(tavern, request.id, status="lapsed")
