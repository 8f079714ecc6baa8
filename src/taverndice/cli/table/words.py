"""The words that anyone can type at a terminal table, in place of an answer."""

from collections.abc import Callable
from typing import Any

import click

from taverndice.cli.campaign.purses import show_purses
from taverndice.cli.output import columns, say
from taverndice.cli.table import betting, menus
from taverndice.cli.table.asking import ask, hear
from taverndice.cli.table.screen import Screen
from taverndice.cli.table.seating import ask_purse
from taverndice.cli.workshop.rules import show_steps
from taverndice.core.errors import TavernError
from taverndice.core.names import unquoted
from taverndice.core.styles import DEFAULT_STYLE
from taverndice.core.text import clean_name, quoted, tidy
from taverndice.live import log
from taverndice.live.actions import Action, Input, Keys
from taverndice.live.viewers import GAME_MASTER, Viewer
from taverndice.tavern.economy.purses import Bring
from taverndice.tavern.people import characters
from taverndice.tavern.play.dealing import hints
from taverndice.tavern.play.dealing.undo import last_played
from taverndice.tavern.play.tables import matches
from taverndice.tavern.tavern import GM

Word = Callable[[Screen, str], object]
NOT_LISTED = ("secret", "lobby", "opener", "door")  # the last three are for the web table
SECRETS = 5  # the latest private lines that are told


def heard(screen: Screen, typed: str) -> bool:
    """Act on one of the table's words. False where it is none of them."""
    first, rest = [*typed.split(maxsplit=1), "", ""][:2]
    word = {"?": "help", "q": "quit", "exit": "quit"}.get(tidy(first), tidy(first))
    for usage, (_, act) in WORDS.items():
        if usage.split()[0] == word:
            if "[" not in usage and bool(rest) != (" " in usage):
                raise TavernError(f'Type it as "{usage}".')
            act(screen, rest)
            return True
    return False


def _sends(verb: str, about: str, *inputs: Input, **keys: Any) -> Word:
    """The view's action with these keys. Where it has none, sending them says why not."""

    def act(screen: Screen, name: str) -> None:
        here = {"table": screen.table_id, "game": screen.game.id, "person": _who(screen, name)}
        wanted = Keys(do=verb, **{key: here[key] for key in about.split()}, **keys)
        offered = (it for it in screen.view().actions if wanted.items() <= it.send.items())
        menus.perform(screen, GAME_MASTER, next(offered, Action(verb, wanted, inputs)))

    return act


def _who(screen: Screen, name: str, *kinds: characters.Kind) -> int | None:
    return characters.named(screen.tavern, unquoted(name), *kinds).id if name else None


def _viewer(screen: Screen, name: str) -> Viewer:
    return Viewer(_who(screen, name, "player")) if name else GAME_MASTER


def _more(screen: Screen, name: str) -> None:
    viewer = _viewer(screen, name)
    menus.choose(
        screen, viewer, (it for it in screen.view(viewer).panels if it.slot not in NOT_LISTED)
    )


def _secret(screen: Screen, name: str) -> None:
    """The others are told nothing, not even whether there is something to hide."""
    viewer = _viewer(screen, name)
    lines = log.private(screen.tavern, viewer.person or GM, screen.table_id)
    panels = screen.view(viewer).slot("secret")
    said = {text for it in panels for text in it.text}
    try:
        for told in (it for it in lines[-SECRETS:] if it.text not in said):
            say(told.text, fg="cyan")
        menus.choose(screen, viewer, panels)
        for panel in screen.view(viewer).slot("secret"):
            for text in (it for it in panel.text if it not in said):
                say(text, fg="cyan")
        if screen.by_hand:
            hear("Press Enter to hide this.")
    finally:
        click.clear()


def _hint(screen: Screen, _: str) -> None:
    game = screen.game
    screen.tavern.check(hints.AskForHint(game=game.id), game.people[min(game.waiting, default=0)])
    say(f"Hint: {hints.hint(screen.match.state)}", fg="cyan")


def _rules(screen: Screen, _: str) -> None:
    show_steps(screen.match.rules, screen.tavern.coins)
    screen.show_payouts()


def _bet(screen: Screen, _: str) -> None:
    if not screen.format.at.terms.pauses:
        heard(screen, "pause")
    elif not betting.take(screen.tavern, screen.match):
        betting.offer(screen.tavern, screen.match)


def _undo(screen: Screen, rest: str) -> None:
    latest, how = screen.match, dict.fromkeys(tidy(rest).split(), True)
    if not how.keys() <= {"round", "fresh"}:
        raise TavernError(f'{quoted(rest)} is no way to undo. Add "round", "fresh" or nothing.')
    game = (
        latest.ended != "abandoned" and last_played(screen.tavern, screen.format.at)
    ) or latest.id
    screen.send({"do": "undo", "game": game, "step": matches.match(screen.tavern, game).step} | how)


def _dice(screen: Screen, name: str) -> None:
    who = characters.named(screen.tavern, unquoted(name), "player")
    screen.send({"do": "real-dice", "person": who.id, "real": not who.real_dice})


def _join(screen: Screen, typed: str) -> None:
    name = clean_name(unquoted(typed))
    brings = ask_purse(screen.tavern, name)
    screen.send({"do": "seat", "table": screen.table_id, "name": name, "brings": brings})
    screen.catch_up()
    say(
        name
        + (" can watch and bet." if screen.format.fixed_seats else " is in from the next game.")
    )


def _bring(screen: Screen, name: str) -> None:
    tavern, who = screen.tavern, characters.named(screen.tavern, unquoted(name))
    tavern.do(Bring(person=who.id, amount=ask("How much more?", tavern.coins.parse)))


def _quit(screen: Screen, _: str) -> None:
    raise EOFError


def _help(screen: Screen, _: str) -> None:
    columns([usage, meaning] for usage, (meaning, _) in WORDS.items())


WORDS: dict[str, tuple[str, Word]] = {
    "hint": ("the best move, and why", _hint),
    "rules": ("the rules and payouts again", _rules),
    "purses": ("what everyone has", lambda screen, _: show_purses(screen.tavern)),
    "bet": ("offer a side bet on the next roll, or take one", _bet),
    "pause": ("start or stop pausing for side bets before each roll", _sends("pause", "table")),
    "undo [round] [fresh]": ("take back a move or the round; fresh rolls the dice anew", _undo),
    "away NAME": (
        "an NPC plays that seat",
        _sends("hand-over", "table person", style=DEFAULT_STYLE),
    ),
    "back NAME": ("they take their seat back", _sends("hand-over", "table person", style=None)),
    "dice NAME": ("switch between real and virtual dice", _dice),
    "join NAME": ("seat a player or an NPC for the next game", _join),
    "leave NAME": ("give up a seat between games", _sends("leave", "table person")),
    "credit NAME": (
        "let a purse go below nothing",
        _sends("credit", "person", Input("amount", "Credit for how much?")),
    ),
    "bring NAME": ("more coin from the character sheet", _bring),
    "last": ("make this round the last", _sends("call-time", "game", one_more=False)),
    "fast": ("start or stop hurrying the NPCs", _sends("hurry", "table")),
    "finish": ("play out the rest of this game at once", _sends("hurry", "game", everyone=True)),
    "abandon": ("end this game and return the stakes", _sends("abandon", "game")),
    "more [NAME]": ("all else that the game master, or that player, can do", _more),
    "secret [NAME]": ("what only they may see and do; the others look away", _secret),
    "quit": ("stop here; an unfinished game is kept", _quit),
    "help": ("this list", _help),
}
