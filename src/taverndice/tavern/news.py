"""What has been committed since a listener last looked, by this process or another."""

from dataclasses import dataclass

from taverndice.core.dice import parse_dice
from taverndice.tavern.store.events import Event
from taverndice.tavern.tavern import Tavern


@dataclass(frozen=True)
class News:
    events: list[Event]
    accounts: set[int]  # whose balance moved
    rolls: list[tuple[int, int, int, int]]  # virtual dice: table, game, seat and sides


class Listener:
    def __init__(self, tavern: Tavern) -> None:
        self.tavern = tavern
        self.seen = self._marks()

    def _marks(self) -> tuple[int, ...]:
        newest = (f"(SELECT coalesce(max(id), 0) FROM {t})" for t in ("events", "entries", "moves"))
        return tuple(self.tavern.db.rows(f"SELECT {', '.join(newest)}")[0])

    def news(self) -> News:
        """Call it inside a transaction, so that all of it is from one moment."""
        before, self.seen, db = self.seen, self._marks(), self.tavern.db
        if before == self.seen:
            return News([], set(), [])
        event, entry, move = before
        entries = db.rows("SELECT source, target FROM entries WHERE id > ?", entry)
        sql = """SELECT table_id, game, seat, dice FROM moves JOIN games ON games.id = game
            WHERE moves.id > ? AND dice IS NOT NULL AND written NOT LIKE '%typed%'"""
        rolls = [(at, game, seat, parse_dice(d).sides) for at, game, seat, d in db.rows(sql, move)]
        return News(self.tavern.events_after(event), {it for row in entries for it in row}, rolls)
