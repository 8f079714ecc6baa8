"""What reads a whole campaign, after 500 nights against after 50: none may grow faster than it."""

import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from campaigns import play_a_night
from measure import TINY, at_most, finish, seconds

from taverndice.live.books import BOOKS, book_view
from taverndice.tavern import audit
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.store import backups

USUAL = 1 if TINY else 50


def add_nights(path: Path, nights: int) -> None:
    tavern = open_campaign(path, Random(nights))
    with closing(tavern.db), tavern.together():
        for _ in range(nights):
            play_a_night(tavern)


def timings(path: Path) -> dict[str, float]:
    """CPU seconds. Each opens the campaign afresh, so that nothing is remembered."""

    def check() -> None:
        tavern = open_campaign(path)
        with closing(tavern.db):
            assert not audit.faults(tavern)

    def sheets() -> None:
        tavern = open_campaign(path)
        with closing(tavern.db), tavern.db.transaction("DEFERRED"):
            for name in BOOKS:
                book_view(tavern, name, {})

    return {
        "check": seconds(check, 3, time.process_time),
        "People, Places and Recap": seconds(sheets, 3, time.process_time),
        "a night's backup": seconds(lambda: backups.keep_night(path), 3, time.process_time),
    }


def main(path: Path) -> None:
    add_nights(path, USUAL)
    usual = timings(path)
    add_nights(path, 9 * USUAL)
    print(f"{'':6} the longer campaign's file: {path.stat().st_size / 1e6:.0f} MB")
    for what, taken in timings(path).items():
        figures = f"{taken * 1e3:,.0f} ms against {usual[what] * 1e3:,.0f}"
        at_most(f"{what}, {figures}", taken / usual[what], 15)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch, "tavern.db"))
    finish()
