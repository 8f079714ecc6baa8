"""Asking to join, or to bring coin, and the game master's answer."""

from typing import Literal, NamedTuple

from taverndice.core.errors import TavernError
from taverndice.core.models import Name
from taverndice.core.money import Coins
from taverndice.tavern.economy import nights, visits
from taverndice.tavern.economy.purses import Bring, lapse_requests
from taverndice.tavern.people import access, characters
from taverndice.tavern.people.characters import Person
from taverndice.tavern.tavern import GM, Command, Id, OwnCommand, PerhapsAmount, Stale, Tavern

MAX_WAITING = 30
MAX_PEOPLE = 5_000


class Request(NamedTuple):
    id: int
    device: int | None  # which asks to be a character; with none, a person asks to bring coin
    person: Person | None  # None for a new character
    typed: str
    amount: int | None  # None for what they have, or last had
    status: Literal["waiting", "refused", "lapsed"]

    @property
    def name(self) -> str:
        return self.person.name if self.person else self.typed

    def asks(self, coins: Coins) -> str:
        """As the game master is asked it."""
        who, amount = self.person, coins.show(self.amount or 0)
        if not who:
            return f"{self.name} wants to come in with {amount}."
        had = coins.show(who.would_bring)
        back = (
            f"with {had}, as before" if self.amount is None else f"with {amount} (last had {had})"
        )
        if self.device:
            purse = f", and to come back {back}." if who.away else ". The purse stays as it is."
            return f"A new device wants to be {who.name}{purse}"
        return f"{who.name} wants to " + (f"come back {back}." if who.away else f"add {amount}.")

    def standing(self, coins: Coins) -> str:
        """As its owner is told it."""
        what = f"join as {self.name}" if self.device else f"bring {coins.show(self.amount or 0)}"
        return {
            "waiting": f"You have asked to {what}. Waiting for the game master's nod.",
            "refused": f"You asked to {what}, and the game master says no.",
            "lapsed": f"You asked to {what}, but it was not answered in time. Ask again.",
        }[self.status]


def _select(tavern: Tavern, column: str, key: object, rest: str = "") -> list[Request]:
    return [
        Request(request, device, who and characters.person(tavern, who), *others)
        for request, device, who, *others in tavern.db.select("requests", column, key, rest)
    ]


def waiting(tavern: Tavern) -> list[Request]:
    return _select(tavern, "status", "waiting", "ORDER BY id")


def of_person(tavern: Tavern, person_id: int) -> Request | None:
    """The coin that they are waiting to bring."""
    return next(iter(_select(tavern, "person", person_id, "AND device IS NULL")), None)


def of_device(tavern: Tavern, device_id: int) -> Request | None:
    """How things stand for a device that has no character."""
    return next(iter(_select(tavern, "device", device_id)), None)


def lapse_all(tavern: Tavern) -> None:
    for request in waiting(tavern):
        if request.person and not request.device:
            lapse_requests(tavern, request.person)
        else:
            tavern.db.update("requests", request.id, status="lapsed")


def forget_answered(tavern: Tavern) -> None:
    """Devices that were turned away are kept only for long enough to tell them."""
    answered = "SELECT device FROM requests WHERE status != 'waiting'"
    tavern.db.rows(f"DELETE FROM devices WHERE id IN ({answered})")


def _check_room(tavern: Tavern) -> None:
    if len(waiting(tavern)) >= MAX_WAITING:
        raise TavernError("Too many are waiting at the door. Ask the game master to answer it.")


def _ask(tavern: Tavern, name: str, needs_nod: bool, **columns: int | None) -> int:
    request = tavern.db.insert("requests", name=name, **columns)
    if needs_nod:
        tavern.tell("request-made", to=GM, name=name)
    else:
        tavern.do(Answer(knock=request, allow=True))
    return request


class Join(Command):
    """A device that knows the room code asks to be a character. In mid-visit, no purse changes."""

    token: str
    name: Name
    brings: PerhapsAmount = None

    def _repeated(self, tavern: Tavern) -> bool:
        """Whether this device is in already, or still waiting."""
        if not (device := access.device(tavern, self.token)):
            return False
        request = of_device(tavern, device[0])
        return not request or request.status == "waiting"

    def _needs_nod(self, tavern: Tavern) -> bool:
        return bool(
            characters.find(tavern, self.name)
            or access.device(tavern, self.token)  # it has been turned away before
            or access.is_watched(tavern)
            or (self.brings != 0 and nights.play_has_begun(tavern))
        )

    def check(self, tavern: Tavern) -> None:
        if self._repeated(tavern):
            return
        if known := characters.find(tavern, self.name):
            known.check_kind("player")
        elif tavern.db.value("SELECT count(*) FROM people") >= MAX_PEOPLE:
            raise TavernError(f"A campaign holds {MAX_PEOPLE:,} people. Pick a character in it.")
        if self._needs_nod(tavern):
            _check_room(tavern)

    def run(self, tavern: Tavern) -> None:
        if self._repeated(tavern):
            return
        needs_nod, token = self._needs_nod(tavern), access.digest(self.token)
        tavern.db.rows("DELETE FROM devices WHERE token = ?", token)
        device, amount = tavern.db.insert("devices", token=token), self.brings
        if known := characters.find(tavern, self.name):
            amount = amount if known.away else None
        elif amount is None:
            amount = visits.usual_purse(tavern)
        _ask(tavern, self.name, needs_nod, device=device, person=known and known.id, amount=amount)


class AskToBring(OwnCommand):
    """Add this much to a visit, or begin one with it. With no amount, come back as before."""

    verb = "ask-to-bring"
    amount: PerhapsAmount = None

    def check(self, tavern: Tavern) -> None:
        who = characters.person(tavern, self.person)
        who.check_kind("player")
        if who.retired:
            raise TavernError(f"{who.name} has retired. Bring them back first.")
        if not (self.amount or who.away):
            raise TavernError(f"Say how much to add, such as {tavern.coins.main.show(10)}.")
        Bring(person=who.id, amount=self.amount or 0).check(tavern)

    def run(self, tavern: Tavern) -> int | None:
        who, before = characters.person(tavern, self.person), of_person(tavern, self.person)
        if before and before.amount == self.amount:
            return before.id
        if before:  # under a new id, so that a nod meant for the old one is refused
            tavern.db.rows("DELETE FROM requests WHERE id = ?", before.id)
        if self.amount is None:
            visits.come_back(tavern, who)
            return None
        needs_nod = nights.play_has_begun(tavern)
        return _ask(tavern, who.name, needs_nod, person=who.id, amount=self.amount)


class Answer(Command):
    verb = "answer"
    knock: Id
    allow: bool

    def _request(self, tavern: Tavern) -> Request:
        for request in _select(tavern, "id", self.knock, "AND status = 'waiting'"):
            return request
        raise Stale("That has been answered already, or is no longer asked.")

    def check(self, tavern: Tavern) -> None:
        request = self._request(tavern)
        if self.allow and request.person:
            Bring(person=request.person.id, amount=request.amount or 0).check(tavern)
        elif self.allow and (other := characters.find(tavern, request.name)):
            raise TavernError(
                f"Someone else has become {other.name} since this was asked. "
                "Refuse it, and have them ask again."
            )
        elif self.allow:
            visits.Arrive(name=request.name, brings=request.amount).check(tavern)

    def run(self, tavern: Tavern) -> None:
        request = self._request(tavern)
        who, amount = request.person, request.amount
        if not self.allow:
            tavern.tell("turned-away", to=GM, name=request.name)
        if request.device and not self.allow:
            tavern.db.update("requests", request.id, status="refused")  # kept, to tell the device
            return
        tavern.db.rows("DELETE FROM requests WHERE id = ?", request.id)
        if request.device:
            if who:
                visits.admit(tavern, who, amount)
                tavern.tell("let-in", to=GM, name=who.name)
            person = who.id if who else tavern.do(visits.Arrive(name=request.name, brings=amount))
            tavern.db.update("devices", request.device, person=person)
        elif who and self.allow:
            tavern.do(Bring(person=who.id, amount=amount or 0))
        elif who:
            tavern.tell("request-refused", to=who.id, amount=amount)
