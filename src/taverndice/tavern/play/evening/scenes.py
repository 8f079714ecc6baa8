"""What one press sets up at a place: its game, limits, banker, regulars and look."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from taverndice.core.errors import TavernError
from taverndice.core.game import Rules
from taverndice.core.models import Name
from taverndice.core.money import Coins
from taverndice.core.text import listed, quoted, suggestion, tidy
from taverndice.games.rules_files import PRESETS, preset
from taverndice.tavern.people import cast, characters, places, traits
from taverndice.tavern.people.characters import NEW, THE_HOUSE
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.rows import scene_rows
from taverndice.tavern.tavern import Command, Tavern, tracked

Look = Literal["", "den", "inn", "casino"]
LOOKS: dict[Look, str] = {
    "": "The usual tavern",
    "den": "A dockside den",
    "inn": "A roadside inn",
    "casino": "A gilded casino",
}


class Scene(NamedTuple):
    name: str
    place: int | None  # None for a ready place that has not been used
    key: str  # of its rules
    rules: Rules  # within its limits
    banker: str  # none where the place itself banks
    regulars: tuple[str, ...]
    look: str
    tricks: bool = False

    def described(self, coins: Coins) -> str:
        told = f"{self.rules.name}, {self.rules.limits(coins)}."
        if self.banker:
            told += f" {self.banker} banks."
        if self.regulars:
            told += f" With {listed(self.regulars)}."
        return told


@cache
def _ready() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


@tracked
def every(tavern: Tavern) -> tuple[Scene, ...]:
    """The campaign's own places, then the ready ones. The house has one only once it is set."""
    has_scene = scene_rows.began_as(tavern)
    own = (who.id for who in characters.roster(tavern) if who.kind == "place" and not who.retired)
    scenes = (at(tavern, place) for place in own if place != THE_HOUSE or place in has_scene)
    return (*scenes, *unused(tavern))


@tracked
def unused(tavern: Tavern) -> tuple[Scene, ...]:
    """The ready places that have not entered the campaign."""
    taken = {*scene_rows.began_as(tavern).values()}
    taken |= {tidy(who.name) for who in characters.roster(tavern)}
    return tuple(_as_written(tavern, name) for name in _ready() if tidy(name) not in taken)


@tracked
def at(tavern: Tavern, place_id: int) -> Scene:
    """With nothing set, or its variant dropped, a place plays what it has."""
    row = scene_rows.get(tavern, place_id)
    games = [*places.variants(tavern, place_id), *PRESETS]
    key = row.rules if row.rules in games else games[0]
    limits = characters.limits(tavern, place_id)
    scene = Scene(
        name=characters.member(tavern, place_id).name,
        place=place_id,
        key=key,
        rules=places.within(places.variant(tavern, place_id, key), *limits),
        banker=characters.member(tavern, row.banker).name if row.banker else "",
        regulars=tuple(characters.member(tavern, who).name for who in row.regulars),
        look=row.look,
        tricks=row.tricks,
    )
    return _with_those_who_come(tavern, scene)


def named(tavern: Tavern, name: str) -> Scene:
    known = {tidy(scene.name): scene for scene in (at(tavern, THE_HOUSE), *every(tavern))}
    if tidy(name) in known:
        return known[tidy(name)]
    advice = suggestion(name, (scene.name for scene in known.values())) or " Add it first."
    raise TavernError(f"No place is called {quoted(name)}.{advice}")


def _as_written(tavern: Tavern, name: str) -> Scene:
    ready = _ready()[name]
    least, most = (limit * tavern.coins.main.worth for limit in ready["limits"])
    rules = places.within(preset(ready["rules"]), least, most)
    if not rules.stakes:  # these coins do not divide finely enough
        rules = preset(ready["rules"])
    banker = ready.get("banker", "")
    scene = Scene(name, None, ready["rules"], rules, banker, ready["regulars"], ready["look"])
    return _with_those_who_come(tavern, scene)


def _with_those_who_come(tavern: Tavern, scene: Scene) -> Scene:
    """Whoever has retired stays away, and a player who shares a regular's name is left alone."""
    known = {tidy(who.name): who for who in characters.roster(tavern)}

    def comes(name: str) -> bool:
        who = known.get(tidy(name))
        return not who or (who.kind == "npc" and not who.retired)

    banker = scene.banker if scene.rules.banked and comes(scene.banker) else ""
    regulars = tuple(name for name in scene.regulars if comes(name) and name != banker)
    return scene._replace(banker=banker, regulars=regulars)


class TakeUpScene(Command):
    """A ready place enters the campaign, with its people. The answer is the place."""

    verb = "take-up-scene"
    in_night = False
    name: Name

    def check(self, tavern: Tavern) -> None:
        named(tavern, self.name)

    def run(self, tavern: Tavern) -> int:
        scene = named(tavern, self.name)
        if scene.place:
            return scene.place
        ready = _ready()[scene.name]
        purse = ready["purse"] * tavern.coins.main.worth
        place = tavern.do(places.AddPlace(name=f"{scene.name} {NEW}", purse=purse))
        traits.keep(tavern, place, **ready["traits"])
        characters.update(tavern, place, min_bet=scene.rules.min_bet, max_bet=scene.rules.max_bet)
        scene_rows.update(
            tavern,
            place,
            rules=scene.key,
            banker=cast.npc(tavern, scene.banker) if scene.banker else None,
            regulars=[cast.npc(tavern, name) for name in scene.regulars],
            look=scene.look,
            ready=tidy(scene.name),
        )
        return place


class OpenScene(Command):
    """Open a place's table as it is set."""

    verb = "open-scene"
    name: Name

    def check(self, tavern: Tavern) -> None:
        rules = named(tavern, self.name).rules
        rules.check_stake(rules.usual_stake(tavern.coins), tavern.coins)

    def run(self, tavern: Tavern) -> int:
        place = tavern.do(TakeUpScene(name=self.name))
        scene = at(tavern, place)
        banker = cast.npc(tavern, scene.banker) if scene.banker else None
        sitters = [cast.npc(tavern, name) for name in scene.regulars]
        table = tavern.do(OpenTable(rules=scene.key, place=place, house=banker, sitters=sitters))
        scene_rows.update(tavern, place, table_id=table)
        return table
