"""Someone's results added up, and put in the words of a character sheet."""

from collections import defaultdict
from typing import NamedTuple

from taverndice.core.money import Coins
from taverndice.tavern.economy import debts
from taverndice.tavern.economy.debts import Debt
from taverndice.tavern.economy.results import DebtEnding, Subtotal
from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import Member
from taverndice.tavern.tavern import Tavern


class Ended(NamedTuple):
    debt: Debt
    how: DebtEnding


class Total(NamedTuple):
    person: Member
    games: int = 0
    won: int = 0  # at the games themselves
    side_bets: int = 0
    gifts: int = 0
    loans: int = 0  # coin borrowed, lent or repaid
    on_credit: int = 0  # before format 3: the part of a loss that the sheet was charged as owed
    ended: tuple[Ended, ...] = ()
    debts: tuple[Debt, ...] = ()  # that stand, either way

    @property
    def net(self) -> int:
        return self.won + self.side_bets + self.gifts + self.loans

    @property
    def owes(self) -> int:
        own = (debt for debt in self.debts if debt.debtor.id == self.person.id)
        return self.on_credit + sum(debt.owed for debt in own)

    @property
    def is_empty(self) -> bool:
        return self == Total(self.person)

    def words(self, coins: Coins) -> str:
        """Such as "Thorin −50 gp, and owes Madame Vesk 240 gp, against Grandfather's axe"."""
        clauses = [self._ending(ended) for ended in self.ended]
        clauses += [self._standing(debt, coins) for debt in self.debts]
        if not clauses or any((self.games, self.side_bets, self.gifts, self.loans)):
            clauses.insert(0, self._coin(coins))
        return f"{self.person.name} {', and '.join(clauses)}"

    def _coin(self, coins: Coins) -> str:
        parts = {"side bets": self.side_bets, "given or taken": self.gifts}
        notes = [f"{what} {coins.signed(amount)}" for what, amount in parts.items() if amount]
        if self.on_credit:
            notes.append(f"owes {coins.show(self.on_credit)}")
        result = coins.signed(self.net) if self.net else "breaks even"
        return f"{result} ({', '.join(notes)})" if notes else result

    def _ending(self, ended: Ended) -> str:
        debt = ended.debt
        if debt.debtor.id != self.person.id:
            if ended.how in ("seized", "forfeited"):
                return f"gains {debt.thing} from {debt.debtor.name}"
            return f"no longer holds {debt.debtor.name}’s debt{debt.against}"
        if ended.how == "seized":
            return f"loses {debt.thing} to {debt.holder.name}"
        return (
            f"has {debt.thing} back" if debt.thing else f"is clear of a debt to {debt.holder.name}"
        )

    def _standing(self, debt: Debt, coins: Coins) -> str:
        if debt.debtor.id == self.person.id:
            return f"owes {debt.holder.name} {coins.show(debt.owed)}{debt.against}"
        return f"is owed {coins.show(debt.owed)} by {debt.debtor.name}{debt.against}"


def add_up(tavern: Tavern, sums: list[Subtotal]) -> list[Total]:
    by_person: dict[int, list[Subtotal]] = defaultdict(list)
    for part in sums:
        by_person[part.person].append(part)
    return in_order([of_person(tavern, who, own) for who, own in by_person.items()])


def in_order(totals: list[Total]) -> list[Total]:
    """Players, then NPCs, then places."""
    kinds = list(characters.KINDS)
    return sorted(totals, key=lambda total: (kinds.index(total.person.kind), total.person.id))


def of_person(tavern: Tavern, person_id: int, sums: list[Subtotal]) -> Total:
    def amount(kind: str) -> int:
        return sum(part.amount for part in sums if part.kind == kind and not part.debt)

    kept = next((part.standing for part in sums if part.standing), "[]")
    ended = (
        Ended(debts.as_it_ended(tavern, part.debt), part.ending)
        for part in sums
        if part.debt and part.ending
    )
    total = Total(
        person=characters.member(tavern, person_id),
        games=sum(part.results for part in sums if part.kind == "game"),
        won=amount("game"),
        side_bets=amount("bet"),
        gifts=amount("gift"),
        loans=sum(part.amount for part in sums if part.debt),
        on_credit=amount("debt"),
        ended=tuple(ended),
    )
    return with_debts(total, debts.read_snapshot(tavern, kept))


def with_debts(total: Total, standing: tuple[Debt, ...]) -> Total:
    """A debt that was passed on, and has come back, has not ended for them."""
    still = {debt.id for debt in standing}
    ended = tuple(ended for ended in total.ended if ended.debt.id not in still)
    return total._replace(ended=ended, debts=standing)
