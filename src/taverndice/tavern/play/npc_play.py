"""What NPCs do at a table. They think outside any transaction, and come in by commands."""

from contextlib import suppress
from fractions import Fraction
from random import Random

from taverndice.core.errors import TavernError
from taverndice.core.game import State
from taverndice.core.moves import Option
from taverndice.games.registry import game_of
from taverndice.tavern.people.characters import Person
from taverndice.tavern.play import side_bets
from taverndice.tavern.play.matches import Match
from taverndice.tavern.play.moves import Pick, Throw
from taverndice.tavern.tavern import Tavern

# The least that each style wants back, on average, for each coin that it puts on a side bet.
WANTS = {"perfect": 1.02, "steady": 0.95, "naive": 0.85, "reckless": 0.7, "random": 0.5}
RISKS = Fraction(1, 4)  # the most of a purse that goes on one side bet
OFFERS = 0.35  # how often one of them offers a bet, at a table that pauses


def due(playing: Match) -> int | None:
    """The first seat that the game is waiting for and the program plays."""
    return next((seat for seat in playing.waiting if playing.style(seat)), None)


def think(state: State, style: str, seed: int) -> Option:
    """It takes no tavern, so that a worker process can run it."""
    return game_of(state.rules).strategy.choose(state, style, Random(seed))


def move(tavern: Tavern, playing: Match, seat: int, option: Option | None) -> None:
    """Make the choice thought of, or with none, roll."""
    game, step = playing.id, playing.step
    command = (
        Throw(game=game, step=step, seat=seat)
        if option is None
        else Pick(game=game, step=step, seat=seat, option=option)
    )
    tavern.do(command, key=f"npc {game} {step} {seat}")


def play(tavern: Tavern, playing: Match, seat: int, style: str) -> None:
    """Think and move, for a face that has nothing else to do meanwhile."""
    seed = tavern.rng.getrandbits(64)
    move(tavern, playing, seat, None if playing.rolling else think(playing.state, style, seed))


def _onlookers(playing: Match) -> list[Person]:
    near = [playing.table.house, *playing.table.seated]
    return [who for who in near if who.kind == "npc"]


def take_offers(tavern: Tavern, playing: Match) -> None:
    """Each player's open offer goes to the first NPC at the table who likes the price."""
    for bet in side_bets.live(tavern, playing.id):
        if bet.taker or bet.backer.kind == "npc":
            continue
        back = (1 - side_bets.chance(playing, bet.claim)) * (bet.stake + bet.against) / bet.against
        for who in _onlookers(playing):
            if back >= WANTS[str(who.style)] and bet.against <= who.means * RISKS:
                with suppress(TavernError):
                    tavern.do(side_bets.Accept(person=who.id, bet=bet.id))
                    break


def make_offer(tavern: Tavern, playing: Match) -> None:
    """Now and then an NPC offers a small bet at fair stakes, once for any roll."""
    if not side_bets.pausing(tavern, playing):
        return
    key = f"offer {playing.id} {playing.step}"
    rng, stake = Random(key), side_bets.usual_stake(playing)
    willing = [who for who in _onlookers(playing) if stake <= who.means * RISKS]
    if willing and rng.random() < OFFERS and (claims := list(side_bets.claims_on_offer(playing))):
        claim, who = rng.choice(claims), rng.choice(willing)
        terms = {"kind": claim.kind, "seat": claim.seat, "stake": stake, "person": who.id}
        with suppress(TavernError):
            tavern.do(
                side_bets.Offer.read({"game": playing.id, "step": playing.step} | terms), key=key
            )
