"""A table in the terminal: one game after another, until the players have had enough."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from taverndice.cli.output import columns, line, say
from taverndice.cli.table import betting, words
from taverndice.cli.table.asking import ask, complain, yes
from taverndice.cli.table.drawings import draw
from taverndice.core.errors import TavernError, Unreadable
from taverndice.core.files import write_file
from taverndice.core.prompts import Choosing, Rolling
from taverndice.core.styles import DEFAULT_STYLE
from taverndice.tavern.play import (
    formats,
    matches,
    npc_play,
    side_bets,
    tables,
)
from taverndice.tavern.play.matches import Match
from taverndice.tavern.play.moves import Pick, Throw
from taverndice.tavern.play.start_and_end import CloseTable, Start
from taverndice.tavern.play.tables import Sitter, Table
from taverndice.tavern.tavern import Stale, Tavern

T = TypeVar("T")

BEAT = 0.5  # seconds, so that people can follow what the program does
LOOKS: dict[str, dict[str, Any]] = {
    "start": {"bold": True},
    "verdict": {"fg": "yellow"},
    "payout": {"fg": "green", "bold": True},
    "patter": {"fg": "cyan", "lead": "    "},
    "bet": {"fg": "magenta"},
    "undo": {"fg": "red", "bold": True},
}


class LookAgain(Exception):
    """Something was said instead of an answer, so the question may no longer stand."""


class Terminal:
    def __init__(self, tavern: Tavern, table_id: int, seen: int, record: Path | None) -> None:
        self.tavern, self.table_id, self.seen, self.record = tavern, table_id, seen, record
        self.attended = True  # whether anyone is there to be asked
        self.fast = not sys.stdout.isatty()
        self.wait = False  # ask before the next move, even one that needs nobody
        self.finishing = False
        self.lap: list[int] = []  # who has yet to play the house before anyone goes again
        self.stakes: dict[int, str] = {}  # each player's last bet against the house

    @property
    def table(self) -> Table:
        return tables.table(self.tavern, self.table_id)

    @property
    def latest(self) -> Match:
        """The first game under way, or else the last one played."""
        under_way = matches.open_games(self.tavern, self.table_id)
        game_id = under_way[0] if under_way else matches.latest_game(self.tavern, self.table_id)
        return matches.match(self.tavern, game_id or 0)

    def run(self) -> None:
        shown, seated, first = None, list(self.table.sitters), self.latest.owners[0].id
        self.lap = seated[seated.index(first) + 1 :] if first in seated else []
        try:
            while self.table.terms.open:
                playing = self.latest
                self.catch_up()
                if (playing.id, playing.ended) != shown:
                    self._announce(playing, first=not shown)
                    shown = playing.id, playing.ended
                try:
                    if not playing.ended:
                        self._move(playing)
                    elif not self._deal_again(playing):
                        break
                except LookAgain:
                    continue
                except TavernError as error:
                    if self.latest == playing:  # rather than another face having moved first
                        raise
                    complain(error)
        finally:
            self._write_record()
        self.close()

    def close(self) -> None:
        if self.table.terms.open:
            self.tavern.do(CloseTable(table=self.table_id))
        self.catch_up()

    def catch_up(self) -> None:
        for event in self.tavern.events_after(self.seen):
            self.seen = event.id
            if (
                not event.audience
                and event.table_id in (None, self.table_id)
                and event.tone
                not in (
                    "seat",
                    "table",
                    "door",
                )
            ):
                if event.tone == "start":
                    line()
                say(event.words(self.tavern.coins), **LOOKS.get(event.tone, {}))

    def ask(self, question: str, read: Callable[[str], T], default: str = "") -> T:
        """A question at which anyone may say one of the table's words instead."""

        def answer(typed: str) -> T:
            try:
                if not words.heard(self, typed):
                    return read(typed)
            except Stale as error:  # another face has moved meanwhile
                complain(error)
            raise LookAgain

        self.wait = True
        answered = ask(question, answer, default, helps=False)
        self.wait = False
        return answered

    def _announce(self, playing: Match, first: bool) -> None:
        coins = self.tavern.coins
        if playing.ended:
            self.finishing = False
            self.stakes[playing.owners[0].id] = coins.show(playing.stake)
            self._write_record()
            if playing.table.terms.turns:
                scores = formats.TurnsAsTheHouse(self.tavern, playing.table).scores
                rows = ([*it[:3], coins.signed(it.net)] for it in scores)
                columns(rows, "<>>>", ["Who", "Played", "Banked", "Score"])
            else:
                columns(([who.name, coins.show(who.purse)] for who in playing.owners), "<>")
        elif first or not playing.position.moves:
            columns(playing.game.posted(playing.rules, playing.stake, coins))
            if first and self.attended:
                say('Type "help" for hints, side bets, undo and more.', dim=True)

    def _move(self, playing: Match) -> None:
        tavern, prompt = self.tavern, playing.state.prompt
        if not self.finishing and side_bets.pausing(tavern, playing):
            betting.npcs_act(tavern, playing, "offer")
            self.catch_up()
            self.ask('Side bets? Type "bet", or press Enter to roll.', _just_enter)
            tavern.do(side_bets.CloseBetting(game=playing.id, step=playing.step))
            return
        seat = min(playing.waiting, key=lambda seat: not playing.style(seat))
        name, style = playing.names[seat], playing.style(seat) or DEFAULT_STYLE * self.finishing
        turn = {"game": playing.id, "step": playing.step, "seat": seat}
        if not style and isinstance(prompt, Choosing) and (prompt.options[1:] or self.wait):
            draw(playing)
            question = f"{name}: {prompt.question} ({prompt.menu})"
            only = "" if prompt.options[1:] else str(prompt.options[0])
            self.ask(question, lambda typed: tavern.do(Pick(**turn, option=typed)), only)
        elif not style and isinstance(prompt, Rolling) and playing.real_dice(seat):
            dice = prompt.dice[seat]
            question = f"{name}: roll {dice}. " + ("Faces or sum?" if dice.count > 1 else "Face?")
            self.ask(question, lambda typed: tavern.do(Throw(**turn, shown=typed)))
        else:
            if self.wait and not self.finishing:
                self.ask(f"{name} is next. Press Enter to go on.", _just_enter)
            elif not (self.fast or self.finishing):
                time.sleep(BEAT)
            seed, state = tavern.rng.getrandbits(64), playing.state
            option = None if playing.rolling else npc_play.think(state, style or "random", seed)
            tavern.do(Throw(**turn) if option is None else Pick(**turn, option=option))

    def _deal_again(self, over: Match) -> bool:
        at, self.wait = over.table, False
        if at.terms.turns:
            return self._next_turn(at)
        if at.house and self._next_in_lap(at):
            return True
        if not self.attended:
            return False

        def again(typed: str) -> bool:
            stake = typed if any(map(str.isdigit, typed)) else None
            if not (stake or yes(typed, "yes, no, or an amount")):
                return False
            if not at.house:
                return bool(self.tavern.do(Start(table=at.id, stake=stake)))
            if stake:
                at.rules.allowed_stake(stake, self.tavern.coins)
                self.stakes = dict.fromkeys(at.sitters, stake)
            self.lap = list(at.sitters)
            return True

        line()
        return self.ask(f"Another game? (yes, no, or a new {at.rules.stake_word})", again, "yes")

    def _next_in_lap(self, at: Table) -> bool:
        while self.lap:
            sitter = at.sitters.get(self.lap[0])
            started = sitter and self._start_solo(at, sitter)
            del self.lap[0]
            if started:
                return True
        return False

    def _start_solo(self, at: Table, sitter: Sitter) -> bool:
        """Deal someone in against the house. Where several play, each names their own bet."""
        who = sitter.person
        usual = self.stakes.get(who.id) or self.tavern.coins.show(at.terms.stake)

        def start(stake: str) -> bool:
            if stake.lower() in ("pass", "no", "n"):
                return False
            return bool(self.tavern.do(Start(table=at.id, person=who.id, stake=stake)))

        if not sitter.style and len(at.sitters) > 1 and sys.stdin.isatty():
            line()
            return self.ask(f"{who.name}'s bet? (or pass)", start, usual)
        try:
            return start(usual)
        except TavernError as error:
            complain(error)
            return False

    def _next_turn(self, at: Table) -> bool:
        if not (pair := formats.TurnsAsTheHouse(self.tavern, at).next_pair):
            return False

        def start(typed: str) -> bool:
            return yes(typed) and bool(self.tavern.do(Start(table=at.id)))

        line()
        if self.attended:
            return self.ask(f"{pair[0].name} plays and {pair[1].name} banks. Go on?", start, "yes")
        try:
            return start("yes")
        except TavernError as error:
            complain(error)
            return False

    def _write_record(self) -> None:
        if self.record:
            write_file(self.record, matches.record(self.tavern, self.latest).text().encode())


def _just_enter(typed: str) -> None:
    if typed and typed.lower() not in ("roll", "go", "no", "n", "ok"):
        raise Unreadable('Press Enter to go on, or type "help".')
