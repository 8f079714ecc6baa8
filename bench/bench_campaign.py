"""A campaign of 100,000 games: a move beside a new one's, and `check` beside an earlier release."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from earlier import EARLIER, NOW, earlier_source, run
from measure import at_least, at_most, finish, seconds

from taverndice.live.viewers import Key
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.economy import recaps, requests
from taverndice.tavern.play.dealing.moves import Pick, Throw
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.evening import table_setup
from taverndice.tavern.play.tables import matches
from taverndice.tavern.store import backups
from taverndice.tavern.tavern import Tavern
from taverndice.web.table.frames import Frames
from taverndice.web.table.parts import make_page

ADA = 2


def campaign(path: Path, games: int) -> Tavern:
    """One player at one table throughout, never cashed out, so that everything piles up."""
    tavern = open_campaign(path, Random(1))
    with tavern.together():
        tavern.do(requests.Join(token="phone", name="Ada", brings=10**9))
        tavern.do(table_setup.OpenTable(rules="crabjack", sitters=[ADA], stake=2))
        for _ in range(games):
            play(tavern)
            while matches.open_games(tavern, 1):
                play(tavern)
    tavern.db.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    return tavern


def play(tavern: Tavern) -> None:
    """Ada's next command: a bet, her biggest die, or a roll."""
    if not (under_way := matches.open_games(tavern, 1)):
        tavern.do(Start(table=1, person=ADA))
        return
    playing = matches.match(tavern, under_way[0])
    due = {"game": playing.id, "step": playing.step, "seat": 0}
    tavern.do(
        Throw(**due) if playing.rolling else Pick(**due, option=playing.state.prompt.options[-1])
    )


def move(tavern: Tavern, frames: Frames) -> float:
    """One command committed, and the player's page drawn again."""
    start = time.perf_counter()
    play(tavern)
    with tavern.db.transaction("DEFERRED"):
        frames.next(make_page("play", Key("seat", "phone"), {}, tavern))
    return time.perf_counter() - start


def played_before(source: Path, path: Path, games: int) -> None:
    """The same campaign, as the earlier release's own benchmark makes it."""
    script = f"from bench_campaign import *; campaign(Path({str(path)!r}), {games}).db.close()"
    env = os.environ | {"PYTHONPATH": str(source)}
    subprocess.run([sys.executable, "-c", script], cwd=source.parent / "bench", env=env, check=True)


def main(folder: Path, games: int, tiny: bool) -> None:
    path, earlier = folder / "long.db", NOW if tiny else earlier_source(folder)
    played_before(earlier, path, games)
    _, before, memory_before = run(earlier, "check", "--db", path)
    print(f"Upgrading the file: {run(NOW, 'purses', '--db', path)[1]:.1f} s")
    _, now, memory = run(NOW, "check", "--db", path)
    print(
        f"check: {now:.1f} s and {memory:.0f} MB; {before:.1f} s and {memory_before:.0f} MB before"
    )
    new, old = campaign(folder / "new.db", 0), open_campaign(path, Random(1))
    phones = [(new, Frames()), (old, Frames())]
    costs = [[move(*it) for it in phones] for _ in range(30 if tiny else 1_500)]
    fresh, worn = (statistics.median(column) for column in zip(*costs, strict=True))
    print(f"A move: {fresh * 1e3:.2f} ms when new, {worn * 1e3:.2f} ms after {games:,} games")
    print(f"The file: {path.stat().st_size / 1e6:.0f} MB")
    print(f"The recap: {seconds(lambda: recaps.recap(old), 1):.2f} s")
    print(f"A night's backup: {seconds(lambda: backups.keep_night(path, 0), 1):.2f} s")
    if not tiny:
        at_least(f"check, against {EARLIER}", before / now, 3)
        at_most("a move in the long campaign, against a new one", worn / fresh, 1.2)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=100_000)
    parser.add_argument("--tiny", action="store_true", help="a few seconds, judging nothing")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), 30 if asked.tiny else asked.games, asked.tiny)
    finish()
