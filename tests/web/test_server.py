"""The server as a process: its sockets, its headers, and every way of stopping it."""

import asyncio
import os
import shutil
import signal
import socket
import subprocess
import sys
import time

import httpx
import pytest
from serving import Server, Visitor

from taverndice.hosts.server import running


def files(db):
    return sorted(path.name for path in db.parent.glob(f"{db.name}-*"))


def spare_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


@pytest.mark.parametrize("signals", ["SIGHUP SIGHUP", "SIGTERM", "SIGINT SIGINT"])
def test_however_it_is_stopped_it_leaves_one_whole_file(signals, db, run, tmp_path, request):
    server = Server(db)  # started as a user starts it, since how it ends is the point
    request.addfinalizer(server.kill)
    phone = server.player("Ada").watch("play")
    assert files(db) == ["tavern.db-shm", "tavern.db-wal"]
    for name in signals.split():
        server.process.send_signal(signal.Signals[name])
        time.sleep(0.05)
    assert server.process.wait(30) == 0
    phone.socket.close()
    assert (files(db), server.log.read_text()) == ([], "")
    assert "Ada" in run("purses", "--db", shutil.copy(db, tmp_path / "copy.db")).stdout


def test_under_nohup_it_outlives_its_terminal(db):
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    server = Server(db)
    signal.signal(signal.SIGHUP, before)
    server.process.send_signal(signal.SIGHUP)
    with pytest.raises(subprocess.TimeoutExpired):
        server.process.wait(1)
    server.kill()


@pytest.mark.parametrize("redirect", ["", ">&-", ">&- <&- 2>&-"])
def test_it_serves_with_its_output_closed(redirect, db):
    port, (reader, writer) = spare_port(), os.pipe()
    os.close(reader)
    line = f'exec "$0" -m taverndice serve --port {port} {redirect}'
    command = ["sh", "-c", line, sys.executable]
    with subprocess.Popen(command, stdout=writer, stderr=subprocess.PIPE) as process:
        try:
            with httpx.Client(transport=httpx.HTTPTransport(retries=7), timeout=30) as client:
                assert client.get(f"http://127.0.0.1:{port}/healthz").text == "ok"
        finally:
            process.terminate()
            os.close(writer)
        assert (process.stderr.read(), process.wait(), files(db)) == (b"", 0, [])


def accepted(listener):
    with socket.create_connection(listener.getsockname()):
        return listener.accept()[0]


def test_callers_past_the_limit_are_hung_up_on_until_there_is_room(monkeypatch):
    monkeypatch.setattr(running, "MAX_SOCKETS", 2)
    with running._Listener(socket.create_server(("127.0.0.1", 0)), []) as listener:
        with accepted(listener), accepted(listener), pytest.raises(ConnectionAbortedError):
            accepted(listener)
        accepted(listener).close()


def test_small_messages_are_not_held_back():
    async def no_delay(listener):
        callers = asyncio.Queue()

        def called(reader, writer):
            callers.put_nowait(writer)

        async with await asyncio.start_server(called, sock=listener):
            with socket.create_connection(listener.getsockname()):
                caller = await callers.get()
                option = caller.get_extra_info("socket").getsockopt(
                    socket.IPPROTO_TCP, socket.TCP_NODELAY
                )
                caller.close()
                return option

    assert asyncio.run(no_delay(running._Listener(socket.create_server(("127.0.0.1", 0)), [])))


@pytest.mark.long
def test_an_idle_connection_outlasts_the_usual_five_seconds(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=6) as idle:
        idle.sendall(b"HEAD /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert idle.recv(9_999).startswith(b"HTTP/1.1 200")
        with pytest.raises(TimeoutError):
            idle.recv(1)


def policy(response):
    parts = response.headers["content-security-policy"].split("; ")
    return {name: sources for name, *sources in map(str.split, parts)}


def test_the_policy_names_the_socket_and_nothing_that_a_caller_makes_up(server):
    get, here = Visitor(server).get, f"127.0.0.1:{server.port}"
    assert policy(get("/"))["connect-src"] == ["'self'", f"ws://{here}", f"wss://{here}"]
    server.gm().watch("tables").do("public-url", url="https://tavern.test")
    for host in ("[::1]:80", "localhost:1 *", "localhost:1;img-src"):
        sources = policy(get("/", headers={"host": host}))["connect-src"]
        assert sources == ["'self'", "wss://tavern.test"]


def test_only_the_big_screen_may_be_framed(server):
    get = server.gm().get
    assert "frame-ancestors" not in policy(get(f"/screen?code={server.code}"))
    for path in ("/", "/play", "/gm", "/workshop", "/screen/x"):
        assert policy(get(path))["frame-ancestors"] == ["'none'"]


def test_programs_need_no_origin_but_a_known_host(server):
    post = Visitor(server).http.post
    assert post("/api/nothing").status_code == 404
    assert post("/api/nothing", headers={"host": "other.test"}).status_code == 403
    assert post("/apinothing").status_code == 403
