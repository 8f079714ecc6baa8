"""What one open page has been sent, and so what it must be sent next."""

import json
from functools import lru_cache
from typing import Any

from taverndice.live.log import LINES, LogLine
from taverndice.live.reactions import Shout
from taverndice.web.table.parts import Page

Frame = dict[str, Any]


class Frames:
    def __init__(self) -> None:
        self._shown: Page | None = None

    def next(self, page: Page | str) -> Frame:
        """The parts that differ and the lines that are news, or else the way out."""
        if isinstance(page, str):
            return {"go": page}
        before, self._shown = self._shown, page
        if before is None:
            return _frame(page.draw_all(), [])
        parts = zip(page.view._fields, page.view, before.view, strict=True)
        changed = {name: page.draw(name) for name, part, old in parts if part != old}
        return _frame(changed, _news(before, page))


def merged(first: Frame, then: Frame) -> Frame:
    if "go" in first or "go" in then:
        return {"go": (then | first)["go"]}
    news = first.get("news", []) + then.get("news", [])
    return _frame(first.get("parts", {}) | then.get("parts", {}), news[-LINES:])


def _frame(parts: dict[str, Any], news: list[dict[str, Any]]) -> Frame:
    frame = {"parts": parts, "news": news}
    return {key: value for key, value in frame.items() if value}


def _news(before: Page, page: Page) -> list[dict[str, Any]]:
    """On turning to another table, nothing there is news."""
    if page.table_id != before.table_id:
        return []
    last_line = before.lines[-1].id if before.lines else 0
    last_shout = before.shouts[-1].id if before.shouts else 0
    lines = [_cue(line) for line in page.lines if line.id > last_line]
    return lines + [_shout(shout) for shout in page.shouts if shout.id > last_shout]


@lru_cache(maxsize=16)  # every page at the table is told the same
def _cue(line: LogLine) -> dict[str, Any]:
    """Enough to read a line aloud, and to pick a motion or a sound for it."""
    data = json.loads(line.data)
    cue = {"event": line.event, "text": line.text, "game": line.game}
    cue |= {key: data[key] for key in ("seat", "sides", "faces", "moment") if key in data}
    return cue | {"private": True} if line.private else cue


def _shout(shout: Shout) -> dict[str, Any]:
    text = f"{shout.who}: {shout.words}"
    cue = {"event": shout.reaction, "text": text, "who": shout.who, "shout": shout.words}
    return cue | shout.emblem._asdict()
