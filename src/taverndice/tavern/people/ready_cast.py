"""The NPCs that every campaign can call on. Each enters it when first wanted."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from taverndice.core.models import Model
from taverndice.core.styles import DEFAULT_STYLE
from taverndice.core.text import clean_line, tidy
from taverndice.core.tricks import USUAL_NOTICE, USUAL_SLEIGHT, Trick
from taverndice.tavern.people.emblems import Emblem

NPC_PURSE = 1_000  # in the main coin

Mood = Literal["won", "lost", "jackpot"]
Saying = Annotated[str, BeforeValidator(lambda typed: clean_line(typed, "line", 200))]
Patter = dict[Mood, Annotated[list[Saying], Field(max_length=20)]]


class Regular(Model):
    name: str
    style: str = DEFAULT_STYLE
    purse: int = NPC_PURSE
    sleight: int = USUAL_SLEIGHT
    notice: int = USUAL_NOTICE
    habit: Trick | None = None
    emblem: Emblem | None = None
    patter: Patter = Field(default_factory=dict)


@cache
def regulars() -> dict[str, Regular]:
    written = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    found = {}
    for name, keys in written.items():
        own = {key: keys.pop(key) for key in Regular.model_fields if key in keys}
        found[tidy(name)] = Regular(name=name, patter=keys, **own)
    return found


def has(name: str) -> bool:
    """One who is renamed becomes the game master's own."""
    return tidy(name) in regulars()
