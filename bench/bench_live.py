"""The live table under load, beside a bare handler on the same stack.

python bench/bench_live.py [TABLES] [SECONDS] [PHONES AT EACH]
"""

import asyncio
import gc
import json
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from measure import at_most, finish
from websockets.asyncio.client import ClientConnection, connect

from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.economy import requests
from taverndice.tavern.people import access
from taverndice.tavern.play import table_setup, tables
from taverndice.tavern.play.start_and_end import Start

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from serving import buttons

PHONES = int(sys.argv[3]) if sys.argv[3:] else 6  # past twelve, the rest look on
PACE = 2.0  # seconds between a table's moves
WARM_UP = 4.0


def seat_everyone(db: Path, count: int) -> None:
    """Half of the tables play King's Dice, and half Crabjack, six against the house."""
    tavern = open_campaign(db)
    with tavern.together():
        for number in range(count * PHONES):
            tavern.do(requests.Join(token=f"phone-{number}", name=f"Player {number}", brings=10**6))
        for table in range(count):
            sitters = list(range(2 + table * PHONES, 2 + (table + 1) * PHONES))[
                : tables.MAX_SITTERS
            ]
            rules = "crabjack-21" if table % 2 else "kings-dice"
            opened = tavern.do(table_setup.OpenTable(rules=rules, sitters=sitters))
            for person in sitters if table % 2 else sitters[:1]:
                tavern.do(Start(table=opened, person=person))
    tavern.db.close()


class Phone:
    def __init__(self, link: ClientConnection) -> None:
        self.link, self.heard, self.action = link, asyncio.Event(), ""
        self.heard_at, self.task = 0.0, asyncio.create_task(self.listen())

    async def listen(self) -> None:
        async for text in self.link:
            assert isinstance(text, str)
            if text.startswith('{"parts"'):
                self.heard_at = time.perf_counter()
                self.heard.set()
                _, found, rest = text.rpartition('"action": ')
                self.action = rest if found else self.action
            assert '"error"' not in text[-300:], text

    def offered(self) -> list[dict[str, object]]:
        """Read as little as will do, since time spent here would count against the server."""
        if "data-send" not in self.action:
            return []
        every = buttons(json.JSONDecoder().raw_decode(self.action)[0])
        return [message for message in every if message["do"] not in ("hint", "sit")][:4]


async def play(phones: list[Phone], due: float, begin: float, end: float) -> list[float]:
    lags, rng = [], Random(due)
    while due < end:
        seated = rng.sample(phones[:12], len(phones[:12]))
        turns = ((phone, rng.choice(found)) for phone in seated if (found := phone.offered()))
        mover, message = next(turns, (phones[0], {}))
        await asyncio.sleep(due - time.perf_counter())
        for phone in phones:
            phone.heard.clear()
        sent = time.perf_counter()
        await mover.link.send(json.dumps(message | {"id": str(rng.getrandbits(64))}))
        async with asyncio.timeout(30):
            for phone in phones:
                await phone.heard.wait()
        if due > begin + WARM_UP:
            lags.append(max(phone.heard_at for phone in phones) - sent)
        due += PACE
        await asyncio.sleep(PACE / 2)
    return lags


async def load(port: int, tag: str, count: int, seconds: float) -> dict[str, list[float]]:
    rooms = []
    for table in range(count):
        links = [
            await connect(
                f"ws://127.0.0.1:{port}/live/play?table={table + 1}",
                origin=f"http://127.0.0.1:{port}",
                additional_headers={"cookie": f"seat-{tag}=phone-{table * PHONES + seat}"},
                proxy=None,
                ping_interval=None,
            )
            for seat in range(PHONES)
        ]
        rooms.append([Phone(link) for link in links])
    await asyncio.sleep(3)
    gc.freeze()  # the clients' own pauses are not the server's
    rng, lags = Random(1), {}
    offsets = {
        "spread evenly": [PACE * number / count for number in range(count)],
        "at random": [rng.uniform(0, PACE) for _ in range(count)],
    }
    for timing, starts in offsets.items():
        begin = time.perf_counter()
        end = begin + WARM_UP + seconds
        tasks = (play(room, begin + at, begin, end) for room, at in zip(rooms, starts, strict=True))
        lags[timing] = [lag for found in await asyncio.gather(*tasks) for lag in found]
    await asyncio.gather(*(phone.link.close() for room in rooms for phone in room))
    return lags


def megabytes(pid: int) -> float:
    """The peak memory of a process and its workers, as Linux counts it."""
    peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    stats = (path.read_text() for path in Path("/proc").glob("[0-9]*/stat") if path.exists())
    children = [int(it.split()[0]) for it in stats if it.rpartition(")")[2].split()[1] == str(pid)]
    return int(peak[1] if peak else 0) / 1024 + sum(map(megabytes, children))


def measure(
    command: list[str], tag: str, count: int, seconds: float
) -> tuple[dict[str, float], float]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with subprocess.Popen([sys.executable, *command, str(port)], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout and server.stdout.readline()
            lags = asyncio.run(load(port, tag, count, seconds))
            memory = megabytes(server.pid)
        finally:
            server.terminate()
    p99 = {timing: statistics.quantiles(found, n=100)[98] for timing, found in lags.items()}
    for timing, found in lags.items():
        p50, worst = statistics.median(found) * 1e3, p99[timing] * 1e3
        print(f"  {len(found):,} moves {timing}: p50 {p50:.1f} ms, p99 {worst:.1f} ms")
    return p99, memory


def main(count: int = 200, seconds: int = 30) -> None:
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "tavern.db").resolve()
        seat_everyone(db, count)
        tag = access.digest(str(db))[:8]
        print("A bare handler")
        bare = [str(Path(__file__).with_name("bare_handler.py")), f"{folder}/bare.db"]
        floor, _ = measure(bare, tag, count, seconds)
        print(f"The live table: {count} tables of {PHONES}")
        serve = ["-m", "taverndice", "serve", "--db", str(db), "--port"]
        p99, memory = measure(serve, tag, count, seconds)
    for timing, lag in p99.items():
        at_most(f"p99 against the bare handler, moves {timing}", lag / floor[timing], 3)
    at_most("the server's memory, workers included", memory, 300, " MB")
    finish()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]))
