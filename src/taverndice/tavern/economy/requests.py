"""Asking to join, or to bring coin, and the game master's answer."""

from dataclasses import dataclass

from taverndice.core.errors import TavernError
from taverndice.core.models import Name
from taverndice.tavern.economy import nights
from taverndice.tavern.economy.purses import Bring, SetPurse
from taverndice.tavern.people import characters
from taverndice.tavern.people.access import device, digest
from taverndice.tavern.people.characters import Person
from taverndice.tavern.tavern import EVENING, Amount, Command, Id, OwnCommand, Tavern

MAX_KNOCKS = 30


MAX_PLAYERS = 5_000


@dataclass(frozen=True)
class Knock:
    id: int
    device: int
    name: str
    more: int  # what it would add to the purse
    person: Person | None  # the existing character that it is about
    own: bool  # whether the device is already that character's

    @property
    def purse(self) -> int:
        return max((self.person.purse if self.person else 0) + self.more, 0)


def knocks(tavern: Tavern) -> list[Knock]:
    sql = "SELECT knocks.*, person FROM knocks JOIN devices ON devices.id = device"
    return [
        Knock(key, device, name, more, characters.find(tavern, name), bool(own))
        for key, device, name, more, own in tavern.db.rows(sql)
    ]


def play_has_begun(tavern: Tavern) -> bool:
    return tavern.now - nights.last_began(tavern) < EVENING


def _knock(tavern: Tavern, device_id: int, name: str, more: int, needs_nod: bool) -> None:
    tavern.db.rows("DELETE FROM knocks WHERE device = ?", device_id)
    if needs_nod and len(knocks(tavern)) >= MAX_KNOCKS:
        raise TavernError("Too many are waiting at the door. Ask the game master to answer it.")
    knock = tavern.db.insert("knocks", device=device_id, name=name, brings=more)
    if needs_nod:
        tavern.say(f"{name} is waiting for the game master's nod.", "door")
    else:
        Answer(knock=knock, allow=True).run(tavern)


class Join(Command):
    """A device that knows the room code asks to be a character, with this much coin."""

    token: str
    name: Name
    brings: Amount

    def run(self, tavern: Tavern) -> None:
        if device(tavern, self.token):
            return  # the same form, sent twice
        if known := characters.find(tavern, self.name):
            known.check_kind("player")
        elif tavern.db.value("SELECT count(*) FROM people") >= MAX_PLAYERS:
            raise TavernError(f"A campaign holds {MAX_PLAYERS:,} people. Pick a character in it.")
        new = tavern.db.insert("devices", token=digest(self.token))
        needs_nod = bool(known or (self.brings and play_has_begun(tavern)))
        _knock(tavern, new, self.name, self.brings - (known.purse if known else 0), needs_nod)


class AskToBring(OwnCommand):
    amount: Amount

    def run(self, tavern: Tavern) -> None:
        who = characters.person(tavern, self.person)
        phone = tavern.db.value("SELECT max(id) FROM devices WHERE person = ?", who.id)
        if not phone:
            raise TavernError(f"{who.name} has no phone here. Give them coin instead.")
        _knock(tavern, phone, who.name, self.amount, play_has_begun(tavern))


class Answer(Command):
    knock: Id
    allow: bool

    def run(self, tavern: Tavern) -> None:
        knock = next((one for one in knocks(tavern) if one.id == self.knock), None)
        if not knock:
            raise TavernError("That has been answered already.")
        tavern.db.rows("DELETE FROM knocks WHERE id = ?", knock.id)
        if not self.allow:
            tavern.db.rows("DELETE FROM devices WHERE id = ? AND person IS NULL", knock.device)
            tavern.say(f"The game master says no to {knock.name}.", "door")
            return
        if not (who := knock.person):
            person_id = characters.add(tavern, "player", knock.name, knock.purse)
        else:
            who.check_kind("player")
            person_id = who.id
            if who.retired:
                characters.Retire(person=who.id, back=True).run(tavern)
            if knock.more < 0:
                SetPurse(person=who.id, amount=knock.purse).run(tavern)
            elif knock.more or who.last_had is not None:
                Bring(person=who.id, amount=knock.more).run(tavern)
            tavern.say(f"{who.name} is here.", "door")
        tavern.db.update("devices", knock.device, person=person_id)
