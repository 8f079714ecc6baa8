"""Each place with its limits and variants, and what holds across the campaign."""

from collections.abc import Mapping
from urllib.parse import quote

from taverndice.live.actions import Input, Link, Offers, Panels, panel, row
from taverndice.tavern.campaign import AllowHints, SetCoins
from taverndice.tavern.people import characters, places
from taverndice.tavern.people.characters import Person
from taverndice.tavern.people.places import AddPlace, DropVariant, SetLimits
from taverndice.tavern.play.table_setup import OpenTable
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
    each = (_place(offer, here) for here in characters.everyone(tavern, "place"))
    return sum(each, ()) + panel("sheet", "add", add, title="Add a place") + settings


def _place(offer: Offers, here: Person) -> Panels:
    show, sure = offer.tavern.coins.show, "Drop this variant?"
    variants = (
        row(
            rules.name,
            offer("Open a table", OpenTable(rules=key, place=here.id), look="quiet"),
            offer("Drop", DropVariant(place=here.id, name=rules.name), look="quiet", confirm=sure),
            link=f"/workshop?place={here.id}&variant={quote(key)}",
        )
        for key, rules in places.variants(offer.tavern, here.id).items()
    )
    limits = (
        Input(key, label, show(limit) if (limit := getattr(here, key)) else "", "no limit", False)
        for key, label in (("min_bet", "Smallest bet"), ("max_bet", "Largest bet"))
    )
    return panel(
        "sheet",
        f"place {here.id}",
        f"It banks with {show(here.purse)}.",
        *variants,
        offer("Set limits", SetLimits(place=here.id), *limits),
        Link("Its purse", f"/gm/people?person={here.id}"),
        Link("Invent a variant", f"/workshop?place={here.id}"),
        title=here.name,
    )
