import asyncio
import os
import signal

import pytest
from stand_ins import Cloudflared

from taverndice.core.errors import TavernError
from taverndice.web import tunnel

ADDRESS = "https://some-words.tavern.test"


@pytest.fixture
def cloudflared(tmp_path, monkeypatch):
    return Cloudflared(tmp_path / "bin", monkeypatch)


def test_the_address_is_read_and_stopping_ends_the_program(cloudflared, monkeypatch):
    async def open_and_stop():
        addresses = asyncio.Queue()
        running = asyncio.create_task(tunnel.run(8420, addresses.put_nowait))
        assert await asyncio.wait_for(addresses.get(), 20) == ADDRESS
        assert cloudflared.running
        running.cancel()
        await asyncio.wait([running])

    monkeypatch.setattr(tunnel, "GRACE", 0.05)
    monkeypatch.setenv("TAVERNDICE_WEBHOOK", "a secret")
    cloudflared.install(ADDRESS)
    asyncio.run(open_and_stop())
    assert not cloudflared.running
    assert " ".join(cloudflared.started["args"]) == (
        "tunnel --no-autoupdate --url http://127.0.0.1:8420"
    )
    assert "TAVERNDICE_WEBHOOK" not in cloudflared.started["env"]


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        (ADDRESS, "stopped working"),
        (None, 'failed. It last said: "failed to request quick Tunnel'),
        ("", 'no address in 2 seconds. It last said: "Requesting'),
    ],
)
def test_why_there_is_no_tunnel(cloudflared, monkeypatch, address, cause):
    monkeypatch.setattr(tunnel, "GRACE", 0.05)
    monkeypatch.setattr(tunnel, "PATIENCE", 2 if address == "" else 20)
    cloudflared.install(address)
    with pytest.raises(TavernError, match=cause):
        asyncio.run(tunnel.run(8420, lambda _: os.kill(cloudflared.started["pid"], signal.SIGKILL)))
    assert not cloudflared.running


def test_a_program_that_is_missing_or_will_not_run(cloudflared):
    with pytest.raises(TavernError, match=r"not on the PATH.*[Ii]nstall"):
        asyncio.run(tunnel.run(8420, print))
    cloudflared.script.touch(0o755)
    with pytest.raises(TavernError, match="will not start"):
        asyncio.run(tunnel.run(8420, print))
