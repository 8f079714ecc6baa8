"""A process for solvers, so that they never hold up the event loop.

The standard library's pools cannot stop work that has begun, and their processes hear Ctrl-C.
"""

import asyncio
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar, cast
from weakref import WeakSet

from taverndice.core.errors import TavernError, TooOften

T = TypeVar("T")

GRACE = 1.0  # seconds for abandoned work to finish, since a new process costs about as much
_CLOSING = "The tavern is closing."
_workers: "WeakSet[Worker]" = WeakSet()


class Worker:
    """It starts on first use, and keeps what it has solved. Cancelling `run` stops the work.

    One that does not `stay` ends soon after its last job, and so gives its memory back.
    """

    def __init__(self, most_waiting: int, niceness: int = 0, stay: bool = True) -> None:
        self.room, self.niceness, self.stay = most_waiting, niceness, stay
        self._queue = ThreadPoolExecutor(1, "worker")
        self._lock = threading.RLock()  # over the three below
        self._process: subprocess.Popen[bytes] | None = None
        self._doing: bytes | None = None
        self._closed = False
        _workers.add(self)

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        if not self.room:
            raise TooOften("Too many sums are waiting to be done. Try again in a moment.")
        loop, job = asyncio.get_running_loop(), pickle.dumps((work, arguments))
        self.room -= 1
        try:
            return cast(T, await loop.run_in_executor(self._queue, self._ask, job))
        except asyncio.CancelledError:
            loop.call_later(GRACE, self._abandon, job)
            raise
        finally:
            self.room += 1
            if not self.stay:
                loop.call_later(GRACE, self._abandon, None)

    def close(self) -> None:
        """At once. Whoever is waiting is refused."""
        with self._lock:
            self._closed = True
            self._kill()

    def _ask(self, job: bytes) -> object:
        with self._lock:
            if self._closed:
                raise TavernError(_CLOSING)
            process = self._process = self._process or _start(self.niceness)
            self._doing = job
        assert process.stdin and process.stdout
        try:
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            answer, error = pickle.load(process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self._abandon(job)
            said = _CLOSING if self._closed else "The solver was stopped from outside. Try again."
            raise TavernError(said) from None
        finally:
            with self._lock:
                self._doing = None
        if error:
            raise error
        return answer

    def _abandon(self, job: bytes | None) -> None:
        """End the process if this is what it is doing."""
        with self._lock:
            if self._doing is job:
                self._kill()

    def _kill(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            # The queue's thread may be reading its pipes, so that is where they are closed.
            self._queue.submit(_bury, process)


def close_all() -> None:
    for worker in list(_workers):
        worker.close()


def _start(niceness: int) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__}_process import serve; serve({niceness})"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        process_group=None if sys.platform == "win32" else 0,  # Ctrl-C is for the server
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _bury(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        pass
