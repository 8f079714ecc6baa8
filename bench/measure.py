"""Timing, and judging a figure against its target. Every benchmark ends with `finish()`."""

import sys
import time
from collections.abc import Callable

TINY = "--tiny" in sys.argv  # a short run, which only shows that everything works

_missed: list[str] = []


def seconds(
    work: Callable[[], object], repeats: int = 5, clock: Callable[[], float] = time.perf_counter
) -> float:
    """The best of several runs, since noise only ever adds time."""
    times = []
    for _ in range(repeats):
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def at_least(what: str, figure: float, target: float, unit: str = "x") -> None:
    _judge(what, f"{figure:,.2f}{unit}, target at least {target:g}{unit}", figure >= target)


def at_most(what: str, figure: float, target: float, unit: str = "x") -> None:
    _judge(what, f"{figure:,.2f}{unit}, target at most {target:g}{unit}", figure <= target)


def _judge(what: str, finding: str, met: bool) -> None:
    if TINY:
        print(f"{'ran':6} {what}", flush=True)
        return
    print(f"{'ok' if met else 'MISSED':6} {what}: {finding}", flush=True)
    if not met:
        _missed.append(what)


def finish() -> None:
    """Exit with status 1 if any target was missed."""
    sys.exit(1 if _missed else 0)
