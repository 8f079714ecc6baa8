"""Each place with its limits and variants, and what holds across the campaign."""

from collections.abc import Mapping
from urllib.parse import quote

from taverndice.core.text import slug
from taverndice.games.rules_files import PRESETS, preset
from taverndice.live.actions import Action, Input, Link, Offers, Panels, panel, row
from taverndice.live.panels import choices
from taverndice.tavern.campaign import AllowHints, SetCoins
from taverndice.tavern.people import characters, places
from taverndice.tavern.people.characters import Person
from taverndice.tavern.people.places import AddPlace, DropVariant, SetLimits
from taverndice.tavern.play.evening import scenes
from taverndice.tavern.play.evening.scenes import OpenScene, SetScene
from taverndice.tavern.play.evening.table_setup import OpenTable, TableLimits
from taverndice.tavern.play.tables import tables
from taverndice.tavern.tavern import GM, Tavern


def panels(tavern: Tavern, asked: Mapping[str, int]) -> Panels:
    offer, coins, hints = Offers(tavern, GM), tavern.coins, tavern.gives_hints
    name = Input("name", "Name", hint="The Green Dragon")
    purse = Input("purse", "Purse", hint=coins.main.show(places.PLACE_PURSE), required=False)
    add = offer("Add place", AddPlace(name="A new place"), name, purse)
    settings = panel(
        "sheet",
        "settings",
        "Coins are dnd, pathfinder, or your own, such as “crown/crowns=240, shilling/shillings=12, "
        "penny/pence=1”. Ratios are fixed once anyone has brought coin.",
        offer("Set coins", SetCoins(coins=coins.spec), Input("coins", "Coins", coins.spec)),
        offer("Turn hints off" if hints else "Turn hints on", AllowHints(allowed=not hints)),
        title="Across the campaign",
    )
    every = characters.everyone(tavern, "place")
    each = tuple(own for here in every for own in _place(offer, here))
    return each + panel("sheet", "add", add, title="Add a place") + settings


def _place(offer: Offers, here: Person) -> Panels:
    show, sure = offer.tavern.coins.show, "Drop this variant?"
    variants = (
        row(
            rules.name,
            offer("Open a table", OpenTable(rules=key, place=here.id), look="quiet"),
            offer("Drop", DropVariant(place=here.id, name=rules.name), look="quiet", confirm=sure),
            link=f"workshop?place={here.id}&variant={quote(key)}",
        )
        for key, rules in places.variants(offer.tavern, here.id).items()
    )
    limits = choices.limits(offer.tavern, here.min_bet, here.max_bet)
    return panel(
        "sheet",
        f"place {here.id}",
        f"It banks with {show(here.purse)}.",
        *variants,
        offer("Set limits", SetLimits(place=here.id), *limits),
        *(_catch_up(offer, here, table_id) for table_id in tables.open_tables(offer.tavern)),
        offer("Open its table", OpenScene(name=here.name)),
        _set_scene(offer, here),
        Link("Its purse", f"gm/people?person={here.id}"),
        Link("Invent a variant", f"workshop?place={here.id}"),
        title=here.name,
        more="Its tile: game, banker, regulars and look",
    )


def _catch_up(offer: Offers, here: Person, table_id: int) -> Action | None:
    """For one of its tables that was opened under other limits."""
    at = tables.terms(offer.tavern, table_id)
    if at.place != here.id:
        return None
    plain = at.rules.model_copy(update={"min_bet": None, "max_bet": None})
    new = places.at_place(places.variants(offer.tavern, here.id).get(slug(plain.name), plain), here)
    if (new.min_bet, new.max_bet) == (at.rules.min_bet, at.rules.max_bet):
        return None
    limits = TableLimits(table=at.id, min_bet=new.min_bet, max_bet=new.max_bet)
    return offer(f"Apply these limits to table {at.id}, {at.rules.name}", limits)


def _set_scene(offer: Offers, here: Person) -> Action | None:
    tavern = offer.tavern
    scene, npcs = scenes.at(tavern, here.id), tuple((name, name) for name in choices.npcs(tavern))
    every = {key: preset(key) for key in PRESETS} | places.variants(tavern, here.id)
    games, bankers = (
        tuple((key, rules.name) for key, rules in every.items()),
        (("", here.name), *npcs),
    )
    inputs = (
        Input("rules", "Game", scene.key, kind="choice", choices=games),
        Input(
            "banker", "Who banks, if there is a house", scene.banker, "", False, "choice", bankers
        ),
        Input("look", "Look", scene.look, "", False, "choice", tuple(scenes.LOOKS.items())),
        Input("regulars", "Regulars", "\n".join(scene.regulars), "", False, "several", npcs),
    )
    return offer("Set the scene", SetScene(place=here.id, rules=scene.key), *inputs, folded=True)
