"""What one viewer sees and may do now. Every front end draws this, and nothing else."""

from collections.abc import Callable
from typing import NamedTuple, get_args

from taverndice.core.money import Coins
from taverndice.live import log, reactions, spotlight
from taverndice.live.actions import Action, Panels, Slot, in_slot, panel
from taverndice.live.log import LogLine
from taverndice.live.panels import (
    accusations,
    bets,
    borrowing,
    changing_over,
    closing,
    corrections,
    door,
    emblem,
    endings,
    next_game,
    night_story,
    opener,
    owing,
    purse,
    seats,
    shared,
    sheet,
    tools,
    tricks,
    turn,
    villain,
)
from taverndice.live.table_view import TableView, table_view
from taverndice.live.viewers import WATCHER, Viewer
from taverndice.tavern.people import characters, holdings
from taverndice.tavern.people.characters import Member
from taverndice.tavern.people.emblems import Emblem
from taverndice.tavern.play.evening import sharing
from taverndice.tavern.play.tables import matches, tables
from taverndice.tavern.rows import table_rows
from taverndice.tavern.tavern import Tavern, tracked

LOBBY = 0  # asked for in place of a table
SLOTS = get_args(Slot)

# Each makes the panels on one subject. Their slots say where they go, on every page.
ANYWHERE: list[Callable[[Tavern, Viewer, int | None], Panels]] = [
    sheet.panels,
    purse.panels,
    corrections.nods,
    accusations.panels,
    seats.lobby,
    night_story.panels,
    borrowing.panels,
    owing.panels,
    closing.panels,
    door.panels,
    emblem.panels,
]
AT_A_TABLE: list[Callable[[Tavern, Viewer, int], Panels]] = [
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
    emblem: Emblem


class View(NamedTuple):
    viewer: Viewer
    me: Me | None
    table: TableView | None
    log: tuple[LogLine, ...]
    panels: Panels
    coins: Coins
    players: tuple[Me, ...] = ()  # those for whom a shared screen acts

    @property
    def actions(self) -> list[Action]:
        return [action for panel in self.panels for action in panel.every_action]

    def slot(self, *slots: Slot) -> Panels:
        return in_slot(self.panels, *slots)


def view(tavern: Tavern, viewer: Viewer, table_id: int | None) -> View:
    if viewer.shared:
        return _shared_view(tavern, viewer, table_id)
    panels = slotted_panels(tavern, viewer, table_id)
    return View(
        viewer=viewer,
        me=me(tavern, viewer.person) if viewer.person else None,
        table=table_view(tavern, viewer, table_id) if table_id else None,
        log=log.log(tavern, viewer, table_id),
        panels=panels + _gm_menus(tavern, table_id) if viewer.is_gm else panels,
        coins=tavern.coins,
    )


def _shared_view(tavern: Tavern, viewer: Viewer, table_id: int | None) -> View:
    """A watcher's, with its players' purses, actions and lines for the sheet."""
    watched = view(tavern, WATCHER, table_id)._replace(viewer=viewer)
    if not table_id or table_id != viewer.shared:
        return watched
    players = sharing.players(tavern, table_id)
    panels = watched.panels + shared.wanted(tavern, table_id) + shared.deal_in(tavern, table_id)
    for who in players + sharing.leavers(tavern, table_id):
        panels += _on_behalf(tavern, table_id, who)
    return watched._replace(panels=panels, players=tuple(me(tavern, who.id) for who in players))


@tracked
def _on_behalf(tavern: Tavern, table_id: int, who: Member) -> Panels:
    seated = not who.away and tables.terms(tavern, table_id).open
    own = slotted_panels(tavern, Viewer(who.id), table_id if seated else None)
    return shared.kept(tavern, table_id, who, own)


def slotted_panels(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    move = turn.panels(tavern, viewer, table_id) if table_id else ()
    return move + _beside_the_move(tavern, viewer, table_id)


def by_slot(tavern: Tavern, viewer: Viewer, table_id: int | None) -> dict[Slot, Panels]:
    """The same, for a page that has a place for most of them."""
    move = turn.panels(tavern, viewer, table_id) if table_id else ()
    slots = _sorted_out(tavern, viewer, table_id)
    return slots | {"turn": move + slots["turn"]}


@tracked
def _sorted_out(tavern: Tavern, viewer: Viewer, table_id: int | None) -> dict[Slot, Panels]:
    slots: dict[Slot, Panels] = dict.fromkeys(SLOTS, ())
    for shown in _beside_the_move(tavern, viewer, table_id):
        slots[shown.slot] += (shown,)
    return slots


@tracked
def _beside_the_move(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    """Most moves leave these as they were."""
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
        *door.to_share(tavern, table_id),
        *seats.newcomers(tavern, table_id).panels,
        *panel("settings", "switches", *seats.switches(tavern, table_id)),
        *villain.voice(tavern, table_id),
        *villain.notes_on_npcs(tavern, table_id),
        *endings.panels(tavern, table_id),
        *anywhere,
    )


def usual_view(tavern: Tavern, viewer: Viewer, asked: int | None = None) -> View:
    return view(tavern, viewer, table_for(tavern, viewer, asked))


@tracked
def table_for(tavern: Tavern, viewer: Viewer, asked: int | None) -> int | None:
    """The table that was asked for, while it is open, unless the viewer's own game needs them."""
    if viewer.shared:
        return viewer.shared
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
    every = table_rows.open_tables(tavern)
    if asked in every:
        return asked
    if own:
        return own[0]
    if viewer.person:
        return every[0] if len(every) == 1 else None
    return max(every, default=None) if viewer.is_gm else spotlight.liveliest_table(tavern)


def _playing_at(tavern: Tavern, person_id: int, own: tuple[int, ...]) -> int | None:
    latest = (tables.latest_game_of(tavern, table_id, person_id) for table_id in own)
    games = [matches.match(tavern, game_id) for game_id in latest if game_id]
    under_way = [game for game in games if not game.ended]
    under_way.sort(key=lambda game: game.seat_of(person_id) not in game.waiting)
    return under_way[0].table.id if under_way else None


@tracked
def me(tavern: Tavern, person_id: int) -> Me:
    who = characters.person(tavern, person_id)
    held = holdings.held(tavern, who.id)
    return Me(who.id, who.name, who.purse, who.credit, held, who.away, who.member.emblem)
