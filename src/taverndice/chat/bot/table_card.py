"""The channel's message: the watcher's view, with buttons that its players share."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from taverndice.chat.bot import links
from taverndice.chat.bot.boards import board, name
from taverndice.chat.bot.layout import Card, Control, Controls, blocks, control, pages, spread
from taverndice.chat.markup import clipped, plain
from taverndice.core.text import counted
from taverndice.live import views
from taverndice.live.actions import Action, Keys, Panel, panel
from taverndice.live.table_view import TableView
from taverndice.live.viewers import WATCHER
from taverndice.live.views import View
from taverndice.tavern.play.dealing.moves import Throw
from taverndice.tavern.play.tables import tables
from taverndice.tavern.tavern import Tavern

LOG_LINES, LONGEST_LINE = 4, 120
BOARD_ROOM = 2_000  # characters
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
    if table_id not in tables.open_tables(tavern):
        return Drawing((f"{title}\nThis table has closed.",), {}, {}, is_open=False)
    viewers = {user: links.viewer(tavern, user) for user in links.users(tavern)}
    players = {
        user: views.view(tavern, viewer, table_id)
        for user, viewer in viewers.items()
        if viewer.person and views.table_for(tavern, viewer, table_id) == table_id
    }
    due = {it.people[seat]: it.players[seat] for it in table.games for seat in it.waiting}
    awaited = {user: due[it.me.id] for user, it in players.items() if it.me and it.me.id in due}
    shared = _Sharing(table, players)
    turns = [it for each in shared.turns(awaited) for it in blocks(each)]
    rows = [it for it in turns if isinstance(it, Controls)]
    rest = [it for it in watched.panels if it.slot != "notice"]
    every = [
        title,
        f"Wrapping up <t:{table.deadline}:R>" * bool(table.deadline and not table.last_call),
        *_stage(watched, table),
        *(f"-# {plain(clipped(it.text, LONGEST_LINE))}" for it in watched.log[-LOG_LINES:]),
        f"Waiting for {', '.join(map(name, due.values()))}" * bool(due),
        *(it for each in watched.slot("notice") for it in blocks(each)),
        *(it for it in turns if isinstance(it, str)),
        *rows[:MOST_ROWS],
        *(it for each in rest for it in blocks(shared.panel(each))),
    ]
    first, *others = pages(every, (_MORE, _FOOT))
    card = (*first, _MORE, _FOOT) if others or rows[MOST_ROWS:] else (*first, _FOOT)
    return Drawing(card, shared.means, awaited, is_open=True)


def _stage(view: View, table: TableView) -> Iterator[str]:
    room, games = BOARD_ROOM, sorted(table.games, key=lambda it: bool(it.ended))
    for number, game in enumerate(games):
        drawn = board(game, view.coins)
        if (room := room - len(drawn)) < 0 and number:
            yield f"…and {counted(len(games) - number, 'more game')}.\n"
            break
        yield drawn + "\n"
    if not games:
        yield from (plain(f"{when}: {pays}") for when, pays in table.rules.posted[:LOG_LINES])
    for it in table.company.scores:
        yield f"{name(it.name)} {plain(view.coins.signed(it.net))}"
    if all(game.ended for game in games):
        yield " · ".join(f"{name(who)} {plain(text)}" for who, text in table.company.standings)


class _Sharing:
    """Everyone sees the same message, so one button stands for each player's like action.

    Discord refuses a press whose id an edit has just removed. So an id holds the game's step
    only where there is one game, and otherwise `means` says what it stood for when drawn.
    """

    def __init__(self, table: TableView, players: dict[int, View]) -> None:
        self.players = players
        self.moment = [(it.id, it.step) for it in table.games if not table.games[1:]]
        self.means: dict[tuple[int, str], str] = {}

    def turns(self, awaited: dict[int, str]) -> Iterator[Panel]:
        own = [(user, it) for user, view in self.players.items() for it in view.slot("turn")]
        asked = {text: None for user, it in own if user in awaited for text in it.text}
        actions = self._merged("turn", ((user, it.actions) for user, it in own))
        actions = tuple(sorted(actions, key=lambda it: (not it.die, it.die, it.look != "main")))
        more = next((it.more for _, it in own if any(one.folded for one in it.actions)), "")
        yield from panel("turn", "turn", *[*asked][:2], *actions, more=more)

    def panel(self, public: Panel) -> Panel:
        every = ((user, it) for user, view in self.players.items() for it in view.slot("bets"))
        own = [(user, it) for user, it in every if it.key == public.key]
        rows = []
        for at, row in enumerate(public.rows):
            each = ((user, one.actions) for user, it in own for one in it.rows[at : at + 1])
            rows.append(row._replace(actions=self._merged(f"{public.key} {at} {row}", each)))
        actions = self._merged(public.key, ((user, it.actions) for user, it in own))
        return public._replace(rows=tuple(rows), actions=actions)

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
                found.setdefault(what := control(alike).what, alike)
                self.means[user, what] = control(own).what
        return tuple(found.values())
