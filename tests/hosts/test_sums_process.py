import asyncio
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from taverndice.core.errors import TavernError, TooOften, Unreadable
from taverndice.games.rules_files import read_rules
from taverndice.hosts.server import sums_process
from taverndice.hosts.server.sums_process import SumsProcess

FOR_EVER = 600


def with_a_worker(test):
    def run(monkeypatch):
        monkeypatch.setattr(sums_process, "GRACE", 0.05)
        worker = SumsProcess(most_waiting=2, idle=FOR_EVER)
        try:
            # Playwright keeps a loop running in the main thread.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, asyncio.wait_for(test(worker), 60)).result()
        finally:
            worker.close()

    return run


async def begun(worker, *work):
    task = asyncio.create_task(worker(*work))
    await asyncio.sleep(0.1)
    return task


@with_a_worker
async def test_one_process_answers_and_refuses_as_the_function_would(worker):
    first = await worker(os.getpid)
    with pytest.raises(Unreadable) as refusal:
        await worker(read_rules, {"game": "crabjack", "limit": 0})
    assert list(refusal.value.fields) == ["limit"]
    assert await worker(os.getpid) == first != os.getpid()


@with_a_worker
async def test_abandoned_work_stops_and_what_waited_behind_it_is_done(worker):
    first = await worker(os.getpid)
    endless, waiting = await begun(worker, time.sleep, FOR_EVER), await begun(worker, os.getpid)
    with pytest.raises(TooOften):
        await worker(os.getpid)
    endless.cancel()
    assert await waiting != first


@with_a_worker
async def test_work_abandoned_before_its_turn_is_dropped_and_stops_no_other(worker):
    busy, endless = await begun(worker, time.sleep, 0.5), await begun(worker, time.sleep, FOR_EVER)
    endless.cancel()
    await busy
    assert await worker(abs, -1) == 1


@with_a_worker
async def test_a_process_that_dies_is_replaced(worker):
    with pytest.raises(TavernError, match="stopped from outside"):
        await worker(os._exit, 1)
    assert await worker(abs, -1) == 1


@with_a_worker
async def test_closing_refuses_whoever_waits(worker):
    tasks = [await begun(worker, time.sleep, FOR_EVER) for _ in range(2)]
    worker.close()
    for task in tasks:
        with pytest.raises(TavernError, match="closing"):
            await task


@with_a_worker
async def test_it_ends_when_idle_and_never_in_a_job(worker):
    worker.idle = 0.05
    first = await worker(os.getpid)
    await worker(time.sleep, 0.2)
    await asyncio.sleep(0.2)
    assert await worker(os.getpid) != first
