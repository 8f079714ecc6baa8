"""The package as a library. Its examples are in docs/python.md."""

import subprocess
import sys
from fractions import Fraction

import pytest

import taverndice
from taverndice.games.rules_files import PRESETS


def test_importing_loads_nothing_heavy():
    code = "import sys, taverndice; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "taverndice" in loaded
    assert not loaded & {"numpy", "click", "sqlite3", "starlette", "fpdf", "regex"}


@pytest.mark.parametrize("preset", sorted({game: name for name, game in PRESETS.items()}.values()))
def test_every_game_solves_to_an_exact_return(preset):
    assert type(taverndice.solve(taverndice.load_rules(preset)).expected_return) is Fraction


def test_a_game_starts_only_as_its_rules_allow():
    rules, coins = taverndice.load_rules("kings-dice"), taverndice.parse_coins("1 mark = 20 bits")
    game = taverndice.start(rules, "2 marks", seats=3, first=2, coins=coins)
    assert (game.stake, game.prompt.seats) == (40, (2,))
    for stake, seats, cause in [(25, 2, "2 sp or 4 sp"), (20, 13, "seats 2 to 12")]:
        with pytest.raises(taverndice.TavernError, match=cause):
            taverndice.start(rules, stake, seats=seats)
