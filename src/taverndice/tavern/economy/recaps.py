"""What each person has won or lost: in a visit, or in a night."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from taverndice.tavern.economy import filing, nights, pawns, results
from taverndice.tavern.economy.nights import Night
from taverndice.tavern.economy.pawns import Pawn
from taverndice.tavern.economy.results import Selection, Sum
from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import Member, Person
from taverndice.tavern.tavern import Tavern

_PARTS = {"game": "won", "bet": "side_bets", "gift": "gifts", "debt": "owes"}


class Total(NamedTuple):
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
    results: tuple[Selection, ...]  # its own, and those of whoever left earlier
    games: int
    totals: list[Total]
    biggest: int  # the most that a player or an NPC won in one game
    winners: list[Member]  # all who won that much
    things: list[Pawn]
    left_earlier: tuple[Total, ...] = ()  # on the same night, under other recaps
    between_visits: tuple[Total, ...] = ()  # given or taken before these visits began

    @property
    def people(self) -> list[Member]:
        """Whom every form of it holds."""
        every = (*self.totals, *self.left_earlier, *self.between_visits)
        return list(dict.fromkeys(total.person for total in every))


def recap(tavern: Tavern, recap_id: int | None = None) -> Recap:
    """A filed recap, or everyone's results since they last cashed out."""
    if recap_id is None:
        in_pawn, tonight = pawns.where(tavern, "status", "pawned"), nights.current(tavern)
        found = _add_up(tavern, results.UNFILED, in_pawn, _debts(tavern))
        return _with_others(tavern, found, tonight.id if found.totals or not tonight.over else None)
    filed = filing.get(tavern, recap_id)
    found = _add_up(tavern, results.filed_under([filed.id]), _lost_in(tavern, [filed.id]))
    found = replace(found, id=filed.id, kind=filed.kind, time=filed.time)
    return _with_others(tavern, found, filed.night if filed.kind == "everyone" else None)


def evening(tavern: Tavern, night_id: int | None = None) -> Recap:
    """One night's own results, whenever they are cashed out. By default, the latest of play."""
    if night_id is None:
        night = next(nights_of_play(tavern), None) or nights.current(tavern)
    else:
        night = nights.get(tavern, night_id)
    debts = _debts(tavern) if night == nights.current(tavern) else None
    lost = _lost_in(tavern, [filed.id for filed in filing.of_night(tavern, night.id)])
    found = _add_up(tavern, _results_of(tavern, night), lost, debts)
    return replace(found, kind="night", time=night.began)


def named(tavern: Tavern, recap_id: int | None, night_id: int | None) -> Recap:
    return recap(tavern, recap_id) if night_id is None else evening(tavern, night_id)


def earlier(tavern: Tavern, count: int = -1, before: int | None = None) -> list[Recap]:
    """Filed recaps, newest first."""
    return [recap(tavern, recap_id) for recap_id in filing.latest(tavern, count, before)]


def nights_of_play(tavern: Tavern) -> Iterator[Night]:
    """The nights on which a game was finished, newest first."""
    for night in nights.newest_first(tavern):
        if results.any_games(tavern, _results_of(tavern, night)):
            yield night


def _results_of(tavern: Tavern, night: Night) -> Selection:
    following = nights.following(tavern, night)
    stop = following.first_result if following else 2**62
    return results.numbered(night.first_result, stop, but_recaps=filing.of_downtime(tavern))


def games_in(tavern: Tavern, found: Recap) -> dict[int, set[int]]:
    """Each game of a recap, and whose results in it the recap holds."""
    games: dict[int, set[int]] = {}
    for which in found.results:
        for game_id, person_id in results.games_and_people(tavern, which):
            games.setdefault(game_id, set()).add(person_id)
    return games


def last_line(tavern: Tavern, who: Person) -> Total:
    """What their latest cashing out put on their sheet."""
    filed = who.last_recap or 0
    sums = results.sums_filed(tavern, filed, who.id)
    totals = _totals(tavern, sums, _lost_in(tavern, [filed]), {})
    return next(iter(totals), Total(who.member))


def _lost_in(tavern: Tavern, recap_ids: list[int]) -> list[Pawn]:
    return [pawn for found in recap_ids for pawn in pawns.where(tavern, "recap", found)]


def _with_others(tavern: Tavern, found: Recap, night_id: int | None) -> Recap:
    that_night = filing.of_night(tavern, night_id) if night_id else []
    before = [filed for filed in that_night if found.id is None or filed.id < found.id]
    cashed_out = [filed.id for filed in before if filed.kind != "between"]
    early = _players_in(tavern, cashed_out)
    between = _players_in(tavern, [filed.id for filed in filing.repeated_in(tavern, found.id)])
    theirs = results.filed_under(cashed_out).of_people(total.person.id for total in early)
    every = (*found.results, theirs)
    return replace(found, results=every, left_earlier=early, between_visits=between)


def _players_in(tavern: Tavern, recap_ids: list[int]) -> tuple[Total, ...]:
    sums = results.sums(tavern, results.filed_under(recap_ids))
    totals = _totals(tavern, sums, _lost_in(tavern, recap_ids), {})
    players = (total for total in totals if total.person.kind == "player")
    return tuple(total for total in players if total != Total(total.person))


def _debts(tavern: Tavern) -> dict[int, int]:
    """What is owed now, and so is in no recap yet."""
    everyone = characters.everyone(tavern, retired=True)
    return {who.id: -who.purse for who in everyone if who.purse < 0}


def _add_up(
    tavern: Tavern, which: Selection, things: list[Pawn], debts: dict[int, int] | None = None
) -> Recap:
    totals = _totals(tavern, results.sums(tavern, which), things, debts or {})
    wins = {
        characters.member(tavern, person_id): amount
        for person_id, amount in results.best_wins(tavern, which).items()
        if characters.member(tavern, person_id).kind != "place"
    }
    biggest = max(wins.values(), default=0)
    winners = [who for who, amount in wins.items() if amount == biggest]
    games = results.count_games(tavern, which)
    return Recap(None, "open", None, (which,), games, totals, biggest, winners, things)


def _totals(
    tavern: Tavern, sums: list[Sum], things: list[Pawn], debts: dict[int, int]
) -> list[Total]:
    parts: dict[int, Counter[str]] = defaultdict(Counter)
    own: dict[int, list[Pawn]] = defaultdict(list)
    for pawn in things:
        for who in (pawn.person, pawn.lender) if pawn.status == "pawned" else (pawn.person,):
            own[who].append(pawn)
    for who, kind, pawn_id, count, total, is_gain in sums:
        parts[who].update({"loans" if pawn_id else _PARTS[kind]: total})
        parts[who]["games"] += count if kind == "game" else 0
        own[who] += pawns.where(tavern, "id", pawn_id) if pawn_id and is_gain else ()
    for who, owed in debts.items():
        parts[who]["owes"] += owed
    members = (characters.member(tavern, who) for who in parts)
    return [
        Total(who, things=tuple(own[who.id]), **parts[who.id])
        for who in sorted(members, key=lambda who: (list(characters.KINDS).index(who.kind), who.id))
    ]
