"""Things put up for coin. They are redeemed for the same sum, or go to their lenders."""

from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator

from taverndice.core.errors import TavernError
from taverndice.core.money import Coins
from taverndice.core.text import clean_line, listed, quoted, tidy
from taverndice.tavern.economy import purses, visits
from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import Person
from taverndice.tavern.tavern import Amount, Command, Id, OwnCommand, Stale, Tavern, tracked

MAX_THINGS = 20  # of one person's at once

Thing = Annotated[str, BeforeValidator(lambda typed: clean_line(typed, "thing", 80))]
Status = Literal["offered", "priced", "pawned", "redeemed", "lost", "dropped"]


class Pawn(NamedTuple):
    """It holds names and no purses, so that play does not change it."""

    id: int
    person: int
    name: str
    thing: str
    amount: int
    lender: int
    lent_by: str
    status: Status

    def words(self, coins: Coins) -> str:
        if self.status == "offered":
            return f"{self.name} offers to pawn {self.thing}."
        amount = coins.show(self.amount)
        if self.status == "priced":
            return f"{self.lent_by} is asked to lend {self.name} {amount} against {self.thing}."
        return f"{self.name} has pawned {self.thing} to {self.lent_by} for {amount}."


def where(tavern: Tavern, column: str, key: object, rest: str = "") -> list[Pawn]:
    """In the order pawned."""
    only = "id, person, thing, amount, lender, status"
    rows = tavern.db.select("pawns", column, key, f"{rest} ORDER BY event, id", only=only)
    names = {who.id: who.name for who in characters.roster(tavern)} if rows else {}
    return [
        Pawn(pawn, who, names[who], thing, amount or 0, lender or 0, names.get(lender, ""), status)
        for pawn, who, thing, amount, lender, status in rows
    ]


@tracked
def on_the_table(tavern: Tavern) -> tuple[Pawn, ...]:
    """What is in pawn, and what is offered."""
    return tuple(it for s in ("pawned", "priced", "offered") for it in where(tavern, "status", s))


def named(tavern: Tavern, who: Person, thing: str) -> Pawn:
    """One of the things that they have in pawn."""
    own = [it for it in where(tavern, "status", "pawned") if it.person == who.id]
    for it in own:
        if tidy(it.thing) == tidy(thing):
            return it
    things = listed(it.thing for it in own) or "nothing"
    raise TavernError(f"{who.name} has not pawned {quoted(thing)}. In pawn: {things}.")


def settle(tavern: Tavern, leaving: set[int], recap_id: int) -> None:
    """At cashing out, each thing is redeemed if the purse can pay for it."""
    for pawn in on_the_table(tavern):
        if pawn.status != "pawned":
            if pawn.person in leaving:
                _become(tavern, pawn, "dropped", "pawn-dropped")
        elif pawn.person in leaving and not tavern.attempt(Redeem(pawn=pawn.id)):
            _become(tavern, pawn, "lost", "pawn-lost")
            tavern.db.update("pawns", pawn.id, recap=recap_id)
            # The lender may cash out at another time, so the gain is a result of their own.
            tavern.db.insert("results", person=pawn.lender, kind="gift", amount=0, pawn=pawn.id)


def _become(tavern: Tavern, pawn: Pawn, status: Status, kind: str) -> None:
    """It is told at its owner's table, and to any player with a part in it who sits elsewhere."""
    told = {"name": pawn.name, "thing": pawn.thing, "lender": pawn.lent_by, "amount": pawn.amount}
    sql = """SELECT max(table_id) FROM sitters JOIN tables ON tables.id = table_id
        WHERE person = ? AND open"""
    table = tavern.db.value(sql, pawn.person)
    tavern.tell(kind, table, to=None, **told)
    for who in (characters.member(tavern, it) for it in (pawn.person, pawn.lender) if it):
        if who.kind == "player" and not (table and table == tavern.db.value(sql, who.id)):
            tavern.tell(kind, to=who.id, **told)
    tavern.db.update("pawns", pawn.id, status=status)


def _pay(tavern: Tavern, pawn: Pawn, payer: int, paid: int) -> None:
    tavern.db.insert("results", person=payer, kind="gift", amount=-pawn.amount, pawn=pawn.id)
    purses.from_story(tavern, payer, characters.person(tavern, paid), pawn.amount, pawn.id)


def _check_loan(tavern: Tavern, person_id: int, lender: Person, amount: int) -> None:
    if not amount:
        raise TavernError(f"Name a worth above nothing, such as {tavern.coins.main.show(10)}.")
    if lender.id == person_id:
        raise TavernError(f"{lender.name} cannot be their own lender. Name another.")
    if lender.retired:
        raise TavernError(f"{lender.name} has retired. Name another lender.")
    if amount > lender.back.means:
        raise TavernError(
            f"{lender.back.has(tavern.coins)}, and cannot lend {tavern.coins.show(amount)}. "
            "It needs a smaller sum, or another lender."
        )


class OfferThing(OwnCommand):
    """A player puts up a thing, for the game master to price."""

    verb = "offer-pawn"
    thing: Thing

    def check(self, tavern: Tavern) -> None:
        who = characters.person(tavern, self.person)
        who.check_kind("player")
        if who.retired:
            raise TavernError(f"{who.name} has retired. Bring them back first.")
        if sum(pawn.person == who.id for pawn in on_the_table(tavern)) >= MAX_THINGS:
            raise TavernError(f"{who.name} has put up {MAX_THINGS} things. Take one back first.")

    def run(self, tavern: Tavern) -> int:
        who = visits.come_back(tavern, characters.person(tavern, self.person))
        for pawn in where(tavern, "status", "offered"):
            if (pawn.person, pawn.thing) == (who.id, self.thing):
                return pawn.id
        tavern.tell("pawn-offered", name=who.name, thing=self.thing)
        return tavern.db.insert("pawns", person=who.id, thing=self.thing, status="offered")


class _AboutPawn(Command):
    pawn: Id

    def _pawn(self, tavern: Tavern, *statuses: Status) -> Pawn:
        for pawn in where(tavern, "id", self.pawn):
            if pawn.status in statuses:
                return pawn
        raise Stale("That thing is not there any more, as it was. Look again.")


class Price(_AboutPawn):
    """The game master names a thing's worth and its lender. A player must then agree to lend."""

    verb = "price-pawn"
    amount: Amount
    lender: Id

    def check(self, tavern: Tavern) -> None:
        pawn = self._pawn(tavern, "offered")
        _check_loan(tavern, pawn.person, characters.person(tavern, self.lender), self.amount)

    def run(self, tavern: Tavern) -> None:
        terms = {"amount": self.amount, "lender": self.lender}
        tavern.db.update("pawns", self.pawn, status="priced", **terms)
        if characters.person(tavern, self.lender).kind == "player":
            _become(tavern, self._pawn(tavern, "priced"), "priced", "pawn-priced")
        else:
            tavern.do(Lend(pawn=self.pawn))


class Lend(_AboutPawn):
    verb = "lend"

    def allows(self, tavern: Tavern, actor: int) -> bool:
        return actor == self._pawn(tavern, "priced").lender

    def check(self, tavern: Tavern) -> None:
        pawn = self._pawn(tavern, "priced")
        _check_loan(tavern, pawn.person, characters.person(tavern, pawn.lender), pawn.amount)

    def run(self, tavern: Tavern) -> None:
        pawn = self._pawn(tavern, "priced")
        visits.come_back(tavern, characters.person(tavern, pawn.lender))
        _become(tavern, pawn, "pawned", "pawned")
        tavern.db.update("pawns", pawn.id, event=tavern.last_event)
        _pay(tavern, pawn, pawn.lender, pawn.person)


class Drop(_AboutPawn):
    """An offer is taken back, or turned down."""

    verb = "drop-pawn"

    def allows(self, tavern: Tavern, actor: int) -> bool:
        pawn = self._pawn(tavern, "offered", "priced")
        return actor in (pawn.person, pawn.lender)

    def check(self, tavern: Tavern) -> None:
        self._pawn(tavern, "offered", "priced")

    def run(self, tavern: Tavern) -> None:
        _become(tavern, self._pawn(tavern, "offered", "priced"), "dropped", "pawn-dropped")


class Redeem(_AboutPawn):
    verb = "redeem"

    def allows(self, tavern: Tavern, actor: int) -> bool:
        return actor == self._pawn(tavern, "pawned").person

    def check(self, tavern: Tavern) -> None:
        pawn, show = self._pawn(tavern, "pawned"), tavern.coins.show
        if pawn.amount > (purse := characters.person(tavern, pawn.person).purse):
            raise TavernError(
                f"It takes {show(pawn.amount)} to redeem {pawn.thing}, "
                f"and {pawn.name} has {show(purse)}."
            )

    def run(self, tavern: Tavern) -> None:
        pawn = self._pawn(tavern, "pawned")
        _become(tavern, pawn, "redeemed", "redeemed")
        _pay(tavern, pawn, pawn.person, pawn.lender)


class PawnThing(Command):
    """All in one step, on the game master's word that the lender agrees."""

    verb = "pawn"
    person: Id
    thing: Thing
    amount: Amount
    lender: Id

    def check(self, tavern: Tavern) -> None:
        OfferThing(person=self.person, thing=self.thing).check(tavern)
        _check_loan(tavern, self.person, characters.person(tavern, self.lender), self.amount)

    def run(self, tavern: Tavern) -> int:
        visits.come_back(tavern, characters.person(tavern, self.person))
        new = tavern.db.insert("pawns", status="priced", **self.model_dump())
        tavern.do(Lend(pawn=new))
        return new
