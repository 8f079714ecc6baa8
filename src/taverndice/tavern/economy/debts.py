"""The `debts` table: who owes whom what, and against which thing."""

import json
import sqlite3
from typing import Literal, NamedTuple

from taverndice.core.errors import TavernError
from taverndice.core.money import Coins
from taverndice.core.text import listed, quoted, tidy
from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import Member
from taverndice.tavern.tavern import Stale, Tavern, tracked

Status = Literal["asked", "dropped", "owed", "repaid", "forgiven", "seized"]


class Debt(NamedTuple):
    """It holds names and no purses, so that play does not change it."""

    id: int
    debtor: Member
    holder: Member
    owed: int
    thing: str | None

    @property
    def against(self) -> str:
        return f", against {self.thing}" if self.thing else ""

    def words(self, coins: Coins) -> str:
        return f"{self.debtor.name} owes {self.holder.name} {coins.show(self.owed)}{self.against}."


class Asked(NamedTuple):
    """A loan that is not made yet."""

    id: int
    debtor: Member
    thing: str | None
    lender: Member | None  # a player who has yet to agree; none until there are terms
    lent: int
    due: int


def _debt(tavern: Tavern, row: sqlite3.Row) -> Debt:
    debtor = characters.member(tavern, row["debtor"])
    holder = characters.member(tavern, row["holder"])
    return Debt(row["id"], debtor, holder, row["due"] - row["paid"], row["thing"])


def _with_status(tavern: Tavern, status: Status) -> list[sqlite3.Row]:
    return tavern.db.select("debts", "status", status, "ORDER BY id")


@tracked
def standing(tavern: Tavern) -> tuple[Debt, ...]:
    """Oldest first."""
    return tuple(_debt(tavern, row) for row in _with_status(tavern, "owed"))


@tracked
def owed_by(tavern: Tavern, person_id: int) -> tuple[Debt, ...]:
    return tuple(debt for debt in standing(tavern) if debt.debtor.id == person_id)


@tracked
def owed_to(tavern: Tavern, person_id: int) -> tuple[Debt, ...]:
    return tuple(debt for debt in standing(tavern) if debt.holder.id == person_id)


def of(tavern: Tavern, person_id: int) -> tuple[Debt, ...]:
    """What they owe, then what they are owed."""
    return owed_by(tavern, person_id) + owed_to(tavern, person_id)


def get(tavern: Tavern, debt_id: int) -> Debt:
    """One that stands."""
    for row in tavern.db.select("debts", "id", debt_id, "AND holder IS NOT NULL"):
        if row["status"] != "owed":
            raise Stale(f"Debt {debt_id} has been {row['status']} already.")
        return _debt(tavern, row)
    known = listed(debt.id for debt in standing(tavern)[-20:]) or "none"
    raise TavernError(f"There is no debt {debt_id}. Those that stand: {known}.")


def as_it_ended(tavern: Tavern, debt_id: int) -> Debt:
    (row,) = tavern.db.select("debts", "id", debt_id)
    return _debt(tavern, row)


def pledging(tavern: Tavern, who: Member, thing: str) -> Debt:
    """The oldest of their debts against a thing of that name."""
    pledged = [debt for debt in owed_by(tavern, who.id) if debt.thing]
    for debt in pledged:
        if tidy(debt.thing) == tidy(thing):
            return debt
    things = listed(debt.thing for debt in pledged) or "nothing"
    raise TavernError(f"{who.name} has not pawned {quoted(thing)}. In pawn: {things}.")


@tracked
def asked(tavern: Tavern) -> tuple[Asked, ...]:
    found = []
    for row in _with_status(tavern, "asked"):
        debtor = characters.member(tavern, row["debtor"])
        lender = characters.member(tavern, row["offered_to"]) if row["offered_to"] else None
        found.append(Asked(row["id"], debtor, row["thing"], lender, row["lent"], row["due"]))
    return tuple(found)


@tracked
def being_passed(tavern: Tavern) -> dict[int, Member]:
    """By debt, the player who has yet to agree to hold it."""
    rows = (row for row in _with_status(tavern, "owed") if row["offered_to"])
    return {row["id"]: characters.member(tavern, row["offered_to"]) for row in rows}


def noted_at(tavern: Tavern, debt_id: int) -> int | None:
    table_id: int | None = tavern.db.select("debts", "id", debt_id, only="noted_at")[0][0]
    return table_id


def ask(tavern: Tavern, debtor: int, thing: str | None) -> int:
    return tavern.db.insert("debts", debtor=debtor, thing=thing, status="asked")


def update(tavern: Tavern, debt_id: int, **columns: object) -> None:
    tavern.db.update("debts", debt_id, **columns)


def pay(tavern: Tavern, debt_id: int, amount: int) -> None:
    tavern.db.rows("UPDATE debts SET paid = paid + ? WHERE id = ?", amount, debt_id)


def snapshot(tavern: Tavern, person_id: int) -> str:
    """Someone's debts as they stand, to keep with a recap. People are ids, to follow a renaming."""
    own = of(tavern, person_id)
    return json.dumps(
        [[debt.id, debt.debtor.id, debt.holder.id, debt.owed, debt.thing] for debt in own]
    )


def read_snapshot(tavern: Tavern, kept: str) -> tuple[Debt, ...]:
    member = characters.member
    return tuple(
        Debt(debt_id, member(tavern, debtor), member(tavern, holder), owed, thing)
        for debt_id, debtor, holder, owed, thing in json.loads(kept)
    )
