"""Who is looking: the game master, a person, a shared screen or a watcher."""

from hmac import compare_digest
from typing import Literal, NamedTuple

from taverndice.core.errors import TavernError
from taverndice.tavern.people import access, big_screen
from taverndice.tavern.play.evening import sharing
from taverndice.tavern.tavern import GM, Tavern


class Viewer(NamedTuple):
    actor: int | None  # None for someone who only watches
    device: int | None = None  # for a phone that has no character yet
    shared: int | None = None  # for a shared screen, its table

    @property
    def is_gm(self) -> bool:
        return self.actor == GM

    @property
    def person(self) -> int | None:
        return self.actor or None


GAME_MASTER, WATCHER = Viewer(GM), Viewer(None)


class ShutOut(TavernError):
    """The key does not open the tavern, or no longer does."""

    def __init__(self, why: str = "That key does not open this tavern. Join again.") -> None:
        super().__init__(why)


class Key(NamedTuple):
    """The game master's secret, a device's token, a screen's key, or the room code."""

    kind: Literal["gm", "seat", "screen", "shared", "code"]
    text: str

    @classmethod
    def among(cls, tavern: Tavern, text: str) -> "Key | None":
        """The key that this is, of those too long to be guessed."""
        if same_key(text, tavern.setting("secret")):
            return cls("gm", text)
        if same_key(text, big_screen.key(tavern)):
            return cls("screen", text)
        if _shared_table(tavern, text):
            return cls("shared", text)
        return cls("seat", text) if access.device(tavern, text) else None

    def holder(self, tavern: Tavern) -> Viewer:
        if self.kind == "seat":
            if device := access.device(tavern, self.text):
                return Viewer(device[1]) if device[1] else Viewer(None, device[0])
        elif self.kind == "shared":
            if table_id := _shared_table(tavern, self.text):
                return Viewer(None, shared=table_id)
        elif self.kind == "screen":
            if same_key(self.text, big_screen.key(tavern)):
                return WATCHER
        elif same_key(self.text, tavern.setting("secret" if self.kind == "gm" else "code")):
            return GAME_MASTER if self.kind == "gm" else WATCHER
        raise ShutOut


def _shared_table(tavern: Tavern, text: str) -> int | None:
    table_id = sharing.table_named_in(text)
    return table_id if table_id and same_key(text, sharing.key(tavern, table_id)) else None


def same_key(given: str, real: str) -> bool:
    return bool(real) and compare_digest(given.encode(errors="replace"), real.encode())
