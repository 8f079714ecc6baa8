"""Where every face comes from. A trick only decides which faces are shown, and only here."""

from fractions import Fraction
from random import Random

from taverndice.core.dice import Dice
from taverndice.core.game import State
from taverndice.core.moves import Roll
from taverndice.games.registry import game_of
from taverndice.tavern.play.cheating import tricks
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.rows import move_rows
from taverndice.tavern.tavern import Tavern


def roll(tavern: Tavern, playing: Match, seat: int, dice: Dice, typed: str | None) -> Roll:
    standing = _seen_before(tavern, playing, seat, dice)
    if typed is not None:
        return dice.read(seat, typed)
    if standing:
        tavern.tell("roll-stands", playing.table.id, playing.id)
        return Roll.of(seat, *standing)
    shown, state, rng = fair(dice, seat, tavern.rng), playing.state, tavern.secret_rng
    if not tricks.allowed(tavern, playing.table.id) or _merit(state, shown) is None:
        return shown
    # The house has its hands on the dice before the player does.
    if rng.random() < tricks.crooked_share(tavern, playing, seat):
        first, shown = shown, _worse(state, shown, fair(dice, seat, rng))
        tricks.by_the_place(tavern, playing, first, shown)
    if kind := tricks.due(tavern, playing, seat):
        others = [fair(dice, seat, rng)] if kind == "switch" else _nudges(dice, shown)
        first, shown = shown, _best(state, shown, *others)
        tricks.by_the_seat(tavern, playing, kind, first, shown)
    return shown


def fair(dice: Dice, seat: int, rng: Random) -> Roll:
    return Roll.of(seat, *(rng.randint(1, dice.sides) for _ in range(dice.count)))


def crooked(state: State, dice: Dice, first: Roll, share: Fraction, rng: Random) -> Roll:
    """For downtime, where nobody is watching."""
    return _worse(state, first, fair(dice, first.seat, rng)) if rng.random() < share else first


def _merit(state: State, shown: Roll) -> Fraction | int | None:
    return game_of(state.rules).strategy.merit(state, shown.seat, shown)


def _best(state: State, *rolls: Roll) -> Roll:
    """The first of those that are as good."""
    return max(rolls, key=lambda it: _merit(state, it) or 0)


def _worse(state: State, first: Roll, second: Roll) -> Roll:
    return min(first, second, key=lambda it: _merit(state, it) or 0)


def _nudges(dice: Dice, shown: Roll) -> list[Roll]:
    """With one die turned up a pip, then with one turned down."""
    return [
        Roll.of(shown.seat, *shown.faces[:at], face + pip, *shown.faces[at + 1 :])
        for pip in (1, -1)
        for at, face in enumerate(shown.faces)
        if 1 <= face + pip <= dice.sides
    ]


def _seen_before(tavern: Tavern, playing: Match, seat: int, dice: Dice) -> list[int]:
    """Use up an undone roll of the same dice in this round. Its faces, if they stand."""
    for seen in move_rows.seen_rolls(tavern, playing.id, playing.state.round):
        if seen.seat == seat and seen.dice == str(dice):
            move_rows.use_up(tavern, seen.id)
            return list(seen.roll.faces) if seen.again == "same" and seen.virtual_roll else []
    return []
