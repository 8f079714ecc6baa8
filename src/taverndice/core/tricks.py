"""The arithmetic of tricks, which the tavern plays and the workshop prices."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from taverndice.core.errors import Unreadable
from taverndice.core.numbers import parse_percent, parse_whole, show_percent
from taverndice.core.text import listed, quoted, tidy

Trick = Literal["switch", "nudge"]
Ruling = Literal["forfeit", "void", "dismiss"]

PENALTIES: dict[Trick, int] = {"switch": 0, "nudge": 5}
WARINESS = 2  # added to everyone's notice by each earlier trick of that character's night
CHECK_DIE = 20
FUMBLE = 1  # the face that the whole room sees

SLEIGHTS = range(-10, 31)
USUAL_SLEIGHT = 0
NOTICES = range(41)
USUAL_NOTICE = 10


def parse_trick(typed: object) -> Trick:
    for trick in PENALTIES:
        if tidy(typed) == trick:
            return trick
    raise Unreadable(f"{quoted(typed)} is not a trick. Choose {listed(PENALTIES, 'or')}.")


def parse_crooked(typed: object) -> Fraction:
    """The share of rolls that a crooked house switches."""
    share = parse_percent(typed)
    if not 0 <= share <= 1:
        raise Unreadable(f"A house can switch 0% to 100% of rolls, not {show_percent(share)}.")
    return share


def parse_notice(typed: object) -> int:
    notice = parse_whole(typed, NOTICES[0], NOTICES[-1])
    if tidy(typed).startswith("+"):
        raise Unreadable(
            f"{quoted(typed)} looks like a bonus, and notice is a passive score. "
            f"Type {USUAL_NOTICE + notice} for a bonus of +{notice}, or else {notice}."
        )
    return notice


def check(trick: Trick, face: int, sleight: int) -> int:
    return face + sleight - PENALTIES[trick]


def seen(trick: Trick, face: int, sleight: int, notice: int, earlier: int = 0) -> bool:
    """Whether one onlooker sees the trick, where the check's die shows this face."""
    return face == FUMBLE or check(trick, face, sleight) < notice + WARINESS * earlier


def chance_seen(trick: Trick, sleight: int, notice: int, earlier: int = 0) -> Fraction:
    faces = range(1, CHECK_DIE + 1)
    return Fraction(sum(seen(trick, face, sleight, notice, earlier) for face in faces), CHECK_DIE)


def ruled_nets(ruling: str, seat: int | None, stake: int, holds: Sequence[int]) -> tuple[int, ...]:
    """Each seat's result in a game that is void. A forfeit's odd coins go in seat order."""
    if ruling != "forfeit" or seat is None:
        return (0,) * len(holds)
    lost = min(stake, holds[seat])
    share, odd = divmod(lost, len(holds) - 1)
    others = [share + (place < odd) for place in range(len(holds) - 1)]
    return (*others[:seat], -lost, *others[seat:])
