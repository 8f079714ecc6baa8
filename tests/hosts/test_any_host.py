"""The application on a host that has no threads or processes, and keeps it under a prefix."""

import asyncio
import re
import subprocess
import sys
import threading
from contextlib import aclosing, asynccontextmanager
from functools import partial
from html import unescape
from random import Random
from urllib.parse import urljoin

import pytest
from hosting import BARE, HOME, PREFIX, Browser, hosted

from taverndice.core.errors import TavernError
from taverndice.live.actions import Action, Keys
from taverndice.live.panels.door import SITE, Site
from taverndice.live.runtime import Runtime
from taverndice.tavern import audit
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.people import access
from taverndice.tavern.shelf import Shelf
from taverndice.web.application import STATIC
from taverndice.web.campaigns import with_campaigns
from taverndice.web.switching import Served, Switchboard


def addresses(html):
    found = re.findall(r'\b(?:href|src|action)="([^"#][^"]*)"', html)
    return {urljoin(f"{HOME}/", unescape(address)) for address in found}


@asynccontextmanager
async def serving(tavern):
    tavern.do(access.OpenUp())
    async with Runtime(tavern, BARE, Site(HOME), beat=0) as runtime:
        yield Served(runtime)


async def evening(switchboard):
    app, runtime = with_campaigns(switchboard), switchboard.served.runtime
    gm, ada = Browser(app), Browser(app)
    secret = await runtime.read(lambda tavern: tavern.setting("secret"))
    first_page = await gm.http.post("gm/unlock", data={"key": secret})
    link = re.search(rf"{HOME}/\?code=(\w+)", first_page.text)
    seen = (await ada.http.get(link[0])).text + first_page.text
    joined = await ada.http.post("join", data={"code": link[1], "name": "Ada", "brings": "90"})
    assert joined.url == f"{HOME}/play"
    assert {cookie.path for cookie in ada.http.cookies.jar} == {f"{PREFIX}/"}

    async with gm.watch("tables") as tables, ada.watch("play") as phone:
        table = await tables.do(do="open", rules="crabjack")
        game = await phone.do(do="start", table=table, person=2)
        assert "d8" in await phone.do(do="hint", game=game)
        while moves := phone.offered("pick", "throw"):
            await phone.do(**moves[0])
        assert 'class="payout"' in phone.text
        await tables.do(do="close", table=table)

        await tables.do(do="open", rules="kings-dice-short")
        for _ in range(2):
            await tables.do(**next(seat for seat in tables.offered("seat") if seat.get("name")))
        await tables.do(**tables.offered("start")[0])
        while 'class="payout"' not in tables.text:  # the NPCs play by themselves
            await asyncio.sleep(0.01)
        seen += joined.text + phone.text + tables.text
        await tables.do(do="close-up", games="play")
        seen += tables.text

    for path in ("gm/people", "gm/places", "gm/recap", "workshop"):
        seen += (await gm.http.get(path)).text
    assert f"{HOME}/gm/luck" in {address.partition("?")[0] for address in addresses(seen)}
    for address in addresses(seen):
        path = address.removeprefix(f"{HOME}/")
        assert path != address
        if path.startswith("static/"):
            assert (STATIC.parent / path).is_file()
        else:
            assert (await gm.http.get(address)).status_code in (200, 405), address
    assert "The house keeps" in (await gm.http.get("workshop/panels/verdict")).text
    assert (await gm.http.post("workshop/upload", content='game = "crabjack"')).is_success
    assert await runtime.read(audit.faults) == []


def test_an_evening_under_a_prefix_with_no_threads_or_processes(db, monkeypatch):
    async def whole():
        switchboard = Switchboard(Shelf(db), BARE, serving, partial(open_campaign, rng=Random(1)))
        await switchboard.open(db)
        async with aclosing(switchboard), asyncio.timeout(120):
            await evening(switchboard)

    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("A thread was started."))
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("So was a process."))
    asyncio.run(whole())


def test_it_starts_without_what_a_browser_tab_lacks():
    lacking = "ssl multiprocessing numpy fpdf fontTools regex httpx uvicorn click platformdirs"
    code = f"""import sys
sys.modules.update(dict.fromkeys({lacking.split()}))
import taverndice.web.campaigns"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_nobody_hears_of_a_change_until_the_host_has_saved_it(db):
    saves, heard = asyncio.Queue(), []

    async def save():
        if error := await saves.get():
            raise error

    def code(tavern):
        return tavern.setting("code")

    async def whole():
        async with hosted(db, save=save) as runtime:
            runtime.desk.subscribe(code, heard.append)
            first = await runtime.read(code)
            change = asyncio.create_task(runtime.change(lambda t: t.do(access.ChangeLocks())))
            await asyncio.sleep(0.05)
            assert heard == [first] and not change.done()

            for asked in (change, runtime.read(code)):
                saves.put_nowait(TavernError("The disk is full."))
                with pytest.raises(TavernError, match="disk is full"):
                    await asked
            assert heard == [first]

            saves.put_nowait(None)
            second = await runtime.read(code)
            assert heard == [first, second]

    asyncio.run(whole())


def test_a_shut_door_is_one_press_from_the_first_page_and_from_a_new_table(db):
    shut = Site(HOME, opening=Action("Let them in", Keys(do="let-in")), note="It calls a broker.")

    async def pages():
        async with hosted(db, home=HOME) as runtime:
            runtime.desk.keep(SITE, shut)
            gm = Browser(Served(runtime).app)
            secret = await runtime.read(lambda tavern: tavern.setting("secret"))
            await gm.http.post("gm/unlock", data={"key": secret})
            async with gm.watch("tables") as page:
                await page.do(do="add-npc", name="Vesk")
                first = page.parts["log"]
                await page.do(do="open", rules="crabjack")
                return first, page.parts["stage"], page.parts["door"]

    for part in asyncio.run(pages()):
        assert part.count("Let them in") == 1
        assert part.index(shut.note) < part.index("Let them in")
