"""The side bets that NPCs at a table offer, and those that they take."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import Person
from taverndice.tavern.play.bets import claims, pausing
from taverndice.tavern.play.bets.offers import Accept, Offer
from taverndice.tavern.play.tables import tables
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.rows import bet_rows
from taverndice.tavern.rows.bet_rows import Bet
from taverndice.tavern.tavern import Tavern

# The least that each style wants back, on average, for each coin that it puts on a side bet.
WANTS = {"perfect": 1.02, "steady": 0.95, "naive": 0.85, "reckless": 0.7, "random": 0.5}
RISKS = Fraction(1, 4)  # the most of a purse that goes on one side bet
OFFERS = 0.35  # how often one of them offers a bet, at a table that pauses


def _npcs(tavern: Tavern, playing: Match) -> list[Person]:
    at = tables.table(tavern, playing.table.id)
    near = (who for who in at.company if who.kind == "npc")
    return [characters.person(tavern, who.id) for who in near]


def _by_an_npc(tavern: Tavern, bet: Bet) -> bool:
    return characters.member(tavern, bet.backer).kind == "npc"


def offer(tavern: Tavern, playing: Match) -> Offer | None:
    """Now and then an NPC offers a small bet at fair stakes, once for any roll."""
    if not pausing.is_paused(tavern, playing):
        return None
    rng = Random(f"offer {playing.id} {playing.step}")
    stake = claims.usual_stake(playing)
    willing = [who for who in _npcs(tavern, playing) if stake <= who.means * RISKS]
    if not willing or rng.random() >= OFFERS:
        return None
    in_doubt = list(claims.on_offer(playing))
    made = bet_rows.made_at(tavern, playing.id, playing.step)
    if not in_doubt or any(_by_an_npc(tavern, bet) for bet in made):
        return None
    claim = rng.choice(in_doubt)
    who = rng.choice(willing)
    bet = Offer(person=who.id, game=playing.id, step=playing.step, stake=stake, **vars(claim))
    return None if tavern.refusal(bet) else bet


def takers(tavern: Tavern, playing: Match) -> Iterator[Accept]:
    """For each player's offer, the first NPC who likes it."""
    for bet in bet_rows.live(tavern, playing.id):
        if bet.taker or _by_an_npc(tavern, bet):
            continue
        back = (1 - claims.chance(playing, bet.claim)) * (bet.stake + bet.against) / bet.against
        for who in _npcs(tavern, playing):
            accept = Accept(person=who.id, bet=bet.id)
            liked = back >= WANTS[str(who.style)] and bet.against <= who.means * RISKS
            if liked and not tavern.refusal(accept):
                yield accept
                break
