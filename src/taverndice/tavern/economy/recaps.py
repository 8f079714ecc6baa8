"""Cashing out, and what each person has won or lost since they last did."""

from dataclasses import dataclass
from operator import add, itemgetter
from typing import NamedTuple

from taverndice.core.errors import TavernError
from taverndice.tavern import ledger
from taverndice.tavern.economy import nights
from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import Person
from taverndice.tavern.tavern import EVENING, Command, Id, Tavern

# The lines of one recap. Those not yet cashed out are filed under none.
FILED = "FROM results WHERE recap IS ? AND NOT undone"


class Line(NamedTuple):
    person: Person
    games: int
    won: int  # at the games themselves
    side_bets: int
    gifts: int
    owes: int  # the part of a loss that was on credit

    @property
    def net(self) -> int:
        return self.won + self.side_bets + self.gifts


@dataclass(frozen=True)
class Recap:
    id: int | None
    time: int | None
    games: int
    lines: list[Line]
    biggest: tuple[Person, int] | None  # the most that a player or an NPC won in one game

    @property
    def names(self) -> list[str]:
        return [line.person.name for line in self.lines]


def recap(tavern: Tavern, recap_id: int | None = None) -> Recap:
    db = tavern.db
    time = db.value("SELECT time FROM recaps WHERE id = ?", recap_id)
    if recap_id is not None and not time:
        raise TavernError(f"There is no recap {recap_id}. Pick one from the list of recaps.")
    lines = _lines(tavern, recap_id)
    sql = f"""SELECT person, amount {FILED} AND kind = 'game' AND amount > 0
        AND person IN (SELECT id FROM people WHERE kind != 'place') ORDER BY amount DESC LIMIT 1"""
    wins = [(characters.person(tavern, who), amount) for who, amount in db.rows(sql, recap_id)]
    games = db.value(f"SELECT count(DISTINCT game) {FILED} AND kind = 'game'", recap_id)
    return Recap(recap_id, time, games, lines, wins[0] if wins else None)


def games_in(tavern: Tavern, recap_id: int | None) -> dict[int, set[int]]:
    """Each game of a recap, and whose results in it the recap holds."""
    games: dict[int, set[int]] = {}
    for game, who in tavern.db.rows(f"SELECT game, person {FILED} AND kind = 'game'", recap_id):
        games.setdefault(game, set()).add(who)
    return games


def evening(tavern: Tavern) -> Recap:
    """The latest evening in one, whether or not people have cashed out along the way."""
    last = nights.last_began(tavern) or tavern.now
    cashed = tavern.db.rows("SELECT id FROM recaps WHERE time > ?", last - EVENING)
    ids = [*(recap_id for (recap_id,) in cashed), None]
    parts, lines = [recap(tavern, recap_id) for recap_id in ids], dict[int, Line]()
    for line in (line for part in parts for line in part.lines):
        so_far = lines.get(line.person.id)
        lines[line.person.id] = (
            Line(line.person, *map(add, so_far[1:], line[1:])) if so_far else line
        )
    games = {game for recap_id in ids for game in games_in(tavern, recap_id)}
    biggest = max(filter(None, (part.biggest for part in parts)), key=itemgetter(1), default=None)
    return Recap(None, last, len(games), list(lines.values()), biggest)


def earlier(tavern: Tavern, count: int) -> list[Recap]:
    rows = tavern.db.rows("SELECT id FROM recaps ORDER BY id DESC LIMIT ?", count)
    return [recap(tavern, recap_id) for (recap_id,) in rows]


def last_line(tavern: Tavern, who: Person) -> Line:
    """What their latest cashing out put on their sheet."""
    return _line(tavern, who, who.last_recap)


def _lines(tavern: Tavern, recap_id: int | None) -> list[Line]:
    counted = {who for (who,) in tavern.db.rows(f"SELECT DISTINCT person {FILED}", recap_id)}
    everyone = characters.everyone(tavern, retired=True)
    return [
        _line(tavern, who, recap_id)
        for who in sorted(everyone, key=lambda who: list(characters.KINDS).index(who.kind))
        if who.id in counted or (who.purse < 0 and not recap_id)
    ]


def _line(tavern: Tavern, who: Person, recap_id: int | None) -> Line:
    sql = f"SELECT kind, count(*), sum(amount) {FILED} AND person = ? GROUP BY kind"
    sums = {kind: (count, total) for kind, count, total in tavern.db.rows(sql, recap_id, who.id)}
    bets, gifts, debt = (sums.get(kind, (0, 0))[1] for kind in ("bet", "gift", "debt"))
    games, won = sums.get("game", (0, 0))
    return Line(who, games, won, bets, gifts, debt if recap_id else max(-who.purse, 0))


class CashOut(Command):
    """Settle one person, or everyone. A player's coin goes back onto their sheet."""

    person: Id | None = None

    def allows(self, tavern: Tavern, actor: int) -> bool:
        return actor == self.person

    def run(self, tavern: Tavern) -> int:
        lines = {line.person.id: line for line in _lines(tavern, None)}
        leaving = [
            who
            for who in characters.everyone(tavern, retired=True)
            if self.person in (None, who.id)
            if who.id in lines or (who.kind == "player" and (who.last_had is None or who.purse))
        ]
        if not leaving:
            raise TavernError("That is all settled already. Earlier recaps can be read again.")
        leaving.sort(key=lambda who: who.kind != "player")  # so that a refusal names one of them
        new = tavern.db.insert("recaps", time=tavern.now)
        for who in leaving:
            characters.check_not_playing(tavern, who)
            net = lines[who.id].net if who.id in lines else 0
            tavern.say(f"{who.name} cashes out: {tavern.coins.signed(net)}.", "money")
            owed = max(-who.purse, 0)
            tavern.db.insert("results", person=who.id, kind="debt", amount=owed)
            sql = "UPDATE results SET recap = ? WHERE recap IS NULL AND person = ?"
            tavern.db.rows(sql, new, who.id)
            tavern.db.update("people", who.id, last_recap=new)
            if who.kind == "player" or owed:
                ledger.post(tavern, who.id, ledger.OUTSIDE, who.purse)
                tavern.db.update("accounts", who.id, credit=0)
            if who.kind == "player":
                characters.leave_tables(tavern, who)
                tavern.db.update("people", who.id, last_had=max(who.purse, 0))
        return new
