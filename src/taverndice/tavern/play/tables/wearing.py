"""No two at a table wear the same colour, or the same badge."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BeforeValidator

from taverndice.core.errors import TavernError
from taverndice.core.text import listed, quoted, tidy
from taverndice.tavern.people import characters, emblems, ready_cast
from taverndice.tavern.people.characters import Member
from taverndice.tavern.people.emblems import BADGES, COLOURS, Emblem
from taverndice.tavern.play.tables import tables
from taverndice.tavern.tavern import OwnCommand, Tavern, tracked

Word = Annotated[str, BeforeValidator(tidy)]


def tell_apart(tavern: Tavern, table_id: int) -> None:
    """Where two match, an NPC gives way to a player, and otherwise whoever came later."""
    company = sorted(tables.table(tavern, table_id).company, key=lambda who: who.kind == "npc")
    worn = [who.emblem for who in company]
    for place, who in enumerate(company):
        colour_taken = any(one.colour == who.colour for one in worn[:place])
        badge_taken = any(one.badge == who.badge for one in worn[:place])
        if not (colour_taken or badge_taken):
            continue
        spare = emblems.fresh(worn, (other.emblem for other in characters.roster(tavern)))
        worn[place] = Emblem(
            spare.colour if colour_taken else who.colour,
            spare.badge if badge_taken else who.badge,
        )
        if worn[place] != who.emblem:
            characters.update(tavern, who.id, **worn[place]._asdict())


@tracked
def free_for(tavern: Tavern, person_id: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The colours and the badges that someone may pick, with those that they have."""
    who = characters.member(tavern, person_id)
    beside = [
        other
        for table_id in tables.tables_of(tavern, who.id)
        for other in tables.table(tavern, table_id).company
        if other.id != who.id
    ]
    colours = {other.colour for other in beside} - {who.colour}
    badges = {other.badge for other in beside} - {who.badge}
    return (
        tuple(colour for colour in COLOURS if colour not in colours),
        tuple(badge for badge in _badges_for(who) if badge not in badges),
    )


def _badges_for(who: Member) -> tuple[str, ...]:
    regular = ready_cast.regulars().get(tidy(who.name)) if who.kind == "npc" else None
    born_with = emblems.OF_A_PLACE if who.kind == "place" else regular and regular.emblem
    own = (born_with.badge, who.badge) if born_with else (who.badge,)
    return tuple(dict.fromkeys((*BADGES, *own)))


class Wear(OwnCommand):
    """One that is left out stays as it is."""

    verb = "wear"
    in_night = False
    colour: Word | None = None
    badge: Word | None = None

    def check(self, tavern: Tavern) -> None:
        colours, badges = free_for(tavern, self.person)
        _check_among("colour", self.colour, colours)
        _check_among("badge", self.badge, badges)

    def run(self, tavern: Tavern) -> None:
        who = characters.member(tavern, self.person)
        colour = self.colour or who.colour
        characters.update(tavern, who.id, colour=colour, badge=self.badge or who.badge)


def _check_among(part: str, wanted: str | None, free: Sequence[str]) -> None:
    if wanted and wanted not in free:
        raise TavernError(f"No {part} called {quoted(wanted)} is free. Pick {listed(free, 'or')}.")
