"""Game nights. One begins with the first thing done after a long quiet, or after closing up."""

from collections.abc import Iterator
from typing import NamedTuple

from taverndice.core.errors import TavernError
from taverndice.tavern.store import backups
from taverndice.tavern.tavern import GM, Tavern, tracked

QUIET = 6 * 3600  # seconds


class Night(NamedTuple):
    id: int
    began: int
    first_result: int
    over: bool


@tracked
def current(tavern: Tavern) -> Night:
    """Tonight, or the last night if none has begun since it ended."""
    rows = tavern.db.rows("SELECT * FROM nights ORDER BY id DESC LIMIT 1")
    return Night(*rows[0]) if rows else Night(0, 0, 0, over=True)


def end(tavern: Tavern) -> None:
    tavern.db.rows("UPDATE nights SET over = 1 WHERE NOT over")


def end_if_quiet(tavern: Tavern) -> None:
    last = tavern.db.value("SELECT time FROM events ORDER BY id DESC LIMIT 1")
    if last and tavern.now - last >= QUIET:
        end(tavern)


def begin(tavern: Tavern) -> None:
    if current(tavern).id:
        backups.keep_night(tavern.db.path)
        tavern.tell("night-begins", to=GM)
    last_result = tavern.db.value("SELECT max(id) FROM results") or 0
    tavern.db.insert("nights", began=tavern.now, first_result=last_result + 1)


def results_of(tavern: Tavern, night: Night) -> str:
    """The condition that picks a night's rows of `results`."""
    sql = "SELECT first_result FROM nights WHERE id > ? ORDER BY id LIMIT 1"
    stop = tavern.db.value(sql, night.id) or 2**62
    return f"""id >= {night.first_result} AND id < {stop} AND NOT EXISTS
        (SELECT 1 FROM recaps WHERE recaps.id = recap AND recaps.kind = 'downtime')"""


def played(tavern: Tavern) -> Iterator[Night]:
    """The nights on which a game was finished, newest first."""
    every = (Night(*row) for row in tavern.db.rows("SELECT * FROM nights ORDER BY id DESC"))
    return (night for night in every if _has_games(tavern, night))


def night(tavern: Tavern, night_id: int | None) -> Night:
    """With no number, the latest night of play, or else tonight."""
    if night_id is None:
        return next(played(tavern), None) or current(tavern)
    for row in tavern.db.select("nights", "id", night_id):
        return Night(*row)
    raise TavernError(f"There is no night {night_id}. Pick one from the list of recaps.")


def play_has_begun(tavern: Tavern) -> bool:
    tonight = current(tavern)
    sql = "SELECT 1 FROM games INDEXED BY open_games WHERE ended IS NULL AND time >= ?"
    return bool(tavern.db.value(sql, tonight.began)) or _has_games(tavern, tonight)


def _has_games(tavern: Tavern, night: Night) -> bool:
    sql = f"SELECT 1 FROM results WHERE {results_of(tavern, night)} AND kind = 'game' LIMIT 1"
    return bool(tavern.db.value(sql))
