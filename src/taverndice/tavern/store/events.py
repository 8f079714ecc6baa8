"""What happened, as data. Its words are in the `wording.toml` beside the command that tells it."""

import json
import sqlite3
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from taverndice.core.money import Coins
from taverndice.core.wording import Wording, read_wording
from taverndice.games.registry import GAMES
from taverndice.tavern.store.database import Store


class Event(NamedTuple):
    id: int
    time: int
    actor: int
    kind: str
    text: str  # format 1 kept only this
    table_id: int | None
    game: int | None
    written: str | None
    audience: int | None  # the one actor who may see it, or None for everyone

    @property
    def data(self) -> dict[str, Any]:
        return dict(json.loads(self.written or "{}"))

    @property
    def tone(self) -> str:
        """Its family, such as "bet" or "payout", by which a page or the terminal picks a look."""
        return wordings()[self.kind].tone if self.written else self.kind

    def words(self, coins: Coins) -> str:
        return _as_told(self.kind, self.written, coins) if self.written else self.text


class Sentence(NamedTuple):
    tone: str
    text: str


@cache
def wordings() -> dict[str, Sentence]:
    found: dict[str, Sentence] = {}
    for path in Path(__file__).parents[1].rglob("wording.toml"):
        for tone, sentences in read_wording(path).items():
            for kind, text in sentences.items():
                if kind in found:
                    raise KeyError(f"{kind} is worded twice, the second time in {path}")
                found[kind] = Sentence(tone, text)
    return found


@lru_cache
def wording(coins: Coins) -> Wording:
    sentences = {kind: sentence.text for kind, sentence in wordings().items()}
    for game in GAMES.values():
        sentences.update(game.wording.sentences)
    return Wording(sentences, coins)


def worded(kind: str, data: dict[str, Any], coins: Coins) -> str:
    return wording(coins).sentence(kind, data)


@lru_cache  # an event is read soon after it is told
def _as_told(kind: str, written: str, coins: Coins) -> str:
    return worded(kind, json.loads(written), coins)


def add(db: Store, kind: str, data: dict[str, object], coins: Coins, **columns: int | None) -> None:
    written = json.dumps(data)
    _as_told(kind, written, coins)  # once saved, a slip would break every log for good
    db.insert("events", kind=kind, text="", data=written, **columns)


def get(db: Store, event_id: int) -> Event:
    (row,) = db.select("events", "id", event_id)
    return Event(*row)


def last_id(db: Store) -> int:
    return db.value("SELECT max(id) FROM events") or 0


def latest_time(db: Store) -> int | None:
    """The latest ever recorded, which need not be the last event's."""
    time: int | None = db.value("SELECT max(time) FROM events")
    return time


def any_of_a_game(db: Store, since: int) -> bool:
    sql = "SELECT 1 FROM events WHERE id >= ? AND game AND audience IS NULL LIMIT 1"
    return bool(db.value(sql, since))


def after(db: Store, seen: int) -> list[Event]:
    """All of them, whoever may see each."""
    return _events(db.rows("SELECT * FROM events WHERE id > ?", seen))


def latest_public(db: Store, count: int) -> list[Event]:
    """Newest first, as are those below."""
    sql = "SELECT * FROM events WHERE audience IS NULL ORDER BY id DESC LIMIT ?"
    return _events(db.rows(sql, count))


def latest_at(db: Store, table: int | None, count: int) -> list[Event]:
    """The public ones at a table, or at none."""
    return _events(_public_at(db, table, count, only="*"))


def ids_at(db: Store, table: int | None, count: int) -> list[int]:
    return [found for (found,) in _public_at(db, table, count, only="id")]


def _public_at(db: Store, table: int | None, count: int, only: str) -> list[sqlite3.Row]:
    rest = "AND audience IS NULL ORDER BY id DESC LIMIT ?"
    return db.select("events", "table_id", table, rest, count, only=only)


def latest_for(db: Store, audience: int, count: int) -> list[Event]:
    return _events(db.select("events", "audience", audience, "ORDER BY id DESC LIMIT ?", count))


def tricks_played(db: Store, audience: int, game: int) -> list[Event]:
    """Oldest first."""
    rest = "AND game = ? AND kind = 'trick-played' ORDER BY id"
    return _events(db.select("events", "audience", audience, rest, game))


def _events(rows: Iterable[sqlite3.Row]) -> list[Event]:
    return [Event(*row) for row in rows]
