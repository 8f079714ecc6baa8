"""Who sees a cheat. All of it is told in private, but for a natural 1."""

from typing import NamedTuple

from taverndice.core import tricks as checks
from taverndice.core.moves import Roll
from taverndice.core.tricks import Trick
from taverndice.core.wording import Phrase, phrase
from taverndice.tavern.people import characters, traits
from taverndice.tavern.people.characters import Member
from taverndice.tavern.play.tables import tables
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.store import events
from taverndice.tavern.tavern import GM, Command, Id, Tavern, tracked

LOOKED_AT = 60  # of the latest sightings, for those that may yet be spoken of


class Deed(NamedTuple):
    cheat: Member
    trick: Trick
    fell: Roll
    shown: Roll

    @property
    def change(self) -> Phrase:
        key = "stands" if self.shown == self.fell else "becomes"
        return phrase(key, first=self.fell.total, shown=self.shown.total)


class Sighting(NamedTuple):
    person: int
    game: int
    cheat: int
    trick: Trick | None  # format 2 kept neither this nor the seat
    seat: int | None  # whose dice they were
    quiet: bool


class Truth(NamedTuple):
    cheat: int | None  # format 2 kept only the name
    name: str
    words: str  # with its check and its witnesses

    def is_about(self, who: Member) -> bool:
        return self.cheat == who.id if self.cheat else self.name == who.name


_COLUMNS = ", ".join(Sighting._fields)


@tracked
def onlookers(tavern: Tavern, table_id: int) -> tuple[int, ...]:
    """The house, those who are seated here, and players on a visit who are seated nowhere."""
    at = tables.table(tavern, table_id)
    standing = [who for who in characters.visitors(tavern) if not tables.tables_of(tavern, who)]
    seated = [who.id for who in at.seated if not who.away]
    return (at.terms.banker or at.terms.place, *seated, *standing)


def roll_the_check(tavern: Tavern, playing: Match, deed: Deed, earlier: int = 0) -> None:
    """Those who see learn what was done, and no face."""
    cheat = deed.cheat
    face = tavern.secret_rng.randint(1, checks.CHECK_DIE)
    sleight = traits.of(tavern, cheat.id).sleight
    seers = [
        characters.member(tavern, who)
        for who in onlookers(tavern, playing.table.id)
        if who != cheat.id
        and checks.seen(deed.trick, face, sleight, traits.of(tavern, who).notice, earlier)
    ]
    where = (playing.table.id, playing.id)
    owner = playing.owners[deed.fell.seat]
    done = phrase(f"{deed.trick}-done")
    if owner.id != cheat.id:
        done = phrase("switch-done-to", whose=owner.name)
    tavern.tell(
        "trick-played",
        *where,
        to=GM,
        cheat=cheat.id,
        who=cheat.name,
        deed=done,
        change=deed.change,
        check=checks.check(deed.trick, face, sleight),
        face=face,
        seen_by=[seer.name for seer in seers] or [phrase("nobody")],
    )
    if face == checks.FUMBLE:
        tavern.tell("fumbles", *where, who=cheat.name, deed=done)
    for seer in seers:
        seen = Sighting(seer.id, playing.id, cheat.id, deed.trick, deed.fell.seat, quiet=False)
        tavern.db.rows(f"REPLACE INTO witnesses ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)", *seen)
        if seer.kind == "player" and face != checks.FUMBLE:
            tavern.tell(f"{deed.trick}-seen", *where, to=seer.id, who=cheat.name, deed=done)


@tracked
def truth(tavern: Tavern, game_id: int) -> tuple[Truth, ...]:
    """Every trick in a game, as the game master was told."""
    return tuple(
        Truth(event.data.get("cheat"), event.data["who"], event.words(tavern.coins))
        for event in events.tricks_played(tavern.db, GM, game_id)
    )


def saw(tavern: Tavern, person_id: int, game_id: int, cheat: int) -> bool:
    rest = "AND game = ? AND cheat = ?"
    return bool(tavern.db.select("witnesses", "person", person_id, rest, game_id, cheat, only="1"))


@tracked
def seen_by(tavern: Tavern, person_id: int) -> tuple[Sighting, ...]:
    """The latest game first."""
    rest = "ORDER BY game DESC LIMIT ?"
    rows = tavern.db.select("witnesses", "person", person_id, rest, LOOKED_AT, only=_COLUMNS)
    return tuple(Sighting(*row) for row in rows)


@tracked
def seen_by_anyone(tavern: Tavern) -> tuple[Sighting, ...]:
    sql = f"SELECT {_COLUMNS} FROM witnesses ORDER BY game DESC LIMIT ?"
    return tuple(Sighting(*row) for row in tavern.db.rows(sql, LOOKED_AT))


class KeepQuiet(Command):
    """It only puts the card away. They may still accuse."""

    verb = "keep-quiet"
    in_night = False  # a new night shows, and a secret must not
    game: Id
    person: Id | None = None
    cheat: Id | None = None  # or else whoever they saw in it
    people: tuple[Id, ...] = ()  # for the game master, who speaks for several

    def allows(self, tavern: Tavern, actor: int) -> bool:
        return actor == self.person and not self.people

    def run(self, tavern: Tavern) -> None:
        sql = """UPDATE witnesses SET quiet = 1
            WHERE person = ? AND game = ? AND cheat = ifnull(?, cheat)"""
        for person in (self.person, *self.people):
            tavern.db.rows(sql, person, self.game, self.cheat)
