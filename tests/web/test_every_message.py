"""Every verb that the server knows, from those who may not send it, and with odd values."""

import json
from functools import partial
from itertools import count
from random import Random

import pytest
from starlette.testclient import TestClient

from taverndice.chat.bot.service import Service
from taverndice.chat.posting import Posting
from taverndice.hosts.server.addresses import Network
from taverndice.hosts.server.server import Server
from taverndice.hosts.server.tunnel import Tunnel
from taverndice.live.messages import COMMANDS, Message, carry_out
from taverndice.live.viewers import GAME_MASTER
from taverndice.tavern import audit
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.economy.requests import Join
from taverndice.tavern.people import access, big_screen
from taverndice.tavern.play.evening import sharing
from taverndice.web import limits

SITE, IDS = "http://127.0.0.1", count()
ADA = 2
# A value for every key. Wherever it names something, that is Ada's.
USUAL = dict.fromkeys(["game", "table", "step", "bet", "debt", "to", "knock", "place", "lender"], 1)
USUAL |= dict.fromkeys(["agree", "allow", "allowed", "hidden", "pauses", "real"], True)
USUAL |= dict.fromkeys(["name", "thing", "line"], "Zed")
USUAL |= dict.fromkeys(["amount", "brings", "stake"], 100)
USUAL |= {"person": ADA, "seat": 0, "days": 1, "option": "d8", "shown": "3", "kind": "switch"}
USUAL |= {"rules": "crabjack", "ruling": "void", "reaction": "cheer", "driver": "web"}
USUAL |= {"address": "10.0.0.5"}
USUAL |= {"coins": "gp=1", "share": "25%", "games": "play"}
USUAL |= {"lines": [1], "names": ["Zed"]}
UNUSUAL = {"agree-to-lend": {"debt": 2}, "drop-loan": {"debt": 2}, "take-debt": {"debt": 3}}
UNUSUAL |= {"start": {"person": ADA}}
# Who has each key, what they are told, and the verbs that are theirs to send even so.
OUTSIDERS = {
    "code": (403, ()),
    "screen": (403, ()),
    "shared": (403, ()),
    "at the door": (403, ()),
    "removed": (401, ()),
    "another player": (403, ("react", "pause")),
    "cashed out": (403, ("react", "written-down")),
}
# As JSON, since Python cannot write them all.
ODD = ["null", "true", "0", "3", "-1", str(2**63), "1.5", "1e999999999", "1e-999999999", "NaN"]
ODD += ['""', '"\\ud800"', '"\\u0000"', '"1/0"', "[]", "[[1]]", '["\\ud800"]', '{"\\ud800": [1]}']


class Night:
    """Ada is about to roll, with a side bet on offer, a thing in pawn and a loan to agree to."""

    def __init__(self, db):
        self.tavern = tavern = open_campaign(db)
        tavern.do(access.OpenUp())
        for name in ("Ada", "another player", "cashed out", "removed"):
            tavern.do(Join(token=name, name=name, brings=10_000))
        for keys in [
            {"do": "open", "rules": "crabjack"},
            {"do": "allow-tricks", "table": 1, "allowed": True},
            {"do": "start", "table": 1, "person": ADA},
            {"do": "pick", "game": 1, "step": 0, "seat": 0, "option": "d8"},
            self.usual("offer") | {"kind": "wins"},
            self.usual("lend") | {"thing": "a ring"},
            {"do": "lend", "person": 5, "amount": 5, "lender": ADA},
            {"do": "lend", "person": 5, "amount": 5, "lender": 1},
            {"do": "pass-debt", "debt": 3, "to": ADA},
            {"do": "cash-out", "person": 4},
            {"do": "remove", "person": 5},
            {"do": "new-screen-key"},
        ]:
            carry_out(tavern, GAME_MASTER, Message.of(keys))
        tavern.do(Join(token="at the door", name="Late"))
        self.keys = {"gm": tavern.setting("secret"), "code": tavern.setting("code")}
        self.keys["screen"] = big_screen.key(tavern)
        self.keys["shared"] = sharing.key(tavern, 1)

    def usual(self, verb):
        fields = COMMANDS[verb].model_fields if verb in COMMANDS else {}
        needed = {key: USUAL[key] for key, field in fields.items() if field.is_required()}
        return {"do": verb} | needed | UNUSUAL.get(verb, {})

    def post(self, who, keys, odd=""):
        text = json.dumps({"id": f"m{next(IDS)}"} | keys).replace('"ODD"', odd)
        headers = {"authorization": f"Bearer {self.keys.get(who, who)}"}
        return self.http.post("/api/v1/do", content=text, headers=headers)


@pytest.fixture
def night(db, tmp_path, monkeypatch):
    monkeypatch.setattr(limits.Rate, "spend", lambda *_: None)
    monkeypatch.setenv("PATH", str(tmp_path))  # so that no tunnel can open
    night = Night(db)

    async def on_open(served):
        runtime = served.runtime
        Tunnel(80, print).attach(served)
        Posting(runtime), Service(runtime, print)
        night.verbs = sorted({*COMMANDS, *runtime.handlers})

    server = Server(db, Network(80), 3_600, on_open, partial(open_campaign, rng=Random(1)))
    with TestClient(server.app, SITE) as night.http:
        yield night
    assert audit.faults(night.tavern) == []
    night.tavern.db.close()


def test_nobody_sends_what_is_not_theirs(night):
    before, wrong = night.tavern.db.value("PRAGMA data_version"), []
    for who, (status, theirs) in OUTSIDERS.items():
        for verb in (verb for verb in night.verbs if verb not in theirs):
            answer = night.post(who, night.usual(verb))
            wrong += [(who, verb, answer.text)] * (answer.status_code != status)
    assert not wrong
    assert night.tavern.db.value("PRAGMA data_version") == before


def test_odd_values_get_an_answer_or_a_refusal(night):
    rng = Random(1)
    for odd in set(ODD) - {"3"}:
        assert night.post("gm", {"do": "abandon", "game": "ODD"}, odd).status_code == 400
    assert night.post("gm", {"do": "open", "rules": "\ud800"}).status_code == 400
    for verb in (verb for verb in night.verbs if verb not in ("new-code", "open-tunnel")):
        for key in COMMANDS[verb].model_fields if verb in COMMANDS else ("token", "address"):
            for odd in rng.sample(ODD, 2):
                answer = night.post("gm", night.usual(verb) | {key: "ODD"}, odd)
                assert answer.status_code in (200, 400, 409), (verb, key, odd)
