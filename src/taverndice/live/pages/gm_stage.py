"""The games on the game master's page. Each has a board, a spot for its moves and a foot."""

from typing import NamedTuple

from taverndice.core.money import Coins
from taverndice.live.actions import Action, Panel, Panels, Slot
from taverndice.live.panels import door, tools
from taverndice.live.panels.door import WayIn
from taverndice.live.table_view import GameView, RulesView, TableView
from taverndice.tavern.people.characters import Member
from taverndice.tavern.people.emblems import Emblem
from taverndice.tavern.play.tables import tables
from taverndice.tavern.tavern import Tavern


class Tools(NamedTuple):
    """The game master's hand on one game."""

    game: int
    at_hand: tuple[Action, ...]
    more: Panels | None  # whose folded actions are behind one button; none until that is pressed


class Sitter(NamedTuple):
    """Someone who plays against the house."""

    person: int
    name: str
    emblem: Emblem
    game: GameView | None
    turn: Panels  # their move, or else their next bet
    tools: Tools | None
    coins: Coins


class SideBySide(NamedTuple):
    sitters: tuple[Sitter, ...]
    rules: RulesView
    forecast: tuple[str, ...]
    invitation: WayIn | None


class Spot(NamedTuple):
    person: int
    moves: Panels


class Together(NamedTuple):
    """One game for the whole table."""

    table: TableView
    moves: Panels  # of whoever is awaited
    spots: tuple[Spot, ...]  # the same, where several roll at once and each keeps a spot
    next: Panels  # whatever else moves the table on
    tools: Tools | None
    invitation: WayIn | None
    coins: Coins


class Stagehand:
    """Sorts the game master's panels out among a table's games."""

    def __init__(
        self, tavern: Tavern, table: TableView, slots: dict[Slot, Panels], opened: int | None
    ) -> None:
        self.tavern = tavern
        self.table = table
        self.slots = slots
        self.opened = opened  # the game whose More has been pressed
        self.turns = slots["turn"]
        way_in = door.way_in(tavern)
        can_invite = way_in.urls or way_in.opening
        self.invitation = way_in if can_invite and not table.games else None

    def side_by_side(self) -> SideBySide:
        games = {game.people[0]: game for game in self.table.games}
        seated = tables.table(self.tavern, self.table.id).seated
        sitters = tuple(self._sitter(who, games.get(who.id)) for who in seated)
        return SideBySide(sitters, self.table.rules, self.table.forecast, self.invitation)

    def _sitter(self, who: Member, game: GameView | None) -> Sitter:
        turn = tuple(
            panel
            for panel in self.turns
            if panel.person == who.id or (game and panel.game == game.id)
        )
        hand = self._tools(game) if game else None
        return Sitter(who.id, who.name, who.emblem, game, turn, hand, self.tavern.coins)

    def together(self) -> Together:
        game = self.table.game
        moves = tuple(panel for panel in self.turns if panel.person)
        spots: tuple[Spot, ...] = ()
        if game and (len(game.waiting) > 1 or game.rolled):
            spots = tuple(
                Spot(person, tuple(move for move in moves if move.person == person))
                for person in game.people
            )
        return Together(
            table=self.table,
            moves=moves,
            spots=spots,
            next=tuple(panel for panel in self.turns if not panel.person),
            tools=self._tools(game) if game else None,
            invitation=self.invitation,
            coins=self.tavern.coins,
        )

    def _tools(self, game: GameView) -> Tools:
        def own(slot: Slot) -> list[Panel]:
            return [panel for panel in self.slots[slot] if panel.game == game.id]

        at_hand = tuple(action for panel in own("tools") for action in panel.unfolded)
        if game.id != self.opened:
            return Tools(game.id, at_hand, more=None)
        more = (
            *(bets for bets in own("bets") if not bets.urgent),
            *own("tools"),
            *tools.seldom(self.tavern, game.id),
            *(() if game.ended else own("turn")),
        )
        return Tools(game.id, at_hand, tuple(panel for panel in more if panel.folded))
