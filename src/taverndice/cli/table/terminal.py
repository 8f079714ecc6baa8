"""A table in the terminal: it shows what has happened, and asks what the shared screen asks."""

import sys
import time
from pathlib import Path

from taverndice.cli.output import line, say
from taverndice.cli.table import words
from taverndice.cli.table.asking import complain, hear
from taverndice.cli.table.screen import Screen
from taverndice.core.errors import TavernError
from taverndice.core.files import write_file
from taverndice.live.shared_screen import Question
from taverndice.tavern.play.tables import matches

BEAT = 0.5  # seconds, so that people can follow what the program does


def run(screen: Screen, wait: bool, record: Path | None) -> None:
    def write_record() -> None:
        if record:
            write_file(record, matches.record(screen.tavern, screen.match).text().encode())

    try:
        while True:
            if screen.show():
                write_record()
            wait = wait and not screen.game.ended
            if not (due := screen.next_up(wait)):
                return
            if isinstance(due, Question):
                wait = not _ask(screen, due)
                continue
            time.sleep(BEAT * (due.paced and sys.stdout.isatty()))
            if why_not := due.do():
                say(why_not, fg="red")
    finally:
        write_record()


def _ask(screen: Screen, question: Question) -> bool:
    """Whether it was answered. Anyone may say one of the table's words instead."""
    screen.show_requests()
    if question.board:
        screen.show_board()
    elif screen.game.ended:
        line()
    typed = hear(question.text, question.default)
    try:
        if not words.heard(screen, typed):
            question.answer(typed or question.default)
            return True
        screen.shown.pop("board", None)
    except TavernError as error:
        complain(error)
    return False


def leave(screen: Screen, keep: bool) -> None:
    terms = screen.format.at.terms
    if terms.open and terms.driver == "terminal" and not keep:
        screen.send({"do": "close", "table": terms.id})
    screen.catch_up()
    if not terms.open:
        say("The table has closed.")
    elif terms.driver != "terminal":
        say(f'The web table has taken over. "taverndice play --table {terms.id}" takes it back.')
    elif keep:
        say('The table is kept as it stands. The next "taverndice play" offers to resume it.')
    elif screen.attended:
        say('"taverndice cash-out" says what to write on each character sheet.', dim=True)
