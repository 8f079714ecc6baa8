"""Picking a colour and a badge."""

from taverndice.live.actions import Input, Offers, Panels, Slot, panel
from taverndice.live.viewers import Viewer
from taverndice.tavern.people import characters
from taverndice.tavern.play.tables import wearing
from taverndice.tavern.play.tables.wearing import Wear
from taverndice.tavern.tavern import Tavern, tracked


def panels(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    return picker(tavern, viewer.person, viewer.person, "emblem") if viewer.person else ()


@tracked
def picker(tavern: Tavern, actor: int, person_id: int, slot: Slot) -> Panels:
    offer = Offers(tavern, actor)
    worn = characters.member(tavern, person_id).emblem
    colours, badges = wearing.free_for(tavern, person_id)
    wear = Wear(person=person_id)
    return panel(
        slot,
        f"emblem {person_id}",
        offer("Change colour", wear, _choice("colour", worn.colour, colours), emblem=worn),
        offer("Change badge", wear, _choice("badge", worn.badge, badges), emblem=worn),
        title="Colour and badge",
        emblem=worn,
    )


def _choice(part: str, worn: str, free: tuple[str, ...]) -> Input:
    choices = tuple((name, name.capitalize()) for name in free)
    return Input(part, part.capitalize(), worn, kind="choice", choices=choices)
