"""Who is let in: the game master's secret, the room code, phones, and knocks that need a nod."""

import hashlib
import re
import secrets

from taverndice.core.errors import TavernError
from taverndice.core.text import quoted
from taverndice.tavern.tavern import EVENING, Command, Tavern

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so that a code spells nothing


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def device(tavern: Tavern, token: str) -> tuple[int, int | None] | None:
    """The device that holds this token, and its character once it is let in."""
    rows = tavern.db.rows("SELECT id, person FROM devices WHERE token = ?", digest(token))
    return (rows[0][0], rows[0][1]) if rows else None


def with_phones(tavern: Tavern) -> set[int]:
    return {who for (who,) in tavern.db.rows("SELECT person FROM devices")}


class ChangeLocks(Command):
    """A new room code, and if asked, a new secret for the game master. Phones stay in."""

    secret: bool = False

    def run(self, tavern: Tavern) -> None:
        tavern.set("code", "".join(secrets.choice(CODE_LETTERS) for _ in range(4)))
        if self.secret:
            tavern.set("secret", new_token())
        tavern.say("There is a new room code.", "door")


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
        tavern.say("The tavern's address has changed.", "door")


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


class Forget(Command):
    """A device gives up its character, or its place at the door."""

    token: str

    def run(self, tavern: Tavern) -> None:
        if found := device(tavern, self.token):
            tavern.db.rows("DELETE FROM devices WHERE id = ?", found[0])
            tavern.say("A phone leaves.", "door")
