"""Cashing out, and what each person has won or lost: in a visit, or in a night."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from sqlite3 import Row
from typing import NamedTuple

from taverndice.core.errors import TavernError
from taverndice.tavern import ledger
from taverndice.tavern.economy import filing, nights, pawns, purses
from taverndice.tavern.economy.pawns import Pawn
from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import Member, Person
from taverndice.tavern.rows import (
    holdings,
    sitter_rows,
)
from taverndice.tavern.tavern import Command, Id, Tavern

_PARTS = {"game": "won", "bet": "side_bets", "gift": "gifts", "debt": "owes"}
_SUMS = "person, kind, pawn, count(*), sum(amount), max(amount = 0)"


class Line(NamedTuple):
    person: Member
    games: int = 0
    won: int = 0  # at the games themselves
    side_bets: int = 0
    gifts: int = 0
    loans: int = 0  # against things that are not redeemed
    owes: int = 0  # the part of a loss that was on credit
    things: tuple[Pawn, ...] = ()  # lost or gained, or until cashing out, in pawn

    @property
    def net(self) -> int:
        return self.won + self.side_bets + self.gifts + self.loans


@dataclass(frozen=True)
class Recap:
    id: int | None
    kind: str  # the occasion of filing it, or "night", or "open" for what is not yet filed
    time: int | None
    results: str  # the condition that picks its rows of `results`
    games: int
    lines: list[Line]
    biggest: int  # the most that a player or an NPC won in one game
    winners: list[Member]  # all who won that much
    things: list[Pawn]
    left_earlier: tuple[Line, ...] = ()  # on the same night, and so on their sheets already
    between_visits: tuple[Line, ...] = ()  # given or taken before these visits began

    @property
    def names(self) -> list[str]:
        return [line.person.name for line in self.lines]


def recap(tavern: Tavern, recap_id: int | None = None) -> Recap:
    """A filed recap, or everyone's results since they last cashed out."""
    if recap_id is None:
        in_pawn, tonight = pawns.where(tavern, "status", "pawned"), nights.current(tavern)
        found = _sum(tavern, "recap IS NULL", in_pawn, _debts(tavern))
        return _with_others(tavern, found, tonight.id if found.lines or not tonight.over else None)
    for row in tavern.db.select("recaps", "id", recap_id):
        found = _sum(tavern, f"recap = {recap_id:d}", pawns.where(tavern, "recap", recap_id))
        found = replace(found, id=recap_id, kind=row["kind"], time=row["time"])
        return _with_others(tavern, found, row["night"] if found.kind == "everyone" else None)
    raise TavernError(f"There is no recap {recap_id}. Pick one from the list of recaps.")


def evening(tavern: Tavern, night_id: int | None = None) -> Recap:
    """One night's own results, whenever they are cashed out. By default, the latest one's."""
    night = nights.night(tavern, night_id)
    debts = _debts(tavern) if night == nights.current(tavern) else None
    lost = _lost_in(tavern, [row["id"] for row in tavern.db.select("recaps", "night", night.id)])
    found = _sum(tavern, nights.results_of(tavern, night), lost, debts)
    return replace(found, kind="night", time=night.began)


def named(tavern: Tavern, recap_id: int | None, night_id: int | None) -> Recap:
    return recap(tavern, recap_id) if night_id is None else evening(tavern, night_id)


def earlier(tavern: Tavern, count: int = -1, before: int | None = None) -> list[Recap]:
    """Filed recaps, newest first."""
    sql = "SELECT id FROM recaps WHERE id < ? ORDER BY id DESC LIMIT ?"
    return [recap(tavern, found) for (found,) in tavern.db.rows(sql, before or 2**62, count)]


def games_in(tavern: Tavern, found: Recap) -> dict[int, set[int]]:
    """Each game of a recap, and whose results in it the recap holds."""
    games: dict[int, set[int]] = {}
    sql = f"SELECT game, person FROM results WHERE {found.results} AND kind = 'game'"
    for game, who in tavern.db.rows(sql):
        games.setdefault(game, set()).add(who)
    return games


def last_line(tavern: Tavern, who: Person) -> Line:
    """What their latest cashing out put on their sheet."""
    rest = "AND person = ? AND NOT undone GROUP BY 1, 2, 3"
    filed = who.last_recap or 0
    sums = tavern.db.select("results", "recap", filed, rest, who.id, only=_SUMS)
    lines = _lines(tavern, sums, pawns.where(tavern, "recap", filed), {})
    member = characters.member(tavern, who.id)
    return next((line for line in lines if line.person == member), Line(member))


def _lost_in(tavern: Tavern, recap_ids: list[int]) -> list[Pawn]:
    return [pawn for found in recap_ids for pawn in pawns.where(tavern, "recap", found)]


def _with_others(tavern: Tavern, found: Recap, night_id: int | None) -> Recap:
    def players(which: str, *values: object) -> tuple[Line, ...]:
        ids = [it for (it,) in tavern.db.rows(f"SELECT id FROM recaps WHERE {which}", *values)]
        told = _sum(tavern, f"recap IN ({', '.join(map(str, ids))})", _lost_in(tavern, ids))
        return tuple(
            it for it in told.lines if it.person.kind == "player" and it != Line(it.person)
        )

    early = players("kind != 'between' AND night = ? AND id < ?", night_id, found.id or 2**62)
    gifts = players("kind = 'between' AND repeated_in IS ?", found.id)
    return replace(found, left_earlier=early, between_visits=gifts)


def _debts(tavern: Tavern) -> dict[int, int]:
    """What is owed now, and so is in no recap yet."""
    sql = "SELECT id, -balance FROM people CROSS JOIN accounts USING (id) WHERE balance < 0"
    return tavern.db.pairs(sql)


def _sum(
    tavern: Tavern, which: str, things: list[Pawn], debts: dict[int, int] | None = None
) -> Recap:
    db, results = tavern.db, f"{which} AND NOT undone"
    sums = f"SELECT {_SUMS} FROM results WHERE {results} GROUP BY 1, 2, 3"
    lines = _lines(tavern, db.rows(sums), things, debts or {})
    played = f"FROM results WHERE {results} AND kind = 'game'"
    won = f"{played} AND amount > 0 AND person NOT IN (SELECT id FROM people WHERE kind = 'place')"
    biggest = db.value(f"SELECT max(amount) {won}") or 0
    sql = f"SELECT person {won} AND amount = ? ORDER BY recap IS NULL, recap, person"
    winners = [characters.member(tavern, who) for (who,) in dict.fromkeys(db.rows(sql, biggest))]
    games = db.value(f"SELECT count(DISTINCT game) {played}")
    return Recap(None, "open", None, results, games, lines, biggest, winners, things)


def _lines(
    tavern: Tavern, sums: list[Row], things: list[Pawn], debts: dict[int, int]
) -> list[Line]:
    parts: dict[int, Counter[str]] = defaultdict(Counter)
    own: dict[int, list[Pawn]] = defaultdict(list)
    for pawn in things:
        for who in (pawn.person, pawn.lender) if pawn.status == "pawned" else (pawn.person,):
            own[who].append(pawn)
    for who, kind, pawn_id, count, total, is_gain in sums:
        parts[who].update({"loans" if pawn_id else _PARTS[kind]: total})
        parts[who]["games"] += count * (kind == "game")
        own[who] += pawns.where(tavern, "id", pawn_id) if pawn_id and is_gain else ()
    for who, owed in debts.items():
        parts[who]["owes"] += owed
    members = (characters.member(tavern, who) for who in parts)
    return [
        Line(who, things=tuple(own[who.id]), **parts[who.id])
        for who in sorted(members, key=lambda who: (list(characters.KINDS).index(who.kind), who.id))
    ]


class CashOut(Command):
    """Settle one person, or everyone. A player's coin goes back onto their sheet."""

    verb = "cash-out"
    person: Id | None = None

    def allows(self, tavern: Tavern, actor: int) -> bool:
        return actor == self.person

    def leaving(self, tavern: Tavern) -> list[Person]:
        """Players come first, so that a refusal names one of them."""
        called = (
            characters.everyone(tavern, retired=True)
            if self.person is None
            else [characters.person(tavern, self.person)]
        )
        due = (
            who
            for who in called
            if (who.kind == "player" and (who.purse or not who.away))
            or who.purse < 0
            or filing.untold(tavern, who.id) is not None
        )
        return sorted(due, key=lambda who: who.kind != "player")

    def check(self, tavern: Tavern) -> None:
        if not (leaving := self.leaving(tavern)):
            raise TavernError("That is all settled already. Earlier recaps can be read again.")
        for who in leaving:
            holdings.check_may_leave(tavern, who.id, who.name)

    def run(self, tavern: Tavern) -> int:
        return cash_out(tavern, self)


def cash_out(tavern: Tavern, asked: CashOut) -> int:
    """File a recap, even where everyone has gone already."""
    new = filing.new_recap(tavern, "everyone" if asked.person is None else "one")
    pawns.settle(tavern, {who.id for who in asked.leaving(tavern)}, new)
    for who in asked.leaving(tavern):  # again, as lenders may have been repaid
        tavern.tell("cashes-out", name=who.name, net=filing.untold(tavern, who.id) or 0)
        end_visit(tavern, who, new)
    return new


def end_visit(tavern: Tavern, who: Person, recap_id: int) -> None:
    """File someone's results. A player takes their coin, and a debt is written off the purse."""
    db, owed = tavern.db, max(-who.purse, 0)
    db.insert("results", person=who.id, kind="debt", amount=owed)
    filing.file(tavern, who.id, recap_id)
    if who.kind == "player" or owed:
        ledger.post(tavern, who.id, ledger.OUTSIDE, who.purse)
        db.update("accounts", who.id, credit=0)
    if who.kind == "player":
        sitter_rows.leave_open_tables(tavern, who.id)
        db.update("people", who.id, last_had=who.would_bring)
    if who.kind == "player" and not who.away:
        purses.lapse_requests(tavern, who)
        db.rows(
            "UPDATE requests SET status = 'lapsed' WHERE person = ? AND status = 'waiting'", who.id
        )
