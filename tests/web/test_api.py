"""The table as JSON, on a real server."""

import itertools
import json
import os
import re
import subprocess
from pathlib import Path

import httpx
import pytest
from serving import Caller

from taverndice.web.limits import MAX_MESSAGE


@pytest.fixture
def gm(server):
    return Caller(server, server.secret)


@pytest.fixture
def join(server):
    door, code = Caller(server, None), server.code

    def join(name, **keys):
        joined = door.http.post("/join", json={"code": code.lower(), "name": name} | keys)
        return Caller(server, joined.raise_for_status().json()["key"])

    return join


def test_a_game_is_played_from_the_views_actions(server, gm, join):
    ada = join("Ada", brings=9_000)
    assert (ada.view()["me"]["purse"], ada.view()["table"], gm.view()["me"]) == (9_000, None, None)
    assert gm.do("open", rules="crabjack") == 1
    game = ada.do(**ada.offered("start")[0]["send"])
    first = ada.offered("pick")[0]
    assert first["send"] == {"do": "pick", "game": game, "step": 0, "seat": 0, "option": "d4"}
    assert "inputs" not in first and ada.offered("ask-to-bring")[0]["inputs"] == ["amount"]
    assert "d8" in ada.do("hint", game=game)
    while moves := ada.offered("pick", "throw"):
        ada.do(**moves[0]["send"])
    watcher = Caller(server, server.code)
    (shown,) = watcher.view()["table"]["games"]
    assert shown["players"] == ["Ada", "The house"] and shown["board"]["outcome"]
    assert ada.view()["me"]["purse"] == 9_000 + shown["net"][0]
    assert [line["kind"] for line in watcher.view()["log"]][-2:] == ["roll", "payout"]
    assert watcher.view() == watcher.view(table=1)


def test_a_late_arrival_is_nobody_until_the_nod(gm, join):
    join("Ada")
    gm.do("open", rules="crabjack")
    gm.do("start", table=1, person=2)
    bram = join("Bram", brings="12 gp")
    assert bram.view()["me"] is None
    assert bram.post("sit", table=1, person=2).status_code == 403
    gm.do(**gm.offered("answer")[0]["send"])
    assert bram.view()["me"]["purse"] == 1_200


def test_each_refusal_has_its_status(server, gm, join):
    ada, bram = join("Ada"), join("Bram")
    gm.do("open", rules="crabjack")
    ada.do("start", table=1, person=2)
    pick = {"game": 1, "step": 0, "seat": 0, "option": "d8"}
    assert ada.do("pick", id="once", **pick) == ada.do("pick", id="once", **pick)
    cookies_only = server.gm().get("/api/v1/view")
    refusals = {
        400: [ada.post("pick", id="once", **pick | {"option": "d4"}), ada.post("nonsense")],
        401: [Caller(server, "wrong").post("abandon", game=1), cookies_only],
        403: [bram.post("pick", **pick), Caller(server, server.code).post("abandon", game=1)],
        409: [ada.post("pick", **pick)],
        413: [ada.post("pick", option="x" * MAX_MESSAGE)],
    }
    refusals[400] += [ada.http.post("/do", content=body) for body in (b"", b"[1]", b"\xff{")]
    refusals[400] += [ada.http.get("/view", params={"table": table}) for table in (9, "x")]
    for status, answers in refusals.items():
        assert [(answer.status_code, list(answer.json())) for answer in answers] == [
            (status, ["error"])
        ] * len(answers)


def test_a_flood_runs_out_for_its_own_key_alone(gm, join):
    ada = join("Ada")
    statuses = (ada.post("nonsense").status_code for _ in range(2_000))
    assert len(list(itertools.takewhile(lambda one: one == 400, statuses))) in range(40, 2_000)
    gm.do("open", rules="crabjack")


def test_wrong_keys_share_the_limit_on_wrong_codes_and_lock_out_no_player(server, join):
    ada, guesser = join("Ada"), Caller(server, "AAAA")
    statuses = [guesser.http.get("/view").status_code for _ in range(12)]
    assert (statuses[0], statuses[-1]) == (401, 429)
    assert httpx.get(f"{server.url}/?code=AAAA", trust_env=False).status_code == 429
    assert ada.view()["me"]["name"] == "Ada"


def test_the_manuals_example_plays_a_game(server, run):
    manual = (Path(__file__).parents[2] / "docs" / "json-table.md").read_text("utf-8")
    script = re.sub(
        r"(?m)^(API|GM|CODE)=.*", "", "".join(re.findall(r"(?s)```sh\n(.*?)```", manual))
    )
    keys = {
        "API": f"{server.url}/api/v1",
        "GM": server.secret,
        "CODE": server.code,
        "NO_PROXY": "*",
    }
    played = subprocess.run(
        ["bash", "-ec", script], env=os.environ | keys, capture_output=True, text=True, check=True
    )
    assert "Paid: Ada +5 gp" in played.stdout
    assert json.loads(run("purses", "--json").stdout)["purses"]["Ada"] == 5_500
