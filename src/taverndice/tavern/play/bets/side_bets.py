"""Side bets: a claim about the next roll, and a stake from each side."""

from dataclasses import dataclass, replace
from fractions import Fraction
from sqlite3 import Row
from typing import Annotated, Any

from taverndice.core.claims import Claim
from taverndice.core.errors import TavernError
from taverndice.core.models import whole
from taverndice.core.money import MAX_AMOUNT
from taverndice.core.moves import Roll
from taverndice.core.prompts import Rolling
from taverndice.core.text import listed, quoted
from taverndice.core.wagers import part_of_purse
from taverndice.tavern import ledger
from taverndice.tavern.economy import visits
from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import Person
from taverndice.tavern.play.tables import matches, tables
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.tavern import (
    Command,
    Forbidden,
    Id,
    OwnCommand,
    PerhapsAmount,
    Stake,
    Stale,
    Tavern,
    tracked,
)

MAX_BETS = 24  # on one roll
MAX_NUMBER = 10_000  # the most that any roll can show


@dataclass(frozen=True)
class Bet:
    id: int
    game: int
    claim: Claim
    backer: Person  # who says that the claim will come true
    stake: int
    taker: Person | None
    against: int
    status: str
    move: int | None  # the roll that settled it

    @property
    def stakes(self) -> dict[int, int]:
        """What is held from each purse, once it is taken."""
        return {self.backer.id: self.stake, self.taker.id: self.against} if self.taker else {}

    @property
    def nets(self) -> dict[int, int]:
        """What each side gained, once it is settled."""
        gain = {"won": self.against, "lost": -self.stake}.get(self.status)
        return {self.backer.id: gain, self.taker.id: -gain} if gain and self.taker else {}


def on_game(tavern: Tavern, game_id: int, rest: str = "", *values: object) -> list[Bet]:
    rows = tavern.db.select("bets", "game", game_id, f"{rest} ORDER BY id", *values)
    return [_bet(tavern, row) for row in rows]


def _bet(tavern: Tavern, row: Row) -> Bet:
    return Bet(
        row["id"],
        row["game"],
        Claim(row["kind"], row["seat"], row["number"]),
        characters.person(tavern, row["backer"]),
        row["stake"],
        row["taker"] and characters.person(tavern, row["taker"]),
        row["against"],
        row["status"],
        row["move"],
    )


@tracked
def live(tavern: Tavern, game_id: int) -> list[Bet]:
    return on_game(tavern, game_id, "AND status IN ('offered', 'taken')")


def words(playing: Match, claim: Claim) -> str:
    kind = playing.game.claims[claim.kind]
    return kind.words.format(name=playing.names[claim.seat], number=claim.number)


def chance(playing: Match, claim: Claim) -> Fraction:
    kinds, state = playing.game.claims, playing.position.before_roll
    if claim.kind not in kinds:
        raise TavernError(f"{quoted(claim.kind)} is not a claim. Choose {listed(kinds, 'or')}.")
    kind = kinds[claim.kind]
    seats = state.prompt.seats if kind.needs_roller else range(len(playing.owners))
    if claim.seat not in seats or not kind.applies(state):
        rollers = listed(playing.names[seat] for seat in state.prompt.seats)
        raise TavernError(f"The next roll, by {rollers}, does not decide that. Bet on it instead.")
    return kind.chance(state, claim)


def doubt(playing: Match, claim: Claim) -> Fraction:
    """The chance of a claim that can be bet on."""
    odds = chance(playing, claim)
    if odds in (0, 1):
        sure = "is certain" if odds else "cannot happen"
        raise TavernError(f'"{words(playing, claim)}" {sure}. Pick a claim that is in doubt.')
    return odds


def usual_stake(playing: Match) -> int:
    return max(playing.stake // 10, 1)


def fair_stake(stake: int, likelihood: Fraction) -> int:
    """What the other side should put up, to the nearest coin."""
    return min(max(round(stake * (1 - likelihood) / likelihood), 1), MAX_AMOUNT)


def claims_on_offer(playing: Match) -> dict[Claim, Fraction]:
    """Claims that the next roll leaves in doubt, leaving out those that need a number."""
    state = playing.state
    found = (
        Claim(key, seat)
        for key, kind in playing.game.claims.items()
        if kind.applies(state) and not kind.takes_number
        for seat in state.prompt.seats
    )
    return {claim: odds for claim in found if 0 < (odds := chance(playing, claim)) < 1}


@tracked
def why_closed(tavern: Tavern, game_id: int) -> str:
    """Why nobody can bet on the next roll, or nothing where they can."""
    playing = matches.match(tavern, game_id)
    prompt = playing.state.prompt
    if playing.ended:
        return "That game is over. Bet on the next one."
    if playing.accused:
        return "The game waits for a ruling. Bet once it goes on."
    if not isinstance(prompt, Rolling):
        return "The odds depend on a choice that is yet to be made. Bet once it is."
    if playing.betting_closed or playing.played_out:
        return "Betting on this roll has closed. Wait for the next one."
    if not playing.table.pauses and any(map(playing.real_dice, prompt.dice)):
        return "Real dice may already have been thrown. To bet on them, have the table pause."
    rest = "AND round = ? AND again IS NOT NULL"
    seen = tavern.db.select(
        "moves", "game", playing.id, rest, playing.state.round, only="seat, dice"
    )
    if any(str(prompt.dice.get(seat)) == dice for seat, dice in seen):
        return "This roll was seen before it was undone. Wait for the next one."
    return ""


def check_open(tavern: Tavern, playing: Match) -> None:
    if closed := why_closed(tavern, playing.id):
        raise TavernError(closed)


def pausing(tavern: Tavern, playing: Match) -> bool:
    """Whether the table is holding this roll for side bets."""
    return bool(playing.table.pauses) and not why_closed(tavern, playing.id)


def may_bet_on(playing: Match, person_id: int, claim: Claim) -> bool:
    """Nobody bets on a roll that they type in, or could by taking their seat back."""
    seat = playing.seat_of(person_id)
    types = seat in playing.waiting and playing.owners[seat].real_dice
    return not (types and _turns_on(playing, claim, seat or 0))


def check_not_own_roll(playing: Match, who: Person, claim: Claim) -> None:
    if not may_bet_on(playing, who.id, claim):
        raise TavernError(f"{who.name} types in this roll, so cannot bet on it. Bet on another's.")


def _check_may_bet(tavern: Tavern, playing: Match, who: Person, claim: Claim, stake: int) -> None:
    who.check_kind("player", "npc")
    if who.retired:
        raise TavernError(f"{who.name} has retired. Bring them back first.")
    check_not_own_roll(playing, who, claim)
    who.check_covers(stake, tavern.coins)


def _turns_on(playing: Match, claim: Claim, seat: int) -> bool:
    return claim.seat == seat or not playing.game.claims[claim.kind].needs_roller


def _tell(tavern: Tavern, playing: Match, kind: str, **data: Any) -> None:
    tavern.tell(kind, playing.table.id, playing.id, **data)


class Offer(OwnCommand):
    """Stake something on a claim. The other side's stake is the fair one unless it is named."""

    verb = "offer"
    game: Id
    step: Id
    kind: str
    seat: Id
    number: Annotated[int, whole(0, MAX_NUMBER)] = 0
    stake: Stake
    against: PerhapsAmount = None

    @property
    def claim(self) -> Claim:
        return Claim(self.kind, self.seat, self.number)

    def _stake(self, tavern: Tavern, who: Person) -> int:
        if isinstance(self.stake, int):
            return self.stake
        part = part_of_purse(self.stake, who.purse, range(1, MAX_AMOUNT + 1))
        return tavern.coins.parse(self.stake) if part is None else part

    def check(self, tavern: Tavern) -> None:
        playing, who = matches.match(tavern, self.game), characters.person(tavern, self.person).back
        playing.check_step(self.step)
        check_open(tavern, playing)
        doubt(playing, self.claim)
        if 0 in (stake := self._stake(tavern, who), self.against):
            raise TavernError("Each side puts something up. Name stakes above nothing.")
        _check_may_bet(tavern, playing, who, self.claim, stake)
        if len(live(tavern, playing.id)) >= MAX_BETS:
            raise TavernError(f"A roll takes {MAX_BETS} side bets. Wait for the next one.")

    def run(self, tavern: Tavern) -> int:
        who = visits.come_back(tavern, characters.person(tavern, self.person))
        playing, stake = matches.match(tavern, self.game), self._stake(tavern, who)
        odds = chance(playing, self.claim)
        stakes = {"stake": stake, "against": self.against or fair_stake(stake, odds)}
        said = {"who": who.name, "claim": words(playing, self.claim), "chance": float(odds)}
        _tell(tavern, playing, "bet-offered", **said, **stakes)
        terms = self.model_dump(include={"game", "step", "kind", "seat", "number"})
        return tavern.db.insert("bets", backer=who.id, **terms, **stakes)


class _AboutOffer(OwnCommand):
    bet: Id

    def _offer(self, tavern: Tavern) -> tuple[Bet, Match, Person]:
        for row in tavern.db.select("bets", "id", self.bet, "AND status = 'offered'"):
            who = characters.person(tavern, self.person)
            return _bet(tavern, row), matches.match(tavern, row["game"]), who
        raise Stale("That offer has been taken or has lapsed. Make one of your own.")


class Accept(_AboutOffer):
    verb = "accept"

    def check(self, tavern: Tavern) -> None:
        bet, playing, who = self._offer(tavern)
        if who.id == bet.backer.id:
            raise TavernError(f"That is {who.name}'s own offer. Someone else must take it.")
        check_open(tavern, playing)
        _check_may_bet(tavern, playing, who.back, bet.claim, bet.against)
        _check_may_bet(tavern, playing, bet.backer, bet.claim, bet.stake)

    def run(self, tavern: Tavern) -> None:
        bet, playing, who = self._offer(tavern)
        visits.come_back(tavern, who)
        tavern.db.update("bets", bet.id, taker=who.id, status="taken")
        _tell(tavern, playing, "bet-taken", who=who.name, backer=bet.backer.name)
        ledger.post(tavern, bet.backer.id, playing.account, bet.stake)
        ledger.post(tavern, who.id, playing.account, bet.against)


class Withdraw(_AboutOffer):
    verb = "withdraw"

    def check(self, tavern: Tavern) -> None:
        bet, _, who = self._offer(tavern)
        if who.id != bet.backer.id:
            raise Forbidden(f"That is {bet.backer.name}'s offer. Only they can withdraw it.")

    def run(self, tavern: Tavern) -> None:
        bet, playing, who = self._offer(tavern)
        tavern.db.update("bets", bet.id, status="lapsed")
        _tell(tavern, playing, "bet-withdrawn", who=who.name)


class Void(Command):
    """The game master calls off a bet that was taken."""

    verb = "void-bet"
    bet: Id

    def _taken(self, tavern: Tavern) -> Bet:
        for row in tavern.db.select("bets", "id", self.bet, "AND status = 'taken'"):
            return _bet(tavern, row)
        raise Stale("That bet is not waiting for its roll. Undo the roll to refund a settled one.")

    def check(self, tavern: Tavern) -> None:
        self._taken(tavern)

    def run(self, tavern: Tavern) -> None:
        bet = self._taken(tavern)
        _refund(tavern, matches.match(tavern, bet.game), bet, "the game master voids it")


class CloseBetting(Command):
    """The call to throw."""

    verb = "close-betting"
    game: Id
    step: Id

    def allows(self, tavern: Tavern, actor: int) -> bool:
        playing = matches.match(tavern, self.game)
        return playing.step != self.step or playing.seat_of(actor) in playing.waiting

    def check(self, tavern: Tavern) -> None:
        matches.match(tavern, self.game).check_step(self.step)

    def run(self, tavern: Tavern) -> None:
        close(tavern, matches.match(tavern, self.game))


class PauseForBets(Command):
    verb = "pause"
    table: Id
    pauses: bool

    def allows(self, tavern: Tavern, actor: int) -> bool:
        """Onlookers too, who are the ones that want to bet; but not from outside the room."""
        own, who = tables.tables_of(tavern, actor), characters.member(tavern, actor)
        return not (who.away or who.retired) and (not own or self.table in own)

    def check(self, tavern: Tavern) -> None:
        tables.open_table(tavern, self.table)

    def run(self, tavern: Tavern) -> None:
        changes = self.pauses != tables.terms(tavern, self.table).pauses
        tavern.tell("pauses" if self.pauses else "stops-pausing", self.table)
        for game_id in matches.open_games(tavern, self.table) if changes else ():
            playing = matches.match(tavern, game_id)
            # When the pause begins, real dice may already be on the table.
            if not self.pauses or any(map(playing.real_dice, playing.state.prompt.seats)):
                close(tavern, playing)
        tavern.db.update("tables", self.table, pauses=self.pauses)


def close(tavern: Tavern, playing: Match) -> None:
    """No more bets on this roll. Those that were taken stand."""
    rolls_next = not playing.ended and isinstance(playing.state.prompt, Rolling)
    if rolls_next and not playing.betting_closed:
        tavern.db.update("games", playing.id, bets_closed_at=playing.step)
        _tell(tavern, playing, "no-more-bets")
        _lapse(tavern, playing, live(tavern, playing.id))


def _lapse(tavern: Tavern, playing: Match, bets: list[Bet]) -> None:
    for bet in bets:
        if bet.status == "offered":
            tavern.db.update("bets", bet.id, status="lapsed")
            _tell(tavern, playing, "bet-lapsed", backer=bet.backer.name)


def _refund(tavern: Tavern, playing: Match, bet: Bet, why: str) -> None:
    tavern.db.update("bets", bet.id, status="refunded")
    _tell(tavern, playing, "bet-refunded", backer=bet.backer.name, why=why)
    ledger.pay_out(tavern, playing.account, bet.stakes)


def call_off(tavern: Tavern, playing: Match) -> None:
    """The roll that was bet on is not going to happen."""
    bets = live(tavern, playing.id)
    _lapse(tavern, playing, bets)
    for bet in bets:
        if bet.taker:
            _refund(tavern, playing, bet, "the roll is off")


def void_unfair(tavern: Tavern, playing: Match, seat: int) -> None:
    """Before a typed roll counts, refund the bets that someone could have made knowing it."""
    for bet in () if playing.betting_closed else live(tavern, playing.id):
        if bet.taker and _turns_on(playing, bet.claim, seat):
            _refund(tavern, playing, bet, "real dice were thrown before betting closed")


def after_roll(tavern: Tavern, playing: Match, roll: Roll, move_id: int) -> None:
    """`playing` is the game just before this roll. The last seat to land settles the bets."""
    bets = live(tavern, playing.id)
    _lapse(tavern, playing, bets)
    if len(playing.waiting) > 1:
        return
    totals = {it.seat: it.total for it in (*playing.position.landed.values(), roll)}
    for bet in bets:
        if bet.taker:
            kind = playing.game.claims[bet.claim.kind]
            won = kind.came_true(playing.position.before_roll, bet.claim, totals)
            settled = replace(bet, status="won" if won else "lost")
            tavern.db.update("bets", bet.id, status=settled.status, move=move_id)
            winner, loser = (bet.backer, bet.taker) if won else (bet.taker, bet.backer)
            sides = {"winner": winner.name, "loser": loser.name}
            _tell(tavern, playing, "bet-settled", prize=settled.nets[winner.id], **sides)
            ledger.post(tavern, playing.account, winner.id, bet.stake + bet.against)
            for person, net in settled.nets.items():
                tavern.db.insert(
                    "results", person=person, kind="bet", amount=net, game=bet.game, bet=bet.id
                )
