"""Panels as text, buttons and menus, in pages that one Discord message can hold."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import groupby
from typing import NamedTuple, TypeAlias, TypeVar

from taverndice.chat.markup import clipped, length, plain
from taverndice.core.text import listed
from taverndice.live.actions import Action, Input, Keys, Panel
from taverndice.tavern.people.access import digest

T = TypeVar("T")

# Discord's limits. A row counts as a component, and so does each thing in it.
MAX_TEXT, MAX_COMPONENTS, MAX_BUTTONS, MAX_OPTIONS = 4_000, 40, 5, 25
AS_BUTTONS = 20  # of like actions; past that, half as many, and the rest in menus


class Control(NamedTuple):
    what: str  # "do MARK", "form MARK" or "page TAB NUMBER"
    label: str
    main: bool = False
    detail: str = ""


class Controls(NamedTuple):
    """A row of buttons, or with a prompt, a menu."""

    each: tuple[Control, ...]
    prompt: str = ""


Block = str | Controls  # text is Markdown
Card = tuple[Block, ...]
Group: TypeAlias = "Block | list[Group]"  # a list stays on one page if it can


def control(action: Action) -> Control:
    """Its mark is made of what it sends, so it outlives a restart and not the move."""
    mark = digest(repr((action.label, sorted(action.send.items()))))[:16]
    detail = action.detail or (action.inputs[0].label if action.inputs else "")
    main = action.look == "main"
    if action.inputs or action.confirm:
        return Control(f"form {mark}", f"{action.label}…", main, detail)
    return Control(f"do {mark}", action.label, main, detail)


def spread(actions: Iterable[Action]) -> Iterator[Action]:
    """One die's face is one tap, so each face is an action."""
    for action in actions:
        match action.inputs:
            case (Input(kind="roll", choices=faces) as shown,) if faces and not action.folded:
                for value, label in faces:
                    send = Keys(action.send | {shown.name: str(value)})
                    yield action._replace(label=label, send=send, inputs=())
            case _:
                yield action


def blocks(panel: Panel) -> list[Group]:
    found: list[Group] = [f"**{plain(panel.title)}**"] if panel.title else []
    found += map(plain, [*panel.copy.splitlines(), *panel.text])
    for row in panel.rows:
        said = plain(" · ".join(filter(None, [row.text, row.figure])))
        found.append([f"**{plain(row.name)}** {said}", *_controls(row.actions, panel.more)])
    return [*found, *_controls(panel.actions, panel.more)]


def _controls(actions: Sequence[Action], more: str) -> Iterator[Controls]:
    buttons: list[Control] = []
    menus: list[Controls] = []
    shown = (action for action in actions if not action.folded)
    for _, like in groupby(shown, lambda action: (action.send["do"], bool(action.detail))):
        run = list(spread(like))
        few = _as_buttons(run)
        buttons += map(control, run[:few])
        for part in _batches(run[few:], MAX_OPTIONS):
            labels = [action.label for action in part]
            prompt = f"{labels[0]} to {labels[-1]}" if few else listed(labels, "or")
            menus.append(Controls(tuple(map(control, part)), prompt))
    folded = [control(action) for action in actions if action.folded]
    if len(folded) == 1:  # a menu of one could not be picked from twice
        only = folded.pop()
        buttons.append(only if more == "More" else only._replace(label=more))
    yield from (Controls(part) for part in _batches(buttons, MAX_BUTTONS))
    yield from menus
    yield from (Controls(part, more) for part in _batches(folded, MAX_OPTIONS))


def _as_buttons(run: Sequence[Action]) -> int:
    """How many of these like actions are buttons. Only a menu can show their details."""
    if len(run) > 1 and run[0].detail:
        return 0
    return AS_BUTTONS if len(run) <= AS_BUTTONS else AS_BUTTONS // 2


def _batches(items: Sequence[T], size: int) -> list[tuple[T, ...]]:
    return [tuple(items[start : start + size]) for start in range(0, len(items), size)]


def pages(every: Iterable[Group], foot: Card, spare: int = 0) -> list[Card]:
    """Each leaves room for `foot`, and for `spare` more components."""
    filled: list[Card] = [()]

    def fits(page: Card) -> bool:
        text, components = _size(page + foot)
        return text <= MAX_TEXT and components + spare <= MAX_COMPONENTS

    def add(group: Group) -> None:
        if fits(page := _with(filled[-1], group)):
            filled[-1] = page
        elif isinstance(group, list) and not fits(_with((), group)):
            for part in group:
                add(part)
        else:
            filled.append(_with((), group))

    add(list(every))
    return filled


def _with(page: Card, block: Group) -> Card:
    if isinstance(block, list) or not block:
        return reduce(_with, block, page)
    block = clipped(block, MAX_TEXT // 2) if isinstance(block, str) else block
    if isinstance(block, str) and page and isinstance(page[-1], str):
        return (*page[:-1], f"{page[-1]}\n{block}")
    if isinstance(block, Controls):  # Discord refuses two with one id
        there = {old.what for row in page if isinstance(row, Controls) for old in row.each}
        fresh = {new.what: new for new in block.each if new.what not in there}
        return (*page, block._replace(each=tuple(fresh.values()))) if fresh else page
    return (*page, block)


def _size(card: Card) -> tuple[int, int]:
    rows = [block for block in card if isinstance(block, Controls)]
    text = sum(length(block) for block in card if isinstance(block, str))
    return text, len(card) + sum(1 if row.prompt else len(row.each) for row in rows)
