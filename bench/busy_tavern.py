"""A campaign full of tables, and phones that play at them. It serves for any release."""

import asyncio
import html
import json
import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from random import Random

from websockets.asyncio.client import ClientConnection, connect

from taverndice.games.rules_files import preset
from taverndice.tavern.people import access
from taverndice.tavern.play.tables.tables import MAX_SITTERS
from taverndice.tavern.store.rules import store_rules
from taverndice.tavern.store.upgrades import APPLICATION_ID, MIGRATIONS

SECRET, CODE = "the-game-master", "BCDF"
PREFERRED = ("pick", "throw", "agree", "start")


def write_campaign(path: Path, tables: int, phones: int) -> None:
    """In format 1. Half play King's Dice, and half Crabjack-21, each against its own banker."""
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(
            f"PRAGMA journal_mode = WAL; {MIGRATIONS[0].read_text()}"
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 1"
        )

        def add(table: str, **columns: object) -> int | None:
            sql = (
                f"INSERT INTO {table} ({', '.join(columns)}) VALUES (?{',?' * (len(columns) - 1)})"
            )
            return db.execute(sql, list(columns.values())).lastrowid

        def person(kind: str, name: str) -> int | None:
            account = add("accounts", balance=10**8)
            add("entries", event=1, source=0, target=account, amount=10**8)
            db.execute("UPDATE accounts SET balance = balance - ? WHERE id = 0", [10**8])
            return add("people", id=account, kind=kind, name=name, key=name.lower())

        add("events", actor=0, kind="note", text="The tavern opens.")
        add("settings", key="secret", value=SECRET)
        add("settings", key="code", value=CODE)
        house = person("place", "The house")
        for table in range(1, tables + 1):
            rules = store_rules(preset("crabjack-21" if table % 2 else "kings-dice"))
            banker = person("player", f"Banker {table}") if table % 2 else house
            terms = {"stake": 1_000, "turns": 0, "pauses": 0, "driver": "web"}
            add("tables", place=house, house=banker, rules=rules, **terms)
            for seat in range(phones):
                who = person("player", f"Player {table}.{seat}")
                add("devices", token=access.digest(f"{table}.{seat}"), person=who)
                if seat < MAX_SITTERS:
                    add("sitters", table_id=table, person=who, agreed=1)


class Page:
    """It reads as little as will do, since time spent here would count against the server."""

    def __init__(self, link: ClientConnection) -> None:
        self.link, self.heard, self.action = link, asyncio.Event(), ""
        self.heard_at, self.task = 0.0, asyncio.create_task(self.listen())

    async def listen(self) -> None:
        async for text in self.link:
            assert isinstance(text, str) and '"error"' not in text[-300:], text
            if text.startswith('{"parts"'):
                self.heard_at = time.perf_counter()
                self.heard.set()
                _, found, rest = text.rpartition('"action":')
                self.action = rest.lstrip() if found else self.action

    def moves(self) -> list[dict[str, object]]:
        dock = json.JSONDecoder().raw_decode(self.action or '""')[0]
        every = [json.loads(html.unescape(it)) for it in re.findall('data-send="(.+?)"', dock)]
        for sent, row in re.findall(r"data-send='(.+?)'>((?:\s*<button[^>]* value=.*)*)", dock):
            options = re.findall(r'name="option" value="(\w+)"', row)  # as 11900f1 drew them
            every += [json.loads(sent) | {"option": it} for it in options] or [json.loads(sent)]
        for verb in PREFERRED:
            if found := [it for it in every if it["do"] == verb and it.keys() & {"stake", "game"}]:
                return found[: 4 if verb == "pick" else 1]
        return []


class Room:
    def __init__(self, number: int, phones: list[Page]) -> None:
        self.phones, self.rng = phones, Random(number)

    def next_move(self) -> tuple[Page, dict[str, object]]:
        """Nobody starts a shared game until all have agreed to it."""
        seated, last = self.phones[:MAX_SITTERS], (self.phones[0], {})
        for phone in self.rng.sample(seated, len(seated)):
            for move in self.rng.sample(found := phone.moves(), len(found)):
                if move["do"] == "start" and "person" not in move:
                    last = phone, move
                else:
                    return phone, move
        return last

    async def play(self, due: float, end: float, pace: float) -> list[float]:
        """How long each move took to reach the last phone at the table."""
        lags = []
        while due < end:
            mover, message = self.next_move()
            await asyncio.sleep(due - time.perf_counter())
            for phone in self.phones:
                phone.heard.clear()
            sent = time.perf_counter()
            await mover.link.send(json.dumps(message | {"id": str(self.rng.getrandbits(64))}))
            async with asyncio.timeout(300):  # a server may fall far behind
                for phone in self.phones:
                    await phone.heard.wait()
            lags.append(max(phone.heard_at for phone in self.phones) - sent)
            due += pace
            await asyncio.sleep(pace / 2)
        return lags


class Visitors:
    def __init__(self, port: int, tag: str, drawn: bool) -> None:
        self.port, self.tag, self.drawn = port, tag, drawn  # the bare handler draws no pages
        self.pages: list[Page] = []

    async def _visit(self, path: str, cookie: str) -> Page:
        link = await connect(
            f"ws://127.0.0.1:{self.port}/live/{path}",
            origin=f"http://127.0.0.1:{self.port}",
            additional_headers={"cookie": cookie},
            proxy=None,
            ping_interval=None,
        )
        self.pages.append(page := Page(link))
        if self.drawn:
            await page.heard.wait()
        return page

    async def sit_down(self, table: int, phones: int) -> Room:
        cookies = (f"seat-{self.tag}={table}.{seat}" for seat in range(phones))
        return Room(table, [await self._visit(f"play?table={table}", it) for it in cookies])

    async def look_on(self) -> None:
        """The game master's page and a big screen, on table 1."""
        if self.drawn:
            await self._visit("tables?table=1", f"gm-{self.tag}={SECRET}")
            await self._visit(f"screen?code={CODE}&table=1", "")

    async def leave(self) -> None:
        await asyncio.gather(*(page.link.close() for page in self.pages))
