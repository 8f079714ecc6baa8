"""A tracker that trusts nothing. The `rechecked` fixture switches it on."""

from typing import Any, ClassVar, NamedTuple

from taverndice.core.errors import TavernError
from taverndice.tavern.store.tracking import FRESH, Tracker, differs


class WentStale(NamedTuple):
    work: Any
    arguments: list
    remembered: Any
    true: Any


class Rechecking(Tracker):
    """Each result that is used or watched is worked out again, once after every write."""

    stale: ClassVar[list[WentStale]] = []

    def __init__(self):
        super().__init__()
        self.checked_at = {}
        self.trusting = False

    def result(self, call):
        value = super().result(call)
        self.recheck(self.cells[call])
        return value

    def _work_out(self, cell):
        self.checked_at[cell] = cell.key[1].db.changes
        return super()._work_out(cell)

    def sweep(self):
        if not self.woken:
            for cell in self.watched:
                self.recheck(cell)
        super().sweep()

    def recheck(self, cell):
        work, tavern, *arguments = cell.key
        if self.trusting or cell.state != FRESH or self.checked_at[cell] == tavern.db.changes:
            return
        self.checked_at[cell] = tavern.db.changes
        outer, self.reading = self.reading, []
        try:
            true = work(tavern, *arguments)
        except TavernError as refusal:
            true = refusal
        finally:
            self.reading = outer
        if differs(true, cell.value):
            self.stale.append(WentStale(work, arguments, cell.value, true))
