"""Remembers what was worked out and which rows it read, so a write spoils exactly that.

A spoiled result is worked out again only when it is next wanted. Where it comes out as before,
whatever was built on it stands.
"""

from collections import deque
from collections.abc import Hashable
from typing import Any

from taverndice.core.errors import TavernError

FRESH, FAILED, DOUBTFUL, STALE = range(4)
SPARE = 1_000  # results kept beyond those that somebody is watching


class Cell:
    """One result, whose key is a function and its arguments; or something that can be written."""

    __slots__ = ("key", "readers", "reads", "state", "value")

    def __init__(self, key: Any, state: int = STALE) -> None:
        self.key, self.state = key, state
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

    def read(self, key: Hashable) -> None:
        if self.reading is not None:
            self.reading.append(self.cells.get(key) or self.cells.setdefault(key, Cell(key, FRESH)))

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
        if self._kept.pop(key, None) != value:
            self.wrote(key)
        if value is not None:
            self._kept[key] = value

    def result(self, call: tuple[Any, ...]) -> Any:
        if not (cell := self.cells.get(call)):
            cell = self.cells[call] = Cell(call)
            if self.reading is None:
                self.sweep()
                self._spare.append(cell)
        try:
            return self.refresh(cell) if cell.state else cell.value
        finally:
            if self.reading is not None:  # a caught refusal still depends on what led to it
                self.reading.append(cell)

    def refresh(self, cell: Cell) -> Any:
        if cell.state == DOUBTFUL:
            self._settle_doubt(cell)
        if cell.state:
            outer = self.reading
            reads: list[Cell] = []
            self.reading, cell.state = reads, STALE
            try:
                value = cell.key[0](*cell.key[1:])
            except BaseException:
                cell.state, cell.value = FAILED, object()  # whatever comes next is a change
                raise
            finally:
                self.reading = outer
                self.read_instead(cell, tuple(reads))
            cell.state = FRESH
            if value != cell.value or (type(value) is dict and list(value) != list(cell.value)):
                cell.value = value
                self._spoil(cell, STALE)
        return cell.value

    def read_instead(self, cell: Cell, reads: tuple[Cell, ...]) -> None:
        """Most results read the same things each time, and then there is nothing to do."""
        if reads != cell.reads:
            old, new, cell.reads = set(cell.reads), dict.fromkeys(reads), reads
            for source in old - new.keys():
                del source.readers[cell]
                if not source.readers and self.cells.get(source.key) is source:
                    self._spare.append(source)
            for source in new:
                if source not in old:
                    source.readers[cell] = None

    def sweep(self) -> None:
        """Forget the oldest of what nothing reads. It is for when nothing is being worked out."""
        while len(self._spare) > SPARE:
            cell = self._spare.popleft()
            if not cell.readers and self.cells.get(cell.key) is cell:
                del self.cells[cell.key]
                self.read_instead(cell, ())

    def _settle_doubt(self, cell: Cell) -> None:
        for source in cell.reads:
            if source.state:
                try:
                    self.refresh(source)
                except TavernError:
                    self._spoil(source, STALE)
                if cell.state == STALE:
                    return
        cell.state = FRESH

    def _spoil(self, source: Cell, state: int) -> None:
        for reader in source.readers:
            if (before := reader.state) < state:
                reader.state = state
                if before < DOUBTFUL:
                    if reader in self.watched:
                        self.woken[reader] = None
                    self._spoil(reader, DOUBTFUL)
