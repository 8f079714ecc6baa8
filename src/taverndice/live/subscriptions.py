"""Keeps views up to date. The store's tracker says which of them a change may have touched."""

import logging
from collections.abc import Callable
from typing import Any

from taverndice.tavern.store.faults import StoreError
from taverndice.tavern.store.tracking import Cell
from taverndice.tavern.tavern import Tavern

log = logging.getLogger("taverndice")

Deliver = Callable[[Any], None]
Prepare = Callable[[Any], Any]


class Subscriptions:
    def __init__(self, tavern: Tavern) -> None:
        self.tavern = tavern
        self.tracker = tavern.db.tracker
        self._listeners: dict[Cell, tuple[Deliver, Prepare | None]] = {}

    def add(self, cell: Cell, deliver: Deliver, prepare: Prepare | None = None) -> None:
        """Its first value comes with the next `changes`."""
        self._listeners[cell] = deliver, prepare
        self.tracker.watched.add(cell)
        self.tracker.woken[cell] = None

    def drop(self, cell: Cell) -> None:
        self._listeners.pop(cell, None)
        self.tracker.watched.discard(cell)
        self.tracker.woken.pop(cell, None)
        self.tracker.read_instead(cell, ())

    def changes(self) -> list[tuple[Deliver, Any]]:
        """Each value that differs from the last one given, all from one moment."""
        found = []
        woken = self.tracker.woken
        with self.tavern.db.transaction("DEFERRED"):
            while woken:
                cell = next(iter(woken))
                del woken[cell]
                before = cell.value
                try:
                    if self.tracker.refresh(cell) is not before:
                        deliver, prepare = self._listeners[cell]
                        found.append((deliver, prepare(cell.value) if prepare else cell.value))
                except StoreError as error:  # one view's fault must not keep back the others
                    log.error("%s", error)
                except Exception:
                    log.exception("A view could not be made.")
        self.tracker.sweep()
        return found
