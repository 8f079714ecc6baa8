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
from taverndice.live.actions import Action, Input, Keys, Panel, Slot, panel
from taverndice.live.viewers import WATCHER
from taverndice.live.views import View
from taverndice.tavern.economy import visits
from taverndice.tavern.play.tables import tables
from taverndice.tavern.tavern import Tavern

TABS = {"seat": "My seat", "more": "More", "rules": "Rules"}
AT_THE_SEAT: tuple[Slot, ...] = ("notice", "request", "sheet", "turn", "bets", "tools", "secret")
# The lobby is links to pages, and the door takes secrets that must not pass through Discord.
LEFT_OUT: tuple[Slot, ...] = ("lobby", "door")
PRIVATE_LINES, LONGEST_NOTE = 3, 600

JOIN, FORGET, SHOW = "discord-join", "discord-forget", "discord-show"
_FORGET = Action("Play someone else", Keys(do=FORGET), confirm="Let go of this character?")


def own_view(user: int, asked: int | None, tavern: Tavern) -> View:
    """As a phone's, with what only Discord has: joining, and putting a table in a channel."""
    viewer = links.viewer(tavern, user)
    view = views.view(tavern, viewer, views.table_for(tavern, viewer, asked))
    if viewer.is_gm:
        every = {it: tables.terms(tavern, it).title for it in tables.open_tables(tavern)}
        show = (Action(f"{it}. {title}", Keys(do=SHOW, table=it)) for it, title in every.items())
        own = panel("opener", "show", *show, title="Show an open table in this channel")
        own *= bool(every)
    elif viewer.person:
        own = panel("menu", "forget", _FORGET)
    else:
        usual = tavern.coins.show(visits.usual_purse(tavern))
        typed = (
            Input("name", "Your character’s name"),
            Input("brings", "Coin you bring", "", f"{usual}, or what you last had", False),
        )
        join = Action("Join", Keys(do=JOIN), typed, "main")
        own = panel("turn", "join", join if viewer == WATCHER else _FORGET._replace(confirm=""))
    kept = [it for it in view.panels if it.slot not in LEFT_OUT and not _takes_a_secret(it)]
    if view.table and not viewer.is_gm:  # what the channel says already is no news
        said = views.view(tavern, WATCHER, view.table.id).slot("notice")
        kept = [it for it in kept if it not in said]
    return view._replace(panels=(*kept, *own))


def _takes_a_secret(shown: Panel) -> bool:
    return any(it.kind == "secret" for action in shown.every_action for it in action.inputs)


def offered(view: View) -> dict[str, Action]:
    return {control(action).what: action for action in spread(view.actions)}


def news(view: View) -> set[object]:
    """What is worth calling its owner for, when it first appears."""
    lines = (it.id for it in view.log if it.private)
    asking = ((it.key, it.text) for it in view.slot("notice", "request", "sheet"))
    return {*lines, *asking, *([view.me.name] if view.me else ())}


class Place(NamedTuple):
    tab: str = "seat"
    page: int = 0
    note: str = ""  # the answer to their last press


def card(view: View, at: Place) -> Card:
    note = f"> {plain(clipped(at.note, LONGEST_NOTE))}".replace("\n", "\n> ") * bool(at.note)
    every = pages(_blocks(view, at.tab), (_head(view), note), spare=len(TABS) + 2)
    page = min(at.page, len(every) - 1)
    tabs = [Control(f"page {tab} 0", label) for tab, label in TABS.items() if tab != at.tab]
    if every[1:]:
        label = f"Page {page + 1} of {len(every)} ▸"
        tabs.append(Control(f"page {at.tab} {(page + 1) % len(every)}", label, main=True))
    body = every[page] or ("Nothing is waiting for you.",)
    return tuple(filter(None, (_head(view), note, *body, Controls(tuple(tabs)))))


def _head(view: View) -> str:
    if not (me := view.me):
        return "### The game master" if view.viewer.is_gm else "### At the door"
    held = f", and {view.coins.show(me.held)} in play" * bool(me.held)
    return "### " + plain(f"{me.name}: {view.coins.show(me.purse)}{held}")


def _blocks(view: View, tab: str) -> Iterator[Group]:
    table, panels = view.table, view.panels[:0]
    if tab == "rules" and table:
        rules = table.rules
        yield from (f"{at}. {plain(step)}" for at, step in enumerate(rules.steps, 1))
        yield from (plain(f"{when}: {pays}") for when, pays in rules.posted)
        small = (*rules.details, f"Bets: {rules.limits}. Invented by {rules.inventor}.")
        yield from (f"-# {plain(it)}" for it in small)
    elif tab == "rules":
        yield "The rules are shown once you are at a table."
    elif tab == "seat":
        if table and table.game and table.game.rolled:  # it holds a hand that others cannot see
            yield board(table.game, view.coins)
        yield from [f"🔒 {plain(it.text)}" for it in view.log if it.private][-PRIVATE_LINES:]
        panels = sum((view.slot(slot) for slot in AT_THE_SEAT), ())
        panels += () if table else view.slot("opener")
    elif tab == "open":
        panels = view.slot("opener")
    elif tab == "more":
        panels = tuple(it for it in view.panels if it.slot not in AT_THE_SEAT)
    players = {it.id: it.players[0] for it in table.games if table.games[1:]} if table else {}
    for each in panels:
        whose = players.get(each.game or 0) if each.slot == "tools" else None
        yield [f"{name(whose)}’s game" if whose else "", *blocks(each)]
