"""Servers that skip their start-up, which takes longer than most tests do."""

import multiprocessing
import os
from multiprocessing import forkserver
from pathlib import Path
from subprocess import TimeoutExpired
from unittest.mock import patch

from serving import Server

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload([__name__, "warm"])
FOR_THE_ORIGINAL = {
    "PYTHONPATH": str(Path(__file__).parent),  # older Pythons do not pass their path on to it
    "PYTHONWARNINGS": "ignore:resource_tracker",  # it tidies up after servers that are killed
}


def _serve(*arguments):
    import warm  # only the copies need it

    warm.serve(*arguments)


class Forked:
    """As much of `Popen` as the tests use."""

    def __init__(self, arguments, log, forecasts):
        with patch.dict(os.environ, FOR_THE_ORIGINAL):
            forkserver.ensure_running()
        heard, said = FORKS.Pipe(duplex=False)
        with heard, said:
            given = (arguments, dict(os.environ), said, log, forecasts)
            self.process = FORKS.Process(target=_serve, args=given)
            self.process.start()
            self.stdout = os.fdopen(os.dup(heard.fileno()))
        self.pid = self.process.pid
        self.kill, self.terminate = self.process.kill, self.process.terminate

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self, timeout=None):
        self.process.join(timeout)
        if self.process.is_alive():
            raise TimeoutExpired("serve", timeout)
        return self.process.exitcode


class ForkedServer(Server):
    def __init__(self, forecasts, db, *options):
        self.forecasts = forecasts
        super().__init__(db, *options)

    def launch(self, arguments):
        return Forked(arguments, self.log, self.forecasts)
