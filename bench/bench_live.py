"""What a move costs the server at a table of the usual size, and at ten times that."""

import asyncio
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack, closing
from pathlib import Path
from typing import NamedTuple

import httpx
from earlier import EARLIER, NOW, earlier_source, run_script
from measure import TINY, at_most, finish
from pages import Page, Table

ROUNDS = 1 if TINY else 36  # short, and taken in turn, since the machine's speed drifts
PRESSES = 10
SELDOM = 2  # the larger sizes are far from their targets, so they play one round in so many
BEAT = 100  # milliseconds: NPCs move at about a phone's pace
PAUSE = 0.03  # seconds between presses, which keeps each phone under its limit
SEATED = 6


class Size(NamedTuple):
    nights: int = 1 if TINY else 50
    tables: int = 1
    phones: int = SEATED


USUAL = Size()
MANY_TABLES = Size(tables=10)
MANY_NIGHTS = Size(nights=10 * USUAL.nights)
MANY_PHONES = Size(phones=10 * SEATED)


class Evening:
    """A real server with its pages open. The game master and a big screen watch the first table."""

    def __init__(self, source: Path, db: Path) -> None:
        self.source = source
        self.db = db
        self.tables: list[Table] = []
        self.cpu = 0.0
        self.moves = 0

    async def open(self, stack: AsyncExitStack, rules: str, size: Size) -> None:
        laying = ["--rules", rules, "--tables", size.tables, "--phones", size.phones]
        table_ids = run_script(self.source, "campaigns.py", self.db, *laying).split()
        command = [sys.executable, "-m", "taverndice", "serve", "--db", str(self.db)]
        command += ["--port", "0", "--seed", "1", "--beat", str(BEAT * size.tables)]
        env = os.environ | {"PYTHONPATH": str(self.source)}
        self.server = stack.enter_context(
            subprocess.Popen(command, stdout=subprocess.PIPE, env=env, text=True)
        )
        stack.callback(self.server.terminate)
        url, _, secret = self.server.stdout.readline().split()[-1].partition("/gm#")
        self.gm = stack.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=60))
        self.gm.post("/gm/unlock", data={"key": secret}, headers={"origin": url})
        [gm_cookie] = self.gm.cookies
        seat_cookie = gm_cookie.replace("gm", "seat", 1)

        async def visit(view: str, cookie: str = "") -> Page:
            page = await Page.open(url, view, cookie)
            stack.push_async_callback(page.link.close)
            return page

        for number, table in enumerate(table_ids):
            cookies = (f"{seat_cookie}={number}.{seat}" for seat in range(size.phones))
            phones = [await visit(f"play?table={table}", cookie) for cookie in cookies]
            self.tables.append(Table(phones[:SEATED], number))
        code = self._ask("SELECT value FROM settings WHERE key = 'code'")
        await visit(f"tables?table={table_ids[0]}", f"{gm_cookie}={secret}")
        await visit(f"screen?code={code}&table={table_ids[0]}")

    async def play(self, presses: int) -> None:
        """However many tables there are, the server gets moves at one rate."""
        each = presses // len(self.tables)
        await asyncio.gather(*(table.play(each, PAUSE * len(self.tables)) for table in self.tables))

    async def measure(self) -> None:
        cpu, moves = self._cpu_seconds(), self._moves()
        await self.play(PRESSES)
        self.cpu += self._cpu_seconds() - cpu
        self.moves += self._moves() - moves

    @property
    def cost(self) -> float:
        """Milliseconds of CPU for a move."""
        return 1_000 * self.cpu / self.moves

    def against(self, other: "Evening") -> float:
        return self.cost / other.cost

    def megabytes(self) -> float:
        """The peaks of all its processes, once the workshop has been used too."""
        self.gm.get("/workshop/panels/verdict?game=kings-dice").raise_for_status()
        statuses = "".join((process / "status").read_text() for process in self._processes())
        return sum(map(int, re.findall(r"VmHWM:\s+(\d+)", statuses))) * 1024 / 1e6

    def _moves(self) -> int:
        return self._ask("SELECT count(*) FROM moves")

    def _ask(self, sql: str):
        with closing(sqlite3.connect(self.db)) as db:
            return db.execute(sql).fetchone()[0]

    def _processes(self) -> list[Path]:
        lists = Path(f"/proc/{self.server.pid}/task").glob("*/children")
        children = [child for path in lists for child in path.read_text().split()]
        return [Path(f"/proc/{pid}") for pid in (self.server.pid, *children)]

    def _cpu_seconds(self) -> float:
        """With that of workers which have ended."""
        stats = ((process / "stat").read_text().rpartition(")")[2] for process in self._processes())
        ticks = sum(int(tick) for stat in stats for tick in stat.split()[11:15])
        return ticks / os.sysconf("SC_CLK_TCK")


async def compare(rules: str, folder: Path, earlier: Path) -> None:
    async with AsyncExitStack() as stack:
        evenings = []
        sizes = (USUAL, USUAL) if TINY else (USUAL, USUAL, MANY_TABLES, MANY_NIGHTS, MANY_PHONES)
        for number, size in enumerate(sizes):
            db = shutil.copy(folder / f"{size.nights}.db", folder / f"{rules}-{number}.db")
            evening = Evening(NOW if evenings else earlier, db)
            await evening.open(stack, rules, size)
            await evening.play(PRESSES if TINY else 3 * PRESSES)  # until its workers have started
            evenings.append(evening)
        before, usual, *larger = evenings
        for number in range(ROUNDS):
            for evening in (before, usual) if number % SELDOM else evenings:
                await evening.measure()
        print(f"{rules}: {usual.cost:.1f} ms of CPU a move, and {before.cost:.1f} at {EARLIER}")
        at_most(f"against {EARLIER}", usual.against(before), 1)
        if larger:
            tables, nights, phones = larger
            at_most(f"ten tables, {tables.cost:.1f} ms", tables.against(usual), 1.5)
            at_most(f"500 nights, {nights.cost:.1f} ms", nights.against(usual), 1.5)
            at_most(f"60 phones, {phones.cost:.1f} ms, for each", phones.against(usual) / 10, 1)
        at_most("memory at the usual size", usual.megabytes(), 200, " MB")
        at_most("memory at the largest", max(one.megabytes() for one in evenings[1:]), 200, " MB")


def main(folder: Path) -> None:
    earlier = NOW if TINY else earlier_source(folder)
    usual, long = (folder / f"{size.nights}.db" for size in (USUAL, MANY_NIGHTS))
    run_script(earlier, "campaigns.py", usual, "--nights", USUAL.nights)
    if not TINY:
        shutil.copy(usual, long)
        run_script(earlier, "campaigns.py", long, "--nights", MANY_NIGHTS.nights - USUAL.nights)
    for rules in ("crabjack", "kings-dice"):
        asyncio.run(compare(rules, folder, earlier))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch).resolve())
    finish()
