"""Starting the bot: without the extra, and with tokens that are no good."""

import asyncio
import logging
import shutil
import subprocess
import sys

import pytest
from hosting import hosted

from taverndice.chat.bot import service
from taverndice.live import views
from taverndice.live.messages import Message
from taverndice.live.viewers import GAME_MASTER, Key
from taverndice.tavern.tavern import Forbidden

TOKEN = "made-up.for.this_test"


def test_without_the_extra_it_says_how_to_get_it(run, monkeypatch, db):
    monkeypatch.setitem(sys.modules, "discord", None)
    assert "run.py serve --discord" in run("serve", "--discord", status=2).output
    assert not db.exists()


def test_serving_loads_nothing_of_discords_until_it_is_asked():
    code = """import sys, taverndice.cli.serve, taverndice.hosts.server.server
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


@pytest.fixture
def connect(db, monkeypatch, caplog, tmp_path):
    """Run `scene(discord, page)` once the game master has pasted a token on their page."""
    pytest.importorskip("discord")
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    from gateway import Discord

    monkeypatch.setattr(service, "RETRY", 0.01)
    monkeypatch.setattr("taverndice.chat.bot.client.BLINK", 0)
    caplog.set_level(logging.DEBUG, "taverndice")

    async def whole(scene, token):
        invited = []

        async def page(words):
            async with asyncio.timeout(30):
                while True:
                    view = await runtime.read(lambda one: views.view(one, GAME_MASTER, None))
                    assert token not in repr(view)
                    if words in repr(view.panels):
                        return view
                    await asyncio.sleep(0.02)

        async with Discord(TOKEN, monkeypatch, tmp_path) as discord, hosted(db) as runtime:
            secret, code = await runtime.read(
                lambda one: (one.setting("secret"), one.setting("code"))
            )
            service.Service(runtime, invited.append)
            message = Message.of({"do": "connect-discord", "token": token})
            with pytest.raises(Forbidden):
                await runtime.send(Key("code", code), message)
            await runtime.send(Key("gm", secret), message)
            await scene(discord, page)
        files = b"".join(path.read_bytes() for path in db.parent.rglob("*") if path.is_file())
        assert token not in caplog.text and token.encode() not in files
        return invited

    return lambda scene, token=TOKEN: asyncio.run(whole(scene, token))


def test_a_bad_token_is_named_and_not_tried_again(connect):
    async def scene(discord, page):
        view = await page("Discord does not know that token")
        assert "Connect" in [action.label for action in view.actions]
        await asyncio.sleep(0.1)
        assert discord.logins == 1

    assert not connect(scene, "some.other.token")


def test_it_connects_once_it_can_and_rides_out_a_dropped_gateway(connect, caplog):
    async def scene(discord, page):
        discord.refusals = 1
        await page("The bot is connected")
        assert "cannot be reached" in caplog.text and discord.intents == 1  # guilds
        assert discord.commands == ["weather", "tavern"]
        await discord.drop()
        await page("has dropped")
        discord.resuming.set()
        async with asyncio.timeout(30):
            while (await page("The bot is connected")).slot("notice"):
                await asyncio.sleep(0.02)

    (invitation,) = connect(scene)
    assert "client_id=7&" in invitation
