"""The program plays every seat to the end, a slice of moves at a time, each thought out first."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from taverndice.core.dice import Dice
from taverndice.core.game import State
from taverndice.core.moves import Choose, Move, Roll
from taverndice.core.prompts import Choosing, Over
from taverndice.games.registry import game_of
from taverndice.tavern.play.cheating import faces, merits, tricks
from taverndice.tavern.play.cheating.merits import Merits
from taverndice.tavern.play.dealing import moves
from taverndice.tavern.play.tables import matches
from taverndice.tavern.play.tables.matches import MAX_MOVES, Match
from taverndice.tavern.rows import game_rows
from taverndice.tavern.tavern import Command, Id, NotYet, Stale, Tavern


class Foreseen(NamedTuple):
    move: Move  # an honest one
    dice: Dice | None
    merits: Merits


def honest_move(state: State, styles: Sequence[str], rng: Random) -> tuple[Move, Dice | None]:
    prompt = state.prompt
    assert not isinstance(prompt, Over)
    seat = prompt.seats[0]
    if isinstance(prompt, Choosing):
        return Choose(seat, game_of(state.rules).strategy.choose(state, styles[seat], rng)), None
    return faces.fair(prompt.dice[seat], seat, rng), prompt.dice[seat]


def foresee(
    state: State, styles: Sequence[str], seed: int, made: int, weigh: bool
) -> list[Foreseen]:
    """Up to the end of the next roll on which anyone could cheat.

    What follows depends on the faces shown. It stops there whether or not anyone does cheat, or
    else the length of a slice would give them away.
    """
    rng = Random(f"{seed} {made}")
    ahead: list[Foreseen] = []
    while not isinstance(state.prompt, Over):
        move, dice = honest_move(state, styles, rng)
        ahead.append(Foreseen(move, dice, merits.weigh(state, move.seat) if dice and weigh else {}))
        if dice and len(state.prompt.seats) == 1 and not state.between_rounds:
            break
        state = state.apply(move)
    return ahead


def begin(tavern: Tavern, playing: Match) -> None:
    if not playing.played_out:
        game_rows.update(tavern, playing.id, played_out=True, seed=tavern.rng.getrandbits(63))


class PlayOut(Command):
    verb = "play-out"
    game: Id

    def check(self, tavern: Tavern) -> None:
        matches.match(tavern, self.game).check_open()

    def run(self, tavern: Tavern) -> None:
        playing = matches.match(tavern, self.game)
        begin(tavern, playing)
        tavern.tell("played-out", playing.table.id, playing.id)


def progress(playing: Match) -> str:
    made = f"Playing out game {playing.id}: move {playing.position.moves:,}"
    return f"{made}…" if playing.rules.banked else f"{made}, with time called at {MAX_MOVES:,}…"


def next_slice(playing: Match) -> "PlaySlice":
    return PlaySlice(game=playing.id, step=playing.step, made=playing.position.moves)


class PlaySlice(Command):
    in_night = False  # the morning after, closing up still ends last night's games
    game: Id
    step: Id
    made: int  # how many moves it follows
    answer: list[Foreseen] | None = None

    def check(self, tavern: Tavern) -> None:
        playing = matches.match(tavern, self.game)
        moved = (playing.step, playing.position.moves) != (self.step, self.made)
        if moved or not (playing.played_out and playing.waiting):
            raise Stale("The game has moved on since then.")

    def run(self, tavern: Tavern) -> None:
        if self.answer is None:
            raise self._to_foresee(tavern)
        for move, dice, worth in self.answer:
            playing = matches.match(tavern, self.game)
            if dice and isinstance(move, Roll):
                if standing := moves.standing_roll(tavern, playing, move.seat, dice):
                    moves.make(tavern, playing, standing, dice)
                    return  # the rest was foreseen for another roll
                move = faces.tampered(tavern, playing, dice, move, worth)
            moves.make(tavern, playing, move, dice)

    def _to_foresee(self, tavern: Tavern) -> NotYet:
        playing = matches.match(tavern, self.game)
        styles = [str(playing.style(seat)) for seat in range(len(playing.owners))]
        seed = game_rows.get(tavern, self.game).seed
        weigh = any(tricks.could_be_tampered(tavern, playing, seat) for seat in playing.rollers)
        work = partial(foresee, playing.state, styles, seed, self.made, weigh)
        return NotYet(self, work, playing.rules.solves_slowly(styles), progress(playing))
