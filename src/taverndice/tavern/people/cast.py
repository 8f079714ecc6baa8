"""NPCs: the ready cast, the game master's own, and what they say."""

import json
import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from taverndice.core.models import Model, Name
from taverndice.core.styles import DEFAULT_STYLE, parse_style
from taverndice.core.text import clean_line, tidy
from taverndice.core.tricks import USUAL_NOTICE, USUAL_SLEIGHT, Trick
from taverndice.tavern.people import characters
from taverndice.tavern.tavern import Command, Id, PerhapsAmount, Tavern

NPC_PURSE = 1_000  # in the main coin

Style = Annotated[str, BeforeValidator(parse_style)]
Mood = Literal["won", "lost", "jackpot"]
Line = Annotated[str, BeforeValidator(lambda typed: clean_line(typed, "line", 200))]
Patter = dict[Mood, Annotated[list[Line], Field(max_length=20)]]


class Regular(Model):
    name: str
    style: str = DEFAULT_STYLE
    purse: int = NPC_PURSE
    sleight: int = USUAL_SLEIGHT
    notice: int = USUAL_NOTICE
    habit: Trick | None = None
    patter: Patter = Field(default_factory=dict)


@cache
def regulars() -> dict[str, Regular]:
    written = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    found = {}
    for name, keys in written.items():
        own = {key: keys.pop(key) for key in Regular.model_fields if key in keys}
        found[tidy(name)] = Regular(name=name, patter=keys, **own)
    return found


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


def anyone(tavern: Tavern, name: str) -> int:
    """Whoever has that name, counting the regulars who are yet to come in."""
    return npc(tavern, name) if is_to_come(tavern, name) else characters.named(tavern, name).id


class AddNpc(Command):
    """Whatever is left out is the regular's of that name, or else the usual."""

    verb = "add-npc"
    name: Name
    style: Style | None = None
    purse: PerhapsAmount = None
    patter: Patter = Field(default_factory=dict)

    def check(self, tavern: Tavern) -> None:
        characters.check_new(tavern, self.name, self.purse or 0)

    def run(self, tavern: Tavern) -> int:
        usual = regulars().get(tidy(self.name)) or Regular(name=self.name)
        purse = usual.purse * tavern.coins.main.worth if self.purse is None else self.purse
        patter = json.dumps(usual.patter | self.patter)
        style = self.style or usual.style
        new = characters.add(tavern, "npc", usual.name, purse, style=style, patter=patter)
        traits = usual.model_dump(include={"sleight", "notice", "habit"})
        tavern.db.insert("traits", person=new, **traits)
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
        style, patter = self.style or who.style, json.dumps(who.lines | self.patter)
        tavern.db.update("people", who.id, style=style, patter=patter)
        tavern.tell("recast", name=who.name)


def is_npc(tavern: Tavern, name: str) -> bool:
    known = characters.find(tavern, name)
    return known.kind == "npc" if known else tidy(name) in regulars()
