"""Where each thing goes on the game master's page. Play moves no region of it."""

from typing import Any

from taverndice.live.actions import Panels
from taverndice.live.overview import Overview
from taverndice.live.panels.door import WayIn
from taverndice.live.table_view import TableView
from taverndice.live.views import View

Part = tuple[Any, ...]

# The panels about a table that have a place of their own.
PLACED = ("party", "newcomers", "speak", "switches", "clock", "watch")


def parts(view: View, way_in: WayIn, overview: Overview) -> dict[str, Part]:
    table, about = view.table, view.slot("table")
    games = table.games if table else ()
    awaited = tuple(game.players[seat] for game in games for seat in game.waiting)
    party, newcomers, speak, *controls = (
        next((it for it in about if it.key == key), None) for key in PLACED
    )
    lists = tuple(it for it in about if it.key not in PLACED and it.rows)
    terms = tuple(it for it in about if it.key not in PLACED and not it.rows)
    rulings, secrets, folded = _secrets(view)
    opener, lobby = (view.slot("opener"), overview.tiles), view.slot("lobby")
    return {
        "opener": ("gm.new_table", *opener) if table else ("gm.nothing",),
        "door": ("gm.door", way_in, view.slot("door"), overview.screen_key, table and table.id),
        "menu": ("gm.menu", view.slot("menu")),
        "heading": _heading(table, awaited, lobby) if table else ("gm.nothing",),
        "controls": ("gm.controls", *controls, terms, folded),
        "knocks": ("panels.cards", view.slot("notice", "request")),
        "ruling": ("gm.secrets", rulings),
        "stage": _stage(view, table, way_in, overview) if table else ("gm.opener", *opener),
        "party": ("gm.party", party, awaited, newcomers, bool(games), lists),
        "voice": ("gm.voice", speak),
        "aside": ("gm.aside", secrets, overview.shared, _bets(view, begun=True)),
        "log": ("gm.log", view.log, None if table else way_in),
    }


def _heading(table: TableView, awaited: tuple[str, ...], lobby: Panels) -> Part:
    setting = table.look, table.deadline, table.last_call
    return "gm.heading", table.id, table.title, table.rules.limits, awaited, setting, lobby


def _stage(view: View, table: TableView, way_in: WayIn, overview: Overview) -> Part:
    every = view.slot("turn", "tools") + _bets(view, begun=False)
    invitation = way_in if way_in.urls and not table.games else None
    if table.format != "house":
        return "gm.together", table, every, invitation, view.coins
    games, places = {game.people[0]: game for game in table.games}, []
    for person, name in overview.sitters:
        game = games.get(person)
        own = tuple(it for it in every if it.person == person or (game and it.game == game.id))
        places.append((person, name, game, own, view.coins))
    return "gm.side_by_side", tuple(places), table.rules, table.forecast, invitation


def _bets(view: View, begun: bool) -> Panels:
    """Until betting has begun, a panel has no title: only a form, which can wait behind More."""
    return tuple(it for it in view.slot("bets") if bool(it.title) == begun)


def _secrets(view: View) -> tuple[Panels, Panels, Panels]:
    """Rulings, which hold up a game; what is shown as it happens; and what waits to be opened."""
    every = view.slot("secret")
    rulings, seen, notes = (
        tuple(it for it in every if it.key.startswith(key)) for key in ("ruling", "seen", "notes")
    )
    return rulings, seen + notes, tuple(it for it in every if it not in rulings + seen + notes)
