"""The live table under load, beside a bare handler on the same stack and an earlier release."""

import argparse
import asyncio
import gc
import json
import os
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from busy_tavern import Visitors, write_campaign
from earlier import EARLIER, NOW, earlier_source
from measure import at_most, finish

from taverndice.tavern.people import access

TIMINGS = ("spread evenly", "at random")


def processes(pid: int) -> list[int]:
    """A process and its workers, as Linux counts them."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(int(child) for path in lists for child in path.read_text().split())]


def cpu_seconds(pid: int) -> float:
    """With that of workers which have ended."""
    stats = (Path(f"/proc/{it}/stat").read_text().rpartition(")")[2] for it in processes(pid))
    return sum(int(tick) for it in stats for tick in it.split()[11:15]) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int) -> float:
    """The peaks so far of the processes that are running now."""
    statuses = "".join(Path(f"/proc/{it}/status").read_text() for it in processes(pid))
    return sum(map(int, re.findall(r"VmHWM:\s+(\d+)", statuses))) / 1024


async def watch_memory(pid: int, seen: list[float]) -> None:
    while True:
        with suppress(OSError):  # a worker has just ended
            seen.append(megabytes(pid))
        await asyncio.sleep(0.2)


async def load(visitors: Visitors, pid: int, size: argparse.Namespace) -> dict[str, float]:
    memory: list[float] = []
    watching = asyncio.create_task(watch_memory(pid, memory))
    rooms = [await visitors.sit_down(at + 1, size.phones) for at in range(size.tables)]

    async def play(seconds: float, evenly: bool) -> list[float]:
        begin = time.perf_counter()
        starts = (n / len(rooms) if evenly else it.rng.random() for n, it in enumerate(rooms))
        games = (
            room.play(begin + start * size.pace, begin + seconds, size.pace)
            for room, start in zip(rooms, starts, strict=True)
        )
        return [lag for lags in await asyncio.gather(*games) for lag in lags]

    await visitors.look_on()
    await play(4 * size.pace, evenly=True)  # every table's first moves are alike
    gc.freeze()  # the clients' own pauses are not the server's
    found, moves, before = {}, 0, cpu_seconds(pid)
    for timing in TIMINGS:
        lags = await play(size.seconds, timing == TIMINGS[0])
        found[timing], moves = statistics.quantiles(lags, n=100)[98] * 1e3, moves + len(lags)
    found |= {"cpu": (cpu_seconds(pid) - before) / moves * 1e3, "memory": max(memory)}
    watching.cancel()
    await visitors.leave()
    return found


def measure(source: Path | None, size: argparse.Namespace) -> dict[str, float]:
    """Of the tavern in this source folder, or with none, of the bare handler."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "tavern.db").resolve()
        command = [Path(__file__).with_name("bare_handler.py"), db, port]
        if source:
            write_campaign(db, size.tables, size.phones)
            command = ["-m", "taverndice", "serve", "--db", db, "--port", port]
        env = os.environ | {"PYTHONPATH": str(source or NOW)}
        command = [sys.executable, *map(str, command)]
        visitors = Visitors(port, access.digest(str(db))[:8], drawn=bool(source))
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=env) as server:
            try:
                assert server.stdout and server.stdout.readline()
                return asyncio.run(load(visitors, server.pid, size))
            finally:
                server.terminate()


def main(size: argparse.Namespace, folder: Path) -> None:
    sources = {"bare": None, "now": NOW} | ({} if size.tiny else {EARLIER: earlier_source(folder)})
    runs: dict[str, list[dict[str, float]]] = defaultdict(list)
    for _ in range(size.runs):
        for name, source in sources.items():
            runs[name].append(found := measure(source, size))
            print(f"{name:8}", json.dumps({key: round(it, 2) for key, it in found.items()}))
    print("Medians. The timings are p99 and cpu is for one move, in ms; memory is in MB.")
    median = {
        name: {key: statistics.median(run[key] for run in found) for key in found[0]}
        for name, found in runs.items()
    }
    for name, found in median.items():
        print(f"{name:8}", json.dumps({key: round(it, 2) for key, it in found.items()}))
    if size.tiny:
        return
    now, bare, earlier = median["now"], median["bare"], median[EARLIER]
    for timing in TIMINGS:
        at_most(f"p99 against the bare handler, moves {timing}", now[timing] / bare[timing], 3)
        at_most(f"p99 against {EARLIER}, moves {timing}", now[timing] / earlier[timing], 1)
    at_most(f"CPU for a move against {EARLIER}", now["cpu"] / earlier["cpu"], 0.5)
    at_most("the server's memory, workers included", now["memory"], 200, " MB")
    finish()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiny", action="store_true", help="a short run that judges nothing")
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--phones", type=int, default=6, help="at each; past 12 they look on")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=12, help="for each timing, in each run")
    parser.add_argument("--pace", type=float, default=2, help="seconds between a table's moves")
    if parser.parse_args().tiny:
        parser.set_defaults(tables=2, runs=1, seconds=0.5, pace=0.1)
    with tempfile.TemporaryDirectory() as scratch:
        main(parser.parse_args(), Path(scratch))
