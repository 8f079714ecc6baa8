"""What the application is handed by whatever runs it."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, Protocol, TypeVar

T = TypeVar("T")

CLOSING = "The tavern is closing."

# Makes what has been committed last, where a commit alone does not. It raises if it cannot.
Save = Callable[[], Awaitable[None]]


class Runner(Protocol):
    """Calls a function, wherever the host sees fit, and gives its answer or raises its error."""

    async def __call__(self, work: Callable[..., T], /, *arguments: Any) -> T: ...


class Host(NamedTuple):
    """A sum, its arguments and its answer must pickle. Cancelling one stops it."""

    database: Runner  # one call at a time; campaigns are opened, used and closed only here
    quick_sums: Runner  # that play waits for: an NPC's choice, a hint
    slow_sums: Runner  # that no table waits for: the workshop, forecasts, downtime, luck


async def inline(work: Callable[..., T], /, *arguments: Any) -> T:
    """The runner for a host that has nowhere else."""
    return work(*arguments)
