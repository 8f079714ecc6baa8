"""A table in the terminal: the game master's view, with its turn panels asked one at a time."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from taverndice.cli.output import line, say
from taverndice.cli.table import words
from taverndice.cli.table.asking import complain, hear, question
from taverndice.cli.table.screen import Screen
from taverndice.core.errors import TavernError, Unreadable
from taverndice.core.files import write_file
from taverndice.core.prompts import Choosing
from taverndice.core.text import tidy, yes
from taverndice.core.wagers import names_a_bet
from taverndice.live.actions import Action, Panel
from taverndice.live.table_view import GameView
from taverndice.tavern.play.bets import pausing
from taverndice.tavern.play.dealing import npc_play
from taverndice.tavern.play.dealing.npc_play import Chore
from taverndice.tavern.play.tables import formats, matches
from taverndice.tavern.tavern import Stale

BEAT = 0.5  # seconds, so that people can follow what the program does


class Terminal:
    def __init__(self, screen: Screen, attended: bool, record: Path | None) -> None:
        self.screen = screen
        self.tavern = screen.tavern
        self.attended = attended  # whether anyone is there to be asked
        self.record = record
        self.holding = False  # after a word such as "undo", no move is made unasked
        self.had_enough = False
        self.have_bet: set[int | None] = set()  # or passed, since "Another game?"

    def run(self) -> None:
        try:
            while self._is_ours:
                game = self._show()
                if not game.ended:
                    self.had_enough = False  # a browser may have begun it
                    self.have_bet.add(game.people[0])
                    self._in_game(game)
                elif self.had_enough:
                    return
                else:
                    self._between_games()
        finally:
            self._write_record()

    @property
    def unfinished(self) -> bool:
        return formats.of(self.tavern, self.screen.table).unfinished

    def leave(self, keep: bool) -> None:
        terms = self.screen.table.terms
        if self._is_ours and not keep:
            self.screen.send({"do": "close", "table": terms.id})
        self.screen.catch_up()
        if not terms.open:
            say("The table has closed.")
        elif terms.driver != "terminal":
            say(
                f'The web table has taken over. "taverndice play --table {terms.id}" takes it back.'
            )
        elif keep:
            say('The table is kept as it stands. The next "taverndice play" offers to resume it.')
        elif self.attended:
            say('"taverndice cash-out" says what to write on each character sheet.', dim=True)

    @property
    def _is_ours(self) -> bool:
        terms = self.screen.table.terms
        return terms.open and terms.driver == "terminal"

    def _show(self) -> GameView:
        screen = self.screen
        screen.catch_up()
        game = screen.game
        if not game.ended and screen.is_new("game", game.id):
            screen.show_payouts()
            if self.attended and screen.is_new("help", True):
                say('Type "help" for hints, side bets, undo and more.', dim=True)
        if game.ended and screen.is_new("end", (game.id, game.step)):
            screen.show_standing(game)
            self._write_record()
        return game

    def _write_record(self) -> None:
        if self.record:
            played = matches.match(self.tavern, self.screen.game.id)
            write_file(self.record, matches.record(self.tavern, played).text().encode())

    def _chores(self, game_id: int | None) -> list[Chore]:
        """What the program owes this game, or with none, the table."""
        due = npc_play.chores(self.tavern, self.screen.table_id, "terminal")
        return [chore for chore in due if chore.game == game_id]

    def _turns(self) -> list[Panel]:
        return [panel for panel in self.screen.view().slot("turn") if panel.main_actions]

    def _in_game(self, game: GameView) -> None:
        chores = self._chores(game.id)
        turn = next((panel for panel in self._turns() if panel.game == game.id), None)
        playing = matches.match(self.tavern, game.id)
        if chores and (chores[0].kind == "offer" or playing.played_out):
            self._do(chores[0])
        elif not (chores or turn):
            self._pause('The game waits. Type "secret" or "more", or press Enter.', lambda: None)
        elif pausing.is_paused(self.tavern, playing):
            roll = partial(self._roll, game, turn)
            self._pause('Side bets? Type "bet", or press Enter to roll.', roll)
        elif turn and not chores:
            self._move(game, turn)
        elif self.holding:
            name = game.players[min(game.waiting, key=lambda seat: not playing.style(seat))]
            self._pause(f"{name} is next. Press Enter to go on.", partial(self._do, chores[0]))
        else:
            self._do(chores[0])

    def _roll(self, game: GameView, turn: Panel | None) -> None:
        """NPCs take the bets that nobody else has, and then the first die closes the betting."""
        while chores := self._chores(game.id):
            self._do(chores[0])
            if chores[0].kind == "move":
                return
        if turn:
            self._press(turn.main_actions[0])

    def _move(self, game: GameView, turn: Panel) -> None:
        first, *others = turn.main_actions
        asked = " ".join([f"{turn.title}:", *turn.text] if turn.title else turn.text)
        if first.inputs:
            shown = first.inputs[0]
            asked += f" {question(shown.label, shown.hint)}"
            self._ask(asked, partial(self._fill_in, first, shown.name))
        elif others:
            menu = Choosing(0, tuple(pick.send["option"] for pick in turn.main_actions), "").menu
            self.screen.show_board(game)
            self._ask(f"{asked} ({menu})", partial(self._fill_in, first, "option"))
        elif self.holding:
            self._pause(f"{asked} {first.label}? Press Enter.", partial(self._press, first))
        else:
            self._press(first)

    def _between_games(self) -> None:
        self.holding = False
        if chores := self._chores(None):
            self._do(chores[0])
            return
        stalled = [panel for panel in self.screen.view().slot("turn") if not panel.main_actions]
        reasons = [text for panel in stalled for text in panel.text]
        if self.screen.is_new("reasons", reasons) and (self.attended or self.unfinished):
            for reason in reasons:
                say(reason, fg="yellow")
        offers = self._turns()
        if not self.attended or (self.screen.table.terms.turns and not self.unfinished):
            self.had_enough = True
            return
        line()
        sitters = self.screen.table.sitters
        programs = {person for person, sitter in sitters.items() if sitter.style}
        people = [panel for panel in offers if panel.person not in programs]
        if len(people) > 1:
            self._go_round(people)
        elif offers:
            self._offer_another((people or offers)[0])
        else:
            ways = 'Type "more" or "join NAME", or press Enter to stop.'
            self._pause(f"No game can start. {ways}", self._stop)

    def _offer_another(self, offer: Panel) -> None:
        start = offer.main_actions[0]
        terms = self.screen.table.terms
        answers = "yes or no" if terms.turns else f"yes, no, or a new {terms.rules.stake_word}"

        def answer(typed: str) -> None:
            if not terms.turns and names_a_bet(typed):
                self._fill_in(start, "stake", typed)
            elif yes(typed, answers):
                self.screen.send(start.send)
            else:
                self._stop()

        asked = " ".join([*offer.text, f"{start.label}?"]) if offer.text else "Another game?"
        self._ask(f"{asked} ({answers})", answer, "yes")

    def _go_round(self, bets: list[Panel]) -> None:
        """Where several people play the house, each has a panel."""
        due = next((panel for panel in bets if panel.person not in self.have_bet), None)
        if not due:
            self._ask("Another game? (yes or no)", self._round_again, "yes")
            return
        start = due.main_actions[0]

        def bet(typed: str) -> None:
            if tidy(typed) not in ("pass", "no", "n"):
                self._fill_in(start, "stake", typed)
            self.have_bet.add(due.person)

        asked = " ".join([*due.text, f"{due.title}'s bet? (or pass)"])
        self._ask(asked, bet, self.tavern.coins.show(start.send["stake"]))

    def _round_again(self, typed: str) -> None:
        if yes(typed):
            self.have_bet.clear()
        else:
            self._stop()

    def _stop(self) -> None:
        self.had_enough = True

    def _do(self, chore: Chore) -> None:
        if chore.beats:
            _beat()
        try:
            npc_play.take(self.tavern, chore)
        except TavernError:
            if chore in self._chores(chore.game):  # or else a browser has moved meanwhile
                raise

    def _press(self, action: Action) -> None:
        if not self.screen.table.terms.hurried:
            _beat()
        with suppress(Stale):
            self.screen.send(action.send)

    def _fill_in(self, action: Action, key: str, typed: str) -> None:
        self.screen.send(action.send | {key: typed})

    def _pause(self, text: str, then: Callable[[], None]) -> None:
        def answer(typed: str) -> None:
            if tidy(typed) not in ("", "roll", "go", "ok", "yes", "y", "no", "n"):
                raise Unreadable('Press Enter to go on, or type "help".')
            then()

        self._ask(text, answer)

    def _ask(self, text: str, answer: Callable[[str], object], default: str = "") -> None:
        """Anyone may say one of the table's words instead."""
        self.screen.show_requests()
        self.screen.offer_loans()
        typed = hear(text, default)
        self.holding = True
        try:
            if words.heard(self.screen, typed):
                self.screen.shown.pop("board", None)
            else:
                answer(typed or default)
                self.holding = False
        except TavernError as error:
            complain(error)


def _beat() -> None:
    if sys.stdout.isatty():
        time.sleep(BEAT)
