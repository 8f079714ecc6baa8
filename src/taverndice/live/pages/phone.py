"""A player's phone: their purse, their game and one thing to do."""

from typing import NamedTuple

from taverndice.core.money import Coins
from taverndice.live.actions import Panels
from taverndice.live.log import Line
from taverndice.live.pages.setting import Setting, setting_of
from taverndice.live.table_view import Company, Finale, GameView, RulesView, TableView
from taverndice.live.views import Me, View

LOG_LINES = 4
BANKER = 1  # the seat, in a game that has one


class Top(NamedTuple):
    me: Me | None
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
    seat: int | None
    due: bool  # whether the game is waiting for this phone


class PhoneView(NamedTuple):
    emblem: Panels
    top: Top
    notices: Notices
    stage: Stage
    aside: Aside
    others: Others | None
    log: tuple[Line, ...]
    things: Panels
    info: RulesView | None
    menu: Menu
    action: Dock
    cheer: Panels


def phone_view(view: View) -> PhoneView:
    me, table = view.me, view.table
    urgent = tuple(secret for secret in view.slot("secret") if secret.urgent)
    discreet = tuple(secret for secret in view.slot("secret") if not secret.urgent)
    dock = _dock(view)
    return PhoneView(
        emblem=view.slot("emblem"),
        top=Top(me, table.winnings if table else (), view.coins),
        notices=Notices(setting_of(table), view.slot("notice", "request") + urgent),
        stage=_stage(view, dock.seat),
        aside=Aside(view.slot("tools"), discreet),
        others=_others(table, view.coins) if table else None,
        log=view.log[-LOG_LINES:],
        things=view.slot("table"),
        info=table.rules if table else None,
        menu=Menu(me.name if me else None, view.slot("subject"), view.slot("menu")),
        action=dock,
        cheer=() if dock.due else view.slot("cheer"),
    )


def _stage(view: View, seat: int | None) -> Stage:
    if not view.table:
        on_a_visit = view.me is not None and not view.me.away
        panels = view.slot("lobby", "sheet") if on_a_visit else view.slot("sheet", "lobby")
        return Stage(lobby=Lobby(panels, on_a_visit))
    if game := view.table.game:
        watching = view.me is not None and seat is None
        banking = seat == BANKER and view.table.format != "pot"
        finale = view.table.company.finale
        return Stage(playing=Playing(game, finale, watching, banking, view.coins))
    return Stage(welcome=Welcome(view.table.title, view.table.rules))


def _others(table: TableView, coins: Coins) -> Others:
    between_games = not table.game or table.game.ended
    return Others(table.company, table.forecast if between_games else (), coins)


def _dock(view: View) -> Dock:
    turn = view.slot("turn")
    newest_first = tuple(bets._replace(rows=bets.rows[::-1]) for bets in view.slot("bets"))
    game = view.table.game if view.table else None
    if not (game and view.me and view.me.id in game.people):
        return Dock(newest_first, turn, seat=None, due=False)
    seat = game.people.index(view.me.id)
    due = seat in game.waiting and any(move.person == view.me.id for move in turn)
    return Dock(newest_first, turn, seat, due)
