"""What each viewer is sent: a page of named parts, made for them from one moment."""

from collections.abc import Callable
from functools import cache, cached_property
from hmac import compare_digest

from taverndice.core.errors import TavernError
from taverndice.games.rules_files import PITCHES, PRESETS, preset
from taverndice.tavern import ledger
from taverndice.tavern.economy import recap_reports as reports
from taverndice.tavern.economy import recaps, requests, visits
from taverndice.tavern.news import News
from taverndice.tavern.people import access, cast, characters, places
from taverndice.tavern.play import matches, tables, turns
from taverndice.tavern.store.events import Event
from taverndice.tavern.tavern import GM, Tavern
from taverndice.web.drawing import Site, macros
from taverndice.web.stage import LOG_LINES, Stage
from taverndice.web.viewers import Viewer, number
from taverndice.web.workshop.form import as_typed

LISTED = 30  # past games and recaps
OFFERED = 100

Parts = dict[str, str]


class Shut(TavernError):
    """The viewer's key no longer opens this page."""

    def __init__(self, way_out: str, why: str = "You are shut out. Join again to play.") -> None:
        super().__init__(why)
        self.way_out = way_out


def matches_key(given: str, real: str) -> bool:
    return bool(real) and compare_digest(access.digest(given), access.digest(real))


def actor(tavern: Tavern, viewer: Viewer) -> int | None:
    """Who the viewer acts as. A big screen and a phone at the door act as nobody."""
    if viewer.view == "play":
        if not (device := access.device(tavern, viewer.key)):
            raise Shut("/?out=1")
        return device[1]
    if not matches_key(viewer.key, tavern.setting("secret" if viewer.is_gm else "code")):
        raise Shut("/gm" if viewer.is_gm else "/screen")
    return GM if viewer.is_gm else None


@cache
def _presets() -> dict[str, str]:
    return {key: preset(key).name for key in PRESETS}


class Scene:
    pitches, turns_rules = PITCHES, turns.USUAL_RULES

    def __init__(self, tavern: Tavern, site: Site) -> None:
        self.tavern, self.site, self.coins = tavern, site, tavern.coins
        self.setting, self.presets = tavern.setting, _presets()
        self._stages: dict[int, Stage] = {}

    def parts(self, viewer: Viewer) -> Parts:
        viewer.person, viewer.table = actor(self.tavern, viewer) or None, None
        knocks = {"knocks": macros("gm/door").knocks(self)} if viewer.is_gm else {}
        return knocks | VIEWS[viewer.view](self, viewer)

    def after_moves(self, viewer: Viewer, news: News) -> Parts:
        """The parts of a phone that play at its table can change."""
        assert viewer.table and viewer.person
        stage = self.stage(viewer.table)
        parts = _around(stage)
        if stage.concerns(viewer.person, news):
            parts |= _own(self, stage, viewer.person)
        if viewer.person in news.accounts:
            parts |= _top(self, stage.person(viewer.person))
        return parts

    def stage(self, table_id: int) -> Stage:
        if table_id not in self._stages:
            at = tables.table(self.tavern, table_id)
            self._stages[table_id] = Stage(self.tavern, self.site, at, self.coins)
        return self._stages[table_id]

    @cached_property
    def open_ids(self) -> list[int]:
        return tables.open_tables(self.tavern)

    @cached_property
    def tables(self) -> list[tables.Table]:
        return [tables.table(self.tavern, table_id) for table_id in self.open_ids]

    @cached_property
    def knocks(self) -> list[requests.Knock]:
        return requests.knocks(self.tavern)

    @cached_property
    def hints(self) -> bool:
        return self.tavern.gives_hints

    @cached_property
    def at_large(self) -> list[Event]:
        """The latest that happened at no table."""
        events = self.tavern.latest_events(None, LOG_LINES)
        return [event for event in events if event.kind != "door"]

    def usual_purse(self, kind: characters.Kind) -> str:
        usual = {"player": visits.USUAL_PURSE, "npc": cast.NPC_PURSE, "place": places.PLACE_PURSE}
        return self.coins.show(usual[kind] * self.coins.main.worth)

    @cached_property
    def held(self) -> int:
        return ledger.held(self.tavern)

    @cached_property
    def with_phones(self) -> list[characters.Person]:
        phones = access.with_phones(self.tavern)
        players = characters.everyone(self.tavern, "player")
        return [who for who in players if who.id in phones and who.last_had is None]

    @cached_property
    def bettors(self) -> list[tuple[int, str]]:
        """Whom the game master is offered in lists. In a huge campaign, the latest to come in."""
        return [(who.id, who.name) for who in characters.everyone(self.tavern, "player", "npc")][
            -OFFERED:
        ]

    @cached_property
    def bankers(self) -> list[str]:
        return list(dict.fromkeys([it[0] for it in self.npcs] + [it[1] for it in self.bettors]))

    @cached_property
    def npcs(self) -> list[tuple[str, str, int]]:
        return cast.roll_call(self.tavern)

    @cached_property
    def places(self) -> list[tuple[characters.Person, object]]:
        every = characters.everyone(self.tavern, "place")
        return [(here, places.variants(self.tavern, here.id)) for here in every]

    def chosen(self, viewer: Viewer, usual: Callable[[], int | None]) -> Stage | None:
        """The table that the viewer asked for, while it is open, or else the usual one."""
        asked = number(viewer.query, "table")
        viewer.table = asked if asked and asked in self.open_ids else usual()
        return self.stage(viewer.table) if viewer.table else None

    @property
    def only_table(self) -> int | None:
        return self.open_ids[0] if len(self.open_ids) == 1 else None


def _play(scene: Scene, viewer: Viewer) -> Parts:
    tavern, draw, person = scene.tavern, macros("play"), viewer.person
    parts = dict.fromkeys(("top", "stage", "others", "log", "info", "menu", "action"), "")
    if not person:
        device = access.device(tavern, viewer.key)
        names = [knock.name for knock in scene.knocks if device and knock.device == device[0]]
        return parts | {"stage": draw.waiting(*names)}
    me = characters.person(tavern, person)
    parts |= _top(scene, me)
    if me.last_had is not None and not me.purse:
        sheet = reports.sheet(recaps.last_line(tavern, me), scene.coins)
        return parts | {"stage": draw.cashed_out(me, sheet, scene.coins)}
    stage = _table_for(scene, viewer, person)
    if not stage:
        return parts | {"stage": draw.lobby(scene), "menu": draw.menu(me.id, me.name)}
    seated = person in stage.at.sitters and not stage.at.turns
    parts["menu"] = draw.menu(me.id, me.name, stage.at.id, seated, stage.at.pauses)
    return parts | _around(stage) | _own(scene, stage, person)


def _table_for(scene: Scene, viewer: Viewer, person: int) -> Stage | None:
    """A phone shows the table that it asked for, unless its own game is under way."""
    seated = tables.seated_at(scene.tavern, person)
    game = scene.stage(seated).game_of(person) if seated and viewer.query else None
    if seated and game and not game.ended and game.seat_of(person) is not None:
        viewer.query = {}
    if "lobby" in viewer.query:
        return None
    return scene.chosen(viewer, lambda: seated or scene.only_table)


def _top(scene: Scene, me: characters.Person) -> Parts:
    asking = any(knock.own and knock.name == me.name for knock in scene.knocks)
    return {"top": macros("play").top(me, scene.coins, asking)}


def _around(stage: Stage) -> Parts:
    return {"others": stage.shared("company"), "log": stage.shared("log")}


def _own(scene: Scene, stage: Stage, person: int) -> Parts:
    shown, own = stage.game_for(person), stage.game_of(person)
    return {
        "stage": stage.board(shown) if shown else stage.shared("welcome"),
        "info": stage.info((own or stage.at).stake),
        "action": macros("play").action(stage, stage.person(person), own, scene.hints),
    }


def _screen(scene: Scene, viewer: Viewer) -> Parts:
    stage = scene.chosen(viewer, lambda: min(scene.open_ids, default=None))
    return {
        "stage": macros("screen").boards(stage),
        "door": macros("screen").door(scene),
        "bets": macros("bets").panel(stage, None) if stage else "",
        "log": stage.shared("log") if stage else "",
    }


def _tables(scene: Scene, viewer: Viewer) -> Parts:
    draw, stage = (
        macros("gm/tables"),
        scene.chosen(viewer, lambda: max(scene.open_ids, default=None)),
    )
    return {
        "stage": draw.table(scene, stage) if stage else "",
        "hand": draw.hand(scene, stage) if stage else "",
        "opener": draw.opener(scene),
        "door": macros("gm/door").door(scene, viewer.table),
        "log": stage.shared("log") if stage else macros("table").lines(scene.at_large),
    }


def _people(scene: Scene, viewer: Viewer) -> Parts:
    everyone = characters.everyone(scene.tavern, retired=True)
    chosen = next((who for who in everyone if who.id == number(viewer.query, "person")), None)
    page = macros("gm/people").page(scene, everyone, chosen, access.with_phones(scene.tavern))
    return {"sheet": page}


def _places(scene: Scene, viewer: Viewer) -> Parts:
    return {"sheet": macros("gm/places").page(scene, as_typed)}


def _recap(scene: Scene, viewer: Viewer) -> Parts:
    tavern = scene.tavern
    earlier = recaps.earlier(tavern, LISTED)
    shown = recaps.recap(tavern, number(viewer.query, "recap"))
    page = macros("gm/recap").page(
        earlier[0] if earlier and not shown.lines else shown,
        recaps.evening(tavern),
        earlier,
        matches.past_games(tavern, LISTED),
        reports,
        scene.coins,
    )
    return {"sheet": page}


VIEWS: dict[str, Callable[[Scene, Viewer], Parts]] = {
    "play": _play,
    "screen": _screen,
    "tables": _tables,
    "people": _people,
    "places": _places,
    "recap": _recap,
}
