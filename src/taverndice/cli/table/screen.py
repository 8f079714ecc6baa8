"""One table's views, printed as everyone round the terminal may see them."""

from typing import Any

from taverndice.cli.output import columns, line, say
from taverndice.cli.table.drawings import DRAWINGS
from taverndice.live import log, messages, views
from taverndice.live.panels import borrowing
from taverndice.live.table_view import GameView, game_view, rules_view, table_view
from taverndice.live.viewers import GAME_MASTER, WATCHER, Viewer
from taverndice.tavern.people import characters
from taverndice.tavern.play.tables import tables
from taverndice.tavern.rows import game_rows
from taverndice.tavern.tavern import Tavern

LOOKS: dict[str, dict[str, Any]] = {
    "start": {"bold": True},
    "verdict": {"fg": "yellow"},
    "payout": {"fg": "green", "bold": True},
    "patter": {"fg": "cyan", "lead": "    "},
    "bet": {"fg": "magenta"},
    "undo": {"fg": "red", "bold": True},
}
PLAIN_TO_SEE = ("table-opens", "table-closes", "sits", "has-rolled", "driven")


class Screen:
    def __init__(self, tavern: Tavern, table_id: int, seen: int) -> None:
        self.tavern = tavern
        self.table_id = table_id
        self.seen = seen  # the last event that has been printed
        self.shown: dict[str, object] = {}  # so that nothing is printed twice running

    @property
    def table(self) -> tables.Table:
        return tables.table(self.tavern, self.table_id)

    @property
    def game(self) -> GameView:
        """The first under way, or else the last one played, with no hand that is yet unshown."""
        latest = game_rows.latest_game(self.tavern, self.table_id) or 0
        under_way = game_rows.open_games(self.tavern, self.table_id)
        return game_view(self.tavern, min(under_way, default=latest))

    def view(self, viewer: Viewer = GAME_MASTER) -> views.View:
        """It holds secrets, so only its panels are for drawing, each as its slot allows."""
        return views.view(self.tavern, viewer, self.table_id)

    def send(self, keys: dict[str, Any], viewer: Viewer = GAME_MASTER) -> int:
        return messages.carry_out(self.tavern, viewer, messages.Message.of(keys))

    def is_new(self, what: str, now: object) -> bool:
        before = self.shown.get(what)
        self.shown[what] = now
        return before != now

    def catch_up(self) -> None:
        for told in log.since(self.tavern, GAME_MASTER, self.table_id, self.seen):
            self.seen = told.id
            if not (told.private or told.event in PLAIN_TO_SEE):
                if told.kind == "start":
                    line()
                say(told.text, **LOOKS.get(told.kind, {}))

    def show_standing(self, game: GameView) -> None:
        coins = self.tavern.coins
        if scores := table_view(self.tavern, WATCHER, self.table_id).company.scores:
            rows = (
                [score.name, score.played, score.banked, coins.signed(score.net)]
                for score in scores
            )
            columns(rows, "<>>>", ["Who", "Played", "Banked", "Score"])
        else:
            players = (characters.person(self.tavern, who) for who in game.people)
            columns(([who.name, coins.show(who.purse)] for who in players), "<>")

    def show_board(self, game: GameView) -> None:
        if self.is_new("board", game):
            line("\n".join(["", *DRAWINGS[game.kind](game)]))

    def show_payouts(self) -> None:
        columns(rules_view(self.tavern, self.table_id, self.game.stake).posted)

    def show_requests(self) -> None:
        """What waits for the game master. Notices about no game or person are for the web table."""
        view = self.view()
        notices = (panel for panel in view.slot("notice") if panel.game or panel.person)
        waiting = [*view.slot("request"), *notices]
        if self.is_new("requests", waiting):
            for panel in waiting:
                word = "more" if panel.actions else "secret"
                say(" ".join([*panel.text, f'Type "{word}" to answer.']), fg="cyan")

    def offer_loans(self) -> None:
        players = (who for who in self.table.seated if who.kind == "player")
        broke = [who for who in players if borrowing.is_broke(self.tavern, who.id, self.table_id)]
        if self.is_new("broke", broke):
            for who in broke:
                ways = f'Type "more {who.name}" to ask for a loan, or to pawn something.'
                say(f"{who.name} is out of coin. {ways}", fg="cyan")
