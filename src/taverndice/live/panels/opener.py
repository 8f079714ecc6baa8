"""The game master's ways to open a table."""

from itertools import cycle
from typing import NamedTuple

from taverndice.core.game import Rules
from taverndice.games.registry import GAMES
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
    own_terms: Panels

    @property
    def panels(self) -> Panels:
        games = (game.action for game in self.games)
        at_places = (scene.action for scene in self.scenes)
        return (
            *panel("opener", "opener", *games, title="Open a table"),
            *panel("opener", "scenes", *at_places, title="Or set a scene"),
            *self.own_terms,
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
    own_terms = tuple(form for game in GAMES for form in _own_terms(tavern, game))
    return Openings(tuple(games), tuple(at_places), own_terms)


@tracked
def _own_terms(tavern: Tavern, game: str) -> Panels:
    """A form with only what this game takes."""
    rules = preset(game)
    gamblers = choices.gamblers(tavern)
    seat = "Seat now"
    about_the_house: tuple[Input, ...] = ()
    if rules.banked:
        seat += f" (turns need two or more; {preset(TURNS_RULES).name} suits them)"
        names = dict.fromkeys([*choices.npcs(tavern), *(name for _, name in gamblers)])
        bankers = (("", "The place"), *choices.by_name(names))
        about_the_house = (
            Input("house", "Who banks", kind="choice", choices=bankers),
            Input("turns", "Turns each as the house", hint="none"),
        )
    optional = (
        choices.place(tavern),
        Input("stake", f"Usual {rules.stake_word}", hint="what all can cover"),
        Input("min_bet", f"Smallest {rules.stake_word}", hint="no limit"),
        Input("max_bet", f"Largest {rules.stake_word}", hint="no limit"),
        *about_the_house,
        Input("sitters", seat, kind="several", choices=gamblers) if gamblers else None,
    )
    variant = Input("rules", "Variant", kind="choice", choices=choices.games(tavern, game))
    inputs = variant, *(field._replace(required=False) for field in optional if field)
    offer = Offers(tavern, GM)
    own = offer(f"Open {rules.name}", OpenTable(rules=game), *inputs, look="main", folded=True)
    subjects = "variants, limits, the house, turns" if rules.banked else "variants and limits"
    return panel("opener", f"own {game}", own, more=f"{rules.name}: {subjects}")
