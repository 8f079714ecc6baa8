import tracemalloc

import numpy as np
import pytest

import taverndice
from taverndice.analysis.simulate import simulate
from taverndice.games.kings_dice import batch
from taverndice.games.rules_files import preset, read_rules


def test_batches_add_up_to_the_mean_and_error_of_all_games(monkeypatch):
    monkeypatch.setattr(batch, "BATCH", 40)
    rules, styles, heard = preset("kings-dice-short"), ["naive", "steady", "random"], []
    found = simulate(rules, 100, 7, styles, heard.append)
    play, rng = batch.simulator(rules, styles), np.random.default_rng(7)
    held = np.hstack([play(count, rng) for count in (40, 40, 20)])
    assert found.mean == pytest.approx(held.mean(1))
    assert found.stderr == pytest.approx(held.std(1, ddof=1) / 10)
    assert heard == [40, 80, 100]


@pytest.mark.parametrize("name", ["crabjack", "crabjack-21-half"])
def test_crabjack_comes_out_at_its_exact_return(name):
    found = simulate(preset(name), 1_000_000, 1)
    exact = float(taverndice.solve(preset(name)).expected_return)
    assert found.mean == pytest.approx([exact], abs=4 * found.stderr[0])


def test_memory_does_not_grow_with_the_number_of_games():
    def peak(batches):
        tracemalloc.start()
        try:
            simulate(rules, batches * batch.BATCH, 1, ["naive", "naive"])
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    rules = read_rules({"game": "kings-dice", "max_rounds": 1})
    assert peak(20) < 1.1 * peak(2)
