"""Game nights. One begins with the first thing done after a long quiet, or after closing up."""

from typing import NamedTuple

from taverndice.core.errors import TavernError
from taverndice.tavern.economy import results
from taverndice.tavern.store import backups, events
from taverndice.tavern.tavern import GM, Tavern, tracked

QUIET = 6 * 3600  # seconds


class Night(NamedTuple):
    id: int
    began: int
    first_result: int
    over: bool
    first_event: int  # what came before it is told by this, since a clock can be wrong


@tracked
def current(tavern: Tavern) -> Night:
    """Tonight, or the last night if none has begun since it ended."""
    rows = tavern.db.rows("SELECT * FROM nights ORDER BY id DESC LIMIT 1")
    return Night(*rows[0]) if rows else Night(0, 0, 0, over=True, first_event=0)


def end(tavern: Tavern) -> None:
    tavern.db.rows("UPDATE nights SET over = 1 WHERE NOT over")


def end_if_quiet(tavern: Tavern) -> None:
    """A clock that falls behind and is put right has not been quiet in between."""
    latest = events.latest_time(tavern.db)
    if latest and tavern.now - latest >= QUIET:
        end(tavern)


def begin(tavern: Tavern) -> None:
    if current(tavern).id:
        if tavern.db.keeps_backups:
            backups.keep_night(tavern.db.path)
        tavern.tell("night-begins", to=GM)
    firsts = {"first_result": results.last_id(tavern) + 1, "first_event": tavern.last_event + 1}
    tavern.db.insert("nights", began=tavern.now, **firsts)


def get(tavern: Tavern, night_id: int) -> Night:
    for row in tavern.db.select("nights", "id", night_id):
        return Night(*row)
    raise TavernError(f"There is no night {night_id}. Pick one from the list of recaps.")


def newest_first(tavern: Tavern) -> list[Night]:
    return [Night(*row) for row in tavern.db.rows("SELECT * FROM nights ORDER BY id DESC")]


def following(tavern: Tavern, night: Night) -> Night | None:
    rows = tavern.db.rows("SELECT * FROM nights WHERE id > ? ORDER BY id LIMIT 1", night.id)
    return Night(*rows[0]) if rows else None


@tracked
def play_since(tavern: Tavern, night: Night) -> bool:
    return events.any_of_a_game(tavern.db, since=night.first_event)


def play_has_begun(tavern: Tavern) -> bool:
    return play_since(tavern, current(tavern))
