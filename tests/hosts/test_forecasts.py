"""The forecasts that a tab has ready."""

import asyncio

from taverndice.analysis import table_sums
from taverndice.games.rules_files import read_rules
from taverndice.hosts.tab import forecasts


def test_a_preset_is_ready_whatever_its_limits_and_a_variant_is_worked_out(monkeypatch):
    monkeypatch.setattr(forecasts, "PRESETS", ["kings-dice"])
    run = forecasts.ForecastsHere(forecasts.of_presets(), elsewhere=None)
    limited = read_rules({"game": "kings-dice", "name": "Crowns", "min_bet": "2 gp"})
    variant = read_rules({"game": "kings-dice", "max_rounds": 2})

    async def ask():
        for work in forecasts.FORECASTS:
            assert await asyncio.wait_for(run(work, limited, 5), 5) == work(limited, 5)
        run.may_begin.set()
        assert await run(table_sums.length, variant, 5) == table_sums.length(variant, 5)
        assert table_sums.length(variant, 5) != table_sums.length(limited, 5)

    asyncio.run(ask())
