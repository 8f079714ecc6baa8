"""Any view's panels as a numbered list, and any action as a few questions."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from taverndice.cli.output import line, say, width, wrapped
from taverndice.cli.table.asking import ask
from taverndice.cli.table.screen import Screen
from taverndice.core.errors import IllegalMove, Unreadable
from taverndice.core.names import unquoted
from taverndice.core.numbers import parse_whole
from taverndice.core.text import listed, quoted, tidy, yes
from taverndice.live.actions import Action, Input, Panel
from taverndice.live.shared_screen import question
from taverndice.live.viewers import Viewer

# The table asks for the first three in their turn, and the others need the server.
UNLISTED = ("pick", "hint", "start", "drive", "downtime")
CANCEL = object()


def choose(screen: Screen, viewer: Viewer, panels: Iterable[Panel]) -> None:
    """List what these panels offer, and do the one that is picked."""
    actions: list[Action] = []

    def show(lead: str, offered: Iterable[Action] = ()) -> None:
        labels = []
        for it in offered:
            actions.append(it)
            labels.append(f"[{len(actions)}] {it.label}" + f" ({it.detail})" * bool(it.detail))
        flow(lead, labels)

    games = table.games if (table := screen.view(viewer).table) else ()
    whose = {game.id: f"{game.players[0]}’s game" for game in games if games[1:]}
    titled = (it._replace(title=it.title or whose.get(it.game or 0, "")) for it in panels)
    title = ""
    for panel in sorted(titled, key=lambda it: (it.slot != "request", bool(it.title))):
        turn, own = (
            panel.slot == "turn",
            [it for it in panel.actions if it.send["do"] not in UNLISTED],
        )
        own = [it for it in own if not (turn and it.look == "main")]
        if own or not (panel.actions or turn):
            if title != panel.title:
                say(title := panel.title, bold=True)
            show(" ".join(panel.text))
            for row in panel.rows:
                show(" ".join(filter(None, [f"{row.name}:", row.figure, row.text])), row.actions)
            for folded, run in groupby(own, lambda it: it.folded):
                show(question(panel.more) * folded, run)

    def read(typed: str) -> Action | None:
        return actions[parse_whole(typed, 1, len(actions)) - 1] if typed else None

    if not actions:
        say("There is nothing to do here now.")
    elif action := ask("Which number? (Enter goes back)", read):
        perform(screen, viewer, action)


def flow(lead: str, labels: Iterable[str]) -> None:
    """A paragraph that keeps each short label whole, as its spaces are hidden from the wrapping."""
    whole = (it.replace(" ", "\0") if len(it) < width() // 2 else it for it in labels)
    if text := "  ".join(filter(None, [lead, *whole])):
        line(wrapped(text, "  ").replace("\0", " "))


def perform(screen: Screen, viewer: Viewer, action: Action) -> None:
    """Ask for each input, and again with the same answers to hand if one cannot be read."""
    before, inputs = screen.view(viewer).panels, list(action.inputs)
    while True:
        keys = dict(action.send)
        for number, it in enumerate(inputs):
            if (value := _ask_for(it)) is CANCEL:
                return
            if value != "":
                keys[it.name] = value
                inputs[number] = it._replace(value=str(value)) if inputs[1:] else it
        if action.confirm and not ask(action.confirm, yes, "yes"):
            return
        try:
            screen.send(keys, viewer)
            break
        except (Unreadable, IllegalMove) as error:
            if not inputs:
                raise
            say(f'{error} Or type "cancel".', fg="red")
    for panel in screen.view(viewer).panels:
        if panel.copy and panel not in before:  # such as a recap
            screen.catch_up()
            title = [] if panel.copy.startswith(panel.title) else [panel.title]
            for text in ("", *title, *panel.text, *panel.copy.splitlines()):
                say(text)


def _ask_for(it: Input) -> object:
    asked = question(it.label, it.hint)
    if it.kind == "switch":
        return ask(asked, yes, "yes" if it.value else "no")
    if it.kind != "choice":
        return ask(asked, partial(_read, it), it.value, (name for _, name in it.choices))
    labels = {str(value): label for value, label in it.choices}
    if len(labels) == 1 and it.required:
        return it.choices[0][0]
    flow("", (f"[{n}] {label}" for n, label in enumerate(labels.values(), 1)))
    return ask(asked, partial(_read, it), labels.get(it.value, ""), labels.values())


def _read(it: Input, typed: str) -> object:
    """A choice is given by its name, or else by its number."""
    named = [value for value, label in it.choices if tidy(label) == tidy(unquoted(typed))]
    named += [value for n, (value, _) in enumerate(it.choices, 1) if str(n) == tidy(typed)]
    if it.kind == "choice" and named:
        return named[0]
    if tidy(typed) == "cancel":
        return CANCEL
    if (it.kind == "choice" and typed) or (it.required and not typed):
        ways = ["a number or a name from the list" if it.kind == "choice" else "an answer"]
        cause = f"{quoted(typed)} is not on offer. " * bool(typed)
        raise Unreadable(f"{cause}Type {listed([*ways, quoted('cancel')], 'or')}.")
    return unquoted(typed)
