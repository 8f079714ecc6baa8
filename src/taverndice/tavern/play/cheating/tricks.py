"""Who cheats on a roll: a seat with its one trick, or a crooked house."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator

from taverndice.core.errors import TavernError
from taverndice.core.moves import Roll
from taverndice.core.prompts import Rolling
from taverndice.core.tricks import Trick, parse_trick
from taverndice.tavern.economy import nights
from taverndice.tavern.people import characters, places, traits
from taverndice.tavern.play.cheating import witnesses
from taverndice.tavern.play.cheating.witnesses import Deed
from taverndice.tavern.play.tables import matches, tables
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.rows import game_rows, move_rows, table_rows
from taverndice.tavern.tavern import GM, Command, Id, Stale, Tavern, tracked

HABIT = Fraction(1, 3)  # the chance that a habit shows on any one roll


class Readied(NamedTuple):
    kind: Trick
    played: bool


@tracked
def readied(tavern: Tavern, game_id: int, seat: int) -> Readied | None:
    rows = tavern.db.select("tricks", "game", game_id, "AND seat = ?", seat, only="kind, night")
    return Readied(rows[0]["kind"], rows[0]["night"] is not None) if rows else None


class AllowTricks(Command):
    verb = "allow-tricks"
    table: Id
    allowed: bool

    def check(self, tavern: Tavern) -> None:
        tables.open_table(tavern, self.table)

    def run(self, tavern: Tavern) -> None:
        table_rows.update(tavern, self.table, tricks=self.allowed)
        tavern.tell("tricks-allowed" if self.allowed else "tricks-forbidden", self.table)


class _Secret(Command):
    in_night = False  # a new night shows, and a secret must not
    game: Id
    seat: Id

    def allows(self, tavern: Tavern, actor: int) -> bool:
        return matches.match(tavern, self.game).seat_of(actor) == self.seat

    def _tell(self, tavern: Tavern, kind: str, **data: object) -> None:
        playing = matches.match(tavern, self.game)
        tavern.tell(kind, playing.table.id, playing.id, to=GM, who=playing.names[self.seat], **data)


class Ready(_Secret):
    """It holds for the seat's next roll on which a trick can be played."""

    verb = "trick"
    kind: Annotated[Trick, BeforeValidator(parse_trick)]

    def check(self, tavern: Tavern) -> None:
        playing = matches.match(tavern, self.game)
        if not table_rows.allows_tricks(tavern, playing.table.id):
            raise TavernError(
                "Tricks are not allowed at this table. The game master can allow them."
            )
        playing.check_open()
        if self.seat not in playing.rollers:
            raise TavernError("That seat rolls no dice in this game. Pick one that does.")
        if readied(tavern, self.game, self.seat):
            raise TavernError(
                "That is one trick already, and a game allows one. Wait for the next."
            )
        if playing.real_dice(self.seat):
            raise TavernError("A trick needs virtual dice. The game master can switch to them.")
        prompt = playing.state.prompt
        if isinstance(prompt, Rolling) and self.seat in prompt.dice:
            if playing.state.between_rounds:
                raise TavernError("Nobody cheats on the die that sets the target. Roll it first.")
            seen = move_rows.seen_rolls(tavern, self.game, playing.state.round)
            standing = [(roll.seat, roll.dice) for roll in seen if roll.again == "same"]
            if (self.seat, str(prompt.dice[self.seat])) in standing:
                raise TavernError("This roll was seen before it was undone. Wait for the next.")

    def run(self, tavern: Tavern) -> None:
        owner = game_rows.owner_ids(tavern, self.game)[self.seat]
        tavern.db.insert("tricks", game=self.game, seat=self.seat, person=owner, kind=self.kind)
        self._tell(tavern, "trick-readied", trick=self.kind)
        if characters.member(tavern, owner).kind == "player":
            table_id = game_rows.table_of(tavern, self.game)
            tavern.tell("trick-ready", table_id, self.game, to=owner, trick=self.kind)


class PutAway(_Secret):
    """Think better of a trick that is not yet played."""

    verb = "no-trick"

    def check(self, tavern: Tavern) -> None:
        matches.match(tavern, self.game).check_open()
        if not (trick := readied(tavern, self.game, self.seat)) or trick.played:
            raise Stale("No trick is waiting to be played, so there is none to put away.")

    def run(self, tavern: Tavern) -> None:
        tavern.db.rows("DELETE FROM tricks WHERE game = ? AND seat = ?", self.game, self.seat)
        self._tell(tavern, "trick-put-away")


def crooked_share(tavern: Tavern, playing: Match, seat: int) -> Fraction:
    if playing.owners[seat].kind != "player":
        return Fraction(0)
    return places.crooked_against(tavern, playing.table.place, playing.owners[seat].id)


def could_be_tampered(tavern: Tavern, playing: Match, seat: int) -> bool:
    """Whether this seat's next roll might not be shown as it falls."""
    if crooked_share(tavern, playing, seat):
        return True
    if not table_rows.allows_tricks(tavern, playing.table.id):
        return False
    trick = readied(tavern, playing.id, seat)
    return not trick.played if trick else bool(traits.of(tavern, playing.owners[seat].id).habit)


def due(tavern: Tavern, playing: Match, seat: int) -> Trick | None:
    """What this seat tries on the roll that it is making: by hand, or by habit."""
    if not table_rows.allows_tricks(tavern, playing.table.id):
        return None
    if trick := readied(tavern, playing.id, seat):
        return None if trick.played else trick.kind
    habit = traits.of(tavern, playing.owners[seat].id).habit
    return habit if habit and tavern.secret_rng.random() < HABIT else None


def by_the_seat(tavern: Tavern, playing: Match, kind: Trick, fell: Roll, shown: Roll) -> None:
    cheat = playing.owners[fell.seat]
    night = nights.current(tavern).id
    sql = "SELECT count(*) FROM tricks WHERE person = ? AND night = ?"
    earlier = tavern.db.value(sql, cheat.id, night)
    sql = "REPLACE INTO tricks (game, seat, person, kind, night) VALUES (?, ?, ?, ?, ?)"
    tavern.db.rows(sql, playing.id, fell.seat, cheat.id, kind, night)
    deed = Deed(cheat, kind, fell, shown)
    if cheat.kind == "player":
        told = "trick-idle" if shown == fell else "trick-works"
        tavern.tell(told, playing.table.id, playing.id, to=cheat.id, trick=kind, change=deed.change)
    witnesses.roll_the_check(tavern, playing, deed, earlier)


def by_the_house(tavern: Tavern, playing: Match, fell: Roll, shown: Roll) -> None:
    """The cheat is the NPC who banks, or else the place. Earlier switches count for nothing."""
    cheat = playing.owners[-1]
    if not (playing.rules.banked and cheat.kind == "npc"):
        cheat = characters.member(tavern, playing.table.place)
    witnesses.roll_the_check(tavern, playing, Deed(cheat, "switch", fell, shown))
