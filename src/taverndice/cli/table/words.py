"""The words that anyone can type at a terminal table. Each stands for an action on offer."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import click

from taverndice.analysis import table_sums
from taverndice.cli.campaign.purses import show_purses
from taverndice.cli.output import columns, say
from taverndice.cli.table import menus
from taverndice.cli.table.asking import hear
from taverndice.cli.table.screen import Screen
from taverndice.cli.table.setting import ask_purse
from taverndice.cli.workshop.rules import show_steps
from taverndice.core.errors import TavernError
from taverndice.core.names import unquoted
from taverndice.core.styles import DEFAULT_STYLE
from taverndice.core.text import clean_name, quoted, tidy
from taverndice.live import log
from taverndice.live.actions import Action
from taverndice.live.books import people
from taverndice.live.messages import Message
from taverndice.live.viewers import GAME_MASTER, Viewer
from taverndice.tavern.people import characters
from taverndice.tavern.play.dealing.undo import last_played
from taverndice.tavern.play.tables import matches
from taverndice.tavern.tavern import GM

SYNONYMS = {"?": "help", "q": "quit", "exit": "quit"}
# All but the first are for the web table.
NOT_LISTED = ("secret", "lobby", "opener", "door", "emblem")
SECRETS = 5  # the latest private lines that are told


class Word(NamedTuple):
    takes: str  # in brackets where it is optional
    meaning: str
    act: Callable[[Screen, str], object]


def heard(screen: Screen, typed: str) -> bool:
    """Act on one of the table's words. False where it is none of them."""
    first, _, rest = " ".join(typed.split()).partition(" ")
    name = SYNONYMS.get(tidy(first), tidy(first))
    if name not in WORDS:
        return False
    word = WORDS[name]
    if not word.takes.startswith("[") and bool(rest) != bool(word.takes):
        usage = f"{name} {word.takes}".strip()
        raise TavernError(f'Type it as "{usage}".')
    word.act(screen, rest)
    return True


def _among(actions: Iterable[Action], **keys: object) -> Action | None:
    """The first that sends these keys. None stands for a key that it leaves out."""
    for action in actions:
        if all(action.send.get(key) == value for key, value in keys.items()):
            return action
    return None


def _offered(screen: Screen, viewer: Viewer = GAME_MASTER, **keys: object) -> Action:
    """The view's action that sends these keys, or else the reason why it has none."""
    if action := _among(screen.view(viewer).actions, **keys):
        return action
    wanted = Message.of({key: value for key, value in keys.items() if value is not None})
    screen.tavern.check(wanted.command(screen.tavern), viewer.actor)
    raise TavernError('That is not on offer now. Type "more" for what is.')


def _press(screen: Screen, viewer: Viewer = GAME_MASTER, **keys: object) -> int | None:
    return menus.perform(screen, viewer, _offered(screen, viewer, **keys))


def _person(screen: Screen, name: str, *kinds: characters.Kind) -> characters.Person:
    return characters.named(screen.tavern, unquoted(name), *kinds)


def _viewer(screen: Screen, name: str) -> Viewer:
    return Viewer(_person(screen, name, "player").id) if name else GAME_MASTER


def _hint(screen: Screen, _: str) -> None:
    game = screen.game
    chooser = Viewer(game.people[min(game.waiting, default=0)])
    _offered(screen, chooser, do="hint", game=game.id)
    say(f"Hint: {table_sums.hint(matches.match(screen.tavern, game.id).state)}", fg="cyan")


def _rules(screen: Screen, _: str) -> None:
    show_steps(screen.table.rules, screen.tavern.coins)
    screen.show_payouts()


def _bet(screen: Screen, name: str) -> None:
    viewer = _viewer(screen, name)
    if not screen.table.terms.pauses:
        _pause(screen, "")
        return
    panels = screen.view(viewer).slot("bets")
    if not any(panel.every_action for panel in panels):
        raise TavernError("No side bet can be made just now. Wait for the next roll.")
    menus.choose(screen, viewer, panels)


def _pause(screen: Screen, _: str) -> None:
    _press(screen, do="pause", table=screen.table_id, pauses=not screen.table.terms.pauses)


def _undo(screen: Screen, how: str) -> None:
    if tidy(how) not in ("", "round", "fresh"):
        raise TavernError(f'{quoted(how)} is no way to undo. Add "round", "fresh" or nothing.')
    game_id = screen.game.id
    if screen.game.ended != "abandoned":  # an NPC's game may have come after a person's
        game_id = last_played(screen.tavern, screen.table) or game_id
    keys = {way: True if way == tidy(how) else None for way in ("round", "fresh")}
    step = matches.match(screen.tavern, game_id).step
    _press(screen, GAME_MASTER, do="undo", game=game_id, step=step, **keys)


def _hand_over(style: str | None, screen: Screen, name: str) -> None:
    who = _person(screen, name)
    _press(screen, do="hand-over", table=screen.table_id, person=who.id, style=style)


def _dice(screen: Screen, name: str) -> None:
    who = _person(screen, name, "player")
    _press(screen, do="real-dice", person=who.id, real=not who.real_dice)


def _join(screen: Screen, typed: str) -> None:
    name = clean_name(unquoted(typed))
    seat = _among(screen.view().actions, do="seat", name=None)
    if not seat:
        raise TavernError("There is no room at this table. Someone must leave it first.")
    person = screen.send(seat.send | {"name": name, "brings": ask_purse(screen.tavern, name)})
    screen.catch_up()
    seated = person in screen.table.sitters
    say(f"{name} is in from the next game." if seated else f"{name} can watch and bet.")


def _leave(screen: Screen, name: str) -> None:
    _press(screen, do="leave", table=screen.table_id, person=_person(screen, name).id)


def _credit(screen: Screen, name: str) -> None:
    who = _person(screen, name)
    page = people.panels(screen.tavern, {"person": who.id})
    credit = _among((action for panel in page for action in panel.actions), do="credit")
    if not credit:
        raise TavernError(f"{who.name} can be given no credit now.")
    menus.perform(screen, GAME_MASTER, credit)


def _bring(screen: Screen, name: str) -> None:
    """Whoever is at the keyboard gives the game master's nod too."""
    viewer = _viewer(screen, name)
    request = _press(screen, viewer, do="ask-to-bring", person=viewer.person)
    if nod := _among(screen.view().actions, do="answer", knock=request, allow=True):
        screen.send(nod.send)


def _last(screen: Screen, _: str) -> None:
    between_rounds = _among(screen.view().actions, do="call-time", one_more=None)
    _press(screen, do="call-time", game=screen.game.id, one_more=None if between_rounds else True)


def _fast(screen: Screen, _: str) -> None:
    _press(screen, do="hurry", table=screen.table_id, on=not screen.table.terms.hurried)


def _finish(screen: Screen, _: str) -> None:
    _press(screen, do="play-out", game=screen.game.id)


def _abandon(screen: Screen, _: str) -> None:
    _press(screen, do="abandon", game=screen.game.id)


def _more(screen: Screen, name: str) -> None:
    viewer = _viewer(screen, name)
    panels = screen.view(viewer).panels
    menus.choose(screen, viewer, (panel for panel in panels if panel.slot not in NOT_LISTED))


def _secret(screen: Screen, name: str) -> None:
    """The others are told nothing, not even whether there is something to hide."""
    viewer = _viewer(screen, name)
    lines = log.private(screen.tavern, viewer.person or GM, screen.table_id)
    panels = screen.view(viewer).slot("secret")
    said = {text for panel in panels for text in panel.text}

    def tell(texts: Iterable[str]) -> None:
        for text in texts:
            if text not in said:
                say(text, fg="cyan")

    try:
        tell(told.text for told in lines[-SECRETS:])
        menus.choose(screen, viewer, panels)
        tell(text for panel in screen.view(viewer).slot("secret") for text in panel.text)
        hear("Press Enter to hide this.")
    finally:
        click.clear()


def _quit(screen: Screen, _: str) -> None:
    raise EOFError


def _help(screen: Screen, _: str) -> None:
    columns([f"{name} {word.takes}", word.meaning] for name, word in WORDS.items())


WORDS = {
    "hint": Word("", "the best move, and why", _hint),
    "rules": Word("", "the rules and payouts again", _rules),
    "purses": Word("", "what everyone has", lambda screen, _: show_purses(screen.tavern)),
    "bet": Word("[NAME]", "offer a side bet on the next roll, or take one", _bet),
    "pause": Word("", "start or stop pausing for side bets before each roll", _pause),
    "undo": Word("[round or fresh]", "take back a move or the round; fresh rolls anew", _undo),
    "away": Word("NAME", "an NPC plays that seat", partial(_hand_over, DEFAULT_STYLE)),
    "back": Word("NAME", "they take their seat back", partial(_hand_over, None)),
    "dice": Word("NAME", "switch between real and virtual dice", _dice),
    "join": Word("NAME", "seat a player or an NPC for the next game", _join),
    "leave": Word("NAME", "give up a seat between games", _leave),
    "credit": Word("NAME", "let a purse go below nothing", _credit),
    "bring": Word("NAME", "more coin from the character sheet", _bring),
    "last": Word("", "make this round the last", _last),
    "fast": Word("", "start or stop hurrying the NPCs", _fast),
    "finish": Word("", "play out the rest of this game at once", _finish),
    "abandon": Word("", "end this game and return the stakes", _abandon),
    "more": Word("[NAME]", "all else that the game master, or that player, can do", _more),
    "secret": Word("[NAME]", "what only they may see and do; the others look away", _secret),
    "quit": Word("", "stop here; an unfinished game is kept", _quit),
    "help": Word("", "this list", _help),
}
