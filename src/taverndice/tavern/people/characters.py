"""The `people` table. Whoever has a purse is in it: players, NPCs and places."""

import json
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from taverndice.core.errors import TavernError
from taverndice.core.money import Coins
from taverndice.core.text import listed, quoted, suggestion, tidy
from taverndice.tavern import ledger
from taverndice.tavern.people import emblems
from taverndice.tavern.people.emblems import OF_A_PLACE, Emblem
from taverndice.tavern.tavern import Tavern, tracked

Kind = Literal["player", "npc", "place"]
KINDS: dict[Kind, str] = {"player": "a player", "npc": "an NPC", "place": "a place"}
THE_HOUSE = 1  # the tavern's own purse is the first account
NEW = "(new)"  # typed after a name, it says that the name is no slip for a known one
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
    colour: str
    badge: str

    @property
    def emblem(self) -> Emblem:
        return Emblem(self.colour, self.badge)

    def check_kind(self, *kinds: Kind) -> None:
        if self.kind not in kinds:
            wanted = listed((KINDS[kind] for kind in kinds), "or")
            raise TavernError(f"{self.name} is {KINDS[self.kind]}, not {wanted}. Use another name.")

    def check_not_retired(self) -> None:
        if self.retired:
            raise TavernError(f"{self.name} has retired. Bring them back first.")


class Person(NamedTuple):
    id: int
    kind: Kind
    name: str
    key: str
    style: str | None = None
    patter: str = "{}"
    real_dice: bool = False
    retired: bool = False
    last_had: int | None = None
    last_recap: int | None = None
    min_bet: int | None = None
    max_bet: int | None = None
    colour: str = OF_A_PLACE.colour
    badge: str = OF_A_PLACE.badge
    purse: int = 0
    credit: int = 0

    @property
    def means(self) -> int:
        """The most that they can put up."""
        return self.purse + self.credit

    @property
    def ready_coin(self) -> int:
        """Their own, without credit: in their purse, or between visits what they last had."""
        return max(self.back.purse, 0)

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
    def sayings(self) -> dict[str, list[str]]:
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
        return f"{self.name} has {coins.show(self.means)}" + (" with credit" if self.credit else "")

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

    def check_not_retired(self) -> None:
        self.member.check_not_retired()


_MEMBER = "id, kind, name, style, retired, real_dice, last_had IS NOT NULL, colour, badge"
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
    wanted = (who for who in roster(tavern) if who.kind in (kinds or KINDS))
    return [person(tavern, who.id) for who in wanted if retired or not who.retired]


@tracked
def visitors(tavern: Tavern) -> tuple[int, ...]:
    """The players who have brought coin and not cashed out."""
    players = (who for who in roster(tavern) if who.kind == "player")
    return tuple(who.id for who in players if not (who.away or who.retired))


@tracked
def person(tavern: Tavern, person_id: int) -> Person:
    for row in tavern.db.select("people", "id", person_id, only=_COLUMNS):
        return Person._make((*row, *ledger.balance_and_credit(tavern, person_id)))
    raise TavernError(_NOBODY)


@tracked
def limits(tavern: Tavern, place_id: int) -> tuple[int | None, int | None]:
    """A place's smallest and largest bet, read without its purse."""
    ((least, most),) = tavern.db.select("people", "id", place_id, only="min_bet, max_bet")
    return least, most


def unmarked(name: str) -> str:
    """A name as it is kept, without the mark that says it is new."""
    return re.sub(rf"(?<=\S)\s*{re.escape(NEW)}$", "", name, flags=re.IGNORECASE)


def find(tavern: Tavern, name: str) -> Person | None:
    rows = (
        tavern.db.select("people", "name", name, only="id")  # this tells old twins apart
        or tavern.db.select("people", "key", tidy(name), only="id")
        or tavern.db.select("people", "key", tidy(unmarked(name)), only="id")
    )
    return person(tavern, rows[0][0]) if rows else None


def named(tavern: Tavern, name: str, *kinds: Kind, others: Iterable[str] = ()) -> Person:
    """`others` are further names that may have been meant."""
    if found := find(tavern, name):
        found.check_kind(*(kinds or KINDS))
        return found
    known = [one.name for one in everyone(tavern, *kinds)]
    advice = suggestion(name, [*known, *others]) or (
        f" Known here: {listed(known[:20])}." if known else ""
    )
    raise TavernError(f"Nobody here is called {quoted(name)}.{advice}")


def add(
    tavern: Tavern,
    kind: Kind,
    name: str,
    purse: int,
    emblem: Emblem | None = None,
    **columns: object,
) -> int:
    name = unmarked(name)
    columns |= (emblem or _first_emblem(tavern, kind))._asdict()
    account = ledger.open_account(tavern)
    tavern.db.insert("people", id=account, kind=kind, name=name, key=tidy(name), **columns)
    tavern.tell("place-opens" if kind == "place" else "comes-in", name=name, amount=purse)
    ledger.post(tavern, ledger.OUTSIDE, account, purse)
    return account


def _first_emblem(tavern: Tavern, kind: Kind) -> Emblem:
    if kind == "place":
        return OF_A_PLACE
    known = [who for who in roster(tavern) if not who.retired]
    return emblems.fresh(
        (who.emblem for who in known if not who.away), (who.emblem for who in known)
    )


def update(tavern: Tavern, person_id: int, **columns: object) -> None:
    tavern.db.update("people", person_id, **columns)


def set_retired(tavern: Tavern, who: Person, retired: bool) -> None:
    update(tavern, who.id, retired=retired)
    tavern.tell("retires" if retired else "unretires", name=who.name)
