"""Remembers what was worked out and which rows it read, so a write spoils exactly that.

A spoiled result is worked out again only when it is next wanted. Where it comes out as before,
whatever was built on it stands.
"""

from collections import deque
from collections.abc import Hashable
from typing import Any

from taverndice.core.errors import TavernError

# A doubtful result rests on another that is stale, and may yet turn out to stand.
FRESH, FAILED, DOUBTFUL, STALE = range(4)
SPARE = 1_000  # results kept beyond those that somebody is watching


class Untrackable(RuntimeError):
    """A slip in the code, by which a remembered result could go stale unnoticed."""


class Cell:
    """One result, whose key is a function and its arguments; or something that can be written."""

    __slots__ = ("key", "readers", "reads", "state", "value")

    def __init__(self, key: Any, state: int = STALE) -> None:
        self.key = key
        self.state = state
        self.value: Any = None
        self.reads: tuple[Cell, ...] = ()
        self.readers: dict[Cell, None] = {}  # a set that keeps its order


class Tracker:
    def __init__(self) -> None:
        self.cells: dict[Hashable, Cell] = {}
        self.reading: list[Cell] | None = None  # for the result that is being worked out
        self.watched: set[Cell] = set()
        self.woken: dict[Cell, None] = {}  # those of them that may have changed, in order
        self.wishes: set[Any] = set()  # what was recalled in vain, for someone to go and find
        self._kept: dict[Hashable, Any] = {}
        self._spare: deque[Cell] = deque()  # those that nothing read when last seen, oldest first

    def forbid(self, deed: str) -> None:
        """Before doing something that no remembered result may do."""
        if self.reading is not None:
            raise Untrackable(f"A tracked function must not {deed}.")

    def read(self, key: Hashable) -> None:
        if self.reading is not None:
            if key not in self.cells:
                self.cells[key] = Cell(key, FRESH)
            self.reading.append(self.cells[key])

    def wrote(self, key: Hashable) -> None:
        if source := self.cells.pop(key, None):
            self._spoil(source, STALE)

    def spoil_all(self) -> None:
        for cell in self.cells.values():
            self._spoil(cell, STALE)

    def recall(self, key: Hashable) -> Any:
        """Something that this process knows and the file does not, or None."""
        self.read(key)
        return self._kept.get(key)

    def keep(self, key: Hashable, value: object) -> None:
        self.forbid("keep anything")
        if self._kept.pop(key, None) != value:
            self.wrote(key)
        if value is not None:
            self._kept[key] = value

    def result(self, call: tuple[Any, ...]) -> Any:
        """What a function gives, followed in `call` by its arguments."""
        cell = self.cells.get(call) or self._new_result(call)
        if self.reading is not None:  # first, since a caught refusal depends on what led to it
            self.reading.append(cell)
        return cell.value if cell.state == FRESH else self.refresh(cell)

    def _new_result(self, call: tuple[Any, ...]) -> Cell:
        cell = Cell(call)
        if self.reading is None:
            self.sweep()
            self._spare.append(cell)
        self.cells[call] = cell
        return cell

    def refresh(self, cell: Cell) -> Any:
        if cell.state == DOUBTFUL:
            self._settle_doubt(cell)
        if cell.state != FRESH:
            value = self._work_out(cell)
            if differs(value, cell.value):
                cell.value = value
                self._spoil(cell, STALE)
        return cell.value

    def _work_out(self, cell: Cell) -> Any:
        work, *arguments = cell.key
        outer = self.reading
        reads: list[Cell] = []
        self.reading = reads
        cell.state = STALE
        try:
            value = work(*arguments)
        except BaseException:
            cell.state = FAILED
            cell.value = object()  # whatever comes next is a change
            raise
        finally:
            self.reading = outer
            self.read_instead(cell, tuple(reads))
        cell.state = FRESH
        return value

    def read_instead(self, cell: Cell, reads: tuple[Cell, ...]) -> None:
        if reads == cell.reads:  # as most results do each time
            return
        for source in set(cell.reads).difference(reads):
            del source.readers[cell]
            if self._unread(source):
                self._spare.append(source)
        for source in reads:
            source.readers[cell] = None
        cell.reads = reads

    def sweep(self) -> None:
        """Forget the oldest of what nothing reads. It is for when nothing is being worked out."""
        while len(self._spare) > SPARE:
            cell = self._spare.popleft()
            if self._unread(cell):
                del self.cells[cell.key]
                self.read_instead(cell, ())

    def _unread(self, cell: Cell) -> bool:
        return not cell.readers and self.cells.get(cell.key) is cell

    def _settle_doubt(self, cell: Cell) -> None:
        for source in cell.reads:
            if source.state != FRESH:
                try:
                    self.refresh(source)
                except TavernError:
                    self._spoil(source, STALE)
                if cell.state == STALE:
                    return
        cell.state = FRESH

    def _spoil(self, source: Cell, state: int) -> None:
        for reader in source.readers:
            before = reader.state
            if before < state:
                reader.state = state
            if before < DOUBTFUL:
                if reader in self.watched:
                    self.woken[reader] = None
                self._spoil(reader, DOUBTFUL)


def differs(new: object, old: object) -> bool:
    """The order of a dict counts too, since pages list things in it."""
    if isinstance(new, dict) and isinstance(old, dict):
        return list(new.items()) != list(old.items())
    return new != old
