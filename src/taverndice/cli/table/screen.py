"""One table, printed as everyone round the terminal may see it."""

import sys
from typing import Any

from taverndice.cli.output import columns, line, say
from taverndice.cli.table.drawings import DRAWINGS
from taverndice.live import log
from taverndice.live.shared_screen import SharedScreen
from taverndice.live.table_view import rules_view, table_view
from taverndice.live.viewers import GAME_MASTER, WATCHER
from taverndice.tavern.people import characters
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


class Screen(SharedScreen):
    def __init__(self, tavern: Tavern, table_id: int, attended: bool, seen: int) -> None:
        super().__init__(tavern, table_id, attended, by_hand=sys.stdin.isatty())
        self.seen = seen
        self.shown: dict[str, object] = {}  # so that nothing is printed twice running

    def _is_new(self, what: str, now: object) -> bool:
        before, self.shown[what] = self.shown.get(what), now
        return before != now

    def catch_up(self) -> None:
        for told in log.since(self.tavern, GAME_MASTER, self.table_id, self.seen):
            self.seen = told.id
            if not (told.private or told.event in PLAIN_TO_SEE):
                if told.kind == "start":
                    line()
                say(told.text, **LOOKS.get(told.kind, {}))

    def show(self) -> bool:
        """Whatever has happened. Whether that was the end of a game."""
        self.catch_up()
        game, coins = self.game, self.tavern.coins
        if not game.ended and self._is_new("game", game.id):
            self.show_payouts()
            if self.attended and self._is_new("help", True):
                say('Type "help" for hints, side bets, undo and more.', dim=True)
        if not (game.ended and self._is_new("end", (game.id, game.step))):
            return False
        if scores := table_view(self.tavern, WATCHER, self.table_id).company.scores:
            rows = ([*it[:3], coins.signed(it.net)] for it in scores)
            columns(rows, "<>>>", ["Who", "Played", "Banked", "Score"])
        else:
            players = (characters.person(self.tavern, who) for who in game.people)
            columns(([who.name, coins.show(who.purse)] for who in players), "<>")
        return True

    def show_board(self) -> None:
        if self._is_new("board", game := self.game):
            line("\n".join(["", *DRAWINGS[game.kind](game)]))

    def show_payouts(self) -> None:
        columns(rules_view(self.tavern, self.table_id, self.game.stake).posted)

    def show_requests(self) -> None:
        """What waits for the game master. Notices about no game are for the web table."""
        waiting = [
            it for it in self.view().slot("request", "notice") if it.game or it.slot == "request"
        ]
        for it in waiting if self._is_new("requests", waiting) else ():
            word = "more" if it.actions else "secret"
            say(" ".join([*it.text, f'Type "{word}" to answer.']), fg="cyan")
