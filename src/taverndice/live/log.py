"""Events in words, for those who may see them."""

from typing import NamedTuple

from taverndice.core.money import Coins
from taverndice.live.viewers import Viewer
from taverndice.tavern.economy import nights, sheet_lines
from taverndice.tavern.store import events
from taverndice.tavern.store.events import Event
from taverndice.tavern.tavern import GM, Tavern, tracked

LINES = 20
CRY_LINGERS = 8  # lines


class LogLine(NamedTuple):
    id: int  # only for telling new from old: it counts secrets too, so it is never sent
    kind: str  # the event's tone
    event: str
    text: str
    game: int | None
    private: bool
    data: str  # as JSON


def line(event: Event, coins: Coins) -> LogLine:
    private = event.audience is not None
    data = event.written or "{}"
    return LogLine(event.id, event.tone, event.kind, event.words(coins), event.game, private, data)


@tracked
def log(tavern: Tavern, viewer: Viewer, table_id: int | None) -> tuple[LogLine, ...]:
    """The latest lines, oldest first. Only the game master hears what happens at no table."""
    heard = public(tavern, table_id) if table_id or viewer.is_gm else ()
    own = () if viewer.actor is None else private(tavern, viewer.actor, table_id)
    return tuple(sorted(heard + own)[-LINES:]) if own else heard


def cry(lines: tuple[LogLine, ...]) -> LogLine | None:
    """What the game master has lately said to the room, as themselves or through an NPC."""
    lately = [told for told in reversed(lines) if told.kind != "payout"][:CRY_LINGERS]
    return next((told for told in lately if told.event == "speech" or told.kind == "notice"), None)


def since(tavern: Tavern, viewer: Viewer, table_id: int, seen: int) -> list[LogLine]:
    """Every line after this one, for a front end that keeps them all on show."""
    return [
        line(event, tavern.coins)
        for event in tavern.events_after(seen)
        if event.audience in (None, viewer.actor) and event.tone != "door"
        if event.table_id == table_id or _reaches(event, viewer.actor)
    ]


def _reaches(event: Event, actor: int | None) -> bool:
    """Whether it finds its way to someone who is at another table."""
    return event.table_id is None if actor == GM else event.audience is not None


@tracked
def public(tavern: Tavern, table_id: int | None) -> tuple[LogLine, ...]:
    latest = events.ids_at(tavern.db, table_id, LINES)
    return tuple(_line(tavern, event_id) for event_id in reversed(latest))


@tracked
def _line(tavern: Tavern, event_id: int) -> LogLine:
    """Each new event has the whole log made again."""
    return line(events.get(tavern.db, event_id), tavern.coins)


@tracked
def private(tavern: Tavern, actor: int, table_id: int | None) -> tuple[LogLine, ...]:
    """Tonight's: these follow a person to every table, where an older one would pass for news."""
    first = nights.current(tavern).first_event
    if actor != GM:  # beside a line for the sheet, what it counts would read as more to add
        first = max(first, sheet_lines.last_event_covered(tavern, actor) + 1)
    return tuple(
        _line(tavern, event.id)
        for event in reversed(events.latest_for(tavern.db, actor, LINES))
        if event.tone != "door" and event.id >= first
        if event.table_id == table_id or _reaches(event, actor)
    )
