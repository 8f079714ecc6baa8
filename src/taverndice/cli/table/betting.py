"""Making a side bet at the terminal, a question at a time. An empty answer backs out."""

import re
from collections.abc import Callable

from taverndice.cli.output import columns, say
from taverndice.cli.table.asking import ask
from taverndice.core.claims import Claim
from taverndice.core.errors import TavernError
from taverndice.core.money import MAX_AMOUNT
from taverndice.core.names import unquoted
from taverndice.core.text import listed, percent, quoted, tidy
from taverndice.core.wagers import part_of_purse
from taverndice.tavern.people import cast, characters
from taverndice.tavern.play.bets import claims, offers
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.rows import (
    bet_rows,
)
from taverndice.tavern.tavern import Tavern


def take(tavern: Tavern, playing: Match) -> bool:
    """Ask after each open offer. Whether anyone took one."""
    show, taken = tavern.coins.show, False
    for bet in bet_rows.live(tavern, playing.id):
        if not bet.taker:
            words = claims.words(playing, bet.claim)
            say(f"{characters.member(tavern, bet.backer).name} has {show(bet.stake)} that {words}.")
            taken |= _find_taker(
                tavern, bet.id, f"Who puts up {show(bet.against)} against it? (Enter passes)"
            )
    return taken


def offer(tavern: Tavern, playing: Match) -> None:
    offers.check_open(tavern, playing)
    coins = tavern.coins
    who = _ask_who(tavern, "Who offers a bet?")
    if not who:
        return
    listing = claims.on_offer(playing)
    columns(
        [number, percent(odds, 0), claims.words(playing, claim)]
        for number, (claim, odds) in enumerate(listing.items(), 1)
    )
    question = "On what? (a number above, or: over 3, under 4, shows 6)"
    claim = ask(question, lambda typed: _claim(playing, list(listing), typed) if typed else None)
    if not claim:
        return
    offers.check_not_own_roll(playing, backer := characters.person(tavern, who), claim)
    odds = claims.chance(playing, claim)
    say(f"The chance that {claims.words(playing, claim)} is {odds}, or {percent(odds)}.")

    def amount(typed: str) -> int:
        part = part_of_purse(typed, backer.back.purse, range(1, MAX_AMOUNT + 1))
        return coins.parse(typed) if part is None else part

    stake = ask("For how much?", amount, coins.show(claims.usual_stake(playing)))
    against = ask(
        "Against how much? Fair is", coins.parse, coins.show(claims.fair_stake(stake, odds))
    )
    terms = {"game": playing.id, "step": playing.step, "stake": stake, "against": against}
    made = tavern.do(offers.Offer.read({"person": who, **vars(claim), **terms}))
    _find_taker(tavern, made, "Who takes it? (Enter leaves it to the NPCs)")


def _find_taker(tavern: Tavern, bet: int, question: str) -> bool:
    return bool(
        _ask_who(tavern, question, lambda who: tavern.do(offers.Accept(person=who, bet=bet)))
    )


def _ask_who(tavern: Tavern, question: str, then: Callable[[int], object] = id) -> int | None:
    def read(name: str) -> int | None:
        if who := cast.anyone(tavern, unquoted(name)) if name else None:
            then(who)
        return who

    return ask(question, read, names=(who.name for who in characters.roster(tavern)))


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
    claims.doubt(playing, claim)
    return claim
