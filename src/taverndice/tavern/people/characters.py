"""Whoever has a purse: players, NPCs and places."""

import json
from typing import Literal, NamedTuple

from taverndice.core.errors import TavernError
from taverndice.core.models import Name
from taverndice.core.money import Coins
from taverndice.core.text import listed, quoted, suggestion, tidy
from taverndice.tavern import ledger
from taverndice.tavern.tavern import Amount, Command, Id, Tavern, tracked

Kind = Literal["player", "npc", "place"]
KINDS: dict[Kind, str] = {"player": "a player", "npc": "an NPC", "place": "a place"}
THE_HOUSE = 1  # the tavern's own purse is the first account
PEOPLE = "SELECT people.*, balance, credit FROM people JOIN accounts USING (id)"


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
            f"cashed out with {coins.show(self.last_had or 0)}": self.last_had is not None,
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

    def check_kind(self, *kinds: Kind) -> None:
        if self.kind not in kinds:
            wanted = listed((KINDS[kind] for kind in kinds), "or")
            raise TavernError(f"{self.name} is {KINDS[self.kind]}, not {wanted}. Use another name.")


def everyone(tavern: Tavern, *kinds: Kind, retired: bool = False) -> list[Person]:
    found = (Person(*row) for row in tavern.db.rows(f"{PEOPLE} ORDER BY id"))
    return [one for one in found if one.kind in (kinds or KINDS) and (retired or not one.retired)]


@tracked
def person(tavern: Tavern, person_id: int) -> Person:
    for row in tavern.db.select("people", "id", person_id):
        (account,) = tavern.db.select("accounts", "id", person_id, only="balance, credit")
        return Person(*row, *account)
    raise TavernError("There is no such person here. Pick one from the list.")


def find(tavern: Tavern, name: str) -> Person | None:
    rows = tavern.db.select("people", "key", tidy(name), only="id")
    return person(tavern, rows[0][0]) if rows else None


def named(tavern: Tavern, name: str, *kinds: Kind) -> Person:
    if found := find(tavern, name):
        found.check_kind(*(kinds or KINDS))
        return found
    known = [one.name for one in everyone(tavern, *kinds)]
    advice = suggestion(name, known) or (f" Known here: {listed(known[:20])}." if known else "")
    raise TavernError(f"Nobody here is called {quoted(name)}.{advice}")


def add(tavern: Tavern, kind: Kind, name: str, purse: int, **columns: object) -> int:
    _check_free(tavern, name)
    account = ledger.open_account(tavern)
    tavern.db.insert("people", id=account, kind=kind, name=name, key=tidy(name), **columns)
    verb = "opens" if kind == "place" else "comes in"
    tavern.say(f"{name} {verb} with {tavern.coins.show(purse)}.")
    ledger.post(tavern, ledger.OUTSIDE, account, purse)
    return account


def game_holding(tavern: Tavern, who: Person) -> int | None:
    """An open game that holds some of their coin."""
    sql = """SELECT id FROM games INDEXED BY open_games WHERE ended IS NULL AND (
        EXISTS (SELECT 1 FROM seats WHERE game = games.id AND owner = ?) OR EXISTS (
            SELECT 1 FROM bets WHERE game = games.id AND status = 'taken' AND ? IN (backer, taker)
        ))"""
    return int(game) if (game := tavern.db.value(sql, who.id, who.id)) else None


def check_not_playing(tavern: Tavern, who: Person) -> None:
    if game := game_holding(tavern, who):
        raise TavernError(
            f"{who.name} has coin on game {game}. Finish it first, or have the game master "
            f'abandon it, at its table or with "taverndice games abandon {game}".'
        )


def leave_tables(tavern: Tavern, who: Person) -> None:
    """Turns as the house keep their order, so those seats stay."""
    sql = """DELETE FROM sitters WHERE person = ?
        AND table_id IN (SELECT id FROM tables WHERE open AND NOT turns)"""
    tavern.db.rows(sql, who.id)


def _check_free(tavern: Tavern, name: str, own: int | None = None) -> None:
    if (other := find(tavern, name)) and other.id != own:
        raise TavernError(f"{other.name} is already {KINDS[other.kind]} here. Use another name.")


class AddPlayer(Command):
    name: Name
    brings: Amount

    def run(self, tavern: Tavern) -> int:
        return add(tavern, "player", self.name, self.brings)


class Rename(Command):
    person: Id
    name: Name

    def run(self, tavern: Tavern) -> None:
        who = person(tavern, self.person)
        _check_free(tavern, self.name, who.id)
        tavern.db.update("people", who.id, name=self.name, key=tidy(self.name))
        tavern.say(f"{who.name} is now called {self.name}.")


class Retire(Command):
    """Take someone off the lists. Their games and purse are kept, in case they come back."""

    person: Id
    back: bool = False

    def run(self, tavern: Tavern) -> None:
        who = person(tavern, self.person)
        if not self.back:
            if who.id == THE_HOUSE:
                raise TavernError(f"{who.name} is the tavern's own purse. Rename it instead.")
            check_not_playing(tavern, who)
            leave_tables(tavern, who)
            tavern.db.rows("DELETE FROM devices WHERE person = ?", who.id)
        tavern.db.update("people", who.id, retired=not self.back)
        tavern.say(f"{who.name} {'is back' if self.back else 'retires'}.")


class UseRealDice(Command):
    person: Id
    real: bool

    def run(self, tavern: Tavern) -> None:
        who = person(tavern, self.person)
        if who.real_dice != self.real:
            tavern.db.update("people", who.id, real_dice=self.real)
            tavern.say(f"{who.name} rolls {'real' if self.real else 'virtual'} dice.")
