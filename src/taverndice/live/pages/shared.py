"""A shared screen: one board, whose turn it is, its players' purses and one thing to do."""

from typing import NamedTuple

from taverndice.core.money import Coins
from taverndice.core.text import listed
from taverndice.live import log
from taverndice.live.actions import Panels, Row, in_slot
from taverndice.live.log import LogLine
from taverndice.live.pages.setting import Setting, setting_of
from taverndice.live.panels import shared
from taverndice.live.table_view import Company, GameView, RulesView, TableView
from taverndice.live.views import Me, View
from taverndice.tavern.play.tables import tables
from taverndice.tavern.tavern import Tavern

LOG_LINES = 6


class Head(NamedTuple):
    title: str
    setting: Setting


class Stage(NamedTuple):
    game: GameView | None
    rules: RulesView
    company: Company
    coins: Coins


class Turn(NamedTuple):
    heading: str
    panels: Panels = ()
    person: int | None = None  # whose it is
    game: GameView | None = None  # which waits for them

    @property
    def seat(self) -> int | None:
        return self.game.people.index(self.person) if self.game and self.person else None


class Purse(NamedTuple):
    owner: Me
    acting: bool
    more: Panels | None  # all else that they can do; none until their name is pressed
    coins: Coins


class Talk(NamedTuple):
    cry: LogLine | None
    at_stake: tuple[Row, ...]  # side bets, and things in pawn
    lines: tuple[LogLine, ...]


class SharedView(NamedTuple):
    head: Head
    notices: Panels
    sheets: Panels
    stage: Stage | None  # none once the table has closed
    purses: tuple[Purse, ...]
    action: Turn
    log: Talk


def shared_view(tavern: Tavern, view: View, opened: int | None) -> SharedView:
    """`opened` is the player whose name has been pressed."""
    assert view.table
    table = view.table
    is_open = tables.terms(tavern, table.id).open
    turn = _turn(tavern, view, table) if is_open else Turn("This table has closed")
    public = tuple(panel for panel in view.panels if not panel.person)
    at_stake = tuple(row for panel in in_slot(public, "bets", "table") for row in panel.rows)
    game = turn.game or _last_played(view, table)
    return SharedView(
        head=Head(table.title, setting_of(table)),
        notices=view.slot("notice"),
        sheets=view.slot("sheet"),
        stage=Stage(game, table.rules, table.company, view.coins) if is_open else None,
        purses=tuple(_purse(view, who, turn, opened) for who in view.players),
        action=turn,
        log=Talk(log.cry(view.log), at_stake, view.log[-LOG_LINES:]),
    )


def _own(view: View, who: Me) -> Panels:
    return tuple(panel for panel in view.panels if panel.person == who.id)


def _purse(view: View, who: Me, turn: Turn, opened: int | None) -> Purse:
    acting = who.id == turn.person
    if who.id != opened:
        return Purse(who, acting, None, view.coins)
    own = _own(view, who)
    out_of_turn = () if acting else in_slot(own, "turn")
    more = out_of_turn + in_slot(own, "tools", "bets", "table", "subject", "menu")
    return Purse(who, acting, more, view.coins)


def _turn(tavern: Tavern, view: View, table: TableView) -> Turn:
    """A game that waits comes first, and then whatever starts the next."""
    turns = {who: in_slot(_own(view, who), "turn") for who in view.players}
    able = {who: own for who, own in turns.items() if any(panel.unfolded for panel in own)}
    under_way = [game for game in table.games if not game.ended]
    for game in under_way:
        awaited = {game.people[seat] for seat in game.waiting}
        for who in able:
            if who.id in awaited:
                return Turn(who.name, able[who], who.id, game)
    if together := shared.deal_in(tavern, table.id):
        return Turn("Everyone", together)
    if able and table.format == "house":
        who = _next_to_bet(view, table, list(able))
        return Turn(who.name, able[who], who.id)
    if able:
        return Turn("Everyone", next(iter(able.values())))
    if under_way:
        names = (game.players[seat] for game in under_way for seat in game.waiting)
        return Turn(f"Waiting for {listed(names)}…")
    if view.players:
        return Turn("Nobody can play just now", next(iter(turns.values())))
    return Turn("The game master seats whoever is to play here")


def _own_games(view: View, table: TableView) -> list[GameView]:
    people = {who.id for who in view.players}
    return [game for game in table.games if people.intersection(game.people)]


def _next_to_bet(view: View, table: TableView, able: list[Me]) -> Me:
    """Round the table, from whoever bet last."""
    order = [who.id for who in view.players]
    bettors = {game.id: game.people[0] for game in table.games if game.people[0] in order}
    last = order.index(bettors[max(bettors)]) if bettors else -1
    return next((who for who in able if order.index(who.id) > last), able[0])


def _last_played(view: View, table: TableView) -> GameView | None:
    """Their own result stays up while the next player decides, whatever the NPCs do."""
    return max(_own_games(view, table), key=lambda game: game.id, default=table.game)
