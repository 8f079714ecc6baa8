"""What can be said of the next roll, how likely it is, and what a fair bet on it would be."""

from fractions import Fraction

from taverndice.core.claims import Claim
from taverndice.core.errors import TavernError
from taverndice.core.money import MAX_AMOUNT
from taverndice.core.text import listed, quoted
from taverndice.core.wording import Phrase, phrase
from taverndice.tavern.play.tables.matches import Match


def as_phrase(playing: Match, claim: Claim) -> Phrase:
    kind = playing.game.claims[claim.kind]
    return phrase(kind.phrase, who=playing.names[claim.seat], number=claim.number)


def words(playing: Match, claim: Claim) -> str:
    return playing.game.wording.words(as_phrase(playing, claim))


def chance(playing: Match, claim: Claim) -> Fraction:
    kinds = playing.game.claims
    if claim.kind not in kinds:
        raise TavernError(f"{quoted(claim.kind)} is not a claim. Choose {listed(kinds, 'or')}.")
    kind = kinds[claim.kind]
    state = playing.position.before_roll
    seats = state.prompt.seats if kind.needs_roller else range(len(playing.owners))
    if claim.seat not in seats or not kind.applies(state):
        rollers = listed(playing.names[seat] for seat in state.prompt.seats)
        raise TavernError(f"The next roll, by {rollers}, takes no such bet. Pick another claim.")
    if why_not := kind.unpriced(state):
        raise TavernError(why_not)
    return kind.chance(state, claim)


def doubt(playing: Match, claim: Claim) -> Fraction:
    """The chance of a claim that can be bet on."""
    odds = chance(playing, claim)
    if odds in (0, 1):
        sure = "is certain" if odds else "cannot happen"
        raise TavernError(f'"{words(playing, claim)}" {sure}. Pick a claim that is in doubt.')
    return odds


def on_offer(playing: Match) -> dict[Claim, Fraction]:
    """Claims that the next roll leaves in doubt, leaving out those that need a number."""
    state = playing.state
    every = [
        Claim(key, seat)
        for key, kind in playing.game.claims.items()
        if kind.is_open(state) and not kind.takes_number
        for seat in state.prompt.seats
    ]
    chances = {claim: chance(playing, claim) for claim in every}
    return {claim: odds for claim, odds in chances.items() if 0 < odds < 1}


def why_not_offered(playing: Match) -> list[str]:
    kinds = (kind for kind in playing.game.claims.values() if kind.applies(playing.state))
    return [why for kind in kinds if (why := kind.unpriced(playing.state))]


def turns_on(playing: Match, claim: Claim, seat: int) -> bool:
    """Whether this seat's roll bears on the claim."""
    return claim.seat == seat or not playing.game.claims[claim.kind].needs_roller


def usual_stake(playing: Match) -> int:
    return max(playing.stake // 10, 1)


def fair_stake(stake: int, likelihood: Fraction) -> int:
    """What the other side should put up, to the nearest coin."""
    return min(max(round(stake * (1 - likelihood) / likelihood), 1), MAX_AMOUNT)
