"""The game master's ways to open a table."""

from itertools import cycle
from typing import NamedTuple

from taverndice.core.game import Rules
from taverndice.games.rules_files import PITCHES, preset
from taverndice.live.actions import Action, Input, Offers, Panels, panel
from taverndice.live.panels import choices
from taverndice.tavern.play.evening import scenes
from taverndice.tavern.play.evening.scenes import OpenScene
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.play.tables.formats import TURNS_RULES
from taverndice.tavern.tavern import GM, Tavern, tracked

EMBLEMS = (8, 20, 6)  # a die for each tile
MOST_PLACES = 9  # the rest open from the page of places


class Opening(NamedTuple):
    """A table that opens in one press."""

    action: Action
    rules: Rules
    regulars: int = 0
    look: str = ""


class Openings(NamedTuple):
    games: tuple[Opening, ...]
    scenes: tuple[Opening, ...]
    own_terms: tuple[Action, ...]

    @property
    def panels(self) -> Panels:
        games = (game.action for game in self.games)
        more = "Variants, limits, the house, turns"
        at_places = (scene.action for scene in self.scenes)
        return (
            *panel("opener", "opener", *games, *self.own_terms, title="Open a table", more=more),
            *panel("opener", "scenes", *at_places, title="Or set a scene"),
        )


@tracked
def openings(tavern: Tavern) -> Openings:
    offer = Offers(tavern, GM)
    games, at_places = [], []
    for (key, pitch), emblem in zip(PITCHES.items(), cycle(EMBLEMS)):
        if action := offer(preset(key).name, OpenTable(rules=key), detail=pitch, die=emblem):
            games.append(Opening(action, preset(key)))
    for scene in scenes.every(tavern)[:MOST_PLACES]:
        detail = scene.described(tavern.coins)
        if action := offer(scene.name, OpenScene(name=scene.name), detail=detail):
            at_places.append(Opening(action, scene.rules, len(scene.regulars), scene.look))
    own = offer("Open it", OpenTable(rules=TURNS_RULES), *_terms(tavern), look="main", folded=True)
    return Openings(tuple(games), tuple(at_places), (own,) if own else ())


@tracked
def _terms(tavern: Tavern) -> tuple[Input, ...]:
    gamblers = choices.gamblers(tavern)
    npcs = choices.npcs(tavern)
    names = [*(name for _, name in gamblers if name not in npcs), *npcs]
    bankers = (("", "The place"), *((name, name) for name in names))
    seat = f"Seat now (turns need two or more; {preset(TURNS_RULES).name} suits them)"
    optional = (
        choices.place(tavern),
        Input(
            "house",
            "Who banks, if there is a house",
            kind="choice",
            choices=bankers,
            headings=choices.cast_headings(tavern),
        ),
        Input("stake", "Usual stake", hint="what all can cover"),
        Input("min_bet", "Smallest bet", hint="no limit"),
        Input("max_bet", "Largest bet", hint="no limit"),
        Input("turns", "Turns each as the house", hint="none"),
        Input("sitters", seat, kind="several", choices=gamblers) if gamblers else None,
        Input("pauses", "Pause for side bets", kind="switch"),
    )
    game = Input("rules", "Game", kind="choice", choices=choices.games(tavern))
    return game, *(field._replace(required=False) for field in optional if field)
