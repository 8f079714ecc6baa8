"""Starting the bot: without the extra, and with tokens that are no good."""

import asyncio
import json
import logging
import subprocess
import sys
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from taverndice.chat.bot import service
from taverndice.live import views
from taverndice.live.messages import Message
from taverndice.live.panels.door import Site
from taverndice.live.runtime import Runtime
from taverndice.live.viewers import GAME_MASTER, Key
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.people import access
from taverndice.tavern.tavern import Forbidden

TOKEN = "made-up.for.this_test"


def test_without_the_extra_it_says_how_to_get_it(run, monkeypatch, db):
    monkeypatch.setitem(sys.modules, "discord", None)
    assert '.[discord]"' in run("serve", "--discord", status=2).output
    assert not db.exists()


def test_serving_loads_nothing_of_discords_until_it_is_asked():
    code = """import sys, taverndice.cli.serve, taverndice.web.server
from taverndice.chat.bot import service
service.installed()
sys.exit(bool({"discord", "aiohttp"} & sys.modules.keys()))"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_what_is_no_token_is_refused_and_not_repeated(run, monkeypatch):
    pytest.importorskip("discord")
    monkeypatch.setenv("TAVERNDICE_DISCORD_TOKEN", "a-client-secret")
    said = run("serve", "--discord", status=2).output
    assert "Reset Token" in said and "a-client-secret" not in said
    assert service.read_token(f' "Bot {TOKEN}"\n') == TOKEN


class _Refusing(BaseHTTPRequestHandler):
    """Turns the first request away, then answers as Discord does to an unknown token."""

    def do_GET(self):
        self.server.heard.append(self.headers["authorization"])
        self.send_response(401 if self.server.heard[1:] else 403)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"message": "401: Unauthorized", "code": 0}).encode())

    def log_message(self, *said):
        pass


def test_a_bad_token_is_named_and_kept_nowhere(db, monkeypatch, caplog):
    discord = pytest.importorskip("discord")
    stand_in = HTTPServer(("127.0.0.1", 0), _Refusing)
    stand_in.heard = []
    Thread(target=stand_in.serve_forever, args=[0.02], daemon=True).start()
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{stand_in.server_port}")
    monkeypatch.setattr(service, "RETRY", 0.01)
    caplog.set_level(logging.DEBUG)

    async def connect():
        runtime = Runtime(partial(open_campaign, db), Site(1), beat=0)
        try:
            await runtime.change(lambda it: it.do(access.OpenUp()))
            secret, code = await runtime.read(lambda it: (it.setting("secret"), it.setting("code")))
            bot = service.Service(runtime, print)
            message = Message.of({"do": "connect-discord", "token": TOKEN})
            with pytest.raises(Forbidden):
                await runtime.send(Key("code", code), message)
            await runtime.send(Key("gm", secret), message)
            await asyncio.wait_for(bot._task, 60)
            return await runtime.read(lambda it: views.view(it, GAME_MASTER, None))
        finally:
            await runtime.close()

    with stand_in:
        page = asyncio.run(connect())
        stand_in.shutdown()
    assert stand_in.heard == [f"Bot {TOKEN}"] * 2 and "tried again" in caplog.text
    (notice,) = page.slot("notice")
    assert "does not know that token" in notice.text[0]
    assert "Connect" in [it.label for it in page.actions]
    files = b"".join(it.read_bytes() for it in db.parent.rglob("*") if it.is_file())
    assert TOKEN not in repr(page) + caplog.text and TOKEN.encode() not in files
