"""Opening a table, and its switches."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, InstanceOf

from taverndice.core.errors import TavernError
from taverndice.core.game import Rules
from taverndice.core.models import whole
from taverndice.tavern.economy import affording, purses
from taverndice.tavern.people import access, cast, characters, holdings, places
from taverndice.tavern.people.characters import THE_HOUSE
from taverndice.tavern.play.cheating.tricks import AllowTricks
from taverndice.tavern.play.dealing.start_and_end import CloseTable
from taverndice.tavern.play.tables import formats, seating, tables
from taverndice.tavern.play.tables.tables import MAX_SITTERS, MAX_TURNS
from taverndice.tavern.rows import game_rows, scene_rows, table_rows
from taverndice.tavern.rows.table_rows import Driver, TableRow
from taverndice.tavern.tavern import Amount, Command, Id, PerhapsAmount, Stake, Tavern

Limit = Annotated[PerhapsAmount, purses.replacing("the limit", "name the whole limit")]


class OpenTable(Command):
    verb = "open"
    rules: InstanceOf[Rules] | str  # a name is the place's variant or a preset, never a path
    place: Id = THE_HOUSE
    house: Id | str | None = None  # a name may be one of the ready cast, who then comes in
    sitters: Annotated[Sequence[Id], Field(max_length=100)] = ()
    stake: Stake | None = None
    min_bet: Amount | None = None
    max_bet: Amount | None = None
    turns: Annotated[int, whole(0, MAX_TURNS)] = 0
    pauses: bool = False
    driver: Driver = "web"

    def check(self, tavern: Tavern) -> None:
        house = self.house
        if isinstance(house, str):  # a regular who is yet to come in can always bank
            house = None if cast.is_to_come(tavern, house) else characters.named(tavern, house).id
        self._terms(tavern, house)

    def _place(self, tavern: Tavern) -> int:
        return self.place if "place" in self.model_fields_set else places.home(tavern, self.rules)

    def _terms(self, tavern: Tavern, house_id: int | None) -> tuple[Rules, int]:
        place = places.place(tavern, self._place(tavern))
        coins = tavern.coins
        rules = self.rules
        if isinstance(rules, str):
            rules = places.variant(tavern, place.id, rules)
        rules = places.at_place(rules, place)
        places.check_limits(rules, self.min_bet, self.max_bet, coins)
        rules = places.within(rules, self.min_bet, self.max_bet)
        house = characters.person(tavern, house_id or place.id).back
        sitters = [characters.person(tavern, person_id).back for person_id in self.sitters]
        one_bank = rules.banked and not self.turns
        for who in (place, house):
            who.check_not_retired()
        for who in sitters:
            seating.check_may_sit(who)
            if access.has_phone(tavern, who.id):  # which would go on showing the other game
                seating.check_not_elsewhere(tavern, None, who.member)
            if self.sitters.count(who.id) > 1 or (one_bank and who.id == house.id):
                raise TavernError(f"{who.name} already has a seat here. Each person takes one.")
        if len(sitters) > (most := MAX_SITTERS if rules.banked else rules.seats[-1]):
            raise TavernError(f"A table seats {most}. Open another for {sitters[most].name}.")
        given = self.stake
        if given is None:
            means = [who.means for who in sitters]
            bank = house.means + holdings.held(tavern, house.id) if one_bank else None
            given = affording.usual_stake(rules, coins, means, bank, self.turns)
        stake = rules.allowed_stake(given, coins)
        if self.turns and not rules.banked:
            raise TavernError(f"{rules.name} has no house to take turns as. Leave out the turns.")
        if self.turns and len(sitters) < 2:
            raise TavernError("Turns as the house need two people or more. Seat another.")
        if self.turns:
            for who in sitters:
                affording.check(rules, stake, [who, who], coins)  # each will play, and bank
        return rules, stake

    def run(self, tavern: Tavern) -> int:
        house = cast.anyone(tavern, self.house) if isinstance(self.house, str) else self.house
        rules, stake = self._terms(tavern, house)
        for old in table_rows.open_tables(tavern):  # so that phones come over from a finished scene
            if tables.terms(tavern, old).stopped and not game_rows.open_games(tavern, old):
                tavern.do(CloseTable(table=old))
        place = self._place(tavern)
        row = TableRow(
            rules, stake, place, house or place, self.turns, self.pauses, driver=self.driver
        )
        new = table_rows.add(tavern, row)
        at = tables.table(tavern, new)
        tavern.tell("table-opens", new, title=at.terms.title)
        if scene_rows.get(tavern, place).tricks:
            tavern.do(AllowTricks(table=new, allowed=True))
        if at.house:
            seating.arrive(tavern, new, at.house)
        for person_id in self.sitters:
            seating.take_seat(tavern, new, characters.member(tavern, person_id))
        return new


class _Switch(Command):
    table: Id

    def check(self, tavern: Tavern) -> None:
        tables.open_table(tavern, self.table)


class TableLimits(_Switch):
    """In place of those that it has. A game under way keeps its own."""

    verb = "table-limits"
    min_bet: Limit = None
    max_bet: Limit = None

    def _terms(self, tavern: Tavern) -> tuple[Rules, int]:
        at = tables.open_table(tavern, self.table)
        coins = tavern.coins
        unlimited = places.unlimited(at.rules)
        places.check_limits(unlimited, self.min_bet, self.max_bet, coins)
        rules = places.within(unlimited, self.min_bet, self.max_bet)
        stake = at.terms.stake
        if stake in rules.stakes:
            return rules, stake
        if formats.of(tavern, at).fixed_seats:
            raise TavernError(f"Every turn here is for {coins.show(stake)}. Leave room for that.")
        return rules, rules.nearest_stakes(stake)[0]

    def check(self, tavern: Tavern) -> None:
        self._terms(tavern)

    def run(self, tavern: Tavern) -> None:
        rules, stake = self._terms(tavern)
        at = tables.table(tavern, self.table)
        table_rows.set_rules(tavern, at.id, rules)
        if stake != at.terms.stake:
            formats.SharedPot(tavern, at).propose(stake)  # nobody has agreed to this one
        tavern.tell("table-limits", at.id, limits=(rules.min_bet, rules.max_bet))


class Drive(_Switch):
    """Take over a table's NPCs, or have them try again."""

    verb = "drive"
    driver: Driver

    def run(self, tavern: Tavern) -> None:
        table_rows.update(tavern, self.table, driver=self.driver)
        tavern.tell("driven", self.table)


class Hurry(_Switch):
    """Switch the NPCs' haste."""

    verb = "hurry"
    on: bool = True

    def run(self, tavern: Tavern) -> None:
        table_rows.update(tavern, self.table, hurried=self.on)
        tavern.tell("hurries" if self.on else "slows", self.table)
