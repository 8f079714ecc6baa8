"""Every preset and saved variant in one table. Only the worker loads this."""

from fractions import Fraction
from functools import cache

from taverndice.core.game import Rules
from taverndice.core.report import Section
from taverndice.core.text import share
from taverndice.games.registry import game_of
from taverndice.games.rules_files import PRESETS, preset
from taverndice.web.workshop.topics import Finding, Question


def by_edge(asked: Question[Rules]) -> Finding:
    @cache
    def edge(rules: Rules) -> Fraction:
        # Where there is no house, every coin staked is paid out.
        back = game_of(rules).strategy.solve(rules).expected_return if rules.banked else 1
        return Fraction(1 - back)

    games = [
        ("This variant", "on the bench", asked.rules),
        *((rules.name, place, rules) for place, rules in asked.variants),
        *((preset(key).name, "preset", preset(key)) for key in PRESETS),
    ]
    rows = []
    for name, where, rules in sorted(games, key=lambda game: -edge(game[2])):
        kept = edge(rules)
        takes = f"{'loses' if kept < 0 else 'keeps'} {share(abs(kept))}"
        rows.append((name, where, takes if rules.banked else "no house"))
    said = "What the house keeps of all that a perfect player bets, from most to least."
    return Finding(Section("", [said], ("Game", "Where", "The house"), rows, "<<>"))
