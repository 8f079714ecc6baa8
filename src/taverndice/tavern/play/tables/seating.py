"""Taking a seat, and giving it up."""

from taverndice.core.errors import TavernError
from taverndice.core.models import Name
from taverndice.core.styles import DEFAULT_STYLE
from taverndice.tavern.economy import visits
from taverndice.tavern.people import access, characters
from taverndice.tavern.people.cast import Style
from taverndice.tavern.people.characters import Member, Person
from taverndice.tavern.people.players import UseRealDice
from taverndice.tavern.play.tables import formats, matches, tables, wearing
from taverndice.tavern.play.tables.formats import SharedPot
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.play.tables.tables import Table
from taverndice.tavern.rows import sitter_rows, table_rows
from taverndice.tavern.tavern import GM, Command, Id, OwnCommand, Stake, Tavern


def check_may_sit(who: Member | Person) -> None:
    who.check_kind("player", "npc")
    who.check_not_retired()


def check_not_elsewhere(tavern: Tavern, table_id: int | None, who: Member) -> None:
    here = tables.seated_at(tavern, who.id) if who.kind == "player" else None
    if not here or here == table_id:
        return
    sitter = tables.sitter(tavern, here, who.id)
    if sitter and matches.is_playing(tavern, sitter):
        raise TavernError(f"{who.name} is in a game at another table. Finish it first.")


def arrive(tavern: Tavern, table_id: int, who: Member) -> None:
    """A player is at one table. They keep another seat only where they could not leave it."""
    visits.come_back(tavern, characters.person(tavern, who.id))
    if who.kind == "player":
        for other in set(tables.tables_of(tavern, who.id)) - {table_id}:
            tavern.attempt(Leave(person=who.id, table=other))
        sitter_rows.walk_to(tavern, table_id, who.id)


def take_seat(tavern: Tavern, table_id: int, who: Member) -> None:
    arrive(tavern, table_id, who)
    sitter_rows.add(tavern, table_id, who.id)
    wearing.tell_apart(tavern, table_id)
    tavern.tell("sits", table_id, who=who.name)
    if who.kind == "player" and table_rows.rolls_real_dice(tavern, table_id):
        tavern.do(UseRealDice(person=who.id, real=True))


def check_may_resume(tavern: Tavern, played: Match) -> None:
    for who in played.owners:
        who.check_not_retired()
        check_not_elsewhere(tavern, played.table.id, who)


def resume(tavern: Tavern, played: Match) -> None:
    """Bring a game's players back to it, though they may have left and the table closed."""
    at = tables.table(tavern, played.table.id)
    format = formats.of(tavern, at)
    owners = played.owners
    if not (at.terms.open or format.fixed_seats):
        for who in at.seated:
            if who.kind == "player" and who not in owners:  # they were sent away when it closed
                sitter_rows.remove(tavern, at.id, who.id)
    table_rows.update(tavern, at.id, open=True)
    for who in owners[: format.sitting(len(owners))]:
        sitter_rows.add(tavern, at.id, who.id)
        sitter_rows.update(tavern, at.id, who.id, latest=played.id)
    for who in owners:
        arrive(tavern, at.id, who)
    wearing.tell_apart(tavern, at.id)


class _AtTable(OwnCommand):
    table: Id

    def _find(self, tavern: Tavern) -> tuple[Table, Member]:
        return tables.open_table(tavern, self.table), characters.member(tavern, self.person)


class Sit(_AtTable):
    """Take a seat, or come back to one."""

    verb = "sit"

    def check(self, tavern: Tavern) -> None:
        at, who = self._find(tavern)
        check_may_sit(who)
        if not at.has(who.id):
            _check_room(tavern, at, who.name)
        check_not_elsewhere(tavern, at.id, who)

    def run(self, tavern: Tavern) -> None:
        at, who = self._find(tavern)
        if not at.has(who.id):
            take_seat(tavern, at.id, who)
        elif who.away or (who.kind == "player" and tables.seated_at(tavern, who.id) != at.id):
            arrive(tavern, at.id, who)
            tavern.tell("returns", at.id, who=who.name)


def _check_room(tavern: Tavern, at: Table, name: str) -> None:
    format = formats.of(tavern, at)
    if format.fixed_seats:
        raise TavernError("The turns here are already shared out. You can watch and bet.")
    if len(at.sitters) >= format.most_sitters:
        raise TavernError(f"A table seats {format.most_sitters}. Open another for {name}.")


class Seat(Command):
    """Someone comes to a table by name, whether the campaign knows them or not."""

    verb = "seat"
    table: Id
    name: Name
    brings: Stake | None = None  # text is read once it is known whether it replaces a purse

    def _bring_in(self, tavern: Tavern) -> visits.BringIn:
        known = characters.find(tavern, self.name)
        if known and not known.away and isinstance(self.brings, str) and self.brings.strip():
            tavern.coins.parse_replacing(self.brings, "the purse", "give it")
        return visits.BringIn.read({"name": self.name, "brings": self.brings}, tavern.coins)

    def check(self, tavern: Tavern) -> None:
        at = tables.open_table(tavern, self.table)
        known = characters.find(tavern, self.name)
        self._bring_in(tavern).check(tavern)
        if formats.of(tavern, at).fixed_seats:
            return  # newcomers look on
        if known and not known.retired:
            Sit(person=known.id, table=at.id).check(tavern)
        else:
            _check_room(tavern, at, self.name)

    def run(self, tavern: Tavern) -> int:
        who = tavern.do(self._bring_in(tavern))
        tavern.attempt(Sit(person=who, table=self.table))
        return who


class Leave(_AtTable):
    verb = "leave"

    def check(self, tavern: Tavern) -> None:
        at, who = self._find(tavern)
        if matches.is_playing(tavern, at.sitter(who)):
            raise TavernError(f"{who.name} is in a game. Finish it, or hand the seat to an NPC.")
        if formats.of(tavern, at).fixed_seats:
            raise TavernError("The turns here are shared out. The game master can end them early.")

    def run(self, tavern: Tavern) -> None:
        at, who = self._find(tavern)
        sitter_rows.remove(tavern, at.id, who.id)
        tavern.tell("leaves", at.id, who=who.name)


class Agree(_AtTable):
    """Sit in for the next game at this stake. A new figure needs the others' word again."""

    verb = "agree"
    stake: Stake

    def check(self, tavern: Tavern) -> None:
        at, who = self._find(tavern)
        Sit(person=who.id, table=at.id).check(tavern)
        if not isinstance(formats.of(tavern, at), SharedPot):
            raise TavernError(f"{at.rules.name} has no stake to agree. Place a bet instead.")
        at.terms.check_takes_games()
        purse = characters.person(tavern, who.id).back
        stake = SharedPot(tavern, at).read_stake(self.stake, [purse])
        at.rules.check_stake(stake, tavern.coins)
        purse.check_covers(stake, tavern.coins)

    def run(self, tavern: Tavern) -> None:
        tavern.do(Sit(person=self.person, table=self.table))
        at, who = self._find(tavern)
        stake = SharedPot(tavern, at).read_stake(self.stake, [characters.person(tavern, who.id)])
        if stake != at.terms.stake:
            SharedPot(tavern, at).propose(stake)
        sitter_rows.update(tavern, at.id, who.id, agreed=True)
        tavern.tell("agrees", at.id, who=who.name, stake=stake)


class HandOver(_AtTable):
    """Let an NPC of this style play someone's seat, or with no style, hand it back."""

    verb = "hand-over"
    style: Style | None = None

    def check(self, tavern: Tavern) -> None:
        at, who = self._find(tavern)
        at.sitter(who).person.check_kind("player")

    def run(self, tavern: Tavern) -> None:
        at, who = self._find(tavern)
        sitter_rows.update(tavern, at.id, who.id, stand_in=self.style, leaving=False)
        tavern.tell("handed-over" if self.style else "handed-back", at.id, who=who.name)


class Remove(Command):
    """Shut out someone's phones. An NPC plays out their game, and their purse is kept."""

    verb = "remove"
    person: Id

    def check(self, tavern: Tavern) -> None:
        characters.person(tavern, self.person)

    def run(self, tavern: Tavern) -> None:
        who = characters.person(tavern, self.person)
        access.shut_out(tavern, who.id)
        for at in tables.tables_of(tavern, who.id):
            kept = not tavern.attempt(Leave(person=who.id, table=at))
            if kept and tavern.attempt(HandOver(table=at, person=who.id, style=DEFAULT_STYLE)):
                sitter_rows.update(tavern, at, who.id, leaving=True)
        tavern.tell("removed", to=GM, who=who.name)
