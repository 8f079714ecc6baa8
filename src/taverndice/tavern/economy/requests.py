"""Asking to join, or to bring coin, and the game master's answer."""

from typing import NamedTuple

from taverndice.core.errors import TavernError
from taverndice.core.models import Name
from taverndice.core.money import Coins
from taverndice.tavern import ledger
from taverndice.tavern.economy import nights, visits
from taverndice.tavern.economy.purses import Bring, lapse_requests
from taverndice.tavern.people import access, characters, names
from taverndice.tavern.people.characters import Person
from taverndice.tavern.rows import request_rows
from taverndice.tavern.rows.request_rows import RequestRow, Status
from taverndice.tavern.tavern import GM, Command, Id, OwnCommand, PerhapsAmount, Stale, Tavern

MAX_WAITING = 30
MAX_PEOPLE = 5_000


class Request(NamedTuple):
    id: int
    device: int | None  # which asks to be a character; with none, a person asks to bring coin
    person: Person | None  # None for a new character
    typed: str
    amount: int | None  # None for what they have, or last had
    status: Status

    @property
    def name(self) -> str:
        return self.person.name if self.person else characters.unmarked(self.typed)

    def asks(self, coins: Coins) -> str:
        """As the game master is asked it."""
        who = self.person
        amount = coins.show(self.amount or 0)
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


def _request(tavern: Tavern, row: RequestRow) -> Request:
    who = characters.person(tavern, row.person) if row.person else None
    return Request(row.id, row.device, who, row.name, row.amount, row.status)


def waiting(tavern: Tavern) -> list[Request]:
    return [_request(tavern, row) for row in request_rows.waiting(tavern)]


def of_person(tavern: Tavern, person_id: int) -> Request | None:
    """The coin that they are waiting to bring."""
    row = request_rows.for_coin(tavern, person_id)
    return _request(tavern, row) if row else None


def of_device(tavern: Tavern, device_id: int) -> Request | None:
    """How things stand for a device that has no character."""
    row = request_rows.of_device(tavern, device_id)
    return _request(tavern, row) if row else None


def lapse_all(tavern: Tavern) -> None:
    for request in waiting(tavern):
        if request.person and not request.device:
            lapse_requests(tavern, request.person)
        else:
            request_rows.update(tavern, request.id, status="lapsed")


def forget_answered(tavern: Tavern) -> None:
    """Devices that were turned away are kept only for long enough to tell them."""
    for request in request_rows.answered(tavern):
        if request.device:
            access.forget_device(tavern, request.device)


def _check_room(tavern: Tavern) -> None:
    if len(waiting(tavern)) >= MAX_WAITING:
        raise TavernError("Too many are waiting at the door. Ask the game master to answer it.")


def _ask(tavern: Tavern, name: str, needs_nod: bool, **columns: int | None) -> int:
    request = request_rows.add(tavern, name, **columns)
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
            or names.may_mean(tavern, self.name)
            or access.device(tavern, self.token)  # it has been turned away before
            or access.is_watched(tavern)
            or (self.brings != 0 and nights.play_has_begun(tavern))
        )

    def check(self, tavern: Tavern) -> None:
        if self._repeated(tavern):
            return
        if known := characters.find(tavern, self.name):
            known.check_kind("player")
        elif len(characters.roster(tavern)) >= MAX_PEOPLE:
            raise TavernError(f"A campaign holds {MAX_PEOPLE:,} people. Pick a character in it.")
        names.check_not_of_the_cast(tavern, "player", self.name)
        if self._needs_nod(tavern):
            _check_room(tavern)

    def run(self, tavern: Tavern) -> None:
        if self._repeated(tavern):
            return
        needs_nod = self._needs_nod(tavern)
        device = access.add_device(tavern, self.token)
        amount = self.brings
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
        who.check_not_retired()
        if not (self.amount or who.away):
            raise TavernError(f"Say how much to add, such as {tavern.coins.main.show(10)}.")
        Bring(person=who.id, amount=self.amount or 0).check(tavern)

    def run(self, tavern: Tavern) -> int | None:
        who = characters.person(tavern, self.person)
        before = of_person(tavern, self.person)
        if before and before.amount == self.amount:
            return before.id
        if before:  # under a new id, so that a nod meant for the old one is refused
            request_rows.remove(tavern, before.id)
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
        for request in waiting(tavern):
            if request.id == self.knock:
                return request
        raise Stale("That has been answered already, or is no longer asked.")

    def check(self, tavern: Tavern) -> None:
        request = self._request(tavern)
        if not self.allow:
            return
        if request.person:
            Bring(person=request.person.id, amount=request.amount or 0).check(tavern)
        elif other := characters.find(tavern, request.name):
            raise TavernError(
                f"Someone else has become {other.name} since this was asked. "
                "Refuse it, and have them ask again."
            )
        else:
            ledger.check_room(tavern, request.amount or 0)

    def run(self, tavern: Tavern) -> None:
        request = self._request(tavern)
        if not self.allow:
            _refuse(tavern, request)
            return
        request_rows.remove(tavern, request.id)
        if request.device:
            access.give_character(tavern, request.device, _let_in(tavern, request))
        elif request.person:
            tavern.do(Bring(person=request.person.id, amount=request.amount or 0))


def _let_in(tavern: Tavern, request: Request) -> int:
    if not request.person:  # a name near another's has had its nod
        new = characters.add(tavern, "player", request.name, request.amount or 0)
        visits.match_requests(tavern)
        return new
    visits.admit(tavern, request.person, request.amount)
    tavern.tell("let-in", to=GM, name=request.name)
    return request.person.id


def _refuse(tavern: Tavern, request: Request) -> None:
    tavern.tell("turned-away", to=GM, name=request.name)
    if request.device:
        request_rows.update(tavern, request.id, status="refused")  # kept, to tell the device
    elif request.person:
        request_rows.remove(tavern, request.id)
        tavern.tell("request-refused", to=request.person.id, amount=request.amount)
