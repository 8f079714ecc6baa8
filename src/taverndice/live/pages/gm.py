"""The game master's page. Play moves no region of it."""

from typing import NamedTuple

from taverndice.live import log, sums, views
from taverndice.live.actions import Action, Link, Panels, Slot
from taverndice.live.log import LogLine
from taverndice.live.pages.gm_stage import SideBySide, Stagehand, Together
from taverndice.live.pages.setting import Setting, setting_of
from taverndice.live.panels import accusations, door, endings, opener, seats, villain
from taverndice.live.panels.door import WayIn
from taverndice.live.panels.opener import Opening
from taverndice.live.panels.seats import Newcomers, Party
from taverndice.live.table_view import TableView, table_view
from taverndice.live.viewers import GAME_MASTER
from taverndice.tavern.people import big_screen, characters
from taverndice.tavern.play.tables import tables
from taverndice.tavern.tavern import Tavern, tracked


class Tile(NamedTuple):
    action: Action
    length: str  # none until it is worked out
    look: str


class Opener(NamedTuple):
    last_night: Panels
    games: tuple[Tile, ...]
    scenes: tuple[Tile, ...]
    own_terms: Panels


class Door(NamedTuple):
    way_in: WayIn
    screen_key: str
    table_id: int | None
    shared_link: str  # for a screen that the players at this table share
    panels: Panels


class Heading(NamedTuple):
    table_id: int
    title: str
    limits: str
    awaited: tuple[str, ...]
    awaited_ids: tuple[int, ...]
    setting: Setting
    tables: tuple[Link, ...]


class Controls(NamedTuple):
    table_id: int
    switches: tuple[Action, ...]
    secrets: Panels
    settings: Panels
    endings: Panels


class Stage(NamedTuple):
    """One of the three."""

    opener: Opener | None = None
    side_by_side: SideBySide | None = None
    together: Together | None = None


class People(NamedTuple):
    party: Party
    newcomers: Newcomers | None
    begun: bool
    things: Panels


class Aside(NamedTuple):
    bets: Panels
    secrets: Panels


class Latest(NamedTuple):
    lines: tuple[LogLine, ...]
    way_in: WayIn | None  # until a table opens
    door_trouble: str  # once the way in is out of sight


class GmView(NamedTuple):
    opener: Opener | None
    door: Door
    menu: Panels
    heading: Heading | None
    controls: Controls | None
    knocks: Panels
    ruling: Panels
    stage: Stage
    party: People
    voice: Panels
    aside: Aside
    log: Latest


def gm_view(tavern: Tavern, table_id: int | None, opened: int | None) -> GmView:
    """`opened` is the game whose More has been pressed."""
    table = table_view(tavern, GAME_MASTER, table_id) if table_id else None
    slots = views.by_slot(tavern, GAME_MASTER, table_id)
    way_in = door.way_in(tavern)
    ways_to_open = _tiles(tavern, table_id)._replace(last_night=slots["opener"])
    return GmView(
        opener=ways_to_open if table else None,
        door=_door(tavern, table_id)._replace(panels=slots["door"]),
        menu=slots["menu"],
        heading=_heading(tavern, table) if table else None,
        controls=_controls(tavern, table.id, slots) if table else None,
        knocks=slots["notice"] + slots["request"],
        ruling=accusations.to_rule_on(tavern),
        stage=_stage(tavern, table, slots, opened) if table else Stage(opener=ways_to_open),
        party=_people(tavern, table, slots["table"]),
        voice=villain.voice(tavern, table.id) if table else (),
        aside=_aside(tavern, table_id, slots),
        log=Latest(
            log.log(tavern, GAME_MASTER, table_id),
            way_in=None if table else way_in,
            door_trouble=way_in.note if table and way_in.urls else "",
        ),
    )


@tracked
def _door(tavern: Tavern, table_id: int | None) -> Door:
    return Door(
        way_in=door.way_in(tavern),
        screen_key=big_screen.key(tavern),
        table_id=table_id,
        shared_link=door.shared_link(tavern, table_id) if table_id else "",
        panels=(),
    )


@tracked
def _tiles(tavern: Tavern, table_id: int | None) -> Opener:
    """Each says how long its game would last with whoever is here."""
    seated = tables.table(tavern, table_id).seated if table_id else []
    players = sum(who.kind == "player" for who in seated) or len(characters.visitors(tavern))

    def tile(opening: Opening, gamblers: int) -> Tile:
        return Tile(opening.action, sums.length(tavern, opening.rules, gamblers), opening.look)

    openings = opener.openings(tavern)
    return Opener(
        last_night=(),
        games=tuple(tile(game, len(seated) or players) for game in openings.games),
        scenes=tuple(tile(scene, max(players, 1) + scene.regulars) for scene in openings.scenes),
        own_terms=openings.own_terms,
    )


def _heading(tavern: Tavern, table: TableView) -> Heading:
    return Heading(
        table_id=table.id,
        title=table.title,
        limits=table.rules.limits,
        awaited=tuple(game.players[seat] for game in table.games for seat in game.waiting),
        awaited_ids=tuple(game.people[seat] for game in table.games for seat in game.waiting),
        setting=setting_of(table),
        tables=seats.table_links(tavern),
    )


def _controls(tavern: Tavern, table_id: int, slots: dict[Slot, Panels]) -> Controls:
    return Controls(
        table_id=table_id,
        switches=seats.switches(tavern, table_id),
        secrets=tuple(secret for secret in slots["secret"] if not secret.urgent),
        settings=slots["settings"],
        endings=endings.panels(tavern, table_id),
    )


def _stage(
    tavern: Tavern, table: TableView, slots: dict[Slot, Panels], opened: int | None
) -> Stage:
    stagehand = Stagehand(tavern, table, slots, opened)
    if table.format == "house":
        return Stage(side_by_side=stagehand.side_by_side())
    return Stage(together=stagehand.together())


def _people(tavern: Tavern, table: TableView | None, things: Panels) -> People:
    return People(
        party=seats.party(tavern, table.id if table else None),
        newcomers=seats.newcomers(tavern, table.id) if table else None,
        begun=bool(table and table.games),
        things=things,
    )


def _aside(tavern: Tavern, table_id: int | None, slots: dict[Slot, Panels]) -> Aside:
    bets = tuple(bets for bets in slots["bets"] if bets.urgent)
    seen = tuple(secret for secret in slots["secret"] if secret.urgent)
    return Aside(bets, seen + villain.notes_on_npcs(tavern, table_id) if table_id else seen)
