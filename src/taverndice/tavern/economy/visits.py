"""Arriving. A visit runs from bringing coin to cashing out, and every way in comes through here."""

from taverndice.core.models import Name
from taverndice.tavern.economy.purses import SetPurse, begin_visit
from taverndice.tavern.people import cast, characters, names, players
from taverndice.tavern.people.characters import Person
from taverndice.tavern.rows import request_rows
from taverndice.tavern.tavern import Command, PerhapsAmount, Tavern

USUAL_PURSE = 100  # in the main coin


def usual_purse(tavern: Tavern) -> int:
    return USUAL_PURSE * tavern.coins.main.worth


def figure_to_ask(tavern: Tavern, name: str) -> int | None:
    """What to suggest that someone brings, or None where they are not to be asked."""
    if who := characters.find(tavern, name):
        return who.would_bring if who.away else None
    return None if cast.is_npc(tavern, name) else usual_purse(tavern)


def come_back(tavern: Tavern, who: Person, figure: int | None = None) -> Person:
    """Begin a visit for someone who has cashed out. In mid-visit, nothing changes."""
    if who.away:
        begin_visit(tavern, who, figure)
    return characters.person(tavern, who.id)


def admit(tavern: Tavern, who: Person, figure: int | None = None) -> None:
    """As `come_back`, from retirement too."""
    if who.retired:
        characters.set_retired(tavern, who, retired=False)
    come_back(tavern, who, figure)


def match_requests(tavern: Tavern) -> None:
    """A request for a new name is about whoever first comes in under it."""
    for request in request_rows.about(tavern, None):
        who = characters.find(tavern, request.name)
        if who and who.kind == "player":
            figure = max((request.amount or 0) + who.purse, 0) if who.away else None
            request_rows.update(tavern, request.id, person=who.id, amount=figure)


class Arrive(Command):
    """A new player, or one who has cashed out, begins a visit."""

    verb = "add-player"
    name: Name
    brings: PerhapsAmount = None

    def _new(self, tavern: Tavern) -> Command:
        brings = usual_purse(tavern) if self.brings is None else self.brings
        return players.AddPlayer(name=self.name, brings=brings)

    def check(self, tavern: Tavern) -> None:
        who = characters.find(tavern, self.name)
        if not (who and who.away):
            self._new(tavern).check(tavern)

    def run(self, tavern: Tavern) -> int:
        if who := characters.find(tavern, self.name):
            admit(tavern, who, self.brings)
            return who.id
        new = tavern.do(self._new(tavern))
        match_requests(tavern)
        return new


class BringIn(Command):
    """The game master calls for a player or an NPC by name. Naming a figure sets their purse."""

    name: Name
    brings: PerhapsAmount = None

    def _new(self, tavern: Tavern) -> Command:
        if cast.is_npc(tavern, self.name):
            return cast.AddNpc(name=self.name, purse=self.brings)
        return Arrive(name=self.name, brings=self.brings)

    def check(self, tavern: Tavern) -> None:
        if not (who := characters.find(tavern, self.name)):
            if not cast.is_npc(tavern, self.name):
                names.check_no_slip(tavern, "player", self.name)
            self._new(tavern).check(tavern)
            return
        who.check_kind("player", "npc")
        if self.brings is not None:
            SetPurse(person=who.id, amount=self.brings).check(tavern)

    def run(self, tavern: Tavern) -> int:
        if not (who := characters.find(tavern, self.name)):
            return tavern.do(self._new(tavern))
        admit(tavern, who, self.brings)
        if self.brings is not None and not who.away:
            tavern.do(SetPurse(person=who.id, amount=self.brings))
        return who.id
