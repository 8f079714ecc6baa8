"""A recap's luck on a running tavern: read a few games at a time, and solved as a slow sum."""

from functools import partial

from taverndice.core.report import Section
from taverndice.live.runtime import Runtime
from taverndice.tavern import luck
from taverndice.tavern.economy import recaps

AT_A_TIME = 25  # games, so that no table waits for a long recap


async def luck_and_dice(runtime: Runtime, recap_id: int | None, night: int | None) -> list[Section]:
    recap = await runtime.read(lambda tavern: recaps.named(tavern, recap_id, night))
    games = await runtime.read(lambda tavern: list(recaps.games_in(tavern, recap).items()))
    played: list[luck.Played] = []
    for start in range(0, len(games), AT_A_TIME):
        some = dict(games[start : start + AT_A_TIME])
        played += await runtime.read(partial(luck.read_games, holders=some))
    totals = await runtime.host.slow_sums(luck.totals, played)
    coins = await runtime.read(lambda tavern: tavern.coins)
    tally = await runtime.read(lambda tavern: luck.tally(tavern, recap))
    return [luck.luck_section(totals, coins), luck.tally_section(tally)]
