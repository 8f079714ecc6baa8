"""What the program does next at a table. It thinks outside any transaction, and sends commands."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import Literal, NamedTuple

from taverndice.core.game import State
from taverndice.core.moves import Option
from taverndice.games.registry import game_of
from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import Person
from taverndice.tavern.play.bets import claims, offers, pausing
from taverndice.tavern.play.dealing.clock import LastCall
from taverndice.tavern.play.dealing.moves import Pick, Throw
from taverndice.tavern.play.dealing.start_and_end import Start, drop_accusation
from taverndice.tavern.play.tables import formats, matches, tables
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.play.tables.tables import Driver
from taverndice.tavern.rows import (
    bet_rows,
    game_rows,
)
from taverndice.tavern.tavern import Command, Tavern, tracked

# The least that each style wants back, on average, for each coin that it puts on a side bet.
WANTS = {"perfect": 1.02, "steady": 0.95, "naive": 0.85, "reckless": 0.7, "random": 0.5}
RISKS = Fraction(1, 4)  # the most of a purse that goes on one side bet
OFFERS = 0.35  # how often one of them offers a bet, at a table that pauses

BETTING_BEATS = 8  # how long an NPC holds the dice while bets are made
OFFER_BEATS = 4  # how long people have at an offer before an NPC takes it
ROUND_BEATS = 5  # time to take in how a round went


class Step(NamedTuple):
    """It is due once it has stood unchanged for so many beats."""

    kind: Literal["start", "move", "offer", "take", "clock"]
    game: int | None
    beats: int
    command: Command
    since: int = 0  # a change in it starts the wait again
    thinking: tuple[State, str] | None = None  # for a choice: the state and the style
    not_before: int = 0  # in Unix seconds

    def having_chosen(self, option: Option | None) -> Command:
        return self.command.model_copy(update={"option": option}) if self.thinking else self.command


def think(state: State, style: str, seed: int) -> Option:
    """It takes no tavern, so that a worker process can run it."""
    return game_of(state.rules).strategy.choose(state, style, Random(seed))


@tracked
def next_steps(tavern: Tavern, table_id: int, driver: Driver) -> tuple[Step, ...]:
    """What is due from the process that is this driver. Games at one table go on side by side."""
    if not (terms := tables.terms(tavern, table_id)).open:
        return ()
    steps = list(_starts(tavern, table_id)) if terms.driver == driver else []
    for game_id in (games := matches.open_games(tavern, table_id)):
        steps += _in_game(tavern, game_id, driver)
    if terms.deadline and not (games or terms.last_call):
        steps.append(Step("clock", None, 0, LastCall(table=table_id), not_before=terms.deadline))
    return tuple(steps)


def take(tavern: Tavern, step: Step) -> None:
    """Think and act at once, for a process that has nothing else to do meanwhile."""
    option = step.thinking and think(*step.thinking, tavern.rng.getrandbits(64))
    tavern.do(step.having_chosen(option))


def play_out(tavern: Tavern, game_id: int) -> None:
    """Play every seat to the game's end, or to the end of its last round."""
    game_rows.update(tavern, game_id, played_out=True)
    drop_accusation(tavern, game_id)
    while step := _move(tavern, matches.match(tavern, game_id)):
        take(tavern, step)


@tracked
def _starts(tavern: Tavern, table_id: int) -> tuple[Step, ...]:
    at = tables.table(tavern, table_id)
    starts = (Start(table=at.id, person=who) for who in formats.of(tavern, at).unasked())
    beats = ROUND_BEATS * (not at.terms.hurried)
    return tuple(Step("start", None, beats, it) for it in starts if not tavern.refusal(it))


@tracked
def _in_game(tavern: Tavern, game_id: int, driver: Driver) -> tuple[Step, ...]:
    playing = matches.match(tavern, game_id)
    if playing.npcs_wait or playing.accused:
        return ()
    if not (playing.table.driver == driver or playing.played_out):
        return ()
    return (*_side_bets(tavern, playing), *filter(None, [_move(tavern, playing)]))


def _move(tavern: Tavern, playing: Match) -> Step | None:
    usual = playing._replace(played_out=False)
    for seat in sorted(playing.waiting, key=lambda seat: not usual.style(seat)):  # NPCs first
        if style := playing.style(seat):
            game, step, state, bets = playing.id, playing.step, playing.state, 0
            beats = ROUND_BEATS if state.between_rounds and state.round > 1 else 1
            if pausing.is_paused(tavern, playing):
                beats, bets = BETTING_BEATS, len(bet_rows.live(tavern, game))
            beats *= not (playing.played_out or playing.table.hurried)
            if playing.rolling:
                return Step("move", game, beats, Throw(game=game, step=step, seat=seat), bets)
            pick = Pick(game=game, step=step, seat=seat, option="")
            return Step("move", game, beats, pick, thinking=(state, style))
    return None


def _side_bets(tavern: Tavern, playing: Match) -> Iterator[Step]:
    if not (playing.table.pauses or bet_rows.live(tavern, playing.id)):
        return
    at = tables.table(tavern, playing.table.id)
    near = (who for who in (at.house, *at.seated) if who and who.kind == "npc")
    onlookers = [characters.person(tavern, who.id) for who in near]
    if pausing.is_paused(tavern, playing) and (offer := _offer(tavern, playing, onlookers)):
        yield Step("offer", playing.id, 0, offer)
    for bet in bet_rows.live(tavern, playing.id):
        if bet.taker or characters.member(tavern, bet.backer).kind == "npc":
            continue
        back = (1 - claims.chance(playing, bet.claim)) * (bet.stake + bet.against) / bet.against
        for who in onlookers:
            accept = offers.Accept(person=who.id, bet=bet.id)
            liked = back >= WANTS[str(who.style)] and bet.against <= who.means * RISKS
            if liked and not tavern.refusal(accept):
                yield Step("take", playing.id, OFFER_BEATS, accept)
                break


def _offer(tavern: Tavern, playing: Match, onlookers: list[Person]) -> Command | None:
    """Now and then an NPC offers a small bet at fair stakes, once for any roll."""
    rng, stake = Random(f"offer {playing.id} {playing.step}"), claims.usual_stake(playing)
    willing = [who for who in onlookers if stake <= who.means * RISKS]
    if not willing or rng.random() >= OFFERS:
        return None
    made = bet_rows.made_at(tavern, playing.id, playing.step)
    open_claims = list(claims.on_offer(playing))
    if not open_claims or any(characters.member(tavern, bet.backer).kind == "npc" for bet in made):
        return None
    claim, who = rng.choice(open_claims), rng.choice(willing)
    offer = offers.Offer(
        person=who.id, game=playing.id, step=playing.step, stake=stake, **vars(claim)
    )
    return None if tavern.refusal(offer) else offer
