"""The far end of a `Worker`'s pipes. It loads only what its jobs need."""

import os
import pickle
import sys
import threading
import traceback
from contextlib import suppress
from queue import SimpleQueue


def serve(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    jobs: SimpleQueue[bytes] = SimpleQueue()
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    # On Windows, importing NumPy hangs while another thread is reading standard input.
    questions = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def listen() -> None:
        """The pipe ends with the server, even one that is killed outright."""
        try:
            while True:
                jobs.put(pickle.load(questions))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while job := jobs.get():
        try:
            work, arguments = pickle.loads(job)
            answer = pickle.dumps((work(*arguments), None))
        except Exception as error:
            error.add_note(traceback.format_exc())
            answer = pickle.dumps((None, error))
        with suppress(OSError):
            answers.write(answer)
            answers.flush()
