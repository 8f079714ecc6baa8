"""Making a side bet: a claim about the next roll, and a stake from each side."""

from typing import Annotated

from taverndice.core.claims import Claim
from taverndice.core.errors import TavernError
from taverndice.core.models import whole
from taverndice.core.money import MAX_AMOUNT
from taverndice.core.wagers import part_of_purse
from taverndice.tavern import ledger
from taverndice.tavern.economy import visits
from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import Person
from taverndice.tavern.play.bets import claims, pausing
from taverndice.tavern.play.tables import holdups, matches
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.rows import bet_rows
from taverndice.tavern.rows.bet_rows import Bet
from taverndice.tavern.tavern import Forbidden, Id, OwnCommand, PerhapsAmount, Stake, Stale, Tavern

MAX_BETS = 24  # on one roll
MAX_NUMBER = 10_000  # the most that any roll can show


def check_open(tavern: Tavern, playing: Match) -> None:
    if closed := pausing.why_closed(tavern, playing.id):
        raise TavernError(closed)


def own_roll(playing: Match, person_id: int) -> int | None:
    """Their seat, if they type in this roll, or could by taking the seat back."""
    seat = playing.seat_of(person_id)
    return seat if seat in playing.waiting and playing.owners[seat].real_dice else None


def may_bet_on(playing: Match, person_id: int, claim: Claim) -> bool:
    seat = own_roll(playing, person_id)
    return seat is None or not claims.turns_on(playing, claim, seat)


def check_not_own_roll(playing: Match, who: Person, claim: Claim) -> None:
    if not may_bet_on(playing, who.id, claim):
        raise TavernError(f"{who.name} types in this roll, so cannot bet on it. Bet on another's.")


def _check_may_bet(tavern: Tavern, playing: Match, who: Person, claim: Claim, stake: int) -> None:
    who.check_kind("player", "npc")
    who.check_not_retired()
    check_not_own_roll(playing, who, claim)
    who.check_covers(stake, tavern.coins)
    holdups.check_may_stake(tavern, who, stake)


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
        playing = matches.match(tavern, self.game)
        who = characters.person(tavern, self.person).back
        playing.check_step(self.step)
        check_open(tavern, playing)
        claims.doubt(playing, self.claim)
        stake = self._stake(tavern, who)
        if stake == 0 or self.against == 0:
            raise TavernError("Each side puts something up. Name stakes above nothing.")
        _check_may_bet(tavern, playing, who, self.claim, stake)
        if len(bet_rows.live(tavern, playing.id)) >= MAX_BETS:
            raise TavernError(f"A roll takes {MAX_BETS} side bets. Wait for the next one.")

    def run(self, tavern: Tavern) -> int:
        who = visits.come_back(tavern, characters.person(tavern, self.person))
        playing = matches.match(tavern, self.game)
        odds = claims.chance(playing, self.claim)
        stake = self._stake(tavern, who)
        against = self.against or claims.fair_stake(stake, odds)
        tavern.tell(
            "bet-offered",
            playing.table.id,
            playing.id,
            who=who.name,
            claim=claims.as_phrase(playing, self.claim),
            chance=float(odds),
            stake=stake,
            against=against,
        )
        return bet_rows.add(tavern, self.game, self.step, self.claim, who.id, stake, against)


class _AboutOffer(OwnCommand):
    bet: Id

    def _offer(self, tavern: Tavern) -> Bet:
        if bet := bet_rows.find(tavern, self.bet, "offered"):
            return bet
        raise Stale("That offer has been taken or has lapsed. Make one of your own.")


class Accept(_AboutOffer):
    verb = "accept"

    def check(self, tavern: Tavern) -> None:
        bet = self._offer(tavern)
        playing = matches.match(tavern, bet.game)
        who = characters.person(tavern, self.person)
        if who.id == bet.backer:
            raise TavernError(f"That is {who.name}'s own offer. Someone else must take it.")
        check_open(tavern, playing)
        _check_may_bet(tavern, playing, who.back, bet.claim, bet.against)
        _check_may_bet(tavern, playing, characters.person(tavern, bet.backer), bet.claim, bet.stake)

    def run(self, tavern: Tavern) -> None:
        bet = self._offer(tavern)
        playing = matches.match(tavern, bet.game)
        who = visits.come_back(tavern, characters.person(tavern, self.person))
        backer = characters.member(tavern, bet.backer)
        bet_rows.mark(tavern, bet.id, "taken", taker=who.id)
        tavern.tell("bet-taken", playing.table.id, playing.id, who=who.name, backer=backer.name)
        ledger.post(tavern, backer.id, playing.account, bet.stake)
        ledger.post(tavern, who.id, playing.account, bet.against)


class Withdraw(_AboutOffer):
    verb = "withdraw"

    def check(self, tavern: Tavern) -> None:
        backer = characters.member(tavern, self._offer(tavern).backer)
        if self.person != backer.id:
            raise Forbidden(f"That is {backer.name}'s offer. Only they can withdraw it.")

    def run(self, tavern: Tavern) -> None:
        playing = matches.match(tavern, self._offer(tavern).game)
        bet_rows.mark(tavern, self.bet, "lapsed")
        who = characters.member(tavern, self.person).name
        tavern.tell("bet-withdrawn", playing.table.id, playing.id, who=who)
