"""Where every face comes from. A trick only decides which faces are shown, and only here."""

from collections.abc import Iterator
from random import Random

from taverndice.core.dice import Dice
from taverndice.core.moves import Roll
from taverndice.tavern.play.cheating import tricks
from taverndice.tavern.play.cheating.merits import Merits
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.rows import move_rows
from taverndice.tavern.tavern import Tavern


def fair(dice: Dice, seat: int, rng: Random) -> Roll:
    return Roll.of(seat, *(rng.randint(1, dice.sides) for _ in range(dice.count)))


def seen_before(tavern: Tavern, playing: Match, seat: int, dice: Dice) -> Roll | None:
    """Use up an undone roll of the same dice in this round. It is the answer, if it stands."""
    for seen in move_rows.seen_rolls(tavern, playing.id, playing.state.round):
        if seen.seat == seat and seen.dice == str(dice):
            move_rows.use_up(tavern, seen.id)
            return seen.roll if seen.again == "same" and seen.virtual_roll else None
    return None


def tampered(tavern: Tavern, playing: Match, dice: Dice, honest: Roll, merits: Merits) -> Roll:
    """What is shown. The house has its hands on the dice before the player does."""
    if not merits:
        return honest
    rng = tavern.secret_rng
    seat = honest.seat
    dealt = honest
    share = tricks.crooked_share(tavern, playing, seat)
    if share and rng.random() < share:
        dealt = worse(merits, honest, fair(dice, seat, rng))
        tricks.by_the_house(tavern, playing, honest, dealt)
    kind = tricks.due(tavern, playing, seat)
    if not kind:
        return dealt
    others = [fair(dice, seat, rng)] if kind == "switch" else list(_nudges(dice, dealt))
    shown = max([dealt, *others], key=lambda roll: merits[roll.total])  # the first of the best
    tricks.by_the_seat(tavern, playing, kind, dealt, shown)
    return shown


def worse(merits: Merits, first: Roll, second: Roll) -> Roll:
    return second if merits and merits[second.total] < merits[first.total] else first


def _nudges(dice: Dice, roll: Roll) -> Iterator[Roll]:
    """With one die turned up a pip, then with one turned down."""
    for pip in (1, -1):
        for index, face in enumerate(roll.faces):
            if 1 <= face + pip <= dice.sides:
                faces = list(roll.faces)
                faces[index] += pip
                yield Roll.of(roll.seat, *faces)
