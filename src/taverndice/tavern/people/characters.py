"""Whoever has a purse: players, NPCs and places."""

import json
from itertools import count
from typing import Literal, NamedTuple

from taverndice.core.errors import TavernError
from taverndice.core.models import Name
from taverndice.core.money import Coins
from taverndice.core.text import listed, quoted, suggestion, tidy
from taverndice.tavern import ledger
from taverndice.tavern.rows import (
    holdings,
    sitter_rows,
)
from taverndice.tavern.tavern import Amount, Command, Id, Tavern, tracked

Kind = Literal["player", "npc", "place"]
KINDS: dict[Kind, str] = {"player": "a player", "npc": "an NPC", "place": "a place"}
THE_HOUSE = 1  # the tavern's own purse is the first account
_NOBODY = "There is no such person here. Pick one from the list."


class Member(NamedTuple):
    """Someone without their purse, so that play does not change what is made from it."""

    id: int
    kind: Kind
    name: str
    style: str | None
    retired: bool
    real_dice: bool
    away: bool  # between visits

    def check_kind(self, *kinds: Kind) -> None:
        if self.kind not in kinds:
            wanted = listed((KINDS[kind] for kind in kinds), "or")
            raise TavernError(f"{self.name} is {KINDS[self.kind]}, not {wanted}. Use another name.")


class Person(NamedTuple):
    id: int
    kind: Kind
    name: str
    key: str
    style: str | None
    patter: str
    real_dice: bool
    retired: bool
    last_had: int | None
    last_recap: int | None
    min_bet: int | None
    max_bet: int | None
    purse: int
    credit: int

    @property
    def means(self) -> int:
        """The most that they can put up."""
        return self.purse + self.credit

    @property
    def away(self) -> bool:
        """Whether they are between visits."""
        return self.last_had is not None

    @property
    def back(self) -> "Person":
        """As they would be on coming back with what they last had."""
        return self._replace(purse=self.would_bring, last_had=None) if self.away else self

    @property
    def would_bring(self) -> int:
        """What they last had, to offer when they sit down again."""
        return max(self.purse + (self.last_had or 0), 0)

    @property
    def lines(self) -> dict[str, list[str]]:
        """An NPC's patter, by mood."""
        return dict(json.loads(self.patter))

    def notes(self, coins: Coins) -> str:
        notes = {
            "NPC": self.kind == "npc",
            "retired": self.retired,
            f"cashed out with {coins.show(self.would_bring)}": self.away,
            f'type "{self.key}"': self.key != tidy(self.name),
            f"credit {coins.show(self.credit)}": self.credit,
        }
        return ", ".join(note for note, holds in notes.items() if holds)

    def has(self, coins: Coins) -> str:
        return f"{self.name} has {coins.show(self.means)}{' with credit' * bool(self.credit)}"

    def check_covers(self, amount: int, coins: Coins) -> None:
        if amount > self.means:
            raise TavernError(
                f"{self.has(coins)}, and this needs {coins.show(amount)}. "
                "Make it smaller, or bring more coin."
            )

    @property
    def member(self) -> Member:
        return Member(*(getattr(self, name) for name in Member._fields))

    def check_kind(self, *kinds: Kind) -> None:
        self.member.check_kind(*kinds)


_MEMBER = "id, kind, name, style, retired, real_dice, last_had IS NOT NULL"
_COLUMNS = ", ".join(Person._fields[:-2])


@tracked
def roster(tavern: Tavern) -> tuple[Member, ...]:
    rows = tavern.db.rows(f"SELECT {_MEMBER} FROM people ORDER BY id")
    return tuple(Member(*row) for row in rows)


@tracked
def member(tavern: Tavern, person_id: int) -> Member:
    for row in tavern.db.select("people", "id", person_id, only=_MEMBER):
        return Member(*row)
    raise TavernError(_NOBODY)


def everyone(tavern: Tavern, *kinds: Kind, retired: bool = False) -> list[Person]:
    sql = f"SELECT {_COLUMNS}, balance, credit FROM people JOIN accounts USING (id) ORDER BY id"
    found = (Person(*row) for row in tavern.db.rows(sql))
    return [one for one in found if one.kind in (kinds or KINDS) and (retired or not one.retired)]


@tracked
def person(tavern: Tavern, person_id: int) -> Person:
    for row in tavern.db.select("people", "id", person_id, only=_COLUMNS):
        (account,) = tavern.db.select("accounts", "id", person_id, only="balance, credit")
        return Person(*row, *account)
    raise TavernError(_NOBODY)


def find(tavern: Tavern, name: str) -> Person | None:
    rows = tavern.db.select("people", "name", name, only="id")  # it tells old twins apart
    rows = rows or tavern.db.select("people", "key", tidy(name), only="id")
    return person(tavern, rows[0][0]) if rows else None


def named(tavern: Tavern, name: str, *kinds: Kind) -> Person:
    if found := find(tavern, name):
        found.check_kind(*(kinds or KINDS))
        return found
    known = [one.name for one in everyone(tavern, *kinds)]
    advice = suggestion(name, known) or (f" Known here: {listed(known[:20])}." if known else "")
    raise TavernError(f"Nobody here is called {quoted(name)}.{advice}")


def unused_name(tavern: Tavern) -> str:
    """For checking a command whose name is yet to be typed."""
    return next(name for number in count() if not find(tavern, name := f"Newcomer {number}"))


def mend_keys(tavern: Tavern) -> None:
    """Names that an older version told apart may now read as one. The later gets a number."""
    rows = tavern.db.rows("SELECT id, name, key FROM people ORDER BY id")
    odd = [(who, tidy(name), key) for who, name, key in rows if key != tidy(name)]
    for who, plain, key in odd:
        wanted = plain if plain and not find(tavern, plain) else f"{plain} #{who}".strip()
        if wanted != key and not find(tavern, wanted):
            tavern.db.update("people", who, key=wanted)


def check_new(tavern: Tavern, name: str, purse: int) -> None:
    _check_free(tavern, name)
    ledger.check_room(tavern, purse)


def add(tavern: Tavern, kind: Kind, name: str, purse: int, **columns: object) -> int:
    account = ledger.open_account(tavern)
    tavern.db.insert("people", id=account, kind=kind, name=name, key=tidy(name), **columns)
    tavern.tell("place-opens" if kind == "place" else "comes-in", name=name, amount=purse)
    ledger.post(tavern, ledger.OUTSIDE, account, purse)
    return account


def _check_free(tavern: Tavern, name: str, own: int | None = None) -> None:
    if (other := find(tavern, tidy(name))) and other.id != own:
        raise TavernError(f"{other.name} is already {KINDS[other.kind]} here. Use another name.")


class AddPlayer(Command):
    name: Name
    brings: Amount

    def check(self, tavern: Tavern) -> None:
        check_new(tavern, self.name, self.brings)

    def run(self, tavern: Tavern) -> int:
        return add(tavern, "player", self.name, self.brings)


class Rename(Command):
    verb = "rename"
    person: Id
    name: Name

    def check(self, tavern: Tavern) -> None:
        _check_free(tavern, self.name, member(tavern, self.person).id)

    def run(self, tavern: Tavern) -> None:
        tavern.tell("renamed", name=member(tavern, self.person).name, now=self.name)
        tavern.db.update("people", self.person, name=self.name, key=tidy(self.name))


class Retire(Command):
    """Take someone off the lists. Their games and purse are kept, in case they come back."""

    verb = "retire"
    person: Id
    back: bool = False

    def check(self, tavern: Tavern) -> None:
        who = person(tavern, self.person)
        if not self.back:
            if who.id == THE_HOUSE:
                raise TavernError(f"{who.name} is the tavern's own purse. Rename it instead.")
            holdings.check_not_playing(tavern, who.id, who.name)

    def run(self, tavern: Tavern) -> None:
        who = person(tavern, self.person)
        if not self.back:
            sitter_rows.leave_open_tables(tavern, who.id)
            tavern.db.rows("DELETE FROM devices WHERE person = ?", who.id)
            tavern.db.rows("DELETE FROM requests WHERE person = ? AND device IS NULL", who.id)
        tavern.db.update("people", who.id, retired=not self.back)
        tavern.tell("unretires" if self.back else "retires", name=who.name)


class UseRealDice(Command):
    verb = "real-dice"
    person: Id
    real: bool

    def check(self, tavern: Tavern) -> None:
        member(tavern, self.person)

    def run(self, tavern: Tavern) -> None:
        who = person(tavern, self.person)
        if who.real_dice != self.real:
            tavern.db.update("people", who.id, real_dice=self.real)
            tavern.tell("dice-chosen", name=who.name, dice="real" if self.real else "virtual")
