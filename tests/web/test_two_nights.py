"""Two nights a week apart, on the real server under a moved clock."""

import shutil
import subprocess
from datetime import date, timedelta
from itertools import count

import httpx
import pytest
from serving import Server

pytestmark = pytest.mark.skipif(not shutil.which("faketime"), reason="needs libfaketime")

ids = count()


class Caller:
    def __init__(self, server, key):
        headers = {"authorization": f"Bearer {key}"}
        self.http = httpx.Client(base_url=f"{server.url}/api/v1", headers=headers, trust_env=False)

    @property
    def view(self):
        return self.http.get("/view").json()

    def do(self, do, **keys):
        reply = self.http.post("/do", json={"id": f"m{next(ids)}", "do": do} | keys)
        assert reply.is_success, reply.text
        return reply.json()["answer"]

    def offered(self, *verbs):
        return [action["send"] for action in self.view["actions"] if action["send"]["do"] in verbs]

    def play_a_game(self, table):
        self.do("start", table=table, person=self.view["me"]["id"], stake=1_000)
        while moves := self.offered("pick", "throw"):
            self.do(**moves[0])
        return self.view["table"]["games"][0]["net"][0]


@pytest.mark.long
def test_last_week_is_not_tonight(db, monkeypatch, request):
    def serve():
        started = Server(db, "--seed", 3, "--beat", 0)
        request.addfinalizer(started.process.kill)
        return started

    server = serve()
    gm = Caller(server, server.secret)
    key = gm.http.post("/join", json={"code": server.code, "name": "Ada"}).json()["key"]
    last_week = Caller(server, key).play_a_game(gm.do("open", rules="crabjack"))
    server.kill()

    library = subprocess.check_output(
        ["faketime", "-m", "now", "printenv", "LD_PRELOAD"], text=True
    )
    with monkeypatch.context() as moved:
        moved.setenv("LD_PRELOAD", library.strip())
        moved.setenv("FAKETIME", "+7d")
        moved.setenv("FAKETIME_DONT_FAKE_MONOTONIC", "1")
        server = serve()
    gm, ada, pages = Caller(server, server.secret), Caller(server, key), server.gm()
    assert (ada.view["table"], ada.view["me"]["purse"]) == (None, 10_000 + last_week)
    table = gm.do("open", rules="crabjack")
    assert len(list(db.with_name("tavern.db.backups").iterdir())) == 1
    tonight = ada.play_a_game(table) + ada.play_a_game(table)
    closed = gm.do(**gm.offered("close-up")[0])

    def told(query):
        recap = pages.get(f"/gm/recap.json?{query}").json()
        return recap["date"], recap["games"], recap["net"]["Ada"]

    today, later = date.today(), date.today() + timedelta(7)
    assert told("night=1") == (str(today), 1, last_week)
    assert told("night=2") == (str(later), 2, tonight)
    assert told(f"recap={closed}") == (str(later), 3, last_week + tonight)
    assert f"night-{later}.csv" in pages.get("/gm/recap.csv?night=2").headers["content-disposition"]
    assert "night=1" in pages.get("/gm/recap").text
    server.kill()
