"""One user's private message: their own view, under three tabs."""

from collections.abc import Iterator
from typing import NamedTuple

from taverndice.chat.bot import links
from taverndice.chat.bot.boards import board, name
from taverndice.chat.bot.layout import (
    Card,
    Control,
    Controls,
    Group,
    blocks,
    control,
    pages,
    spread,
)
from taverndice.chat.markup import clipped, plain
from taverndice.live import views
from taverndice.live.actions import Action, Input, Keys, Panel, Panels, Slot, panel
from taverndice.live.table_view import RulesView
from taverndice.live.viewers import WATCHER, Viewer
from taverndice.live.views import View
from taverndice.tavern.economy import visits
from taverndice.tavern.play.tables import tables
from taverndice.tavern.rows import table_rows
from taverndice.tavern.tavern import Tavern

TABS = {"seat": "My seat", "more": "More", "rules": "Rules"}
AT_THE_SEAT: tuple[Slot, ...] = ("notice", "request", "sheet", "turn", "bets", "tools", "secret")
# The lobby is links to pages, and the door takes secrets that must not pass through Discord.
LEFT_OUT: tuple[Slot, ...] = ("emblem", "lobby", "door")
PRIVATE_LINES, LONGEST_NOTE = 3, 600

JOIN, FORGET, SHOW = "discord-join", "discord-forget", "discord-show"
_FORGET = Action("Play someone else", Keys(do=FORGET), confirm="Let go of this character?")


def own_view(user: int, asked: int | None, tavern: Tavern) -> View:
    """As a phone's, with what only Discord has: joining, and putting a table in a channel."""
    viewer = links.viewer(tavern, user)
    view = views.usual_view(tavern, viewer, asked)
    kept = [shown for shown in view.panels if _belongs_here(shown)]
    if view.table and not viewer.is_gm:  # what the channel says already is no news
        said = views.view(tavern, WATCHER, view.table.id).slot("notice")
        kept = [shown for shown in kept if shown not in said]
    return view._replace(panels=(*kept, *_only_here(tavern, viewer)))


def _only_here(tavern: Tavern, viewer: Viewer) -> Panels:
    if viewer.is_gm:
        show = [
            Action(f"{table}. {tables.terms(tavern, table).title}", Keys(do=SHOW, table=table))
            for table in table_rows.open_tables(tavern)
        ]
        return panel("opener", "show", *show, title="Show an open table in this channel")
    if viewer.person:
        return panel("menu", "forget", _FORGET)
    if viewer != WATCHER:  # they are waiting for a nod
        return panel("turn", "join", _FORGET._replace(confirm=""))
    usual = tavern.coins.show(visits.usual_purse(tavern))
    name_field = Input("name", "Your character’s name")
    brings = Input(
        "brings", "Coin you bring", hint=f"{usual}, or what you last had", required=False
    )
    return panel("turn", "join", Action("Join", Keys(do=JOIN), (name_field, brings), "main"))


def _belongs_here(shown: Panel) -> bool:
    fields = (field for action in shown.every_action for field in action.inputs)
    return shown.slot not in LEFT_OUT and not any(field.kind == "secret" for field in fields)


def offered(view: View) -> dict[str, Action]:
    return {control(action).what: action for action in spread(view.actions)}


def news(view: View) -> set[object]:
    """What is worth calling its owner for, when it first appears."""
    lines = (line.id for line in view.log if line.private)
    asking = ((shown.key, shown.text) for shown in view.slot("notice", "request", "sheet"))
    return {*lines, *asking, *([view.me.name] if view.me else ())}


class Bookmark(NamedTuple):
    tab: str = "seat"
    page: int = 0
    note: str = ""  # the answer to their last press


def card(view: View, at: Bookmark) -> Card:
    note = "\n".join(f"> {line}" for line in plain(clipped(at.note, LONGEST_NOTE)).splitlines())
    every = pages(_blocks(view, at.tab), (_head(view), note), spare=len(TABS) + 2)
    page = min(at.page, len(every) - 1)
    tabs = [Control(f"page {tab} 0", label) for tab, label in TABS.items() if tab != at.tab]
    if len(every) > 1:
        label = f"Page {page + 1} of {len(every)} ▸"
        tabs.append(Control(f"page {at.tab} {(page + 1) % len(every)}", label, main=True))
    body = every[page] or ("Nothing is waiting for you.",)
    return tuple(filter(None, (_head(view), note, *body, Controls(tuple(tabs)))))


def _head(view: View) -> str:
    me = view.me
    if not me:
        return "### The game master" if view.viewer.is_gm else "### At the door"
    held = f", and {view.coins.show(me.held)} in play" if me.held else ""
    return "### " + plain(f"{me.name}: {view.coins.show(me.purse)}{held}")


def _blocks(view: View, tab: str) -> Iterator[Group]:
    table = view.table
    if tab == "rules":
        yield from (
            _rules(table.rules) if table else ["The rules are shown once you are at a table."]
        )
        return
    if tab == "seat":
        if table and table.game and table.game.rolled:  # it holds a hand that others cannot see
            yield board(table.game, view.coins)
        yield from [f"🔒 {plain(line.text)}" for line in view.log if line.private][-PRIVATE_LINES:]
    games = table.games if table and len(table.games) > 1 else ()
    whose: dict[int | None, str] = {game.id: f"{name(game.players[0])}’s game" for game in games}
    for shown in _under(view, tab):
        yield [whose.get(shown.game, "") if shown.slot == "tools" else "", *blocks(shown)]


def _under(view: View, tab: str) -> Panels:
    if tab == "seat":
        slots = AT_THE_SEAT if view.table else (*AT_THE_SEAT, "opener")
        return tuple(shown for slot in slots for shown in view.slot(slot))
    if tab == "open":
        return view.slot("opener")
    return tuple(shown for shown in view.panels if shown.slot not in AT_THE_SEAT)


def _rules(rules: RulesView) -> list[str]:
    small = (*rules.details, f"Bets: {rules.limits}. Invented by {rules.inventor}.")
    return [
        *(f"{number}. {plain(step)}" for number, step in enumerate(rules.steps, 1)),
        *(plain(f"{when}: {pays}") for when, pays in rules.posted),
        *(f"-# {plain(text)}" for text in small),
    ]
