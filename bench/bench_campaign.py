"""What a move costs in a campaign of 100,000 games, beside a new one."""

import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from measure import at_most, finish, seconds

from taverndice.tavern import audit
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.economy import recaps, requests
from taverndice.tavern.play import matches, npc_play, tables
from taverndice.tavern.play.start_and_end import Start
from taverndice.tavern.tavern import Tavern
from taverndice.web.drawing import Site
from taverndice.web.scenes import Scene
from taverndice.web.viewers import Viewer

ADA = 2


def campaign(path: Path, games: int) -> Tavern:
    """One player at one table throughout, never cashed out, so that everything piles up."""
    tavern = open_campaign(path, Random(1))
    with tavern.together():
        tavern.do(requests.Join(token="phone", name="Ada", brings=10**9))
        tavern.do(tables.OpenTable(rules="crabjack", sitters=[ADA], stake=2))
        for _ in range(games):
            game = tavern.do(Start(table=1, person=ADA))
            while not (playing := matches.match(tavern, game)).ended:
                npc_play.play(tavern, playing, 0, "reckless")
    tavern.db.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    return tavern


def move(tavern: Tavern) -> float:
    """One command committed, and the player's page drawn again."""
    start = time.perf_counter()
    if under_way := matches.open_games(tavern, 1):
        npc_play.play(tavern, matches.match(tavern, under_way[0]), 0, "reckless")
    else:
        tavern.do(Start(table=1, person=ADA))
    Scene(tavern, Site(0, [])).parts(Viewer("play", "phone", {}))
    return time.perf_counter() - start


def main(games: int = 100_000) -> None:
    with tempfile.TemporaryDirectory() as folder:
        new, old = campaign(Path(folder, "new.db"), 0), campaign(Path(folder, "old.db"), games)
        costs = [(move(new), move(old)) for _ in range(1_500)]
        fresh, worn = (statistics.median(column) for column in zip(*costs, strict=True))
        print(f"A move: {fresh * 1e3:.2f} ms when new, {worn * 1e3:.2f} ms after {games:,} games")
        print(f"The file: {old.db.path.stat().st_size / 1e6:.0f} MB")
        print(f"The recap: {seconds(lambda: recaps.recap(old), 1):.2f} s")
        print(f"The audit: {seconds(lambda: audit.faults(old), 1):.1f} s")
    at_most("a move in the long campaign, against a new one", worn / fresh, 1.2)
    finish()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
