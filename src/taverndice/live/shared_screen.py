"""What a table offers side by side, one thing at a time, for people who share a keyboard."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from taverndice.core.errors import TavernError, Unreadable
from taverndice.core.prompts import Choosing
from taverndice.core.text import tidy, yes
from taverndice.core.wagers import is_part
from taverndice.live import messages, views
from taverndice.live.actions import Action, Panel
from taverndice.live.panels import turn
from taverndice.live.table_view import GameView, game_view
from taverndice.live.viewers import GAME_MASTER, Viewer
from taverndice.tavern.play.bets import pausing
from taverndice.tavern.play.dealing import npc_play
from taverndice.tavern.play.dealing.npc_play import Step
from taverndice.tavern.play.tables import formats, matches, tables
from taverndice.tavern.play.tables.formats import AgainstTheHouse
from taverndice.tavern.play.tables.tables import Sitter
from taverndice.tavern.tavern import Stale, Tavern

T = TypeVar("T")


class Question(NamedTuple):
    text: str
    answer: Callable[[str], object]  # which acts on what is typed, or refuses it
    default: str = ""
    board: bool = False  # whether it takes a look at the game to answer


class Deed(NamedTuple):
    """What needs no answer. It may give a reason why something was not done."""

    do: Callable[[], str | None]
    paced: bool = False  # whether people need a moment to follow it


class SharedScreen:
    def __init__(self, tavern: Tavern, table_id: int, attended: bool, by_hand: bool) -> None:
        self.tavern, self.table_id = tavern, table_id
        self.attended = attended  # whether anyone is there to be asked
        self.by_hand = by_hand  # a script's answers name no bet for each player
        self._again: bool | None = None  # the answer to "Another game?", until it is acted on
        self._bets: dict[int, str] = {}  # what each person bets next, against the house
        self._over: int | None = None  # the game whose end has set one of those

    @property
    def format(self) -> formats.Format:
        return formats.of(self.tavern, tables.table(self.tavern, self.table_id))

    @property
    def game(self) -> GameView:
        """The first under way, or else the last one played, with no hand that is yet unshown."""
        tavern, at = self.tavern, self.table_id
        game_id = min(matches.open_games(tavern, at), default=matches.latest_game(tavern, at))
        return game_view(tavern, game_id or 0, None)

    @property
    def match(self) -> matches.Match:
        return matches.match(self.tavern, self.game.id)

    def view(self, viewer: Viewer = GAME_MASTER) -> views.View:
        """It holds secrets, so only its panels are for drawing, each as its slot allows."""
        return views.view(self.tavern, viewer, self.table_id)

    def send(self, keys: dict[str, Any], viewer: Viewer = GAME_MASTER) -> int:
        return messages.carry_out(self.tavern, viewer, messages.Message.of(keys))

    def bet_next(self, stake: str) -> None:
        """A figure is for everyone. Nobody says "all in" for an NPC."""
        at, coins, part = self.format.at, self.tavern.coins, is_part(stake)
        stake = stake if part else coins.show(at.rules.allowed_stake(stake, coins))
        self._bets |= {who: stake for who, it in at.sitters.items() if not (it.style and part)}

    def next_up(self, wait: bool) -> Question | Deed | None:
        """With `wait`, no move is made unasked. None is the end of play here."""
        with self.tavern.db.transaction("DEFERRED"):  # another face may be moving meanwhile
            terms, game = self.format.at.terms, self.game
            if not terms.open or terms.driver != "terminal":
                return None
            if not game.ended:
                self._again = self._over = None
                return self._move(game, wait)
            if self._over != game.id:
                self._over, self._bets[game.people[0]] = game.id, self.tavern.coins.show(game.stake)
            return None if self._again is False else self._next_game()

    def _move(self, game: GameView, wait: bool) -> Question | Deed:
        playing, steps = self.match, [it for it in self._steps() if it.game == game.id]
        if aside := next((it for it in steps if it.kind != "move"), None):
            return Deed(partial(self._take, aside))
        # The NPCs go before the people, and so does letting them go on.
        every = turn.panels(self.tavern, GAME_MASTER, self.table_id)
        turns = [it for it in every if it.game == game.id and it.main_actions]
        turns.sort(key=lambda it: bool(it.person))
        if not (steps or turns):
            return Question('The game waits. Type "secret" or "more", or press Enter.', _enter)
        if pausing.is_paused(self.tavern, playing):
            close = {"do": "close-betting", "game": game.id, "step": game.step}
            text = 'Side bets? Type "bet", or press Enter to roll.'
            return Question(text, lambda typed: _enter(typed) and self.send(close))
        if not steps and (question := self._question(turns[0], wait)):
            return question
        if wait and not playing.played_out:
            name = game.players[min(game.waiting, key=lambda seat: not playing.style(seat))]
            return Question(f"{name} is next. Press Enter to go on.", _enter)
        if steps:
            work = partial(self._take, steps[0])
        else:
            work = partial(self._press, turns[0].main_actions[0])
        return Deed(work, paced=not (playing.played_out or playing.table.hurried))

    def _question(self, panel: Panel, wait: bool) -> Question | None:
        (first, *others), asked = panel.main_actions, " ".join([f"{panel.title}:", *panel.text])
        for it in first.inputs:
            return Question(
                f"{asked} {question(it.label, it.hint)}", partial(self._fill, first, it.name)
            )
        if "option" in first.send and (others or wait):
            menu = Choosing(0, tuple(it.send["option"] for it in (first, *others)), "").menu
            pick = partial(self._fill, first, "option")
            return Question(f"{asked} ({menu})", pick, "" if others else menu, board=True)
        return None

    def _fill(self, action: Action, key: str, typed: str) -> None:
        self.send(action.send | {key: typed})

    def _steps(self) -> tuple[Step, ...]:
        return npc_play.next_steps(self.tavern, self.table_id, "terminal")

    def _seed(self) -> int:
        """Every unasked move draws one, needed or not, so that a seed goes on giving its game."""
        return self.tavern.rng.getrandbits(64)

    def _take(self, step: Step) -> None:
        seed = self._seed() if step.kind == "move" else 0
        option = step.thinking and npc_play.think(*step.thinking, seed)
        with self.tavern.together():
            if step in self._steps():  # unless another face has moved meanwhile
                self.tavern.do(step.having_chosen(option))

    def _press(self, action: Action) -> None:
        if "seat" in action.send:
            self._seed()
        with suppress(Stale):
            self.send(action.send)

    def _next_game(self) -> Question | Deed | None:
        format = self.format
        sitters = list(format.at.sitters.values())
        if self.attended and (format.at.terms.last_call or not sitters):
            why = 'No more games. Type "more"' if sitters else 'Nobody is seated. Type "join NAME"'
            text = f"{why}, or press Enter to stop."
            return Question(text, lambda typed: self._another(not _enter(typed)))
        if isinstance(format, AgainstTheHouse) and (format.behind or (self._again and sitters)):
            return self._bet((format.behind or sitters)[0])
        if format.unfinished and self.attended:
            told = next(it.text[0] for it in self.view().slot("turn") if it.key == "next")
            return Question(f"{told} Go on?", lambda typed: self._another(yes(typed)), "yes")
        if format.unfinished:
            return Deed(partial(_either, self._another, True, False))
        if format.fixed_seats or not self.attended:
            return None

        def answer(typed: str) -> None:
            stake = typed if any(map(str.isdigit, typed)) or is_part(typed) else None
            self._another(bool(stake) or yes(typed, "yes, no, or an amount"), stake)

        word = format.at.rules.stake_word
        return Question(f"Another game? (yes, no, or a new {word})", answer, "yes")

    def _another(self, again: bool, stake: str | None = None) -> None:
        if again and not isinstance(self.format, AgainstTheHouse):
            self.send({"do": "start", "table": self.table_id, "stake": stake})
        elif stake:
            self.bet_next(stake)
        self._again = again

    def _bet(self, sitter: Sitter) -> Question | Deed:
        """Everyone plays the house in seat order. Where several do, each names their own bet."""
        who, at = sitter.person, self.format.at
        usual = self._bets.get(who.id) or self.tavern.coins.show(at.terms.stake)

        def bet(typed: str) -> None:
            passes = tidy(typed) in ("pass", "no", "n")
            keys = {"do": "pass"} if passes else {"do": "start", "stake": typed}
            self.send(keys | {"table": at.id, "person": who.id})
            self._again = None

        if self.by_hand and not sitter.style and len(at.sitters) > 1:
            return Question(f"{who.name}'s bet? (or pass)", bet, usual)
        return Deed(partial(_either, bet, usual, "pass"))


def question(label: str, hint: str = "") -> str:
    return label + f" ({hint})" * bool(hint) + ":" * (not label.endswith("?"))


def _either(answer: Callable[[T], None], usual: T, instead: T) -> str | None:
    """Give the usual answer, or else the other and the reason."""
    try:
        answer(usual)
    except TavernError as error:
        answer(instead)
        return str(error)
    return None


def _enter(typed: str) -> bool:
    if tidy(typed) not in ("", "roll", "go", "ok", "yes", "y", "no", "n"):
        raise Unreadable('Press Enter to go on, or type "help".')
    return True
