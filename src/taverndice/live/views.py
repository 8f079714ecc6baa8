"""What one viewer sees and may do now. Every front end draws this, and nothing else."""

from collections.abc import Callable
from typing import NamedTuple

from taverndice.core.money import Coins
from taverndice.live import log, reactions, spotlight
from taverndice.live.actions import Action, Panels, Slot, in_slot, panel
from taverndice.live.log import Line
from taverndice.live.panels import (
    accusations,
    bets,
    borrowing,
    changing_over,
    clock,
    closing,
    corrections,
    door,
    next_game,
    opener,
    owing,
    purse,
    seats,
    sheet,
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

# Each makes the panels on one subject. Their slots say where they go, on every page.
ANYWHERE: list[Callable[[Tavern, Viewer, int | None], Panels]] = [
    sheet.panels,
    purse.panels,
    corrections.nods,
    accusations.panels,
    seats.lobby,
    borrowing.panels,
    owing.panels,
    closing.panels,
    door.panels,
]
AT_A_TABLE: list[Callable[[Tavern, Viewer, int], Panels]] = [
    turn.panels,
    next_game.panels,
    bets.panels,
    corrections.panels,
    tools.panels,
    seats.panels,
    tricks.panels,
    changing_over.panels,
    reactions.panels,
]


class Me(NamedTuple):
    id: int
    name: str
    purse: int
    credit: int
    held: int  # by games and side bets that are under way
    away: bool  # having cashed out


class View(NamedTuple):
    viewer: Viewer
    me: Me | None
    table: TableView | None
    log: tuple[Line, ...]
    panels: Panels
    coins: Coins

    @property
    def actions(self) -> list[Action]:
        return [action for panel in self.panels for action in panel.every_action]

    def slot(self, *slots: Slot) -> Panels:
        return in_slot(self.panels, *slots)


def view(tavern: Tavern, viewer: Viewer, table_id: int | None) -> View:
    panels = slotted_panels(tavern, viewer, table_id)
    return View(
        viewer=viewer,
        me=_me(tavern, viewer.person) if viewer.person else None,
        table=table_view(tavern, viewer, table_id) if table_id else None,
        log=log.log(tavern, viewer, table_id),
        panels=panels + _gm_menus(tavern, table_id) if viewer.is_gm else panels,
        coins=tavern.coins,
    )


@tracked
def slotted_panels(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    elsewhere = _anywhere(tavern, viewer, table_id)
    if not table_id:
        return elsewhere
    here = (panel for subject in AT_A_TABLE for panel in subject(tavern, viewer, table_id))
    return (*here, *elsewhere)


@tracked
def _anywhere(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    return tuple(panel for subject in ANYWHERE for panel in subject(tavern, viewer, table_id))


def _gm_menus(tavern: Tavern, table_id: int | None) -> Panels:
    """What the game master's own page asks for by name, as panels for everywhere else."""
    anywhere = (
        *accusations.to_rule_on(tavern),
        *panel("lobby", "lobby", *seats.table_links(tavern)),
        *seats.party(tavern, table_id).panels,
        *opener.openings(tavern).panels,
    )
    if not table_id:
        return anywhere
    games = spotlight.on_show(tavern, table_id)
    return (
        *(more for game in games for more in tools.seldom(tavern, game)),
        *seats.newcomers(tavern, table_id),
        *panel("settings", "switches", *seats.switches(tavern, table_id)),
        *villain.voice(tavern, table_id),
        *villain.notes_on_npcs(tavern, table_id),
        *clock.clock(tavern).panels,
        *anywhere,
    )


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
    if own and asked in (None, own[0]) and len(own) == 1:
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
    latest = (tables.latest_game_of(tavern, table_id, person_id) for table_id in own)
    games = [matches.match(tavern, game_id) for game_id in latest if game_id]
    under_way = [game for game in games if not game.ended]
    under_way.sort(key=lambda game: game.seat_of(person_id) not in game.waiting)
    return under_way[0].table.id if under_way else None


@tracked
def _me(tavern: Tavern, person_id: int) -> Me:
    who = characters.person(tavern, person_id)
    return Me(who.id, who.name, who.purse, who.credit, holdings.held(tavern, who.id), who.away)
