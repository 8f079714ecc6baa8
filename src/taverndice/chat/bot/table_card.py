"""The channel's message: the watcher's view, with buttons that its players share."""

from collections.abc import Iterable, Iterator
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
from taverndice.core.text import counted
from taverndice.live import views
from taverndice.live.actions import Action, Keys, Panel, Panels, Slot, panel
from taverndice.live.table_view import TableView
from taverndice.live.viewers import WATCHER
from taverndice.live.views import View
from taverndice.tavern.play.dealing.moves import Throw
from taverndice.tavern.rows import discord_rows, table_rows
from taverndice.tavern.tavern import Tavern

LOG_LINES, LONGEST_LINE = 4, 120
BOARD_ROOM = 2_000  # characters
MOST_QUESTIONS = 2
MOST_ROWS = 8  # of moves; the rest are at each player's seat

JOIN = Control("join", "Join")
_MORE = "-# There is more under My seat."
_FOOT = Controls((JOIN, Control("page seat 0", "My seat"), Control("page rules 0", "Rules")))


class Drawing(NamedTuple):
    card: Card
    means: dict[tuple[int, str], str]  # by user and shared control, that user's own control
    awaited: dict[int, str]  # by user, their character
    is_open: bool


def drawing(table_id: int, tavern: Tavern) -> Drawing:
    watched = views.view(tavern, WATCHER, table_id)
    table = watched.table
    assert table
    title = f"### {plain(clipped(table.title, LONGEST_LINE))}"
    if table_id not in table_rows.open_tables(tavern):
        return Drawing((f"{title}\nThis table has closed.",), {}, {}, is_open=False)
    viewers = {user: links.viewer(tavern, user) for user in discord_rows.users(tavern)}
    players = {
        user: views.view(tavern, viewer, table_id)
        for user, viewer in viewers.items()
        if viewer.person and views.table_for(tavern, viewer, table_id) == table_id
    }
    due = {game.people[seat]: game.players[seat] for game in table.games for seat in game.waiting}
    awaited = {user: due[own.me.id] for user, own in players.items() if own.me and own.me.id in due}
    shared = _Sharing(table, players)
    turns = _blocks(shared.turns(awaited))
    rows = [block for block in turns if isinstance(block, Controls)]
    every = [
        title,
        f"Wrapping up <t:{table.deadline}:R>" if table.deadline and not table.last_call else "",
        *_stage(watched, table),
        *(f"-# {plain(clipped(line.text, LONGEST_LINE))}" for line in watched.log[-LOG_LINES:]),
        f"Waiting for {', '.join(map(name, due.values()))}" if due else "",
        *_blocks(watched.slot("notice")),
        *(block for block in turns if isinstance(block, str)),
        *rows[:MOST_ROWS],
        *_blocks(shared.panel(public) for public in watched.panels if public.slot != "notice"),
    ]
    first, *others = pages(every, (_MORE, _FOOT))
    card = (*first, _MORE, _FOOT) if others or len(rows) > MOST_ROWS else (*first, _FOOT)
    return Drawing(card, shared.means, awaited, is_open=True)


def _blocks(panels: Iterable[Panel]) -> list[Group]:
    return [block for shown in panels for block in blocks(shown)]


def _stage(view: View, table: TableView) -> Iterator[str]:
    room = BOARD_ROOM
    games = sorted(table.games, key=lambda game: bool(game.ended))
    for number, game in enumerate(games):
        drawn = board(game, view.coins)
        room -= len(drawn)
        if room < 0 and number:
            yield f"…and {counted(len(games) - number, 'more game')}.\n"
            break
        yield drawn + "\n"
    if not games:
        yield from (plain(f"{when}: {pays}") for when, pays in table.rules.posted[:LOG_LINES])
    for score in table.company.scores:
        yield f"{name(score.name)} {plain(view.coins.signed(score.net))}"
    if all(game.ended for game in games):
        yield " · ".join(f"{name(who)} {plain(text)}" for who, text, _ in table.company.standings)


class _Sharing:
    """Everyone sees the same message, so one button stands for each player's like action.

    Discord refuses a press whose id an edit has just removed. So an id holds the game's step
    only where there is one game, and otherwise `means` says what it stood for when drawn.
    """

    def __init__(self, table: TableView, players: dict[int, View]) -> None:
        self.players = players
        self.moment = [(game.id, game.step) for game in table.games if len(table.games) == 1]
        self.means: dict[tuple[int, str], str] = {}

    def turns(self, awaited: dict[int, str]) -> Panels:
        turns = self._everyones("turn")
        asked = dict.fromkeys(text for user, own in turns if user in awaited for text in own.text)
        merged = self._merged("turn", ((user, own.actions) for user, own in turns))
        actions = sorted(merged, key=lambda move: (not move.die, move.die, move.look != "main"))
        more = next((own.more for _, own in turns if own.folded), "")
        return panel("turn", "turn", *list(asked)[:MOST_QUESTIONS], *actions, more=more)

    def panel(self, public: Panel) -> Panel:
        bets = [(user, own) for user, own in self._everyones("bets") if own.key == public.key]
        rows = []
        for at, row in enumerate(public.rows):
            offers = ((user, own.rows[at].actions) for user, own in bets if at < len(own.rows))
            rows.append(row._replace(actions=self._merged(f"{public.key} {at} {row}", offers)))
        actions = self._merged(public.key, ((user, own.actions) for user, own in bets))
        return public._replace(rows=tuple(rows), actions=actions)

    def _everyones(self, slot: Slot) -> list[tuple[int, Panel]]:
        return [(user, own) for user, view in self.players.items() for own in view.slot(slot)]

    def _merged(
        self, place: str, offers: Iterable[tuple[int, tuple[Action, ...]]]
    ) -> tuple[Action, ...]:
        found: dict[str, Action] = {}
        for user, actions in offers:
            for own in spread(actions):
                verb = own.send["do"]
                rolls = verb == Throw.verb and not (own.inputs or own.send.get("shown"))
                send = Keys(do=verb, place=place, moment=self.moment)
                alike = own._replace(label="Roll" if rolls else own.label, send=send)
                what = control(alike).what
                found.setdefault(what, alike)
                self.means[user, what] = control(own).what
        return tuple(found.values())
