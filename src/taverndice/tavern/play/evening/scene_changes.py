"""Changing a place, and bringing its open tables into line."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from taverndice.core.errors import TavernError
from taverndice.core.game import Rules
from taverndice.core.models import Name
from taverndice.core.text import slug
from taverndice.tavern.people import cast, characters, places
from taverndice.tavern.people.places import SetCrooked, Share
from taverndice.tavern.play.cheating import tricks
from taverndice.tavern.play.dealing.start_and_end import CloseTable
from taverndice.tavern.play.evening import scenes
from taverndice.tavern.play.evening.scenes import Look, OpenScene, Scene
from taverndice.tavern.play.evening.table_setup import Limit, TableLimits
from taverndice.tavern.play.tables import tables
from taverndice.tavern.play.tables.seating import Leave, Sit
from taverndice.tavern.play.tables.tables import MAX_SITTERS, Table, Terms
from taverndice.tavern.rows import game_rows, scene_rows, sitter_rows, table_rows
from taverndice.tavern.tavern import Command, Id, Stale, Tavern, tracked


def tables_at(tavern: Tavern, place_id: int) -> list[Terms]:
    every = (tables.terms(tavern, table_id) for table_id in table_rows.open_tables(tavern))
    return [table for table in every if table.place == place_id]


def _same_game(one: Rules, other: Rules) -> bool:
    return places.unlimited(one) == places.unlimited(other)


def _its_table(tavern: Tavern, place_id: int) -> int | None:
    """The one that its tile opened, or else the latest there that plays its game."""
    open_here = {table.id: table for table in tables_at(tavern, place_id)}
    opened = scene_rows.get(tavern, place_id).table_id
    if opened in open_here:
        return opened
    game = scenes.at(tavern, place_id).rules
    alike = (table for table in open_here.values() if _same_game(table.rules, game))
    return max((table.id for table in alike if not table.turns), default=None)


def _house(tavern: Tavern, scene: Scene) -> int | None:
    return characters.named(tavern, scene.banker or scene.name).id if scene.rules.banked else None


@tracked
def is_behind(tavern: Tavern, table_id: int) -> bool:
    """Whether it is a place's own table, and has yet to take up that place's game or banker."""
    table = tables.terms(tavern, table_id)
    if not table.open or scene_rows.get(tavern, table.place).table_id != table_id:
        return False
    scene = scenes.at(tavern, table.place)
    return not (_same_game(table.rules, scene.rules) and table.banker == _house(tavern, scene))


class SetLimits(Command):
    """At all its tables. None or nothing means no limit, and a game under way keeps its own."""

    verb = "limits"
    in_night = False
    place: Id
    min_bet: Limit = None
    max_bet: Limit = None
    rules: Name | None = None  # the game that they must fit, if not the one that it has now

    def _at_its_tables(self, tavern: Tavern) -> list[TableLimits]:
        variants = places.variants(tavern, self.place)
        changes = []
        for table in tables_at(tavern, self.place):
            own = variants.get(slug(table.rules.name), places.unlimited(table.rules))
            new = places.within(own, self.min_bet, self.max_bet)
            if (new.min_bet, new.max_bet) != (table.rules.min_bet, table.rules.max_bet):
                changes.append(
                    TableLimits(table=table.id, min_bet=new.min_bet, max_bet=new.max_bet)
                )
        return changes

    def check(self, tavern: Tavern) -> None:
        places.place(tavern, self.place)
        game = places.variant(tavern, self.place, self.rules or scenes.at(tavern, self.place).key)
        places.check_limits(game, self.min_bet, self.max_bet, tavern.coins)
        for change in self._at_its_tables(tavern):
            if why_not := tavern.refusal(change):
                raise TavernError(f"Table {change.table} is open there. {why_not}")

    def run(self, tavern: Tavern) -> None:
        here = places.place(tavern, self.place)
        characters.update(tavern, here.id, min_bet=self.min_bet, max_bet=self.max_bet)
        tavern.tell("limits-set", name=here.name, limits=(self.min_bet, self.max_bet))
        for change in self._at_its_tables(tavern):
            tavern.do(change)


class SetScene(Command):
    """All of a place's page. Its tables hear only of what differs, so a secret stays one."""

    verb = "set-scene"
    in_night = False
    place: Id
    rules: Name
    min_bet: Limit = None
    max_bet: Limit = None
    banker: Name | None = None  # one of the ready cast comes in, as does a regular
    regulars: Annotated[Sequence[Name], Field(max_length=100)] = ()
    look: Look = ""
    tricks: bool = False
    share: Share | None = None
    mark: Id | None = None

    def _steps(self, tavern: Tavern) -> list[Command]:
        steps: list[Command] = []
        here = places.place(tavern, self.place)
        if (here.min_bet or 0, here.max_bet or 0) != (self.min_bet or 0, self.max_bet or 0):
            limits = {"min_bet": self.min_bet, "max_bet": self.max_bet}
            steps.append(SetLimits(place=here.id, rules=self.rules, **limits))
        crooked = places.crookedness(tavern, here.id)
        share = crooked.share if self.share is None else self.share
        if crooked.changed(share, self.mark) != crooked:
            steps.append(SetCrooked(place=here.id, share=share, mark=self.mark))
        if self.tricks != scenes.at(tavern, here.id).tricks:
            steps += [
                tricks.AllowTricks(table=table.id, allowed=self.tricks)
                for table in tables_at(tavern, here.id)
                if table_rows.allows_tricks(tavern, table.id) != self.tricks
            ]
        return steps

    def check(self, tavern: Tavern) -> None:
        for step in self._steps(tavern):
            step.check(tavern)
        own = places.variant(tavern, self.place, self.rules)
        places.check_limits(own, self.min_bet, self.max_bet, tavern.coins)
        if len(self.regulars) >= MAX_SITTERS:
            raise TavernError(f"A table seats {MAX_SITTERS}. Leave room for a player.")
        for name in filter(None, (self.banker, *self.regulars)):
            if not cast.is_npc(tavern, name):
                characters.named(tavern, name, "npc")

    def run(self, tavern: Tavern) -> None:
        before = scenes.at(tavern, self.place)
        table_id = _its_table(tavern, self.place)
        for step in self._steps(tavern):
            tavern.do(step)
        scene_rows.update(
            tavern,
            self.place,
            rules=slug(self.rules),
            banker=cast.npc(tavern, self.banker) if self.banker else None,
            regulars=list(dict.fromkeys(cast.npc(tavern, name) for name in self.regulars)),
            look=self.look,
            tricks=self.tricks,
        )
        after = scenes.at(tavern, self.place)
        if after == before:
            return
        tavern.tell("scene-set", name=after.name, rules=after.rules.name)
        if table_id and (after.key, after.banker) != (before.key, before.banker):
            scene_rows.update(tavern, self.place, table_id=table_id)
            tavern.attempt(ChangeOver(table=table_id))
        if table_id and tables.terms(tavern, table_id).open:
            _change_regulars(tavern, table_id, before, after)


def _change_regulars(tavern: Tavern, table_id: int, before: Scene, after: Scene) -> None:
    for who in tables.table(tavern, table_id).seated:
        if who.name in before.regulars and who.name not in after.regulars:
            sitter_rows.update(tavern, table_id, who.id, leaving=True)  # once their game is over
            tavern.attempt(Leave(table=table_id, person=who.id))
    for name in after.regulars:
        if name not in before.regulars:
            tavern.attempt(Sit(table=table_id, person=cast.npc(tavern, name)))


class ChangeOver(Command):
    """A place's table takes up its game and banker. Another kind of game needs a new table."""

    verb = "change-over"
    table: Id

    def check(self, tavern: Tavern) -> None:
        table = tables.open_table(tavern, self.table)
        if not is_behind(tavern, table.id):
            raise Stale("That table is already as its place is set.")
        scene = scenes.at(tavern, table.terms.place)
        scene.rules.check_stake(scene.rules.usual_stake(tavern.coins), tavern.coins)
        only_the_banker = _same_game(table.rules, scene.rules)
        banker_has_a_seat = _house(tavern, scene) in table.sitters
        if game_rows.open_games(tavern, table.id) and (banker_has_a_seat or not only_the_banker):
            raise TavernError("It can change over once no game is under way there.")

    def run(self, tavern: Tavern) -> int:
        table = tables.table(tavern, self.table)
        scene = scenes.at(tavern, table.terms.place)
        if scene.rules.game != table.rules.game:
            return _move_to_a_new_table(tavern, table, scene)
        if not _same_game(table.rules, scene.rules):
            table_rows.set_rules(tavern, table.id, scene.rules)
            table_rows.update(tavern, table.id, stake=scene.rules.usual_stake(tavern.coins))
            sitter_rows.forget_agreement(tavern, table.id)
            tavern.tell("game-changes", table.id, rules=scene.rules.name)
        house = _house(tavern, scene)
        if house and house != table.terms.banker:
            tavern.attempt(Leave(table=table.id, person=house))
            table_rows.update(tavern, table.id, house=house)
            tavern.tell("banker-changes", table.id, name=scene.banker or scene.name)
            if table.house and table.house.name in scene.regulars:
                tavern.attempt(Sit(table=table.id, person=table.house.id))
        return table.id


def _move_to_a_new_table(tavern: Tavern, old: Table, scene: Scene) -> int:
    tavern.do(CloseTable(table=old.id))
    new = tavern.do(OpenScene(name=scene.name))
    for who in old.seated:
        if who.kind == "player" and not who.away:
            tavern.attempt(Sit(table=new, person=who.id))
    return new
