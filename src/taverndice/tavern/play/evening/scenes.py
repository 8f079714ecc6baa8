"""What one press sets up at a place: its game, limits, banker, regulars and look."""

import json
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from taverndice.core.errors import TavernError
from taverndice.core.game import Rules
from taverndice.core.models import Name
from taverndice.core.text import quoted, slug, suggestion, tidy
from taverndice.games.rules_files import PRESETS, preset
from taverndice.tavern.people import cast, characters, places, traits
from taverndice.tavern.people.characters import THE_HOUSE
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.play.tables.tables import MAX_SITTERS
from taverndice.tavern.tavern import Command, Id, Tavern, tracked

Look = Literal["", "den", "inn", "casino"]
LOOKS: dict[Look, str] = {
    "": "The usual tavern",
    "den": "A dockside den",
    "inn": "A roadside inn",
    "casino": "A gilded casino",
}
_UNSET: tuple[Any, ...] = ("", None, "[]", "")


class Scene(NamedTuple):
    name: str
    place: int | None  # None for a ready place that has not been used
    key: str  # of its rules
    rules: Rules  # within its limits
    banker: str  # none where the place itself banks
    regulars: tuple[str, ...]
    look: Look


@cache
def _ready() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


@tracked
def every(tavern: Tavern) -> tuple[Scene, ...]:
    """The campaign's own places, then the ready ones. The house has one only once it is set."""
    began_as = tavern.db.pairs("SELECT place, ready FROM scenes")
    roster = characters.roster(tavern)
    own = [it.id for it in roster if it.kind == "place" and not it.retired]
    taken = {tidy(it.name) for it in roster} | set(began_as.values())
    return (
        *(at(tavern, place) for place in own if place != THE_HOUSE or place in began_as),
        *(_unused(tavern, name) for name in _ready() if tidy(name) not in taken),
    )


@tracked
def at(tavern: Tavern, place_id: int) -> Scene:
    """With nothing set, or its variant dropped, a place plays what it has."""
    rows = tavern.db.select("scenes", "place", place_id, only="rules, banker, regulars, look")
    key, banker, regulars, look = rows[0] if rows else _UNSET
    own = places.variants(tavern, place_id)
    if key not in (*own, *PRESETS):
        key = next(iter([*own, *PRESETS]))
    limits = characters.limits(tavern, place_id)
    rules = places.within(places.variant(tavern, place_id, key), *limits)
    name, banks, *sitting = (
        characters.member(tavern, who).name if who else ""
        for who in (place_id, banker, *json.loads(regulars))
    )
    return _cast(tavern, Scene(name, place_id, key, rules, banks, tuple(sitting), look))


def _unused(tavern: Tavern, name: str) -> Scene:
    it, worth = _ready()[name], tavern.coins.main.worth
    rules = places.within(preset(it["rules"]), *(worth * limit for limit in it["limits"]))
    if not rules.stakes:  # these coins do not divide finely enough
        rules = preset(it["rules"])
    who = it.get("banker", ""), tuple(it["regulars"])
    return _cast(tavern, Scene(name, None, it["rules"], rules, *who, it["look"]))


def _cast(tavern: Tavern, scene: Scene) -> Scene:
    """Whoever has retired stays away, and a player who shares a regular's name is left alone."""
    known = {tidy(it.name): it for it in characters.roster(tavern)}

    def comes(name: str) -> bool:
        who = known.get(tidy(name))
        return not who or (who.kind == "npc" and not who.retired)

    banker = scene.banker * (scene.rules.banked and comes(scene.banker))
    regulars = tuple(name for name in scene.regulars if comes(name) and name != banker)
    return scene._replace(banker=banker, regulars=regulars)


class SetScene(Command):
    """Names may be of the ready cast, who then come in."""

    verb = "set-scene"
    place: Id
    rules: Name
    banker: Name | None = None
    regulars: Annotated[Sequence[Name], Field(max_length=100)] = ()
    look: Look = ""

    def check(self, tavern: Tavern) -> None:
        places.variant(tavern, places.place(tavern, self.place).id, self.rules)
        if len(self.regulars) >= MAX_SITTERS:
            raise TavernError(f"A table seats {MAX_SITTERS}. Leave room for a player.")
        for name in filter(None, (self.banker, *self.regulars)):
            if not cast.is_npc(tavern, name):
                characters.named(tavern, name, "npc")

    def run(self, tavern: Tavern) -> None:
        banker = self.banker and cast.npc(tavern, self.banker)
        regulars = json.dumps(list(dict.fromkeys(cast.npc(tavern, it) for it in self.regulars)))
        sql = """REPLACE INTO scenes
            VALUES (?1, ?2, ?3, ?4, ?5, (SELECT ready FROM scenes WHERE place = ?1))"""
        tavern.db.rows(sql, self.place, slug(self.rules), banker, regulars, self.look)
        scene = at(tavern, self.place)
        tavern.tell("scene-set", name=scene.name, rules=scene.rules.name)


class OpenScene(Command):
    """Open a place's table as it is set. A ready place enters the campaign now."""

    verb = "open-scene"
    name: Name

    def _scene(self, tavern: Tavern) -> Scene:
        known = {tidy(scene.name): scene for scene in every(tavern)}
        if scene := known.get(tidy(self.name)):
            return scene
        advice = suggestion(self.name, (it.name for it in known.values())) or " Add it first."
        raise TavernError(f"No place is called {quoted(self.name)}.{advice}")

    def check(self, tavern: Tavern) -> None:
        scene = self._scene(tavern)
        scene.rules.check_stake(scene.rules.usual_stake(tavern.coins), tavern.coins)

    def run(self, tavern: Tavern) -> int:
        scene = self._scene(tavern)
        place = scene.place or _bring_in(tavern, scene)
        banker = cast.npc(tavern, scene.banker) if scene.banker else None
        sitters = [cast.npc(tavern, name) for name in scene.regulars]
        return tavern.do(OpenTable(rules=scene.key, place=place, house=banker, sitters=sitters))


def _bring_in(tavern: Tavern, scene: Scene) -> int:
    ready, rules = _ready()[scene.name], scene.rules
    purse = ready["purse"] * tavern.coins.main.worth
    place = tavern.do(places.AddPlace(name=scene.name, purse=purse))
    tavern.do(traits.SetTraits(person=place, **ready["traits"]))
    tavern.do(places.SetLimits(place=place, min_bet=rules.min_bet, max_bet=rules.max_bet))
    who = {"banker": scene.banker or None, "regulars": scene.regulars}
    tavern.do(SetScene.read({"place": place, "rules": scene.key, "look": scene.look} | who))
    tavern.db.rows("UPDATE scenes SET ready = ? WHERE place = ?", tidy(scene.name), place)
    return place
