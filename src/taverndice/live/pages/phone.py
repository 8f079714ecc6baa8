"""A player's phone: their purse, their game and one thing to do."""

from typing import NamedTuple

from taverndice.core.money import Coins
from taverndice.live import log, views
from taverndice.live.actions import Panels, Slot
from taverndice.live.log import LogLine
from taverndice.live.pages.setting import Setting, setting_of
from taverndice.live.table_view import Company, Finale, GameView, RulesView, TableView, in_focus
from taverndice.live.viewers import Viewer
from taverndice.live.views import Me
from taverndice.tavern.tavern import Tavern, tracked

LOG_LINES = 4
BANKER = 1  # the seat, in a game that has one


class Top(NamedTuple):
    me: Me | None
    seat: int | None  # in the game on show
    winnings: tuple[tuple[str, int], ...]
    coins: Coins


class Notices(NamedTuple):
    setting: Setting
    panels: Panels


class Playing(NamedTuple):
    game: GameView
    finale: Finale | None
    watching: bool
    banking: bool
    coins: Coins


class Welcome(NamedTuple):
    title: str
    rules: RulesView


class Lobby(NamedTuple):
    panels: Panels
    on_a_visit: bool


class Stage(NamedTuple):
    """One of the three."""

    playing: Playing | None = None
    welcome: Welcome | None = None
    lobby: Lobby | None = None


class Aside(NamedTuple):
    tools: Panels
    secrets: Panels


class Others(NamedTuple):
    company: Company
    forecast: tuple[str, ...]
    coins: Coins


class Menu(NamedTuple):
    name: str | None  # none while a nod is awaited
    subjects: Panels  # each in a fold of its own
    own: Panels  # their purse and their seat, in one fold


class Dock(NamedTuple):
    bets: Panels
    turn: Panels
    due: bool  # whether the game is waiting for this phone


class PhoneView(NamedTuple):
    emblem: Panels
    top: Top
    notices: Notices
    stage: Stage
    aside: Aside
    others: Others | None
    log: tuple[LogLine, ...]
    things: Panels
    info: RulesView | None
    menu: Menu
    action: Dock
    cheer: Panels


def phone_view(tavern: Tavern, viewer: Viewer, table_id: int | None) -> PhoneView:
    lines = log.log(tavern, viewer, table_id)
    return _all_but_the_log(tavern, viewer, table_id)._replace(log=lines[-LOG_LINES:])


@tracked
def _all_but_the_log(tavern: Tavern, viewer: Viewer, table_id: int | None) -> PhoneView:
    me = views.me(tavern, viewer.person) if viewer.person else None
    table = in_focus(tavern, viewer, table_id) if table_id else None
    coins = tavern.coins
    slots = views.by_slot(tavern, viewer, table_id)
    urgent = tuple(secret for secret in slots["secret"] if secret.urgent)
    discreet = tuple(secret for secret in slots["secret"] if not secret.urgent)
    game = table.game if table else None
    seat = game.people.index(me.id) if game and me and me.id in game.people else None
    awaited = game is not None and seat in game.waiting
    due = awaited and any(move.person == viewer.person for move in slots["turn"])
    return PhoneView(
        emblem=slots["emblem"],
        top=Top(me, seat, table.winnings if table else (), coins),
        notices=Notices(setting_of(table), slots["notice"] + slots["request"] + urgent),
        stage=_stage(me, table, seat, coins) if table else _lobby(me, slots),
        aside=Aside(slots["tools"], discreet),
        others=_others(table, coins) if table else None,
        log=(),
        things=slots["table"],
        info=table.rules if table else None,
        menu=Menu(me.name if me else None, slots["subject"], slots["menu"]),
        action=Dock(_newest_first(slots["bets"]), slots["turn"], due),
        cheer=() if due else slots["cheer"],
    )


def _lobby(me: Me | None, slots: dict[Slot, Panels]) -> Stage:
    if me and not me.away:
        return Stage(lobby=Lobby(slots["lobby"] + slots["sheet"], on_a_visit=True))
    return Stage(lobby=Lobby(slots["sheet"] + slots["lobby"], on_a_visit=False))


def _stage(me: Me | None, table: TableView, seat: int | None, coins: Coins) -> Stage:
    if not table.game:
        return Stage(welcome=Welcome(table.title, table.rules))
    watching = me is not None and seat is None
    banking = seat == BANKER and table.format != "pot"
    return Stage(playing=Playing(table.game, table.company.finale, watching, banking, coins))


def _others(table: TableView, coins: Coins) -> Others:
    between_games = not table.game or table.game.ended
    return Others(table.company, table.forecast if between_games else (), coins)


def _newest_first(bets: Panels) -> Panels:
    return tuple(panel._replace(rows=panel.rows[::-1]) for panel in bets)
