"""Sums in a second worker, which starts when it is needed and ends when it is idle."""

import asyncio
import pickle
from collections.abc import Callable
from typing import Any, TypeVar, cast

from pyodide.ffi import to_js

from taverndice.core.errors import TavernError

T = TypeVar("T")

GRACE = 3.0  # seconds for an abandoned sum to finish, since a new worker costs about as much
IDLE = 20.0  # seconds, after which the worker gives its memory back


class Sums:
    """`worker` is `sums` in scripts/tavern-worker.js. Cancelling a sum stops it."""

    def __init__(self, worker: Any) -> None:
        self._worker = worker
        self._turn = asyncio.Lock()
        self._stopping: asyncio.TimerHandle | None = None

    async def __call__(self, work: Callable[..., T], /, *arguments: Any) -> T:
        job = to_js(pickle.dumps((work, arguments)))
        await self._turn.acquire()
        self._stop_after(None)
        working = asyncio.ensure_future(self._worker.ask(job))
        working.add_done_callback(self._finished)
        try:
            pickled = await asyncio.shield(working)
        except asyncio.CancelledError:
            if not working.done():
                self._stop_after(GRACE)
            raise
        if pickled is None:
            raise TavernError("The sum was stopped. The browser may be short of memory. Try again.")
        answer, error = pickle.loads(pickled.to_bytes())
        if error:
            raise error
        return cast(T, answer)

    def _finished(self, _: object) -> None:
        self._stop_after(IDLE)
        self._turn.release()

    def _stop_after(self, seconds: float | None) -> None:
        if self._stopping:
            self._stopping.cancel()
        if seconds:
            self._stopping = asyncio.get_running_loop().call_later(seconds, self._worker.stop)


def work_out(job: Any) -> Any:
    """The second worker's side."""
    outcome: tuple[object, Exception | None]
    try:
        work, arguments = pickle.loads(job.to_bytes())
        outcome = work(*arguments), None
    except Exception as error:
        outcome = None, error
    return to_js(pickle.dumps(outcome))
