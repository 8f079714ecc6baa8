"""Everyone who is watching, filed so that a move costs only the pages that show it."""

from collections import defaultdict

from taverndice.tavern.news import News
from taverndice.web.scenes import Parts, Scene, Shut
from taverndice.web.viewers import Update, Viewer

LISTED = ("seat", "start", "payout", "undo")  # events that show on lists of tables and purses


class Audience:
    def __init__(self) -> None:
        self.everyone: set[Viewer] = set()
        self.at_table: dict[int | None, set[Viewer]] = defaultdict(set)
        self.as_person: dict[int | None, set[Viewer]] = defaultdict(set)

    def forget(self, viewer: Viewer) -> None:
        self.everyone.discard(viewer)
        self.at_table[viewer.table].discard(viewer)
        self.as_person[viewer.person].discard(viewer)

    def draw(self, scene: Scene, viewer: Viewer) -> Update:
        """Make the whole page anew, which may move the viewer, or shut them out."""
        self.forget(viewer)
        try:
            parts = scene.parts(viewer)
        except Shut as shut:
            return {"go": shut.way_out}
        self.everyone.add(viewer)
        self.at_table[viewer.table].add(viewer)
        self.as_person[viewer.person].add(viewer)
        return _changes(viewer, parts)

    def catch_up(self, scene: Scene, news: News, redraw: set[int]) -> list[tuple[Viewer, Update]]:
        changed = redraw | {event.table_id for event in news.events if not event.game}
        opened = any(event.kind == "table" for event in news.events)
        anew = set(self.everyone) if opened or None in changed else set()
        anew.update(*(self.at_table[table_id] for table_id in changed))
        tables = {event.table_id for event in news.events}
        paid = (viewer for account in news.accounts for viewer in self.as_person.get(account, ()))
        anew.update(viewer for viewer in paid if viewer.table not in tables)
        if any(event.kind in LISTED for event in news.events):
            anew |= self.at_table[None] | self.as_person[None]
        updates = []
        for viewer in anew.union(*(self.at_table[table_id] for table_id in tables)):
            if viewer in anew or not viewer.person:
                update = self.draw(scene, viewer)
            else:
                update = _changes(viewer, scene.after_moves(viewer, news))
            if "parts" in update and viewer.table:
                update["said"] = [it.text for it in news.events if it.table_id == viewer.table]
                update["rolls"] = [roll for at, *roll in news.rolls if at == viewer.table]
            if update:
                updates.append((viewer, update))
        return updates


def _changes(viewer: Viewer, parts: Parts) -> Update:
    changed = {name: html for name, html in parts.items() if viewer.sent.get(name) != html}
    viewer.sent |= changed
    return {"parts": changed} if changed else {}
