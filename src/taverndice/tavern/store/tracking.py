"""Remembers what was worked out and which rows it read, so a write spoils exactly that.

A spoiled result is worked out again only when it is next wanted. Where it comes out as before,
whatever was built on it stands.
"""

from collections.abc import Callable, Hashable
from typing import Any

from taverndice.core.errors import TavernError

FRESH, FAILED, DOUBTFUL, STALE = range(4)
SPARE = 5_000  # results kept beyond those that somebody is watching


class Cell:
    """One result, or with no `work`, something that can be written."""

    __slots__ = ("arguments", "readers", "reads", "state", "value", "work")

    def __init__(self, work: Callable[..., Any] | None = None, *arguments: Any) -> None:
        self.work, self.arguments, self.state = work, arguments, STALE if work else FRESH
        self.value: Any = None
        self.reads: list[Cell] = []
        self.readers: list[Cell] = []

    def read_instead(self, before: list["Cell"]) -> None:
        """Most results read the same things each time, and then there is nothing to do."""
        if self.reads != before:
            old, new = set(before), dict.fromkeys(self.reads)
            for source in old - new.keys():
                source.readers.remove(self)
            for source in new:
                if source not in old:
                    source.readers.append(self)

    def let_go(self) -> None:
        before, self.reads = self.reads, []
        self.read_instead(before)


class Tracker:
    def __init__(self) -> None:
        self.cells: dict[Hashable, Cell] = {}
        self.running: Cell | None = None
        self.watched: set[Cell] = set()
        self.woken: dict[Cell, None] = {}  # those of them that may have changed, in order
        self.wishes: set[Any] = set()  # what was recalled in vain, for someone to go and find
        self._kept: dict[Hashable, Any] = {}
        self._sweep_at = SPARE

    def read(self, key: Hashable) -> None:
        if self.running:
            self.running.reads.append(self.cells.get(key) or self.cells.setdefault(key, Cell()))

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

    def result(self, key: Hashable, work: Callable[..., Any], *arguments: Any) -> Any:
        if not (cell := self.cells.get(key)):
            if len(self.cells) > self._sweep_at and not self.running:
                self._sweep()
            cell = self.cells[key] = Cell(work, *arguments)
        try:
            return self.refresh(cell) if cell.state else cell.value
        finally:
            if self.running:  # a refusal that is caught still depends on what led to it
                self.running.reads.append(cell)

    def refresh(self, cell: Cell) -> Any:
        if cell.state == DOUBTFUL:
            self._settle_doubt(cell)
        if cell.state and cell.work:
            outer, before = self.running, cell.reads
            self.running, cell.reads, cell.state = cell, [], STALE
            try:
                value = cell.work(*cell.arguments)
            except BaseException:
                cell.state, cell.value = FAILED, object()  # whatever comes next is a change
                raise
            finally:
                self.running = outer
                cell.read_instead(before)
            cell.state = FRESH
            if value != cell.value or (type(value) is dict and list(value) != list(cell.value)):
                cell.value = value
                self._spoil(cell, STALE)
        return cell.value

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

    def _sweep(self) -> None:
        """Forget whatever nobody is watching."""
        wanted, todo = set[Cell](), list(self.watched)
        while todo:
            fresh = [source for source in todo.pop().reads if source not in wanted]
            wanted.update(fresh)
            todo += fresh
        for cell in wanted:
            cell.readers = [it for it in cell.readers if it in wanted or it in self.watched]
        for cell in self.cells.values():
            if cell not in wanted:
                cell.reads, cell.readers = [], []  # so that it need not wait for the collector
        self.cells = {key: cell for key, cell in self.cells.items() if cell in wanted}
        self._sweep_at = len(self.cells) * 9 // 8 + SPARE
