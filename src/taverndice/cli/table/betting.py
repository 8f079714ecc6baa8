"""Making a side bet at the terminal, a question at a time. An empty answer backs out."""

import re

from taverndice.cli.output import columns, say
from taverndice.cli.table.asking import ask
from taverndice.core.claims import Claim
from taverndice.core.errors import TavernError
from taverndice.core.text import listed, percent, quoted, tidy
from taverndice.tavern.people import cast, characters
from taverndice.tavern.play import npc_play, side_bets
from taverndice.tavern.play.matches import Match
from taverndice.tavern.tavern import Tavern


def take(tavern: Tavern, playing: Match) -> bool:
    """Ask after each open offer. Whether anyone took one."""
    show, taken = tavern.coins.show, False
    for bet in side_bets.live(tavern, playing.id):
        if not bet.taker:
            words = side_bets.words(playing, bet.claim)
            say(f"{bet.backer.name} has {show(bet.stake)} that {words}.")
            taken |= _find_taker(
                tavern, bet.id, f"Who puts up {show(bet.against)} against it? (Enter passes)"
            )
    return taken


def offer(tavern: Tavern, playing: Match) -> None:
    side_bets.check_open(tavern, playing)
    coins = tavern.coins
    who = ask("Who offers a bet?", lambda name: name and cast.anyone(tavern, name))
    if not who:
        return
    listing = side_bets.claims_on_offer(playing)
    columns(
        [number, percent(odds, 0), side_bets.words(playing, claim)]
        for number, (claim, odds) in enumerate(listing.items(), 1)
    )
    question = "On what? (a number above, or: over 3, under 4, shows 6)"
    claim = ask(question, lambda typed: _claim(playing, list(listing), typed) if typed else None)
    if not claim:
        return
    side_bets.check_not_own_roll(playing, characters.person(tavern, who), claim)
    odds = side_bets.chance(playing, claim)
    say(f"The chance that {side_bets.words(playing, claim)} is {odds}, or {percent(odds)}.")
    stake = ask("For how much?", coins.parse, coins.show(side_bets.usual_stake(playing)))
    against = ask(
        "Against how much? Fair is", coins.parse, coins.show(side_bets.fair_stake(stake, odds))
    )
    terms = {"game": playing.id, "step": playing.step, "stake": stake, "against": against}
    made = tavern.do(side_bets.Offer.read({"person": who, **vars(claim), **terms}))
    if not _find_taker(tavern, made, "Who takes it? (Enter leaves it to the NPCs)"):
        npcs_act(tavern, playing, "take")


def npcs_act(tavern: Tavern, playing: Match, kind: str) -> None:
    for step in npc_play.next_steps(tavern, playing.table.id, "terminal"):
        if step.kind == kind and step.game == playing.id:
            tavern.attempt(step.command)


def _find_taker(tavern: Tavern, bet_id: int, question: str) -> bool:
    def accept(name: str) -> bool:
        if name:
            tavern.do(side_bets.Accept(person=cast.anyone(tavern, name), bet=bet_id))
        return bool(name)

    return ask(question, accept)


def _claim(playing: Match, listing: list[Claim], typed: str) -> Claim:
    """Read "2", "busts", "over 3" or "Bram over 10"."""
    numbered = {str(number): claim for number, claim in enumerate(listing, 1)}
    kinds, text = playing.game.claims, tidy(typed)
    if text in numbered:
        return numbered[text]
    found = re.fullmatch(rf"(?:(.+) )?({'|'.join(kinds)}) ?(\d{{1,6}})?", text)
    if not found or kinds[found[2]].takes_number != bool(found[3]):
        forms = (key + " N" * kind.takes_number for key, kind in kinds.items())
        raise TavernError(f"{quoted(typed)} is not a claim. Type {listed(forms, 'or')}.")
    named = [seat for seat, name in enumerate(playing.names) if tidy(name) == found[1]]
    seats = named if found[1] else playing.waiting
    if len(seats) != 1:
        example = f"{playing.names[playing.waiting[0]]} {text[found.start(2) :]}"
        raise TavernError(f'Say whose roll it is about, as in "{example}".')
    claim = Claim(found[2], seats[0], int(found[3] or 0))
    side_bets.doubt(playing, claim)
    return claim
