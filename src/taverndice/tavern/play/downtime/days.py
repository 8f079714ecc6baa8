"""Playing the days of downtime. It needs no campaign, so it is done as a sum."""

from fractions import Fraction
from random import Random
from typing import NamedTuple

from taverndice.core.game import Rules
from taverndice.core.moves import Roll
from taverndice.core.prompts import Over
from taverndice.games.registry import game_of
from taverndice.tavern.play.cheating import faces, merits
from taverndice.tavern.play.dealing.playing_out import honest_move
from taverndice.tavern.play.tables.matches import MAX_MOVES
from taverndice.tavern.rows.move_rows import NewMove, new_move


class Booking(NamedTuple):
    rules: Rules
    stake: int
    styles: tuple[str, ...]  # by seat, the character's first
    crooked: Fraction  # the share of their rolls that the place switches
    seed: int


class Played(NamedTuple):
    first: int
    moves: list[NewMove]
    ended: str
    net: tuple[int, ...]


def games_a_day(rules: Rules) -> int:
    return 20 if rules.banked else 3


def play_day(booking: Booking, day: int) -> list[Played]:
    """Where a purse runs out is found later, as the games are written."""
    rng = Random(f"{booking.seed} {day}")
    return [_play_game(booking, rng) for _ in range(games_a_day(booking.rules))]


def _play_game(booking: Booking, rng: Random) -> Played:
    rules = booking.rules
    seats = len(booking.styles)
    first = 0 if rules.banked else rng.randrange(seats)
    state = game_of(rules).start(rules, booking.stake, seats, first)
    moves: list[NewMove] = []
    ended = "played"
    while not isinstance(state.prompt, Over):
        move, dice = honest_move(state, booking.styles, rng)
        if dice and isinstance(move, Roll) and move.seat == 0 and rng.random() < booking.crooked:
            move = faces.worse(merits.weigh(state, 0), move, faces.fair(dice, 0, rng))
        moves.append(new_move(len(moves) + 1, state.round, move, dice, by_npc=True))
        state = state.apply(move)
        if state.between_rounds and len(moves) >= MAX_MOVES:
            state = state.call_time()
            ended = "time"
    return Played(first, moves, ended, state.prompt.net)
