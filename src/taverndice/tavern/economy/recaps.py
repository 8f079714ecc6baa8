"""What each person has won or lost: in a visit, or in a night."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from taverndice.tavern.economy import debts, filing, loans, nights, results, sheet_lines, totals
from taverndice.tavern.economy.debts import Debt
from taverndice.tavern.economy.nights import Night
from taverndice.tavern.economy.results import Selection
from taverndice.tavern.economy.sheet_lines import SheetLine
from taverndice.tavern.economy.totals import Total
from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import THE_HOUSE, Member
from taverndice.tavern.tavern import Tavern


@dataclass(frozen=True)
class Repeated:
    """What other recaps told players, which this one gives again."""

    totals: tuple[Total, ...] = ()
    lines: tuple[SheetLine, ...] = ()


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
    lines: tuple[SheetLine, ...] = ()
    left_earlier: Repeated = Repeated()  # on the same night
    between_visits: Repeated = Repeated()  # before these visits began

    @property
    def people(self) -> list[Member]:
        """Whom every form of it holds."""
        every = (*self.totals, *self.left_earlier.totals, *self.between_visits.totals)
        return list(dict.fromkeys(total.person for total in every))

    @property
    def owes(self) -> dict[Member, int]:
        """What each debtor in it owes in all."""
        early = (total._replace(on_credit=0) for total in self.left_earlier.totals)
        latest = {total.person: total.owes for total in (*early, *self.totals)}
        return {who: owed for who, owed in latest.items() if owed}

    @property
    def seized(self) -> list[Debt]:
        ended = (ended for total in self.totals for ended in total.ended)
        return list(dict.fromkeys(debt for debt, how in ended if how == "seized"))

    @property
    def new_lines(self) -> list[int]:
        """Those that it shows, and that have yet to be told."""
        shown = (*self.lines, *self.left_earlier.lines, *self.between_visits.lines)
        return [line.id for line in shown if not line.told]


def recap(tavern: Tavern, recap_id: int | None = None) -> Recap:
    """A filed recap, or what cashing everyone out would give."""
    lines = sheet_lines.filed_under(tavern, [recap_id])
    if recap_id is None:
        found = _add_up(tavern, results.UNFILED)
        tonight = nights.current(tavern)
        so_far = _with_credit_covered(tavern, _with_debts_now(tavern, found.totals))
        found = replace(found, totals=so_far, lines=lines)
        return _with_others(tavern, found, tonight.id if so_far or not tonight.over else None)
    filed = filing.get(tavern, recap_id)
    found = _add_up(tavern, results.filed_under([filed.id]))
    found = replace(found, id=filed.id, kind=filed.kind, time=filed.time, lines=lines)
    return _with_others(tavern, found, filed.night if filed.kind == "everyone" else None)


def evening(tavern: Tavern, night_id: int | None = None) -> Recap:
    """One night's own results, whenever they are cashed out. By default, the latest of play."""
    if night_id is None:
        night = next(nights_of_play(tavern), None) or nights.current(tavern)
    else:
        night = nights.get(tavern, night_id)
    found = replace(_add_up(tavern, _results_of(tavern, night)), kind="night", time=night.began)
    if night == nights.current(tavern):
        return replace(found, totals=_with_debts_now(tavern, found.totals))
    return found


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


def _add_up(tavern: Tavern, which: Selection) -> Recap:
    wins = {
        characters.member(tavern, person_id): amount
        for person_id, amount in results.best_wins(tavern, which).items()
        if characters.member(tavern, person_id).kind != "place"
    }
    biggest = max(wins.values(), default=0)
    return Recap(
        id=None,
        kind="open",
        time=None,
        results=(which,),
        games=results.count_games(tavern, which),
        totals=totals.add_up(tavern, results.sums(tavern, which)),
        biggest=biggest,
        winners=[who for who, amount in wins.items() if amount == biggest],
    )


def _with_debts_now(tavern: Tavern, so_far: list[Total]) -> list[Total]:
    return [totals.with_debts(total, debts.of(tavern, total.person.id)) for total in so_far]


def _with_credit_covered(tavern: Tavern, so_far: list[Total]) -> list[Total]:
    """With the loans that the house will make at cashing out."""
    by_person = {total.person: total for total in so_far}
    house = characters.member(tavern, THE_HOUSE)
    for who in characters.everyone(tavern, retired=True):
        short = loans.shortfall(tavern, who)
        if not short or who.id == house.id:
            continue
        to_come = Debt(0, who.member, house, short, None)
        for party, amount in ((who.member, short), (house, -short)):
            total = by_person.get(party) or Total(party, debts=debts.of(tavern, party.id))
            by_person[party] = total._replace(
                loans=total.loans + amount, debts=(*total.debts, to_come)
            )
    return totals.in_order(list(by_person.values()))


def _with_others(tavern: Tavern, found: Recap, night_id: int | None) -> Recap:
    that_night = filing.of_night(tavern, night_id) if night_id else []
    before = [filed for filed in that_night if found.id is None or filed.id < found.id]
    cashed_out = [filed.id for filed in before if filed.kind != "between"]
    early = _repeated(tavern, cashed_out)
    between = _repeated(tavern, [filed.id for filed in filing.repeated_in(tavern, found.id)])
    theirs = results.filed_under(cashed_out).of_people(total.person.id for total in early.totals)
    every = (*found.results, theirs)
    return replace(found, results=every, left_earlier=early, between_visits=between)


def _repeated(tavern: Tavern, recap_ids: list[int]) -> Repeated:
    every = totals.add_up(tavern, results.sums(tavern, results.filed_under(recap_ids)))
    players = (total for total in every if total.person.kind == "player")
    lines = sheet_lines.filed_under(tavern, recap_ids)
    return Repeated(
        tuple(total for total in players if not total.is_empty),
        tuple(line for line in lines if not line.total.is_empty),
    )
