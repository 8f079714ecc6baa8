"""A campaign, and the one way to change it."""

import time
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from random import Random, SystemRandom
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field, ValidationInfo

from taverndice.core.errors import TavernError
from taverndice.core.models import Model
from taverndice.core.money import DND, MAX_AMOUNT, Coins, parse_coins
from taverndice.tavern.store.database import Store, StoreError

GM = 0  # the actor who may do anything
EVENING = 6 * 3600  # seconds within which games belong to one night

_coins = lru_cache(parse_coins)


def _amount(given: object, info: ValidationInfo) -> object:
    """Text is read as people type it. An integer counts the smallest coin."""
    coins: Coins = info.context or DND
    return coins.parse(given) if isinstance(given, str) else given


Amount = Annotated[int, Field(ge=0, le=MAX_AMOUNT), BeforeValidator(_amount)]
Stake = Annotated[int, Field(ge=0, le=MAX_AMOUNT)] | str  # text is for the rules to read
Id = Annotated[int, Field(ge=0, lt=2**63)]


class Command(Model):
    def allows(self, tavern: "Tavern", actor: int) -> bool:
        """Whether someone other than the game master may do this."""
        return False

    @abstractmethod
    def run(self, tavern: "Tavern") -> int | None:
        """Make the change. The answer is the id of whatever it made."""


class OwnCommand(Command):
    """Something that people do for themselves."""

    person: Id

    def allows(self, tavern: "Tavern", actor: int) -> bool:
        return actor == self.person


class Event(NamedTuple):
    id: int
    time: int
    actor: int
    kind: str
    text: str
    table_id: int | None
    game: int | None


class Tavern:
    def __init__(self, path: Path, rng: Random | None = None) -> None:
        self.db = Store(path)
        self.rng = rng or SystemRandom()
        self.actor = GM
        self.positions: dict[int, Any] = {}  # games already replayed, so a move costs one step

    def do(self, command: Command, actor: int = GM, key: str | None = None) -> int:
        """Carry out a command wholly or not at all. A key used before gets its first answer."""
        with self.together():
            if actor != GM and not command.allows(self, actor):
                raise TavernError("That is not yours to do. Ask the game master.")
            sql = "SELECT answer FROM answers WHERE actor = ? AND key = ?"
            if key and (answered := self.db.rows(sql, actor, key)):
                return int(answered[0][0])
            outer, self.actor = self.actor, actor
            try:
                answer = command.run(self) or 0
            finally:
                self.actor = outer
            if key:
                self.db.insert("answers", actor=actor, key=key, answer=answer)
            return answer

    def attempt(self, command: Command) -> bool:
        """An optional step of a larger command. A fault in the file still stops the whole."""
        try:
            self.do(command)
        except StoreError:
            raise
        except TavernError:
            return False
        return True

    @contextmanager
    def together(self) -> Iterator[None]:
        """Several commands that stand or fall as one."""
        changes = self.db.changes
        try:
            with self.db.transaction():
                yield
        except BaseException:
            if self.db.changes != changes:
                self.positions.clear()
            raise

    def tell(
        self, text: str, kind: str = "note", table: int | None = None, game: int | None = None
    ) -> None:
        """Put something on the record, for everyone to see."""
        self.db.insert("events", actor=self.actor, kind=kind, text=text, table_id=table, game=game)

    @property
    def now(self) -> int:
        return int(time.time())

    @property
    def last_event(self) -> int:
        return self.db.value("SELECT max(id) FROM events") or 0

    def events_after(self, seen: int) -> list[Event]:
        return [Event(*row) for row in self.db.rows("SELECT * FROM events WHERE id > ?", seen)]

    def latest_events(self, table: int | None, count: int) -> list[Event]:
        sql = "SELECT * FROM events WHERE table_id IS ? ORDER BY id DESC LIMIT ?"
        return [Event(*row) for row in self.db.rows(sql, table, count)]

    def setting(self, key: str, default: str = "") -> str:
        return self.db.value("SELECT value FROM settings WHERE key = ?", key) or default

    def set(self, key: str, value: str) -> None:
        self.db.rows("REPLACE INTO settings VALUES (?, ?)", key, value)

    @property
    def coins(self) -> Coins:
        return _coins(self.setting("coins", DND.spec))

    @property
    def gives_hints(self) -> bool:
        return self.setting("hints") != "off"
