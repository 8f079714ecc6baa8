"""The workshop's topics. Each is worked out alone, in the worker, so that one can fail alone."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Generic, TypeVar

from taverndice.core.game import Rules
from taverndice.core.money import Coins
from taverndice.core.report import Section
from taverndice.games.registry import game_of
from taverndice.web.workshop.charts import Bars, Fan
from taverndice.web.workshop.form import Dials, as_typed, field

R = TypeVar("R", bound=Rules)


@dataclass(frozen=True)
class Question(Generic[R]):
    rules: R
    preset: R
    dials: Dials
    coins: Coins
    stake: int = 0  # for a topic with that dial
    purse: int = 0  # likewise
    variants: Sequence[tuple[str, Rules]] = ()  # the campaign's, each with its place


@dataclass(frozen=True)
class Suggestion:
    """Values that a click puts in the form."""

    fills: Mapping[str, str]
    headline: str
    terms: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Finding:
    section: Section
    charts: Sequence[Bars | Fan] = ()
    offers: Sequence[Suggestion] = ()
    steps: Sequence[str] = ()
    small_print: Sequence[str] = ()
    folded: bool = False  # the charts already say what the table does


@dataclass(frozen=True)
class Topic:
    title: str
    work: str  # a module of this package and its function, by name since it may load NumPy
    dials: tuple[str, ...] = ()
    leads: bool = False  # it is on the first screen, and the others open on request
    tells_strategy: bool = False


_PLAIN = {
    "verdict": Topic("The verdict", "topics.forecast", leads=True),
    "beside": Topic("What have I changed?", "topics.beside"),
}
_RANKED = Topic("Which game favours the house most?", "ranking.by_edge")
_STAKE = "bet", "place"
_OWN = {
    "crabjack": {
        "verdict": Topic("The verdict", "crabjack.verdict", leads=True),
        "tune": Topic("Tuning", "crabjack.tune", ("edge",), leads=True),
        "compare": _RANKED,
        "outcomes": Topic("How do games end?", "crabjack.outcomes"),
        "net": Topic("How much must the house hold?", "crabjack.net", (*_STAKE, "games", "risk")),
        "evening": Topic(
            "How will a player’s evening go?",
            "crabjack.evening",
            (*_STAKE, "games", "purse", "style"),
        ),
        "cheating": Topic(
            "What is cheating worth?", "crabjack.cheating", ("sleight", "notice", "crooked")
        ),
        "beside": Topic("What have I changed?", "crabjack.compared"),
        "strategy": Topic("How does a cardsharp play?", "crabjack.strategy", tells_strategy=True),
    },
    "kings-dice": {
        "verdict": Topic("The verdict", "kings_dice.verdict", leads=True),
        "compare": _RANKED,
        "length": Topic("How long, and for how much?", "kings_dice.length", _STAKE),
        "skill": Topic("What is skill worth?", "kings_dice.skill", ("players",)),
        "beside": Topic("What have I changed?", "kings_dice.compared", ("players",)),
        "strategy": Topic("How does a cardsharp play?", "kings_dice.strategy", tells_strategy=True),
    },
}


def topics(rules: Rules) -> dict[str, Topic]:
    return _OWN.get(rules.game, _PLAIN) | {
        "how": Topic("What do I read out?", "topics.how_it_plays")
    }


def work_out(topic: Topic, asked: Question[Any]) -> Finding:
    module, _, function = topic.work.partition(".")
    found: Finding = getattr(import_module(f"{__package__}.{module}"), function)(asked)
    return found


def forecast(asked: Question[Rules]) -> Finding:
    said = game_of(asked.rules).strategy.forecast(asked.rules, asked.rules.seats[0])
    return Finding(Section("", said or ["There is nothing to warn the table of."]))


def how_it_plays(asked: Question[Rules]) -> Finding:
    game = game_of(asked.rules)
    words = game.explain(asked.rules)
    return Finding(
        Section(""), steps=words.steps, small_print=[" ".join(words.details), game.credit]
    )


def beside(
    asked: Question[R], figures: Callable[[R], Mapping[str, str]] = lambda rules: {}
) -> Finding:
    """The rules that differ, then the figures of both."""
    old, new = (as_typed(rules, asked.coins) for rules in (asked.preset, asked.rules))
    changed = {key: field(key, asked.rules) for key in old if old[key] != new[key]}
    rows = [
        (asked_as.label, old[key] or asked_as.blank, new[key] or asked_as.blank)
        for key, asked_as in changed.items()
    ]
    said = [] if rows else ["So far these are the preset’s own rules."]
    before, after = figures(asked.preset), figures(asked.rules)
    rows += [(label, unbroken(before[label]), unbroken(after[label])) for label in before]
    return Finding(Section("", said, ("", asked.preset.name, "This variant"), rows, "<>>"))


def unbroken(text: str) -> str:
    """An amount may wrap between its coins, but not between a number and its coin."""
    return re.sub(r"(?<=\d) ", "\N{NO-BREAK SPACE}", text)


def pdf(rules: Rules, coins: Coins, options: dict[str, Any]) -> tuple[bytes, list[str]]:
    """Not a `Handout`, since unpickling one would load fpdf2 into the server."""
    from taverndice.handouts.pdf import handout

    made = handout(rules, coins, **options)
    return made.data, made.warnings
