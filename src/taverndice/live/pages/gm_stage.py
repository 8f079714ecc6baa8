"""The games on the game master's page. Each has a board, a spot for its moves and a foot."""

from typing import NamedTuple

from taverndice.core.money import Coins
from taverndice.live.actions import Action, Panel, Panels, in_slot
from taverndice.live.panels.door import WayIn
from taverndice.live.table_view import GameView, RulesView, TableView
from taverndice.tavern.people.characters import Member


class Tools(NamedTuple):
    """The game master's hand on one game."""

    at_hand: tuple[Action, ...]
    more: Panels  # whose folded actions are all behind one button


class Sitter(NamedTuple):
    """Someone who plays against the house."""

    person: int
    name: str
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
    spots: tuple[
        Spot, ...
    ]  # the same, where several roll at once: each keeps a spot until all have
    next: Panels  # whatever else moves the table on
    tools: Tools | None
    invitation: WayIn | None
    coins: Coins


def side_by_side(
    table: TableView, seated: list[Member], panels: Panels, invitation: WayIn | None, coins: Coins
) -> SideBySide:
    games = {game.people[0]: game for game in table.games}
    turns = in_slot(panels, "turn")
    sitters = []
    for who in seated:
        game = games.get(who.id)
        turn = tuple(panel for panel in turns if panel.person == who.id or _is_about(panel, game))
        sitters.append(Sitter(who.id, who.name, game, turn, _tools(game, panels), coins))
    return SideBySide(tuple(sitters), table.rules, table.forecast, invitation)


def together(table: TableView, panels: Panels, invitation: WayIn | None, coins: Coins) -> Together:
    game, turns = table.game, in_slot(panels, "turn")
    moves = tuple(panel for panel in turns if panel.person)
    others = tuple(panel for panel in turns if not panel.person)
    spots: tuple[Spot, ...] = ()
    if game and (len(game.waiting) > 1 or game.rolled):
        spots = tuple(
            Spot(person, tuple(move for move in moves if move.person == person))
            for person in game.people
        )
    return Together(table, moves, spots, others, _tools(game, panels), invitation, coins)


def _is_about(panel: Panel, game: GameView | None) -> bool:
    return game is not None and panel.game == game.id


def _tools(game: GameView | None, panels: Panels) -> Tools | None:
    if not game:
        return None
    own = tuple(panel for panel in panels if _is_about(panel, game))
    tools = in_slot(own, "tools")
    unbegun_bets = tuple(bets for bets in in_slot(own, "bets") if not bets.urgent)
    other_ways_to_move = () if game.ended else in_slot(own, "turn")
    more = unbegun_bets + tools + other_ways_to_move
    at_hand = tuple(action for panel in tools for action in panel.unfolded)
    return Tools(at_hand, tuple(panel for panel in more if panel.folded))
