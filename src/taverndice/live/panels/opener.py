"""The game master's ways to open a table."""

from taverndice.core.money import Coins
from taverndice.core.text import listed
from taverndice.games.rules_files import PITCHES, preset
from taverndice.live.actions import Input, Offers, Panels, panel
from taverndice.live.panels import choices
from taverndice.live.viewers import Viewer
from taverndice.tavern.play.evening import scenes
from taverndice.tavern.play.evening.scenes import OpenScene, Scene
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.play.tables.formats import TURNS_RULES
from taverndice.tavern.tavern import GM, Tavern, tracked

EMBLEMS = (8, 20, 6)  # a die for each tile
MOST_PLACES = 9  # the rest open from the page of places


def panels(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    return _panels(tavern) if viewer.is_gm else ()


@tracked
def _panels(tavern: Tavern) -> Panels:
    offer = Offers(tavern, GM)
    tiles = [
        offer(preset(key).name, OpenTable(rules=key), detail=pitch, die=EMBLEMS[number % 3])
        for number, (key, pitch) in enumerate(PITCHES.items())
    ]
    own = offer("Open it", OpenTable(rules=TURNS_RULES), *_terms(tavern), look="main", folded=True)
    more = "Variants, limits, the house, turns"
    at_places = (
        offer(it.name, OpenScene(name=it.name), detail=described(it, tavern.coins))
        for it in on_offer(tavern)
    )
    return (
        *panel("opener", "opener", *tiles, own, title="Open a table", more=more),
        *panel("opener", "scenes", *at_places, title="Or set a scene"),
    )


def on_offer(tavern: Tavern) -> tuple[Scene, ...]:
    return scenes.every(tavern)[:MOST_PLACES]


def described(scene: Scene, coins: Coins) -> str:
    rules, regulars = scene.rules, scene.regulars
    told = f"{rules.name}, {coins.span(rules.min_bet, rules.max_bet)}."
    told += f" {scene.banker} banks." * bool(scene.banker)
    return told + f" With {listed(regulars)}." * bool(regulars)


@tracked
def _terms(tavern: Tavern) -> tuple[Input, ...]:
    gamblers = choices.gamblers(tavern)
    names = dict.fromkeys([*choices.npcs(tavern), *(name for _, name in gamblers)])
    bankers = (("", "The place"), *((name, name) for name in names))
    seat = f"Seat now (turns need two or more; {preset(TURNS_RULES).name} suits them)"
    optional = (
        choices.place(tavern),
        Input("house", "Who banks, if there is a house", kind="choice", choices=bankers),
        Input("stake", "Usual stake", hint="what all can cover"),
        Input("min_bet", "Smallest bet", hint="no limit"),
        Input("max_bet", "Largest bet", hint="no limit"),
        Input("turns", "Turns each as the house", hint="none"),
        *[Input("sitters", seat, kind="several", choices=gamblers)] * bool(gamblers),
        Input("pauses", "Pause for side bets", kind="switch"),
    )
    game = Input("rules", "Game", kind="choice", choices=choices.games(tavern))
    return game, *(it._replace(required=False) for it in optional)
