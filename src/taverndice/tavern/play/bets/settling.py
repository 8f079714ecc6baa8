"""How a side bet ends: it lapses, is refunded, or is settled by its roll."""

from taverndice.core.moves import Roll
from taverndice.core.wording import phrase
from taverndice.tavern import ledger
from taverndice.tavern.economy import results
from taverndice.tavern.people import characters
from taverndice.tavern.play.bets import claims
from taverndice.tavern.play.tables import matches
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.rows import bet_rows
from taverndice.tavern.rows.bet_rows import Bet
from taverndice.tavern.tavern import Command, Id, Stale, Tavern


def lapse_offers(tavern: Tavern, playing: Match) -> None:
    for bet in bet_rows.live(tavern, playing.id):
        if bet.status == "offered":
            bet_rows.mark(tavern, bet.id, "lapsed")
            backer = characters.member(tavern, bet.backer).name
            tavern.tell("bet-lapsed", playing.table.id, playing.id, backer=backer)


def _taken(tavern: Tavern, playing: Match) -> list[Bet]:
    return [bet for bet in bet_rows.live(tavern, playing.id) if bet.status == "taken"]


def mark_refunded(tavern: Tavern, playing: Match, bet: Bet, why: str) -> None:
    bet_rows.mark(tavern, bet.id, "refunded")
    backer = characters.member(tavern, bet.backer).name
    tavern.tell("bet-refunded", playing.table.id, playing.id, backer=backer, why=phrase(why))


def _refund(tavern: Tavern, playing: Match, bet: Bet, why: str) -> None:
    mark_refunded(tavern, playing, bet, why)
    ledger.pay_out(tavern, playing.account, bet.stakes)


def call_off(tavern: Tavern, playing: Match) -> None:
    """The roll that was bet on is not going to happen."""
    lapse_offers(tavern, playing)
    for bet in _taken(tavern, playing):
        _refund(tavern, playing, bet, "roll-off")


def refund_unfair(tavern: Tavern, playing: Match, seat: int) -> None:
    """Before a typed roll counts, refund the bets that someone could have made knowing it."""
    if playing.betting_closed:
        return
    for bet in _taken(tavern, playing):
        if claims.turns_on(playing, bet.claim, seat):
            _refund(tavern, playing, bet, "thrown-early")


def after_roll(tavern: Tavern, playing: Match, roll: Roll, move_id: int) -> None:
    """`playing` is the game just before this roll. The last seat to land settles the bets."""
    lapse_offers(tavern, playing)
    if len(playing.waiting) > 1:
        return
    totals = {landed.seat: landed.total for landed in (*playing.position.landed.values(), roll)}
    for bet in _taken(tavern, playing):
        kind = playing.game.claims[bet.claim.kind]
        came_true = kind.came_true(playing.position.before_roll, bet.claim, totals)
        _pay(tavern, playing, bet._replace(status="won" if came_true else "lost"), move_id)


def _pay(tavern: Tavern, playing: Match, bet: Bet, move_id: int) -> None:
    bet_rows.mark(tavern, bet.id, bet.status, move=move_id)
    loser, winner = sorted(bet.nets, key=lambda side: bet.nets[side])
    tavern.tell(
        "bet-settled",
        playing.table.id,
        playing.id,
        winner=characters.member(tavern, winner).name,
        loser=characters.member(tavern, loser).name,
        prize=bet.nets[winner],
    )
    ledger.post(tavern, playing.account, winner, bet.stake + bet.against)
    for person, net in bet.nets.items():
        results.add(tavern, person, "bet", net, game=bet.game, bet=bet.id)


class Void(Command):
    """The game master calls off a bet that was taken."""

    verb = "void-bet"
    bet: Id

    def _taken(self, tavern: Tavern) -> Bet:
        if bet := bet_rows.find(tavern, self.bet, "taken"):
            return bet
        raise Stale("That bet is not waiting for its roll. Undo the roll to refund a settled one.")

    def check(self, tavern: Tavern) -> None:
        self._taken(tavern)

    def run(self, tavern: Tavern) -> None:
        bet = self._taken(tavern)
        _refund(tavern, matches.match(tavern, bet.game), bet, "voided")
