"""What the program does next at a table, and how long it lets people wait for it."""

from functools import partial
from typing import Literal, NamedTuple

from taverndice.analysis.table_sums import think
from taverndice.core.moves import Option
from taverndice.tavern.play.bets import npc_bets, pausing
from taverndice.tavern.play.dealing import playing_out
from taverndice.tavern.play.dealing.moves import MoveCommand, Pick, Throw
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.tables import formats, matches, tables
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.rows import bet_rows, game_rows
from taverndice.tavern.rows.table_rows import Driver
from taverndice.tavern.tavern import Command, NotYet, Stale, Tavern, tracked

BETTING_BEATS = 8  # how long an NPC holds the dice while bets are made
OFFER_BEATS = 4  # how long people have at an offer before an NPC takes it
ROUND_BEATS = 5  # time to take in how a round went


class Chore(NamedTuple):
    """It is due once it has stood unchanged for so many beats."""

    kind: Literal["start", "move", "offer", "take"]
    table: int
    game: int | None
    beats: int
    command: Command
    bets: int = 0  # how many are on the roll, so that each new one starts the wait again


@tracked
def chores(tavern: Tavern, table_id: int, driver: Driver) -> tuple[Chore, ...]:
    """What is due from the process that is this driver. Games at one table go on side by side."""
    terms = tables.terms(tavern, table_id)
    if not terms.open:
        return ()
    found = list(_starts(tavern, table_id)) if terms.driver == driver else []
    for game_id in game_rows.open_games(tavern, table_id):
        found += _in_game(tavern, game_id, driver)
    return tuple(found)


def take(tavern: Tavern, chore: Chore) -> None:
    """Do it, unless it has been overtaken."""

    def if_still_due() -> None:
        if chore in chores(tavern, chore.table, tables.terms(tavern, chore.table).driver):
            tavern.do(chore.command)

    tavern.persist(if_still_due)


class _Think(MoveCommand):
    answer: Option | None = None

    def check(self, tavern: Tavern) -> None:
        if not self.due(tavern).style(self.seat):
            raise Stale("Its owner has taken that seat back.")

    def run(self, tavern: Tavern) -> None:
        option = self._choose(tavern) if self.answer is None else self.answer
        tavern.do(Pick(game=self.game, step=self.step, seat=self.seat, option=option))

    def _choose(self, tavern: Tavern) -> Option:
        playing = matches.match(tavern, self.game)
        style = str(playing.style(self.seat))
        work = partial(think, playing.state, style, tavern.rng.getrandbits(64))
        if playing.rules.needs_solver(style):
            raise NotYet(self, work, slow=playing.rules.solves_slowly([style]))
        return work()


@tracked
def _starts(tavern: Tavern, table_id: int) -> tuple[Chore, ...]:
    at = tables.table(tavern, table_id)
    starts = [Start(table=at.id, person=who) for who in formats.of(tavern, at).unasked()]
    beats = 0 if at.terms.hurried else ROUND_BEATS
    possible = [start for start in starts if not tavern.refusal(start)]
    return tuple(Chore("start", at.id, None, beats, start) for start in possible)


@tracked
def _in_game(tavern: Tavern, game_id: int, driver: Driver) -> tuple[Chore, ...]:
    playing = matches.match(tavern, game_id)
    where = (playing.table.id, game_id)
    if playing.npcs_wait or playing.accused:
        return ()
    if playing.played_out:  # by any driver, since nobody is waited for
        return (Chore("move", *where, 0, playing_out.next_slice(playing)),)
    if playing.table.driver != driver:
        return ()
    found = []
    if offer := npc_bets.offer(tavern, playing):
        found.append(Chore("offer", *where, 0, offer))
    for accept in npc_bets.takers(tavern, playing):
        found.append(Chore("take", *where, OFFER_BEATS, accept))
    if move := _move(tavern, playing):
        found.append(move)
    return tuple(found)


def _move(tavern: Tavern, playing: Match) -> Chore | None:
    seat = next((seat for seat in playing.waiting if playing.style(seat)), None)
    if seat is None:
        return None
    paused = pausing.is_paused(tavern, playing)
    if playing.table.hurried:
        beats = 0
    elif paused:
        beats = BETTING_BEATS
    else:
        beats = ROUND_BEATS if playing.state.between_rounds and playing.state.round > 1 else 1
    bets = len(bet_rows.live(tavern, playing.id)) if paused else 0
    kind = Throw if playing.rolling else _Think
    move = kind(game=playing.id, step=playing.step, seat=seat)
    return Chore("move", playing.table.id, playing.id, beats, move, bets)
