"""The campaign's places, each leading to its page, and what holds across the campaign."""

from collections.abc import Mapping

from taverndice.core.numbers import show_percent
from taverndice.live.actions import Input, Link, Offers, Panels, Row, panel, row
from taverndice.live.books import place
from taverndice.tavern.campaign import AllowHints
from taverndice.tavern.people import characters, names, places
from taverndice.tavern.people.characters import Person
from taverndice.tavern.people.places import AddPlace
from taverndice.tavern.play.evening import scenes
from taverndice.tavern.play.evening.scenes import TakeUpScene
from taverndice.tavern.tavern import GM, Tavern


def panels(tavern: Tavern, asked: Mapping[str, int]) -> Panels:
    """The query may name a `place`."""
    every = characters.everyone(tavern, "place")
    for here in every:
        if here.id == asked.get("place"):
            return place.panels(tavern, here)
    offer = Offers(tavern, GM)
    name = Input("name", "Name", hint="The Green Dragon")
    purse = Input("purse", "Purse", hint=tavern.coins.main.show(places.PLACE_PURSE), required=False)
    add = offer("Add place", AddPlace(name=names.unused_name(tavern)), name, purse, look="main")
    ready = [
        row(
            scene.name,
            offer("Make it yours", TakeUpScene(name=scene.name), look="quiet"),
            text=scene.described(tavern.coins),
        )
        for scene in scenes.unused(tavern)
    ]
    own = [_listing(tavern, here) for here in every]
    return (
        *panel("book", "places", *own, add, title="Your places"),
        *panel("book", "ready", *ready, title="Ready places"),
        *_across_the_campaign(offer),
    )


def _listing(tavern: Tavern, here: Person) -> Row:
    text = scenes.at(tavern, here.id).described(tavern.coins)
    if share := places.crookedness(tavern, here.id).share:
        text += f" {show_percent(share)} crooked."
    purse = tavern.coins.show(here.purse)
    return row(here.name, text=text, figure=purse, link=f"gm/places?place={here.id}")


def _across_the_campaign(offer: Offers) -> Panels:
    hints = offer.tavern.gives_hints
    return panel(
        "book",
        "settings",
        Link("Coins, the name and copies", "gm/campaigns#coins"),
        offer("Turn hints off" if hints else "Turn hints on", AllowHints(allowed=not hints)),
        title="Across the campaign",
    )
