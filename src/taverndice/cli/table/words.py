"""The words that anyone can type at a terminal table, in place of an answer."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from taverndice.cli.campaign.purses import show_purses
from taverndice.cli.output import columns, say
from taverndice.cli.table import betting
from taverndice.cli.table.asking import ask, yes
from taverndice.cli.table.seating import ask_purse
from taverndice.cli.workshop.rules import show_steps
from taverndice.core.errors import TavernError
from taverndice.core.styles import DEFAULT_STYLE
from taverndice.core.text import clean_name, quoted, tidy
from taverndice.tavern.economy import purses
from taverndice.tavern.people import cast, characters
from taverndice.tavern.play import hints, seating, side_bets, start_and_end
from taverndice.tavern.play.matches import match
from taverndice.tavern.play.undo import Undo, last_played

if TYPE_CHECKING:
    from taverndice.cli.table.terminal import Terminal

Word = Callable[["Terminal", str], object]
WORDS: dict[str, tuple[str, str, Word]] = {}


def _word(usage: str, meaning: str) -> Callable[[Word], Word]:
    def register(action: Word) -> Word:
        WORDS[usage.split()[0]] = usage, meaning, action
        return action

    return register


def heard(terminal: "Terminal", typed: str) -> bool:
    """Act on one of the table's words. False where it is none of them."""
    first, rest = [*typed.split(maxsplit=1), "", ""][:2]
    word = {"?": "help", "q": "quit"}.get(tidy(first), tidy(first))
    if word not in WORDS:
        return False
    usage, _, action = WORDS[word]
    if "[" not in usage and bool(rest) != (" " in usage):
        raise TavernError(f'Type it as "{usage}".')
    action(terminal, rest)
    return True


def _who(terminal: "Terminal", name: str) -> int:
    return characters.named(terminal.tavern, name).id


@_word("hint", "the best move, and why")
def _hint(terminal: "Terminal", _: str) -> None:
    playing = terminal.latest
    terminal.tavern.check(
        hints.AskForHint(game=playing.id),
        playing.owners[playing.waiting[0] if playing.waiting else 0].id,
    )
    say(f"Hint: {hints.hint(playing.state)}", fg="cyan")


@_word("rules", "the rules and payouts again")
def _rules(terminal: "Terminal", _: str) -> None:
    playing, coins = terminal.latest, terminal.tavern.coins
    show_steps(playing.rules, coins)
    columns(playing.game.posted(playing.rules, playing.stake, coins))


@_word("purses", "what everyone has")
def _purses(terminal: "Terminal", _: str) -> None:
    show_purses(terminal.tavern)


@_word("bet", "offer a side bet on the next roll, or take one")
def _bet(terminal: "Terminal", _: str) -> None:
    if not terminal.table.terms.pauses:
        _pause(terminal, _)
    elif not betting.take(terminal.tavern, terminal.latest):
        betting.offer(terminal.tavern, terminal.latest)


@_word("pause", "start or stop pausing for side bets before each roll")
def _pause(terminal: "Terminal", _: str) -> None:
    at = terminal.table
    terminal.tavern.do(side_bets.PauseForBets(table=at.id, pauses=not at.terms.pauses))


@_word("undo [round] [fresh]", "take back a move or the round; fresh rolls the dice anew")
def _undo(terminal: "Terminal", rest: str) -> None:
    latest, how = terminal.latest, dict.fromkeys(tidy(rest).split(), True)
    game_id = latest.ended != "abandoned" and last_played(terminal.tavern, latest.table)
    playing = match(terminal.tavern, game_id) if game_id else latest
    if not how.keys() <= {"round", "fresh"}:
        raise TavernError(f'{quoted(rest)} is no way to undo. Add "round", "fresh" or nothing.')
    terminal.tavern.do(Undo(game=playing.id, step=playing.step, **how))


@_word("away NAME", "an NPC plays that seat")
def _away(terminal: "Terminal", name: str) -> None:
    who = _who(terminal, name)
    terminal.tavern.do(seating.HandOver(table=terminal.table_id, person=who, style=DEFAULT_STYLE))


@_word("back NAME", "they take their seat back")
def _back(terminal: "Terminal", name: str) -> None:
    terminal.tavern.do(seating.HandOver(table=terminal.table_id, person=_who(terminal, name)))


@_word("dice NAME", "switch between real and virtual dice")
def _dice(terminal: "Terminal", name: str) -> None:
    who = characters.named(terminal.tavern, name, "player")
    terminal.tavern.do(characters.UseRealDice(person=who.id, real=not who.real_dice))


@_word("join NAME", "seat a player or an NPC for the next game")
def _join(terminal: "Terminal", typed: str) -> None:
    tavern, name = terminal.tavern, clean_name(typed)
    purse = None if cast.is_npc(tavern, name) else ask_purse(tavern, name)
    tavern.do(seating.Seat(table=terminal.table_id, name=name, brings=purse))
    say(
        f"{name} can watch and bet."
        if terminal.table.terms.turns
        else f"{name} is in from the next game."
    )


@_word("leave NAME", "give up a seat between games")
def _leave(terminal: "Terminal", name: str) -> None:
    terminal.tavern.do(seating.Leave(person=_who(terminal, name), table=terminal.table_id))
    say(f"{name} leaves the table.")


@_word("credit NAME", "let a purse go below nothing")
def _credit(terminal: "Terminal", name: str) -> None:
    tavern, who = terminal.tavern, _who(terminal, name)
    amount = ask("Credit for how much?", tavern.coins.parse)
    tavern.do(purses.GiveCredit(person=who, amount=amount))


@_word("bring NAME", "more coin from the character sheet")
def _bring(terminal: "Terminal", name: str) -> None:
    tavern, who = terminal.tavern, _who(terminal, name)
    tavern.do(purses.Bring(person=who, amount=ask("How much more?", tavern.coins.parse)))


@_word("last", "make this round the last")
def _last(terminal: "Terminal", _: str) -> None:
    terminal.tavern.do(start_and_end.CallTime(game=terminal.latest.id))


@_word("fast", "start or stop hurrying the NPCs")
def _fast(terminal: "Terminal", _: str) -> None:
    terminal.fast = not terminal.fast
    say("The NPCs hurry up." if terminal.fast else "The NPCs take their time.")


@_word("finish", "play out the rest of this game at once")
def _finish(terminal: "Terminal", _: str) -> None:
    terminal.latest.check_open()
    terminal.finishing = True


@_word("abandon", "end this game and return the stakes")
def _abandon(terminal: "Terminal", _: str) -> None:
    terminal.latest.check_open()
    if ask("Abandon this game and return the stakes?", yes, "yes"):
        terminal.tavern.do(start_and_end.Abandon(game=terminal.latest.id))


@_word("quit", "stop here; an unfinished game is kept")
def _quit(terminal: "Terminal", _: str) -> None:
    raise EOFError


@_word("help", "this list")
def _help(terminal: "Terminal", _: str) -> None:
    columns([usage, meaning] for usage, meaning, _ in WORDS.values())
