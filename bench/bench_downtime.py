"""How long thirty days of downtime keep the campaign locked, and how long they take to play."""

import tempfile
import time
from pathlib import Path
from random import Random

from measure import TINY, at_most, finish

from taverndice.tavern import audit
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.economy import recaps
from taverndice.tavern.play.downtime import downtime


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        tavern = open_campaign(Path(folder, "tavern.db"), Random(1))
        for rules in ("crabjack", "crabjack-21", "kings-dice"):
            days = 1 if TINY else downtime.MAX_DAYS
            terms = downtime.Downtime(name="Ada", rules=rules, brings=10**7, bet=100, days=days)
            planned, began = downtime.plan(tavern, terms), time.perf_counter()
            games, played = downtime.play(planned), time.perf_counter()
            number = tavern.do(downtime.Settle(planned=planned, games=games))
            locked = time.perf_counter() - played
            assert recaps.recap(tavern, number).games == len(games)
            print(f"{rules}: {len(games)} games played in {played - began:.2f} s")
            at_most(f"writing {days} days of {rules}", locked, 1, " s")
        assert not audit.faults(tavern)
        tavern.db.close()
    finish()


if __name__ == "__main__":
    main()
