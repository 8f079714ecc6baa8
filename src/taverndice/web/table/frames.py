"""What one open page has been sent, and so what it must be sent next."""

import json
from functools import lru_cache
from typing import Any

from taverndice.live.log import LINES, Line
from taverndice.live.reactions import Shout
from taverndice.web.table.parts import Page, Part, draw

Frame = dict[str, Any]


class Frames:
    def __init__(self) -> None:
        self._parts: dict[str, Part] = {}
        self._hashes: dict[str, int] = {}  # of the HTML that it has
        self._table: int | None = None
        self._heard: tuple[int, int] | None = None  # the latest line, and the latest shout

    def next(self, page: Page | str) -> Frame:
        """The parts that differ and the lines that are news, or else the way out."""
        if isinstance(page, str):
            return {"go": page}
        parts, before, hashes = page.parts, self._parts, self._hashes
        drawn = [(name, draw(part)) for name, part in parts.items() if part != before.get(name)]
        self._parts, changed = parts, {}
        for name, html in drawn:
            if hashes.get(name) != hash(html):
                hashes[name], changed[name] = hash(html), html
        return _frame(changed, self._news(page))

    def _news(self, page: Page) -> list[dict[str, Any]]:
        log, table = page.view.log, page.view.table and page.view.table.id
        heard = self._heard if table == self._table else None
        latest = (log[-1].id if log else 0, page.shouts[-1].id if page.shouts else 0)
        self._table, self._heard = table, latest
        if heard is None:
            return []
        shouts = [_shout(it) for it in page.shouts if it.id > heard[1]]
        return [_cue(line) for line in log if line.id > heard[0]] + shouts


def merged(first: Frame, then: Frame) -> Frame:
    if "go" in first or "go" in then:
        return {"go": (then | first)["go"]}
    news = first.get("news", []) + then.get("news", [])
    return _frame(first.get("parts", {}) | then.get("parts", {}), news[-LINES:])


def _frame(parts: dict[str, Any], news: list[dict[str, Any]]) -> Frame:
    return ({"parts": parts} if parts else {}) | ({"news": news} if news else {})


@lru_cache(maxsize=256)
def _cue(line: Line) -> dict[str, Any]:
    """Enough to read a line aloud, and to pick a motion or a sound for it."""
    data = json.loads(line.data)
    cue = {"event": line.event, "text": line.text, "game": line.game}
    cue |= {key: data[key] for key in ("seat", "sides", "faces") if key in data}
    return cue | {"private": True} if line.private else cue


def _shout(it: Shout) -> dict[str, Any]:
    return {"event": it.reaction, "text": f"{it.who}: {it.words}", "who": it.who, "shout": it.words}
