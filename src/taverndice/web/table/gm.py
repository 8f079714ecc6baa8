"""Where each thing goes on the game master's page. Play moves no region of it."""

from typing import Any

from taverndice.live.actions import Panels
from taverndice.live.overview import Overview
from taverndice.live.panels.door import WayIn
from taverndice.live.views import View

# The panels about a table that have a place of their own.
PLACED = ("party", "newcomers", "speak", "switches", "clock", "watch")


def parts(view: View, way_in: WayIn, overview: Overview) -> dict[str, tuple[Any, ...]]:
    table, about = view.table, view.slot("table")
    at, begun = table and table.id, bool(table and table.games)
    games = table.games if table else ()
    awaited = tuple(game.players[seat] for game in games for seat in game.waiting)
    placed = {key: next((it for it in about if it.key == key), None) for key in PLACED}
    lists: Panels = tuple(it for it in about if it.key not in PLACED and it.rows)
    terms: Panels = tuple(it for it in about if it.key not in PLACED and not it.rows)
    opener = view.slot("opener"), overview.tiles
    screen = f"/screen?key={overview.screen_key}"
    if table:
        moves = view.slot("turn", "tools")
        stage: tuple[Any, ...] = ("gm.table", table, overview.sitters, moves, way_in, view.coins)
        status = table.title, table.rules.limits, awaited, table.deadline, table.last_call
        heading: tuple[Any, ...] = ("gm.heading", at, table.look, *status, view.slot("lobby"))
    else:
        stage, heading = ("gm.opener", *opener), ("gm.nothing",)
    return {
        "opener": ("gm.new_table", *opener) if table else ("gm.nothing",),
        "door": ("gm.door", way_in, view.slot("door"), screen, at),
        "menu": ("gm.menu", view.slot("menu")),
        "heading": heading,
        "controls": ("gm.controls", placed["switches"], placed["clock"], placed["watch"], terms),
        "knocks": ("panels.cards", view.slot("notice", "request")),
        "stage": stage,
        "party": ("gm.party", placed["party"], awaited, placed["newcomers"], begun, lists),
        "voice": ("gm.voice", placed["speak"]),
        "aside": ("gm.aside", view.slot("bets"), view.slot("secret"), overview.shared),
        "log": ("gm.log", view.log, None if table else way_in),
    }
