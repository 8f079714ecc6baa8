import asyncio
import os
import signal

import httpx
import pytest
from serving import Server
from stand_ins import Cloudflared

from taverndice.core.errors import TavernError
from taverndice.hosts.server import tunnel

ADDRESS = "https://some-words.tavern.test"


@pytest.fixture
def cloudflared(tmp_path, monkeypatch):
    return Cloudflared(tmp_path / "bin", monkeypatch)


def test_the_address_is_read_and_stopping_ends_the_program(cloudflared, monkeypatch):
    async def open_and_stop():
        addresses = asyncio.Queue()
        running = asyncio.create_task(tunnel.run(8420, addresses.put))
        assert await asyncio.wait_for(addresses.get(), 20) == ADDRESS
        assert cloudflared.running
        running.cancel()
        await asyncio.wait([running])

    monkeypatch.setattr(tunnel, "GRACE", 0.05)
    monkeypatch.setenv("TAVERNDICE_WEBHOOK", "a secret")
    monkeypatch.setenv("TUNNEL_LOGLEVEL", "error")
    cloudflared.install(ADDRESS)
    asyncio.run(open_and_stop())
    assert not cloudflared.running
    assert " ".join(cloudflared.started["args"]) == (
        f"tunnel --no-autoupdate --config {os.devnull} --protocol http2 --url http://127.0.0.1:8420"
    )
    assert not {"TAVERNDICE_WEBHOOK", "TUNNEL_LOGLEVEL"} & set(cloudflared.started["env"])


def test_an_address_that_never_connects_is_never_shown(cloudflared, monkeypatch):
    monkeypatch.setattr(tunnel, "GRACE", 0.05)
    monkeypatch.setattr(tunnel, "PATIENCE", 3)
    cloudflared.install(ADDRESS, connects=False)
    with pytest.raises(TavernError, match=r"could not connect.*7844.*Unable to establish"):
        asyncio.run(tunnel.run(8420, pytest.fail))


def test_a_tunnel_that_outlives_a_killed_server_does_not_lead_to_the_next(
    start_server, db, cloudflared
):
    cloudflared.install(ADDRESS)
    server = start_server(db, "--tunnel")
    try:
        next(line for line in server.process.stdout if "anywhere" in line)
        leads_to = cloudflared.started["args"][-1]
        assert httpx.get(f"{leads_to}/healthz", trust_env=False).text == "ok"
        server.kill()
        server.options = ()
        server.start()
        with pytest.raises(httpx.ConnectError):
            httpx.get(f"{leads_to}/healthz", trust_env=False)
    finally:
        os.kill(cloudflared.started["pid"], signal.SIGKILL)


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        (ADDRESS, "stopped working"),
        (None, 'failed. It last said: "failed to request quick Tunnel'),
        ("", 'no address in 2 seconds. It last said: "Requesting'),
    ],
)
def test_why_there_is_no_tunnel(cloudflared, monkeypatch, address, cause):
    async def kill(address):
        os.kill(cloudflared.started["pid"], signal.SIGKILL)

    monkeypatch.setattr(tunnel, "GRACE", 0.05)
    monkeypatch.setattr(tunnel, "PATIENCE", 2 if address == "" else 20)
    cloudflared.install(address)
    with pytest.raises(TavernError, match=cause):
        asyncio.run(tunnel.run(8420, kill))
    assert not cloudflared.running


def test_a_program_that_is_missing_or_will_not_run(cloudflared):
    with pytest.raises(TavernError, match=r"not on the PATH.*[Ii]nstall"):
        asyncio.run(tunnel.run(8420, print))
    cloudflared.script.touch(0o755)
    with pytest.raises(TavernError, match="will not start"):
        asyncio.run(tunnel.run(8420, print))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGHUP])
def test_serve_prints_the_link_and_takes_the_tunnel_with_it(db, cloudflared, stop):
    cloudflared.install(ADDRESS)
    server = Server(db, "--tunnel")
    try:
        link = next(line for line in server.process.stdout if "anywhere" in line).split()[-1]
        assert link == f"{ADDRESS}/?code={server.code}"
        server.process.send_signal(stop)
        server.process.wait(20)
    finally:
        server.kill()
    assert (cloudflared.running, server.log.read_text()) == (False, "")
    assert ADDRESS.encode() not in db.read_bytes()


def test_serve_refuses_a_tunnel_that_it_cannot_make(run, db, cloudflared):
    assert "not on the PATH" in run("serve", "--tunnel", status=2).stderr
    assert "Leave out" in run("serve", "--tunnel", "--public-url", ADDRESS, status=2).stderr
    assert "not an address" in run("serve", "--port", 0, "--public-url", "?", status=2).stderr
    assert not db.exists()


def test_only_the_game_master_makes_a_link_and_two_presses_make_one(cloudflared, server):
    cloudflared.install(ADDRESS)
    gm, ada = server.gm().watch("tables"), server.player("Ada").watch("play")
    assert "not yours" in ada.ask("open-tunnel")
    gm.do("open-tunnel")
    gm.until(ADDRESS)
    first = cloudflared.started
    gm.do("open-tunnel")
    assert "not yours" in ada.ask("close-tunnel")
    gm.do("close-tunnel")
    gm.until("Make a link")
    assert (cloudflared.started, cloudflared.running) == (first, False)
    assert ADDRESS not in gm.text
