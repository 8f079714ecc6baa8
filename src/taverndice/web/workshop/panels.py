"""The workshop's panels. Each is worked out alone, in the worker, so that one can fail alone."""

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


@dataclass(frozen=True)
class Offer:
    """Values that a click puts in the form."""

    fills: Mapping[str, str]
    headline: str
    terms: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Finding:
    section: Section
    charts: Sequence[Bars | Fan] = ()
    offers: Sequence[Offer] = ()
    steps: Sequence[str] = ()
    small_print: Sequence[str] = ()
    folded: bool = False  # the charts already say what the table does


@dataclass(frozen=True)
class Panel:
    title: str
    work: str  # a module of this package and its function, by name since it may load NumPy
    dials: tuple[str, ...] = ()


_HOW = {"how": Panel("How it plays", "panels.how_it_plays")}
_PLAIN = {
    "verdict": Panel("The verdict", "panels.forecast"),
    "beside": Panel("Beside the preset", "panels.beside"),
}
_OWN = {
    "crabjack": {
        "verdict": Panel("The verdict", "crabjack.verdict"),
        "tune": Panel("Tune the payouts", "crabjack.tune", ("edge",)),
        "outcomes": Panel("How a game ends", "crabjack.outcomes"),
        "net": Panel("The house’s safety net", "crabjack.net", ("bet", "games", "risk")),
        "evening": Panel(
            "A player’s evening", "crabjack.evening", ("bet", "games", "purse", "style")
        ),
        "beside": Panel("Beside the preset", "crabjack.compared"),
        "strategy": Panel("Strategy chart", "crabjack.strategy"),
    },
    "kings-dice": {
        "verdict": Panel("The verdict", "kings_dice.verdict"),
        "length": Panel("Length and swing", "kings_dice.length"),
        "beside": Panel("Beside the preset", "kings_dice.compared", ("players",)),
        "skill": Panel("What skill is worth", "kings_dice.skill", ("players",)),
        "strategy": Panel("Strategy chart", "kings_dice.strategy"),
    },
}


def panels(rules: Rules) -> dict[str, Panel]:
    return _OWN.get(rules.game, _PLAIN) | _HOW


def work_out(panel: Panel, asked: Question[Any]) -> Finding:
    module, _, function = panel.work.partition(".")
    found: Finding = getattr(import_module(f"{__package__}.{module}"), function)(asked)
    return found


def forecast(asked: Question[Rules]) -> Finding:
    said = game_of(asked.rules).strategy.forecast(asked.rules, asked.rules.seats[0])
    return Finding(Section("", said or ["There is nothing to warn the table of."]))


def how_it_plays(asked: Question[Rules]) -> Finding:
    game = game_of(asked.rules)
    steps = game.explain(asked.rules).steps
    return Finding(Section(""), steps=steps, small_print=[game.credit])


def beside(
    asked: Question[R], figures: Callable[[R], Mapping[str, str]] = lambda rules: {}
) -> Finding:
    """The rules that differ, then the figures of both."""
    old, new = (as_typed(rules, asked.coins) for rules in (asked.preset, asked.rules))
    rows = [
        (it.label, old[key] or it.blank, new[key] or it.blank)
        for key in old
        if old[key] != new[key]
        for it in [field(key, asked.rules)]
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
