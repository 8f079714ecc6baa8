"""Checking the ledger against itself, and against each game's record."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from taverndice.core.prompts import Over
from taverndice.tavern.play import matches, side_bets
from taverndice.tavern.play.matches import Match
from taverndice.tavern.store.database import Damaged
from taverndice.tavern.tavern import Tavern


def faults(tavern: Tavern) -> list[str]:
    """Everything that is wrong, at one consistent moment."""
    tavern.positions.clear()
    with tavern.db.transaction("DEFERRED"):
        return list(_file(tavern)) or list(_books(tavern))


def _file(tavern: Tavern) -> Iterator[str]:
    for (finding,) in tavern.db.rows("PRAGMA integrity_check"):
        if finding != "ok":
            yield f"The file is damaged: {finding}"
    for table, row, missing, _ in tavern.db.rows("PRAGMA foreign_key_check"):
        yield f"Row {row} of {table} refers to a row of {missing} that is gone."


def _books(tavern: Tavern) -> Iterator[str]:
    db, show = tavern.db, tavern.coins.show
    gains: dict[int, Counter[int]] = defaultdict(Counter)  # by account, from each other account
    for source, target, amount in db.rows("SELECT source, target, amount FROM entries"):
        gains[source][target] -= amount
        gains[target][source] += amount
    sql = "SELECT id, balance, name FROM accounts LEFT JOIN people USING (id)"
    for account, balance, name in db.rows(sql):
        if balance != (posted := gains[account].total()):
            holder = name or f"Account {account}"
            yield f"{holder} holds {show(balance)}, but the ledger comes to {show(posted)}."
    for (game_id,) in db.rows("SELECT id FROM games"):
        try:
            played = matches.match(tavern, game_id)
            found = list(_game(tavern, played, gains[played.account]))
        except Damaged:
            found = ["its record does not replay."]
        yield from (f"Game {game_id}: {fault}" for fault in found)


def _game(tavern: Tavern, played: Match, paid_in: Counter[int]) -> Iterator[str]:
    if isinstance(played.state.prompt, Over) != (played.ended in ("played", "time")):
        yield "its moves and its ending disagree."
    if not (played.ended or played.table.open):
        yield "it holds coin at a closed table."
    ids = [owner.id for owner in played.owners]
    won = Counter(dict(zip(ids, played.net, strict=True)))
    held = Counter({} if played.ended else dict(zip(ids, played.holds, strict=True)))
    for bet in side_bets.where(tavern, "game = ?", played.id):
        won.update(bet.nets)
        held.update(bet.stakes if bet.status == "taken" else {})
    held.subtract(won)
    if paid_in != held:
        yield "the coin that it took and paid does not match its record."
    sql = "SELECT person, sum(amount) FROM results WHERE game = ? AND NOT undone GROUP BY person"
    if Counter(tavern.db.pairs(sql, played.id)) != won:
        yield "its results in the recap do not match its record."
