"""What one viewer sees and may do now. Every face draws this, and nothing else."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, get_args

from taverndice.core.money import Coins
from taverndice.live import log, reactions, spotlight
from taverndice.live.actions import Action, Panels, Slot
from taverndice.live.log import Line
from taverndice.live.panels import (
    accusations,
    bets,
    clock,
    closing,
    corrections,
    door,
    next_game,
    opener,
    pawns,
    purse,
    seats,
    tools,
    tricks,
    turn,
    villain,
)
from taverndice.live.table_view import TableView, table_view
from taverndice.live.viewers import Viewer
from taverndice.tavern.people import characters
from taverndice.tavern.play.tables import matches, tables
from taverndice.tavern.rows import (
    holdings,
)
from taverndice.tavern.tavern import Tavern, tracked

LOBBY = 0  # asked for in place of a table

# Each makes the panels on one subject, given the viewer and perhaps a table.
ANYWHERE: list[Callable[[Tavern, Viewer, int | None], Panels]] = [
    purse.panels,
    corrections.nods,
    accusations.panels,
    seats.lobby,
    seats.party,
    clock.panels,
    pawns.panels,
    closing.panels,
    opener.panels,
    door.panels,
]
AT_A_TABLE: list[Callable[[Tavern, Viewer, int], Panels]] = [
    turn.panels,
    next_game.panels,
    bets.panels,
    corrections.panels,
    tools.panels,
    seats.panels,
    villain.panels,
    tricks.panels,
    reactions.panels,
]


class Me(NamedTuple):
    id: int
    name: str
    purse: int
    credit: int
    held: int  # by games and side bets that are under way
    away: bool  # having cashed out


class Slotted(Panels):
    """Panels that are sorted into slots only once."""

    @cached_property
    def slots(self) -> dict[Slot, Panels]:
        found: dict[Slot, Panels] = dict.fromkeys(get_args(Slot), ())
        for panel in self:
            found[panel.slot] += (panel,)
        return found


class View(NamedTuple):
    viewer: Viewer
    me: Me | None
    table: TableView | None
    log: tuple[Line, ...]
    panels: Slotted
    coins: Coins

    @property
    def actions(self) -> list[Action]:
        return [action for panel in self.panels for action in panel.every_action]

    def slot(self, first: Slot, *others: Slot) -> Panels:
        slots = self.panels.slots
        return sum((slots[it] for it in others), slots[first]) if others else slots[first]


def view(tavern: Tavern, viewer: Viewer, table_id: int | None) -> View:
    me = _me(tavern, viewer.person) if viewer.person else None
    table = table_view(tavern, viewer, table_id) if table_id else None
    lines, panels = log.log(tavern, viewer, table_id), _panels(tavern, viewer, table_id)
    return View(viewer, me, table, lines, panels, tavern.coins)


@tracked
def _panels(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Slotted:
    here = [subject(tavern, viewer, table_id) for subject in AT_A_TABLE] if table_id else []
    return Slotted(sum(here, ()) + _anywhere(tavern, viewer, table_id))


@tracked
def _anywhere(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    return sum((subject(tavern, viewer, table_id) for subject in ANYWHERE), ())


def usual_view(tavern: Tavern, viewer: Viewer, asked: int | None = None) -> View:
    return view(tavern, viewer, table_for(tavern, viewer, asked))


@tracked
def table_for(tavern: Tavern, viewer: Viewer, asked: int | None) -> int | None:
    """The table that was asked for, while it is open, unless the viewer's own game needs them."""
    if viewer.device:
        return None
    own = tables.tables_of(tavern, viewer.person) if viewer.person else ()
    if viewer.person and characters.member(tavern, viewer.person).away:
        return None
    if own and asked in (None, own[0]) and not own[1:]:
        return own[0]  # most phones, which so need not know of other tables
    if viewer.person and (playing := _playing_at(tavern, viewer.person, own)):
        return playing
    if asked == LOBBY:
        return None
    every = tables.open_tables(tavern)
    if asked in every:
        return asked
    if viewer.person:
        return own[0] if own else every[0] if len(every) == 1 else None
    return max(every, default=None) if viewer.is_gm else spotlight.liveliest_table(tavern)


def _playing_at(tavern: Tavern, person_id: int, own: tuple[int, ...]) -> int | None:
    seats = (tables.table(tavern, at).sitters.get(person_id) for at in own)
    games = [matches.match(tavern, it.latest) for it in seats if it and it.latest]
    under_way = [game for game in games if not game.ended]
    under_way.sort(key=lambda game: game.seat_of(person_id) not in game.waiting)
    return under_way[0].table.id if under_way else None


@tracked
def _me(tavern: Tavern, person_id: int) -> Me:
    who = characters.person(tavern, person_id)
    return Me(who.id, who.name, who.purse, who.credit, holdings.held(tavern, who.id), who.away)
