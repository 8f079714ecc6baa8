"""Kill the server at random moments under load, and see what is left.

The long run: python tests/crashing.py 200
"""

import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random

import httpx
from serving import Caller, Server

from taverndice.tavern import audit
from taverndice.tavern.campaign import open_campaign

PLAYERS = 8
SITTERS = {
    "crabjack-21": range(2, PLAYERS - 1),
    "kings-dice-short": range(PLAYERS - 1, PLAYERS + 2),
}
# How often each is pressed, of those on offer.
PLAYERS_PRESS = dict.fromkeys(["pick", "throw", "start", "agree", "offer", "agree-to-lend"], 30)
PLAYERS_PRESS |= {"accept": 200, "trick": 6, "ask-to-borrow": 1, "repay": 1, "accuse": 0.5}
GM_PRESSES = {"rule": 30, "answer": 30, "name-terms": 20, "close-betting": 5, "void-bet": 1}


def offered(view, weights, rng):
    """One of a view's actions, with its inputs filled in."""
    actions = [action for action in view["actions"] if action["send"]["do"] in weights]
    counts = Counter(action["send"]["do"] for action in actions)
    shares = [weights[action["send"]["do"]] / counts[action["send"]["do"]] for action in actions]
    (action,) = rng.choices([*actions, None], [*shares, 5])
    if not action:
        return None
    fields = (field for field in action.get("fields", ()) if field["required"])
    return action["send"] | {
        field["name"]: rng.choice(field["choices"])[0]
        if field["choices"]
        else field["value"] or "7"
        for field in fields
    }


class Night:
    def __init__(self, server):
        self.gm = Caller(server, server.secret)
        self.phones = [
            server.caller(f"Player {number}", brings="50000") for number in range(PLAYERS)
        ]
        self.tables, self.acknowledged, self.cut_off = [], [], []

    def send(self, caller, message):
        self.cut_off.append(sent := (caller, {"id": f"c{next(caller.ids)}"} | message))
        answer = caller.post(**sent[1])
        self.cut_off.remove(sent)
        assert answer.status_code < 500, answer.text
        if answer.is_success:
            self.acknowledged.append((*sent, answer.json()["answer"]))
        return answer.json().get("answer")

    def open_up(self):
        for rules, sitters in SITTERS.items():
            opening = {
                "do": "open",
                "rules": rules,
                "sitters": list(sitters),
                "stake": "1",
                "pauses": True,
            }
            self.tables.append(table := self.send(self.gm, opening))
            self.send(self.gm, {"do": "allow-tricks", "table": table, "allowed": True})

    def play(self, caller, rng):
        """Press what is offered until the line goes dead."""
        with suppress(httpx.TransportError):
            while True:
                if caller is self.gm:
                    message = offered(caller.view(table=rng.choice(self.tables)), GM_PRESSES, rng)
                else:
                    message = offered(caller.view(), PLAYERS_PRESS, rng)
                if message:
                    self.send(caller, message)

    def close_up(self, rng):
        with suppress(httpx.TransportError):
            self.send(self.gm, {"do": "close-up", "games": rng.choice(["play", "time", "return"])})


def rehearse(db, kills, seed, start_server=Server):
    """How many messages of each verb were acknowledged. Each outlived the kill that followed."""
    rng, server, total = Random(seed), start_server(db, "--beat", 0), Counter()
    try:
        night = Night(server)
        for left in reversed(range(kills)):
            if not night.gm.view()["table"]:
                night.tables.clear()
                night.open_up()
            callers, enough = (
                [night.gm, *night.phones],
                len(night.acknowledged) + rng.randint(1, 30),
            )
            with ThreadPoolExecutor(len(callers) + 1) as pool:
                playing = [
                    pool.submit(night.play, caller, Random(rng.random())) for caller in callers
                ]
                deadline = time.monotonic() + 20
                while len(night.acknowledged) < enough and time.monotonic() < deadline:
                    time.sleep(0.01)
                if left % 8 == 1:
                    playing.append(pool.submit(night.close_up, Random(rng.random())))
                time.sleep(rng.uniform(0, 0.1))
                server.kill()
            for one in playing:
                one.result()
            assert len(night.acknowledged) >= enough, "play came to a halt"
            survived(db, [message for _, message, _ in night.acknowledged])
            total.update(message["do"] for _, message, _ in night.acknowledged)
            server.start()
            resend(night)
        finish(night, db)
    finally:
        server.kill()
    assert "Traceback" not in server.log.read_text()
    return total


def survived(db, acknowledged):
    tavern = open_campaign(db)
    kept = {key for (key,) in tavern.db.rows("SELECT key FROM answers")}
    assert {message["id"] for message in acknowledged} <= kept
    for message in acknowledged:
        if message["do"] in ("pick", "throw"):
            sql = "SELECT count(*) FROM moves WHERE game = ?"
            assert tavern.db.value(sql, message["game"]) > message["step"]
    assert audit.faults(tavern) == []
    tavern.db.close()


def resend(night):
    """As a phone does. What was answered gets the same answer, and what was cut off gets one."""
    answered, cut_off = night.acknowledged[-3:], night.cut_off
    night.acknowledged, night.cut_off = [], []
    for caller, message, answer in answered:
        assert caller.do(**message) == answer
    for caller, message in cut_off:
        night.send(caller, message)


def finish(night, db):
    """Every game that was cut off can be played to its end, and nothing is left on the table."""
    night.send(night.gm, {"do": "close-up", "games": "play"})
    tavern = open_campaign(db)
    assert tavern.db.rows("SELECT id FROM games WHERE ended IS NULL") == audit.faults(tavern) == []


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        kept = rehearse(Path(folder) / "tavern.db", int(sys.argv[1]), seed=7)
    print(f"{sys.argv[1]} kills: all {kept.total():,} acknowledged messages were kept.")
    print(", ".join(f"{verb} {count:,}" for verb, count in kept.most_common()))
