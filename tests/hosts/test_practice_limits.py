"""Practice on a host with no threads or processes: who may, how many, and for how long."""

import asyncio
import subprocess
import threading

import pytest
from hosting import Browser, hosted

from taverndice.live import practice
from taverndice.tavern.campaign import AllowHints, SetCoins
from taverndice.web import limits
from taverndice.web.application import application


@pytest.fixture
def on_a_bare_host(db, monkeypatch):
    """Runs a test with the runtime, a maker of visitors and the game master."""

    async def whole(test):
        async with hosted(db) as runtime, asyncio.timeout(60):
            app = application(runtime)
            gm = Browser(app)
            secret = await runtime.read(lambda tavern: tavern.setting("secret"))
            await gm.http.post("gm/unlock", data={"key": secret})
            await test(runtime, lambda: Browser(app), gm)
        assert asyncio.all_tasks() == {asyncio.current_task()}

    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("A thread was started."))
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("So was a process."))
    return lambda test: asyncio.run(whole(test))


async def begin(browser, game="crabjack"):
    return await browser.http.post("practice", data={"game": game})


async def play(page):
    while 'class="payout"' not in page.text:
        if moves := page.offered("pick", "throw"):
            await page.do(**moves[0])
        await asyncio.sleep(0.001)
    await asyncio.sleep(0.05)


@pytest.mark.parametrize("game", practice.TRIALS)
def test_a_stranger_plays_in_the_campaigns_coins_and_no_file_changes(
    on_a_bare_host, db, game, monkeypatch
):
    monkeypatch.setattr(limits.Rate, "spend", lambda *_: None)  # a duel may take many presses

    def files():
        return {path: path.read_bytes() for path in db.parent.iterdir() if path.name[-4:] != "-shm"}

    async def test(runtime, visitor, gm):
        await runtime.change(lambda tavern: tavern.do(SetCoins(coins="crown/crowns=60, bit=1")))
        before, stranger = files(), visitor()
        assert "Try Crabjack" in (await stranger.http.get("")).text
        assert "crowns" in (await begin(stranger, game)).text
        async with stranger.watch("practice") as page:
            await play(page)
            while "from luck" not in page.text:
                await asyncio.sleep(0.01)
            with pytest.raises(AssertionError, match="for a real table"):
                await page.do(do="cash-out", person=2)
        assert (await stranger.http.post("workshop/practice?limit=12")).status_code == 403
        assert (await begin(stranger, "chess")).status_code == 400
        assert files() == before

    on_a_bare_host(test)


def test_with_hints_off_a_player_is_taught_the_rules_and_not_coached(on_a_bare_host):
    async def test(runtime, visitor, gm):
        await runtime.change(lambda tavern: tavern.do(AllowHints(allowed=False)))
        for browser in (visitor(), gm):
            await begin(browser)
            async with browser.watch("practice") as page:
                await play(page)
                assert "jackpot" in page.parts["coach"]
                assert ("from luck" in page.parts["coach"]) == (browser is gm)

    on_a_bare_host(test)


def test_so_many_practise_at_once_and_the_idlest_gives_way(on_a_bare_host, monkeypatch):
    async def test(runtime, visitor, gm):
        first, *others = [visitor() for _ in range(practice.MAX_AT_ONCE)]
        for browser in (first, *others, others[0]):  # a second try takes the place of the first
            assert (await begin(browser)).status_code == 200
        refused = await begin(visitor())
        assert refused.status_code == 429 and "practising already" in refused.text
        assert "Which die?" in (await begin(gm)).text
        assert "That practice is over" in (await first.http.get("practice")).text
        monkeypatch.setattr(practice, "GIVES_WAY", 0)
        assert (await begin(first)).status_code == 200

    on_a_bare_host(test)


@pytest.mark.parametrize(("limit", "value"), [("LONGEST", 0.5), ("IDLE", 0.5), ("MAX_MESSAGES", 0)])
def test_practice_comes_to_an_end(on_a_bare_host, monkeypatch, limit, value):
    async def test(runtime, visitor, gm):
        monkeypatch.setattr(practice, limit, value)
        await begin(gm)
        async with gm.watch("practice") as page:
            if limit == "MAX_MESSAGES":
                await page.do(do="hint", game=1)
            await page.sent_away.wait()
        assert "That practice is over" in (await gm.http.get("practice")).text

    on_a_bare_host(test)
