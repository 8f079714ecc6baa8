"""A character's colour and badge, by which they are known at a glance."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# In the order that they are given out. There are enough for twelve sitters and a banker.
COLOURS = (
    *("red", "blue", "green", "purple", "orange", "teal", "pink"),
    *("yellow", "silver", "indigo", "brown", "mint", "ivory"),
)
# The ready cast and the places have others, which are theirs alone.
BADGES = (
    *("star", "moon", "sword", "flame", "shield", "leaf", "bolt"),
    *("key", "cat", "skull", "heart", "tower", "fish", "gem"),
)


class Emblem(NamedTuple):
    colour: str
    badge: str


OF_A_PLACE = Emblem("ivory", "lantern")


def fresh(*circles: Iterable[Emblem]) -> Emblem:
    """The colour and the badge that are least worn in the first circle, and then in the next."""
    worn = [list(circle) for circle in circles]
    colours = [Counter(emblem.colour for emblem in circle) for circle in worn]
    badges = [Counter(emblem.badge for emblem in circle) for circle in worn]
    return Emblem(_rarest(COLOURS, colours), _rarest(BADGES, badges))


def _rarest(choices: Sequence[str], counts: list[Counter[str]]) -> str:
    return min(choices, key=lambda choice: [count[choice] for count in counts])
