"""A campaign, and the one way to change it."""

import hashlib
import json
import time
from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial, wraps
from pathlib import Path
from random import Random, SystemRandom
from typing import Annotated, Any, ClassVar, Self, TypeVar, cast

from pydantic import BeforeValidator, Field, ValidationInfo

from taverndice.core.errors import TavernError, Unreadable
from taverndice.core.models import Model, tidy_keys
from taverndice.core.money import DND, MAX_AMOUNT, Coins, stored_coins
from taverndice.core.text import quoted
from taverndice.tavern.store import events
from taverndice.tavern.store.database import Store
from taverndice.tavern.store.events import Event
from taverndice.tavern.store.faults import StoreError

GM = 0  # the actor who may do anything

T = TypeVar("T")
Reader = TypeVar("Reader", bound=Callable[..., Any])

_coins = lru_cache(stored_coins)


def _amount(given: object, info: ValidationInfo) -> object:
    """Text is read as people type it. An integer counts the smallest coin."""
    coins: Coins = info.context or DND
    return coins.parse(given) if isinstance(given, str) else _not_a_decimal(given)


def _not_a_decimal(given: object) -> object:
    if isinstance(given, float):
        raise Unreadable(
            f"{quoted(given)} could count either the main coin or the smallest. "
            "Send text for the one, or an integer for the other."
        )
    return given


def _unless_blank(given: object) -> object:
    return None if isinstance(given, str) and not given.strip() else given


Amount = Annotated[int, Field(ge=0, le=MAX_AMOUNT), BeforeValidator(_amount)]
PerhapsAmount = Annotated[Amount | None, BeforeValidator(_unless_blank)]
# Text is for the rules to read.
Stake = Annotated[Annotated[int, Field(ge=0, le=MAX_AMOUNT)] | str, BeforeValidator(_not_a_decimal)]
Id = Annotated[int, Field(ge=0, lt=2**63)]


class Forbidden(TavernError):
    """It is not its sender's to do."""

    def __init__(self, why: str = "That is not yours to do. Ask the game master.") -> None:
        super().__init__(why)


class Stale(TavernError):
    """Things are no longer as the sender saw them."""


class Command(Model):
    verb: ClassVar[str] = ""  # its name in a message; with none, nobody can send it
    in_night: ClassVar[bool] = True  # whether doing it can begin a night

    @classmethod
    def read(cls, data: object, coins: Coins = DND) -> Self:
        for key, given in tidy_keys(data).items():  # or else true would be read as 1
            field = cls.model_fields.get(key)
            parts = given if isinstance(given, list) else [given]
            if field and field.annotation is not bool and bool in map(type, parts):
                raise Unreadable(f"{quoted(key)} takes a number or text, not true or false.")
        return super().read(data, coins)

    def allows(self, tavern: "Tavern", actor: int) -> bool:
        """Whether someone other than the game master may do this."""
        return False

    def check(self, tavern: "Tavern") -> None:
        """Raise every refusal that there is, changing nothing. Views offer only what passes."""

    @abstractmethod
    def run(self, tavern: "Tavern") -> int | None:
        """Make the change, once it is checked. The answer is the id of whatever it made."""

    @property
    def digest(self) -> str:
        said = json.dumps([type(self).__name__, self.__dict__], default=repr)
        return hashlib.sha256(said.encode()).hexdigest()[:16]


class NotYet(Exception):
    """A command needs something that is too long for a transaction, so that others would wait.

    It is rolled back, `first` is done with the result of `work` as its `answer`, and then the
    command is tried again. Raise it before drawing any random number that play depends on.
    """

    def __init__(
        self,
        first: Command,
        work: Callable[[], object] | None = None,
        slow: bool = False,
        progress: str = "",
    ) -> None:
        self.first = first
        self.work = work  # it must pickle
        self.slow = slow  # whether it could hold up another table's NPCs
        self.progress = progress  # in words, for whoever waits


class OwnCommand(Command):
    """Something that people do for themselves."""

    person: Id

    def allows(self, tavern: "Tavern", actor: int) -> bool:
        return actor == self.person


def tracked(work: Reader) -> Reader:
    """Remember a function of the campaign until something that it read is written.

    It takes the tavern, then hashable arguments by position. It is stopped if it writes, or reads
    the clock or who is acting. Nobody may alter what it returns.
    """

    @wraps(work)
    def remembered(tavern: "Tavern", /, *arguments: Any) -> Any:
        db = tavern.db
        if db.in_transaction:
            return db.tracker.result((work, tavern, *arguments))
        with db.transaction("DEFERRED"):
            return db.tracker.result((work, tavern, *arguments))

    return cast(Reader, remembered)


class Tavern:
    def __init__(self, path: Path | None, rng: Random | None = None) -> None:
        self.db = Store(path)
        self.rng = rng or SystemRandom()
        # For tricks, so that a secret draws nothing from the stream that everyone sees.
        self.secret_rng = Random(repr(rng.getstate())) if rng else SystemRandom()
        self._actor = GM
        self._named_within: object = None  # the tracked call that named them, if one did
        # Checks and runs each command that is no step of another. A campaign's keeps the nights.
        self.keeper: Callable[[Tavern, Command], int | None] = Tavern._check_and_run
        self.on_progress: Callable[[str], object] = lambda _: None  # told nothing at the end
        self._running = False
        self.positions: dict[int, Any] = {}  # games already replayed, so a move costs one step
        self.solved: dict[Any, Any] = {}  # sums that commands have needed

    def do(self, command: Command, actor: int | None = None, key: str | None = None) -> int:
        """Carry out a command wholly or not at all. A key used before gets its first answer.

        With no actor it is the game master's, or a step of the command that is running.
        """
        return self.persist(partial(self._do, command, actor, key))

    def persist(self, work: Callable[[], T]) -> T:
        """Do it in one transaction, trying again for as long as a command in it is `NotYet`."""
        if self.db.in_transaction:  # then it is for whoever began that one to try again
            with self.together():
                return work()
        try:
            while True:
                try:
                    with self.together():
                        return work()
                except NotYet as not_yet:
                    self.on_progress(not_yet.progress)
                    self.do_first(not_yet, not_yet.work() if not_yet.work else None)
        finally:
            self.on_progress("")

    def do_first(self, not_yet: NotYet, answer: object) -> None:
        first = not_yet.first
        if not_yet.work:
            first = first.model_copy(update={"answer": answer})
        with suppress(Stale), self.together():  # stale where someone else got there first
            self.do(first)

    def _do(self, command: Command, actor: int | None, key: str | None) -> int:
        sender = GM if actor is None else actor
        if (before := self.answered(command, sender, key)) is not None:
            return before
        if actor and not command.allows(self, actor):
            raise Forbidden
        with self._acting(self.actor if actor is None else actor):
            answer = self._run(command) or 0
        if key:
            self.db.insert("answers", actor=sender, key=key, answer=answer, digest=command.digest)
        return answer

    def _check_and_run(self, command: Command) -> int | None:
        self.check(command)
        return command.run(self)

    def _run(self, command: Command) -> int | None:
        if self._running:
            return self._check_and_run(command)
        self._running = True
        try:
            return self.keeper(self, command)
        finally:
            self._running = False

    @property
    def actor(self) -> int:
        """Whose command is being checked or carried out."""
        if not self._knows_actor():
            self.db.tracker.forbid("read who is acting")
        return self._actor

    def _knows_actor(self) -> bool:
        """A tracked function knows only an actor that it has named itself."""
        return self.db.tracker.reading is self._named_within

    @contextmanager
    def _acting(self, actor: int) -> Iterator[None]:
        outer = self._actor, self._named_within
        self._actor = actor
        self._named_within = self.db.tracker.reading
        try:
            yield
        finally:
            self._actor, self._named_within = outer

    def answered(self, command: Command, sender: int, key: str | None) -> int | None:
        """What a message with this key was answered, if it has been sent before."""
        if not key:
            return None
        sql = "SELECT answer, digest FROM answers WHERE actor = ? AND key = ?"
        for answer, digest in self.db.rows(sql, sender, key):
            if digest not in (None, command.digest):
                raise TavernError("That id was used for another message. Give each its own.")
            return int(answer)
        return None

    def refusal(self, command: Command, actor: int | None = None) -> str:
        """Why `do` would refuse this now, or nothing. A fault in the file is still raised."""
        try:
            self.check(command, actor)
        except StoreError:
            raise
        except TavernError as error:
            return str(error)
        return ""

    def check(self, command: Command, actor: int | None = None) -> None:
        """Raise whatever `do` would."""
        if actor and not command.allows(self, actor):
            raise Forbidden
        if actor is None:
            actor = self._actor if self._knows_actor() else GM
        with self._acting(actor):
            command.check(self)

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

    def close(self) -> None:
        self.db.close()

    def tell(
        self,
        kind: str,
        table: int | None = None,
        game: int | None = None,
        /,
        to: int | None = None,
        **data: object,
    ) -> None:
        """Put an event on the record: for everyone, or only `to` one person or the GM."""
        where = {"table_id": table, "game": game, "audience": to}
        events.add(self.db, kind, data, self.coins, actor=self.actor, time=self.now, **where)

    @property
    def now(self) -> int:
        self.db.tracker.forbid("read the clock")
        return int(time.time())

    @property
    def last_event(self) -> int:
        return events.last_id(self.db)

    def events_after(self, seen: int) -> list[Event]:
        """All of them, whoever may see each."""
        return events.after(self.db, seen)

    def latest_events(self, table: int | None, count: int) -> list[Event]:
        """The public ones at a table or at none, newest first."""
        return events.latest_at(self.db, table, count)

    @tracked
    def setting(self, key: str, default: str = "", /) -> str:
        rows = self.db.select("settings", "key", key)
        value: str = rows[0]["value"] if rows else ""
        return value or default

    def set(self, key: str, value: str) -> None:
        self.db.rows("REPLACE INTO settings VALUES (?, ?)", key, value)

    @property
    @tracked
    def coins(self) -> Coins:
        return _coins(self.setting("coins", DND.spec))

    @property
    def gives_hints(self) -> bool:
        return self.setting("hints") != "off"
