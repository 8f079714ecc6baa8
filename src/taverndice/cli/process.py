"""What differs from system to system around a command: its streams, and being told to stop."""

import codecs
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TextIO


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    """For what the output's code page lacks."""
    from anyascii import anyascii

    assert isinstance(error, UnicodeEncodeError)
    return anyascii(error.object[error.start : error.end]) or "?", error.end


def mend_streams() -> None:
    """A closed stream, an old console or a stray byte costs one character, not the game."""
    sys.stdin = sys.stdin or io.StringIO()
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(
            encoding=None if sys.stdin.isatty() else "utf-8-sig", errors="replace"
        )
    codecs.register_error("in-ascii", _in_ascii)
    sys.stdout, sys.stderr = _mended(sys.stdout), _mended(sys.stderr)
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()


def _mended(stream: TextIO | None) -> TextIO:
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="in-ascii")
    return stream or io.StringIO()


@contextmanager
def even_unheard() -> Iterator[None]:
    """Around printing that must not end the command when nobody is reading any more."""
    try:
        yield
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def orderly_stop() -> Iterator[None]:
    """Closing the window means SIGTERM, and that unwinds the command, which closes the campaign."""

    def stop(number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_IGN)  # a second must not cut the closing short
        sys.exit(128 + number)

    def terminate(*_: object) -> None:
        signal.raise_signal(signal.SIGTERM)

    with ExitStack() as stack:
        stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, stop))
        if sys.platform == "win32":
            import ctypes

            unwound = threading.Event()

            def on_console(event: int) -> bool:
                if event == signal.CTRL_C_EVENT:
                    return False
                terminate()
                return unwound.wait(5)  # Windows ends the process as soon as this returns

            handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(on_console)
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
            stack.callback(ctypes.windll.kernel32.SetConsoleCtrlHandler, handler, False)
            stack.callback(unwound.set)
        elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
            stack.callback(signal.signal, signal.SIGHUP, signal.signal(signal.SIGHUP, terminate))
        yield
