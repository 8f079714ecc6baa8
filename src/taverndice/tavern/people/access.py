"""Who is let in: the game master's secret, the room code, and phones."""

import hashlib
import hmac
import re
import secrets
from ipaddress import IPv4Address
from typing import Annotated

from pydantic import AfterValidator

from taverndice.core.errors import TavernError
from taverndice.core.text import quoted
from taverndice.tavern.rows import discord_rows, request_rows
from taverndice.tavern.tavern import GM, Command, Tavern, tracked

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so that a code spells nothing
ADDRESS_LASTS = 12 * 3600  # seconds


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def lesser_key(tavern: Tavern, purpose: str) -> str:
    """It outlasts a new room code, and falls with the game master's secret."""
    secret = tavern.setting("secret")
    return secret and hmac.new(secret.encode(), purpose.encode(), "sha256").hexdigest()[:32]


@tracked
def device(tavern: Tavern, token: str) -> tuple[int, int | None] | None:
    """The device that holds this token, and its character once it is let in."""
    rows = tavern.db.select("devices", "token", digest(token), only="id, person")
    return (rows[0][0], rows[0][1]) if rows else None


def has_phone(tavern: Tavern, person_id: int) -> bool:
    return bool(tavern.db.select("devices", "person", person_id))


def add_device(tavern: Tavern, token: str) -> int:
    """It has no character yet, whatever the token stood for before."""
    tavern.db.rows("DELETE FROM devices WHERE token = ?", digest(token))
    return tavern.db.insert("devices", token=digest(token))


def give_character(tavern: Tavern, device_id: int, person_id: int) -> None:
    tavern.db.update("devices", device_id, person=person_id)


def forget_device(tavern: Tavern, device_id: int) -> None:
    tavern.db.rows("DELETE FROM devices WHERE id = ?", device_id)


def forget_phones(tavern: Tavern, person_id: int) -> None:
    """Whatever they had asked to bring goes with them."""
    tavern.db.rows("DELETE FROM devices WHERE person = ?", person_id)
    if request := request_rows.for_coin(tavern, person_id):
        request_rows.remove(tavern, request.id)


def shut_out(tavern: Tavern, person_id: int) -> None:
    """Nothing marks a phone, and it knows the room code, so every newcomer now needs a nod."""
    if has_phone(tavern, person_id):
        forget_phones(tavern, person_id)
        tavern.set("watched", "yes")
        tavern.tell("door-watched", to=GM)


def cookie_tag(tavern: Tavern) -> str:
    """Cookies ignore ports, so each campaign names its own. Once saved, it travels with a copy."""
    return tavern.setting("cookie_tag") or digest(str(tavern.db.path.resolve()))[:8]


def is_watched(tavern: Tavern) -> bool:
    return bool(tavern.setting("watched"))


class ChangeLocks(Command):
    """A new room code, and if asked, a new secret for the game master. Phones stay in."""

    verb = "new-code"
    secret: bool = False

    def run(self, tavern: Tavern) -> None:
        tavern.set("code", "".join(secrets.choice(CODE_LETTERS) for _ in range(4)))
        tavern.set("watched", "")
        if self.secret:
            tavern.set("secret", new_token())
        tavern.tell("code-changed", to=GM)


class ShutEveryoneOut(Command):
    """For a copy that is to be a campaign of its own: no seat, key or link carries over."""

    in_night = False

    def run(self, tavern: Tavern) -> None:
        tavern.db.rows("DELETE FROM devices")
        discord_rows.forget_all(tavern)
        tavern.set("cookie_tag", "")
        tavern.set("host_key", "")
        tavern.do(ChangeLocks(secret=True))


class KeepHostKey(Command):
    """The key by which guests know a tab that runs this campaign. Its address follows from it."""

    in_night = False
    key: str

    def run(self, tavern: Tavern) -> None:
        tavern.set("host_key", self.key)


class SetPublicUrl(Command):
    """The address of a tunnel or a proxy, or with none, back to the local network."""

    verb = "public-url"
    url: str = ""

    def _address(self) -> str:
        typed = self.url.strip().lower()
        found = re.fullmatch(r"(https?://)?([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?/?", typed)
        if typed and not (found and re.search(r"[.:]|localhost", found[2])):
            raise TavernError(
                f"{quoted(self.url)} is not an address. Paste one with no path, "
                "such as https://some-words.trycloudflare.com."
            )
        if not found:
            return ""
        scheme = found[1] or "https://"
        usual_port = ":443" if scheme == "https://" else ":80"
        return scheme + found[2] + (found[3] or "").removesuffix(usual_port)

    def check(self, tavern: Tavern) -> None:
        self._address()

    def run(self, tavern: Tavern) -> None:
        tavern.set("public_url", self._address())
        tavern.set("public_since", str(tavern.now))
        tavern.tell("address-changed", to=GM)


def _ipv4(typed: str) -> str:
    return str(IPv4Address(typed.strip()))


class PickAddress(Command):
    """Which of this computer's addresses the QR code carries, for as long as it has that one."""

    verb = "pick-address"
    in_night = False
    address: Annotated[str, AfterValidator(_ipv4)]

    def run(self, tavern: Tavern) -> None:
        tavern.set("local_address", self.address)


class OpenUp(Command):
    """On starting the server. A tunnel's address outlives a restart, but not the evening."""

    in_night = False
    url: str | None = None
    new_link: bool = False

    def check(self, tavern: Tavern) -> None:
        SetPublicUrl(url=self.url or "").check(tavern)

    def run(self, tavern: Tavern) -> None:
        if not tavern.setting("cookie_tag"):
            tavern.set("cookie_tag", cookie_tag(tavern))
        if self.new_link or not tavern.setting("secret"):
            tavern.do(ChangeLocks(secret=True))
        stale = abs(tavern.now - int(tavern.setting("public_since", "0"))) > ADDRESS_LASTS
        if self.url is not None or (stale and tavern.setting("public_url")):
            tavern.do(SetPublicUrl(url=self.url or ""))


class Forget(Command):
    """A device gives up its character, or its place at the door."""

    token: str

    def run(self, tavern: Tavern) -> None:
        if found := device(tavern, self.token):
            forget_device(tavern, found[0])
            tavern.tell("phone-leaves", to=GM)
