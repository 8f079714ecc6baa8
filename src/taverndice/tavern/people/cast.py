"""A campaign's NPCs: the game master's own, and those of the ready cast as they come in."""

import json
from typing import Annotated

from pydantic import BeforeValidator, Field

from taverndice.core.models import Name
from taverndice.core.styles import parse_style
from taverndice.core.text import tidy
from taverndice.tavern.people import characters, names, traits
from taverndice.tavern.people.characters import Person
from taverndice.tavern.people.ready_cast import Patter, Regular, regulars
from taverndice.tavern.tavern import Command, Id, PerhapsAmount, Tavern

Style = Annotated[str, BeforeValidator(parse_style)]
Anyone = Name | Id  # a name may be one of the ready cast


def roll_call(tavern: Tavern) -> list[tuple[str, str, int]]:
    """Every NPC who could be seated: name, style and purse."""
    here = [(who.name, str(who.style), who.purse) for who in characters.everyone(tavern, "npc")]
    return here + [
        (one.name, one.style, one.purse * tavern.coins.main.worth)
        for one in regulars().values()
        if not characters.find(tavern, one.name)
    ]


def npc(tavern: Tavern, name: str) -> int:
    """The NPC of that name, who comes in if they are new."""
    if found := characters.find(tavern, name):
        found.check_kind("npc")
        return found.id
    return tavern.do(AddNpc.read({"name": name}))


def is_to_come(tavern: Tavern, name: str) -> bool:
    return tidy(name) in regulars() and not characters.find(tavern, name)


def anyone(tavern: Tavern, who: Anyone) -> int:
    """Whoever has that id or name. One of the ready cast comes in for it."""
    found = as_they_would_be(tavern, who)
    return found.id or npc(tavern, found.name)


def as_they_would_be(tavern: Tavern, who: Anyone) -> Person:
    """For a check, which brings nobody in. One of the ready cast has no id yet."""
    if isinstance(who, int):
        return characters.person(tavern, who)
    if not is_to_come(tavern, who):
        return characters.named(tavern, who, others=[npc.name for npc in regulars().values()])
    regular = regulars()[tidy(who)]
    purse = regular.purse * tavern.coins.main.worth
    return Person(0, "npc", regular.name, tidy(who), purse=purse)


class AddNpc(Command):
    """Whatever is left out is the regular's of that name, or else the usual."""

    verb = "add-npc"
    name: Name
    style: Style | None = None
    purse: PerhapsAmount = None
    patter: Patter = Field(default_factory=dict)

    def check(self, tavern: Tavern) -> None:
        names.check_new(tavern, "npc", self.name, self.purse or 0)

    def run(self, tavern: Tavern) -> int:
        usual = regulars().get(tidy(self.name)) or Regular(name=self.name)
        purse = usual.purse * tavern.coins.main.worth if self.purse is None else self.purse
        patter = json.dumps(usual.patter | self.patter)
        style = self.style or usual.style
        new = characters.add(
            tavern, "npc", usual.name, purse, usual.emblem, style=style, patter=patter
        )
        traits.keep(tavern, new, sleight=usual.sleight, notice=usual.notice, habit=usual.habit)
        return new


class Recast(Command):
    verb = "recast"
    person: Id
    style: Style | None = None
    patter: Patter = Field(default_factory=dict)

    def check(self, tavern: Tavern) -> None:
        characters.person(tavern, self.person).check_kind("npc")

    def run(self, tavern: Tavern) -> None:
        who = characters.person(tavern, self.person)
        style = self.style or who.style
        patter = json.dumps(who.sayings | self.patter)
        characters.update(tavern, who.id, style=style, patter=patter)
        tavern.tell("recast", name=who.name)


def is_npc(tavern: Tavern, name: str) -> bool:
    known = characters.find(tavern, name)
    return known.kind == "npc" if known else tidy(name) in regulars()
