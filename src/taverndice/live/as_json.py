"""A view as JSON, for macros, overlays and bots."""

import json
from typing import Any

from taverndice.live.actions import Action, Panel
from taverndice.live.log import LogLine
from taverndice.live.views import View


def as_json(view: View) -> dict[str, Any]:
    table = plain(view.table)
    if table:
        del table["forecast"]  # it comes when a solver is done, so one state would give two views
    return {
        "me": plain(view.me),
        "players": plain(view.players),
        "table": table,
        "log": list(map(_line, view.log)),
        "actions": [
            _action(action, panel) for panel in view.panels for action in panel.every_action
        ],
        "panels": list(map(_panel, view.panels)),
        "coins": view.coins.spec,
    }


def plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {key: plain(part) for key, part in value._asdict().items()}
    return list(map(plain, value)) if isinstance(value, tuple) else value


def _line(line: LogLine) -> dict[str, Any]:
    said = {key: getattr(line, key) for key in ("kind", "text", "event", "game", "private")}
    return said | {"data": json.loads(line.data)}


def _action(action: Action, panel: Panel) -> dict[str, Any]:
    keys = {key: value for key, value in plain(action).items() if value}
    keys["fields"] = keys.pop("inputs", None)
    keys["inputs"] = [field.name for field in action.inputs if field.required]
    return {key: value for key, value in keys.items() if value} | {"panel": panel.key}


def _panel(panel: Panel) -> dict[str, Any]:
    rows = [
        {key: plain(getattr(row, key)) for key in ("name", "text", "figure", "emblem", "rival")}
        for row in panel.rows
    ]
    said = {
        key: plain(getattr(panel, key))
        for key in ("key", "slot", "title", "text", "game", "person", "copy")
    }
    return said | {"rows": rows}
