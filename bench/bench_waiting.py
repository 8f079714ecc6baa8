"""Whatever one table does within the limits, how long does a move at another wait?"""

import itertools
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any

import httpx
from measure import TINY, at_most, finish

from taverndice.games.rules_files import read_rules
from taverndice.tavern import audit
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.economy.requests import Join
from taverndice.tavern.people import access, cast, places, players
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.tavern import Tavern

PATIENCE = 0.5  # seconds, or on a slow machine,
SLOWER = 50  # this many times the usual wait
PAUSE = 0.11  # seconds between a key's messages, which keeps it under its limit
DAYS = 1 if TINY else 30
DICE = 2 if TINY else 100
IDS = itertools.count()

KINGS_DICE = {"game": "kings-dice", "dice_each": DICE}
VARIANTS: dict[str, dict[str, Any]] = {
    "long": KINGS_DICE | {"kings_die": "d6"},
    "endless": KINGS_DICE | {"die": "d20", "kings_die": "d12", "exact_bonus": 0},
    "crowd": KINGS_DICE | {"die": "d100", "kings_die": "d100"},
    "duel": {"game": "kings-dice", "dice_each": 2 if TINY else 35},
    "maze": {
        "game": "crabjack",
        "dice": [f"d{sides}" for sides in range(2, 6 if TINY else 18)],
        "limit": 30,
        "targets": [29],
    },
}


class Client:
    def __init__(self, url: str, key: str) -> None:
        headers = {"Authorization": f"Bearer {key}"}
        self.http = httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=600)
        self.waits: list[float] = []

    def view(self, table: int) -> dict[str, Any]:
        return self.http.get("/api/v1/view", params={"table": table}).raise_for_status().json()

    def do(self, do: str, **keys: object) -> Any:
        time.sleep(PAUSE)
        began = time.perf_counter()
        reply = self.http.post("/api/v1/do", json={"id": f"w{next(IDS)}", "do": do, **keys})
        self.waits.append(time.perf_counter() - began)
        assert reply.is_success, reply.text
        return reply.json()["answer"]

    def move(self, table: int) -> None:
        """A hint before each choice waits for the same place as an NPC's choice does."""
        sends = {action["send"]["do"]: action for action in self.view(table)["actions"][::-1]}
        if "hint" in sends:
            self.do(**sends["hint"]["send"])
        self.do(**next(sends[verb] for verb in ("pick", "throw", "start") if verb in sends)["send"])

    def look(self, table: int) -> None:
        time.sleep(PAUSE)
        began = time.perf_counter()
        self.view(table)
        self.waits.append(time.perf_counter() - began)


def lay_tables(tavern: Tavern) -> dict[str, int]:
    tavern.do(access.OpenUp())
    tavern.do(Join(token="ada", name="Ada", brings=10**9))
    tables = {"usual": tavern.do(OpenTable(rules="crabjack", stake=100))}
    den = tavern.do(places.AddPlace(name="The Den", purse=10**9))
    tavern.do(places.SetCrooked.read({"place": den, "share": "100%"}))
    numbers = (f"{number:03}" * 3 for number in itertools.count())  # no two names are close
    for name, keys in VARIANTS.items():
        rules = read_rules(keys | {"name": name})
        tavern.do(places.SaveVariant(place=den, rules=rules))
        seats = {"crowd": 12, "maze": 1}.get(name, 2)
        sitters = [
            tavern.do(cast.AddNpc(name=next(numbers), style="perfect", purse=10**9))
            if name == "duel"
            else tavern.do(players.AddPlayer(name=next(numbers), brings=10**9))
            for _ in range(seats)
        ]
        tables[name] = tavern.do(OpenTable(rules=rules, place=den, sitters=sitters))
    return tables


def trials(gm: Client, tables: dict[str, int]) -> dict[str, Callable[[], object]]:
    def start(name: str) -> int:
        offered = (action["send"] for action in gm.view(tables[name])["actions"])
        return gm.do(**next(send for send in offered if send["do"] == "start"))

    def play_out(name: str) -> None:
        gm.do("play-out", game=start(name))
        while not gm.view(tables[name])["table"]["games"][0]["net"]:
            time.sleep(0.5)

    def price_side_bets() -> None:
        gm.do("pause", table=tables["crowd"], pauses=True)
        game = start("crowd")
        for _ in range(1 + 12 + 12):
            sends = [action["send"] for action in gm.view(tables["crowd"])["actions"]]
            gm.do(**[send for send in sends if send["do"] in ("pick", "throw")][-1] | _shown(sends))
        gm.do("abandon", game=game)

    def downtime(rules: str, days: int) -> None:
        gm.do("downtime", name="Thorin", rules=rules, brings=10**9, bet=100, days=days)

    return {
        "100 dice each, played out at a crooked place": lambda: play_out("long"),
        "a game that never ends, played out": lambda: play_out("endless"),
        "a large duel between perfect NPCs": lambda: play_out("duel"),
        "the largest Crabjack at a crooked place": lambda: play_out("maze"),
        "side bets on twelve hands of 100 dice": price_side_bets,
        "downtime at Crabjack": lambda: downtime("crabjack", DAYS),
        "downtime at King's Dice": lambda: downtime("kings-dice", DAYS),
        "downtime near its limit of moves": lambda: downtime("long", 1 if TINY else 3),
        "closing up": lambda: (start("endless"), gm.do("close-up", games="play")),
    }


def _shown(sends: list[dict[str, Any]]) -> dict[str, Any]:
    """The last throw on offer is one of real dice, which must be told what they show."""
    return {"shown": str(DICE)} if any(send["do"] == "throw" for send in sends) else {}


def measure(gm: Client, ada: Client, tables: dict[str, int]) -> None:
    for _ in range(3 if TINY else 30):
        ada.move(tables["usual"])
    usual = statistics.median(ada.waits)
    allowed = max(PATIENCE, SLOWER * usual)
    print(f"A move usually waits {1_000 * usual:.0f} ms.")
    for what, trial in trials(gm, tables).items():
        # Closing up takes her game too, so then it is her view that is timed.
        step = ada.look if what == "closing up" else ada.move
        ada.waits.clear()
        began = time.perf_counter()
        with ThreadPoolExecutor(1) as other_table:
            busy = other_table.submit(trial)
            while not (busy.done() and ada.waits):
                step(tables["usual"])
            busy.result()
        took = time.perf_counter() - began
        at_most(f"the longest wait beside {what} ({took:.0f} s)", max(ada.waits), allowed, " s")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tavern.db")
        tavern = open_campaign(path, Random(1))
        with closing(tavern.db):
            tables = lay_tables(tavern)
            command = [sys.executable, "-m", "taverndice", "serve", "--db", str(path)]
            command += ["--port", "0", "--seed", "1"]
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
                try:
                    url, _, secret = server.stdout.readline().split()[-1].partition("/gm#")
                    measure(Client(url, secret), Client(url, "ada"), tables)
                finally:
                    server.terminate()
            assert not audit.faults(tavern)
    finish()


if __name__ == "__main__":
    main()
