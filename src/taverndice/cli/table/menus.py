"""Any view's panels as a numbered list, and any action as a few questions."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from taverndice.cli.output import line, say, width, wrapped
from taverndice.cli.table.asking import ask, question
from taverndice.cli.table.screen import Screen
from taverndice.core.errors import IllegalMove, Unreadable
from taverndice.core.names import unquoted
from taverndice.core.numbers import parse_whole
from taverndice.core.text import quoted, tidy, yes
from taverndice.live.actions import Action, Input, Panel
from taverndice.live.viewers import Viewer
from taverndice.tavern.economy.sheet_lines import MarkTold

# One is a word, two need the server, and printing a line for a sheet is what tells it.
UNLISTED = ("hint", "drive", "downtime", MarkTold.verb)


class Cancelled(Exception):
    pass


def choose(screen: Screen, viewer: Viewer, panels: Iterable[Panel]) -> None:
    """List what these panels offer, and do the one that is picked."""
    actions: list[Action] = []

    def show(lead: str, offered: Iterable[Action] = ()) -> None:
        labels = []
        for action in offered:
            actions.append(action)
            detail = f" ({action.detail})" if action.detail else ""
            labels.append(f"[{len(actions)}] {action.label}{detail}")
        flow(lead, labels)

    title = ""
    for panel in _in_order(screen, viewer, panels):
        listed = _listed(panel)
        if not listed and (panel.actions or panel.slot == "turn"):
            continue
        if title != panel.title:
            title = panel.title
            say(title, bold=True)
        show(" ".join(panel.text))
        for row in panel.rows:
            show(" ".join(filter(None, [f"{row.name}:", row.figure, row.text])), row.actions)
        for folded, run in groupby(listed, lambda action: action.folded):
            show(question(panel.more) if folded else "", run)

    def read(typed: str) -> Action | None:
        return actions[parse_whole(typed, 1, len(actions)) - 1] if typed else None

    if not actions:
        say("There is nothing to do here now.")
    elif action := ask("Which number? (Enter goes back)", read):
        perform(screen, viewer, action)


def _in_order(screen: Screen, viewer: Viewer, panels: Iterable[Panel]) -> list[Panel]:
    """Requests, then what has no title. Of several games, each one's panels say whose it is."""
    table = screen.view(viewer).table
    games = table.games if table and len(table.games) > 1 else ()
    whose: dict[int | None, str] = {game.id: f"{game.players[0]}’s game" for game in games}
    titled = (panel._replace(title=panel.title or whose.get(panel.game, "")) for panel in panels)
    return sorted(titled, key=lambda panel: (panel.slot != "request", bool(panel.title)))


def _listed(panel: Panel) -> list[Action]:
    asked_anyway = panel.main_actions if panel.slot == "turn" else []
    return [
        action
        for action in panel.actions
        if action.send["do"] not in UNLISTED and action not in asked_anyway
    ]


def flow(lead: str, labels: Iterable[str]) -> None:
    """A paragraph that keeps each label on one line, as its spaces are hidden from the wrapping."""
    whole = (label.replace(" ", "\0") if len(label) < width() - 3 else label for label in labels)
    if text := "  ".join(filter(None, [lead, *whole])):
        line(wrapped(text, "  ").replace("\0", " "))


def perform(screen: Screen, viewer: Viewer, action: Action) -> int | None:
    """The answer is the message's, or None where they thought better of it."""
    before = screen.view(viewer).panels
    try:
        answer = _fill_in_and_send(screen, viewer, action)
    except Cancelled:
        return None
    for panel in screen.view(viewer).panels:
        if panel.copy and panel not in before:  # such as a recap
            screen.catch_up()
            title = [] if panel.copy.startswith(panel.title) else [panel.title]
            for text in ("", *title, *panel.text, *panel.copy.splitlines()):
                say(text)
            for told in (action for action in panel.actions if action.send["do"] == MarkTold.verb):
                screen.send(told.send, viewer)
    return answer


def _fill_in_and_send(screen: Screen, viewer: Viewer, action: Action) -> int:
    """Where an answer cannot be read, the form is asked again with the others to hand."""
    fields = action.inputs
    while True:
        answers = {field.name: _ask_for(field) for field in fields}
        if action.confirm and not ask(action.confirm, yes, "yes"):
            raise Cancelled
        given = {name: answer for name, answer in answers.items() if answer != ""}
        try:
            return screen.send(action.send | given, viewer)
        except (Unreadable, IllegalMove) as error:
            if not fields:
                raise
            say(f'{error} Or type "cancel".', fg="red")
        if len(fields) > 1:
            fields = tuple(field._replace(value=str(answers[field.name])) for field in fields)


def _ask_for(field: Input) -> object:
    asked = question(field.label, field.hint)
    labels = {str(value): label for value, label in field.choices}
    if field.kind == "switch":
        return ask(asked, yes, "yes" if field.value.lower() == "true" else "no")
    if field.kind != "choice":
        return ask(asked, partial(_read, field), field.value, labels.values())
    if len(labels) == 1 and field.required:
        return field.choices[0][0]
    flow("", (f"[{number}] {label}" for number, label in enumerate(labels.values(), 1)))
    return ask(asked, partial(_read, field), labels.get(field.value, ""), labels.values())


def _read(field: Input, typed: str) -> object:
    if field.kind == "choice":
        numbered = {str(number): value for number, (value, _) in enumerate(field.choices, 1)}
        named = {tidy(label): value for value, label in reversed(field.choices)}
        if (word := tidy(unquoted(typed))) in named | numbered:
            return (numbered | named)[word]
    if tidy(typed) == "cancel":
        raise Cancelled
    if field.kind == "choice" and (typed or field.required):
        cause = f"{quoted(typed)} is not on offer. " if typed else ""
        raise Unreadable(f'{cause}Type a number or a name from the list, or "cancel".')
    if field.required and not typed:
        raise Unreadable('Type an answer, or "cancel".')
    return unquoted(typed)
