"""Who is let in: the game master's secret, the room code, phones, and knocks that need a nod."""

import hashlib
import re
import secrets
from dataclasses import dataclass

from taverndice.core.errors import TavernError
from taverndice.core.models import Name
from taverndice.core.styles import DEFAULT_STYLE
from taverndice.core.text import quoted
from taverndice.tavern import matches, people, tables
from taverndice.tavern.people import Person
from taverndice.tavern.purses import Bring, SetPurse
from taverndice.tavern.tavern import EVENING, Amount, Command, Id, OwnCommand, Tavern

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so that a code spells nothing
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


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def device(tavern: Tavern, token: str) -> tuple[int, int | None] | None:
    """The device that holds this token, and its character once it is let in."""
    rows = tavern.db.rows("SELECT id, person FROM devices WHERE token = ?", digest(token))
    return (rows[0][0], rows[0][1]) if rows else None


def knocks(tavern: Tavern) -> list[Knock]:
    sql = "SELECT knocks.*, person FROM knocks JOIN devices ON devices.id = device"
    return [
        Knock(key, device, name, more, people.find(tavern, name), bool(own))
        for key, device, name, more, own in tavern.db.rows(sql)
    ]


def with_phones(tavern: Tavern) -> set[int]:
    return {who for (who,) in tavern.db.rows("SELECT person FROM devices")}


def play_has_begun(tavern: Tavern) -> bool:
    return tavern.now - matches.last_began(tavern) < EVENING


class ChangeLocks(Command):
    """A new room code, and if asked, a new secret for the game master. Phones stay in."""

    secret: bool = False

    def run(self, tavern: Tavern) -> None:
        tavern.set("code", "".join(secrets.choice(CODE_LETTERS) for _ in range(4)))
        if self.secret:
            tavern.set("secret", new_token())
        tavern.tell("There is a new room code.", "door")


class SetPublicUrl(Command):
    """The address of a tunnel or a proxy, or with none, back to the local network."""

    url: str = ""

    def run(self, tavern: Tavern) -> None:
        typed = self.url.strip().lower()
        found = re.fullmatch(r"(https?://)?([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?/?", typed)
        if typed and not (found and re.search(r"[.:]|localhost", found[2])):
            raise TavernError(
                f"{quoted(self.url)} is not an address. Paste one with no path, "
                "such as https://some-words.trycloudflare.com."
            )
        scheme = (found[1] or "https://") if found else ""
        usual_port = ":443" if scheme == "https://" else ":80"
        url = scheme + found[2] + (found[3] or "").removesuffix(usual_port) if found else ""
        tavern.set("public_url", url)
        tavern.set("public_since", str(tavern.now))
        tavern.tell("The tavern's address has changed.", "door")


class OpenUp(Command):
    """On starting the server. A tunnel's address outlives a restart, but not the evening."""

    url: str | None = None
    new_link: bool = False

    def run(self, tavern: Tavern) -> None:
        if self.new_link or not tavern.setting("secret"):
            ChangeLocks(secret=True).run(tavern)
        stale = tavern.now - int(tavern.setting("public_since", "0")) > 2 * EVENING
        if self.url is not None or (stale and tavern.setting("public_url")):
            SetPublicUrl(url=self.url or "").run(tavern)


def _knock(tavern: Tavern, device_id: int, name: str, more: int, needs_nod: bool) -> None:
    tavern.db.rows("DELETE FROM knocks WHERE device = ?", device_id)
    if needs_nod and len(knocks(tavern)) >= MAX_KNOCKS:
        raise TavernError("Too many are waiting at the door. Ask the game master to answer it.")
    knock = tavern.db.insert("knocks", device=device_id, name=name, brings=more)
    if needs_nod:
        tavern.tell(f"{name} is waiting for the game master's nod.", "door")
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
        if known := people.find(tavern, self.name):
            known.check_kind("player")
        elif tavern.db.value("SELECT count(*) FROM people") >= MAX_PLAYERS:
            raise TavernError(f"A campaign holds {MAX_PLAYERS:,} people. Pick a character in it.")
        new = tavern.db.insert("devices", token=digest(self.token))
        needs_nod = bool(known or (self.brings and play_has_begun(tavern)))
        _knock(tavern, new, self.name, self.brings - (known.purse if known else 0), needs_nod)


class AskToBring(OwnCommand):
    amount: Amount

    def run(self, tavern: Tavern) -> None:
        who = people.person(tavern, self.person)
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
            tavern.tell(f"The game master says no to {knock.name}.", "door")
            return
        if not (who := knock.person):
            person_id = people.add(tavern, "player", knock.name, knock.purse)
        else:
            who.check_kind("player")
            person_id = who.id
            if who.retired:
                people.Retire(person=who.id, back=True).run(tavern)
            if knock.more < 0:
                SetPurse(person=who.id, amount=knock.purse).run(tavern)
            elif knock.more or who.last_had is not None:
                Bring(person=who.id, amount=knock.more).run(tavern)
            tavern.tell(f"{who.name} is here.", "door")
        tavern.db.update("devices", knock.device, person=person_id)


class Forget(Command):
    """A device gives up its character, or its place at the door."""

    token: str

    def run(self, tavern: Tavern) -> None:
        if found := device(tavern, self.token):
            tavern.db.rows("DELETE FROM devices WHERE id = ?", found[0])
            tavern.tell("A phone leaves.", "door")


class Remove(Command):
    """Shut out someone's phones. An NPC plays out their game, and their purse is kept."""

    person: Id

    def run(self, tavern: Tavern) -> None:
        who = people.person(tavern, self.person)
        tavern.db.rows("DELETE FROM devices WHERE person = ?", who.id)
        at = tables.seated_at(tavern, who.id)
        seated = at and who.id in tables.table(tavern, at).sitters
        if at and seated and not tavern.attempt(tables.Leave(person=who.id, table=at)):
            tables.HandOver(table=at, person=who.id, style=DEFAULT_STYLE).run(tavern)
        tavern.tell(f"{who.name} is shown the door.", "door")
