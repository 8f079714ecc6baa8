"""Kill the server at random moments under load, and see what is left.

The long run: python tests/crashing.py 200
"""

import json
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random

from serving import Server
from websockets.exceptions import ConnectionClosed

from taverndice.tavern import audit
from taverndice.tavern.campaign import open_campaign

PLAYERS = 8


def play(page, rng):
    """Press whatever the phone offers until the line goes dead. The moves acknowledged."""
    acknowledged = []
    with suppress(ConnectionClosed):
        while True:
            offered = [it for verb in ("pick", "throw") for it in page.offered(verb)]
            offered = offered or (page.offered("start") + page.offered("agree"))[:1]
            if not offered or not offered[0].keys() & {"stake", "game"}:
                page.hear()
                continue
            message = rng.choice(offered[:4]) | {"id": f"{rng.getrandbits(64)}"}
            if "error" in page.send(json.dumps(message)):
                time.sleep(0.05)
            else:
                acknowledged.append(message)
    return acknowledged


def rehearse(db, kills, seed):
    """How many moves were acknowledged. Each was there after the kill that followed it."""
    rng, server = Random(seed), Server(db, "--beat", 0)
    try:
        phones = [server.player(f"Player {number}", "50000") for number in range(PLAYERS)]
        gm = server.gm().watch("tables")
        gm.do("open", rules="crabjack-21", sitters=list(range(2, PLAYERS - 1)), stake="1")
        gm.do("open", rules="kings-dice-short", sitters=[PLAYERS - 1, PLAYERS, PLAYERS + 1])
        total = 0
        for _ in range(kills):
            pages = [phone.watch("play") for phone in phones]
            with ThreadPoolExecutor(PLAYERS) as pool:
                playing = [pool.submit(play, page, Random(rng.random())) for page in pages]
                time.sleep(rng.uniform(0.05, 0.7))
                server.kill()
            total += survived(db, [message for one in playing for message in one.result()])
            server.start()
        finish(server, db)
    finally:
        server.kill()
    return total


def survived(db, acknowledged):
    tavern = open_campaign(db)
    kept = {key for (key,) in tavern.db.rows("SELECT key FROM answers")}
    assert {message["id"] for message in acknowledged} <= kept
    for message in acknowledged:
        if "game" in message:
            sql = "SELECT count(*) FROM moves WHERE game = ?"
            assert tavern.db.value(sql, message["game"]) > message["step"]
    assert audit.faults(tavern) == []
    tavern.db.close()
    return len(acknowledged)


def finish(server, db):
    """Every game that was cut off can be played to its end."""
    tavern, gm = open_campaign(db), server.gm().watch("tables")
    unfinished = "SELECT id FROM games WHERE ended IS NULL"
    for (game,) in tavern.db.rows(unfinished):
        gm.do("hurry", game=game, everyone=True)
    for _ in range(600):
        if not tavern.db.rows(unfinished):
            break
        time.sleep(0.1)
    assert (tavern.db.rows(unfinished), audit.faults(tavern)) == ([], [])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        moves = rehearse(Path(folder) / "tavern.db", int(sys.argv[1]), seed=7)
    print(f"{sys.argv[1]} kills: all {moves:,} acknowledged moves were kept, and the books balance")
