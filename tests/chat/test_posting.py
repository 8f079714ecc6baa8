"""A real server, posting to a stand-in for Discord."""

import signal

import pytest
from stand_ins import TOKEN, Channel, eventually

from taverndice.chat.results import Results
from taverndice.tavern.campaign import open_campaign

NPC = "*Grum* @everyone"


@pytest.fixture
def channel():
    with Channel() as made:
        yield made


@pytest.fixture
def serve(start_server, db):
    """Whatever happens, the address is in no file and nothing that is printed."""
    servers = []
    yield lambda: servers.append(start_server(db, "--beat", 0, "--seed", 1)) or servers[0]
    servers[0].process.kill()
    assert TOKEN not in servers[0].process.stdout.read()
    files = [path for path in db.parent.rglob("*") if path.is_file()]
    assert not [path for path in files if TOKEN.encode() in path.read_bytes()]


def test_games_and_the_last_recap_are_posted_in_order(run, db, channel, serve, monkeypatch):
    run("play", "crabjack", "--npc", "Before")
    monkeypatch.setenv("TAVERNDICE_WEBHOOK", channel.address)
    server = serve()
    run("play", "crabjack", "--npc", NPC)
    run("play", "kings-dice-short", "--npc", NPC, "--npc", "Maud")
    run("backup", db.with_name("copy.db"))
    run("cash-out")
    server.process.send_signal(signal.SIGINT)
    server.process.wait(20)
    first, second, title, *sheets = channel.lines
    assert first.startswith("Crabjack, game 2. Paid: \\*Grum\\* @\u200beveryone ")
    assert "game 3. Paid: " in second
    assert title.startswith("Recap 1, cashed out")
    assert any(line.startswith("Maud ") for line in sheets)


def test_a_pasted_address_and_its_troubles_are_the_game_masters_alone(run, channel, serve):
    server = serve()
    gm, ada = server.gm().watch("tables"), server.player("Ada").watch("play")
    assert "not yours" in ada.ask("set-webhook", address=channel.address)
    assert "not a webhook" in gm.ask("set-webhook", address=f"http://chat.test/{TOKEN}")
    channel.script = [(404, {}, {"message": "Unknown Webhook", "code": 10015})]
    gm.do("set-webhook", address=channel.address)
    run("play", "crabjack", "--npc", "Grum")
    gm.until("does not know that webhook")
    for _ in range(2):
        gm.do("set-webhook", address=channel.address)
    run("play", "crabjack", "--npc", "Grum")
    eventually(lambda: channel.lines)
    gm.until("being posted")
    gm.do("drop-webhook")
    run("play", "crabjack", "--npc", "Grum")
    server.process.terminate()
    server.process.wait(20)
    assert [line.split(".")[0] for line in channel.lines] == ["Crabjack, game 2"]
    assert TOKEN not in gm.text
    assert "webhook" not in ada.text


def test_neither_play_nor_stopping_waits_for_discord(run, channel, serve, monkeypatch):
    monkeypatch.setenv("TAVERNDICE_WEBHOOK", channel.address)
    channel.script = [(429, {"Retry-After": "600"}, None)]
    server = serve()
    gm = server.gm().watch("tables")
    run("play", "crabjack", "--npc", "Grum")
    gm.until("asks for a pause")
    gm.do("cash-out")
    server.process.terminate()
    server.process.wait(20)
    assert len(channel.times) == 1


def test_a_bad_address_stops_serve_before_it_makes_anything(run, db, monkeypatch):
    monkeypatch.setenv("TAVERNDICE_WEBHOOK", f"http://chat.test/{TOKEN}")
    said = run("serve", status=2).stderr
    assert ("TAVERNDICE_WEBHOOK" in said, TOKEN in said, db.exists()) == (True, False, False)


def test_what_is_posted_and_what_is_not(run, db):
    tavern = open_campaign(db)
    results = Results(tavern)
    run("play", "crabjack", "--player", "Ada", "--real-dice", "--stake", 10, answers=[100, "d8", 7])
    assert results.news(tavern) == ["Crabjack, game 1. Paid: Ada +5 gp and The house −5 gp."]
    run("undo")
    [undone] = results.news(tavern)
    assert undone.endswith("Its result no longer stands.")
    run("undo")
    run("games", "abandon", 1)
    with tavern.together():
        tavern.tell("played", 1, 1, to=2, nets=[("A secret", 1)])
    assert results.news(tavern) == []
    run("downtime", "Bram", "crabjack", "--brings", 100, "--bet", 1, "--days", 1)
    title, *sheets = results.news(tavern)
    assert "downtime" in title
    assert not any("Paid" in line for line in sheets)
    tavern.db.close()
