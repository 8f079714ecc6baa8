"""What a viewer can do, as plain data. An action is made only from a command that would pass."""

from typing import Any, Literal, NamedTuple

from taverndice.tavern.people.emblems import Emblem
from taverndice.tavern.tavern import Command, Tavern

Prominence = Literal["main", "plain", "quiet"]

# Where a panel belongs. Each front end decides what that means for it.
Slot = Literal[
    "notice",  # to be read first
    "request",  # waiting for the game master's answer
    "turn",  # the one thing to do
    "bets",
    "cheer",  # the audience's few words
    "secret",  # not for the next person's eyes, so shown only on asking, unless it is urgent
    "tools",  # the game master's hand on one game
    "table",  # who and what is at it
    "settings",  # a table's switches
    "lobby",  # other tables
    "menu",  # seldom wanted
    "subject",  # as seldom, and on a phone under a heading of its own
    "emblem",  # their colour and badge, which only a page can show
    "opener",  # new tables
    "door",  # ways in for others
    "sheet",  # for the character sheet, once its owner has cashed out
    "book",  # on one of the game master's pages on the whole campaign
]


class Keys(dict[str, Any]):
    """Part of a message. It is never altered, so it can be hashed."""

    __slots__ = ("_hash",)
    _hash: int

    def __hash__(self) -> int:  # type: ignore[override]
        if not hasattr(self, "_hash"):
            self._hash = hash(repr(self))
        return self._hash


class Input(NamedTuple):
    """A key that the sender fills in. One named "group.member" is a list of lines."""

    name: str
    label: str
    value: str = ""  # what it starts with
    hint: str = ""
    required: bool = True
    kind: Literal["text", "choice", "several", "switch", "lines", "roll", "secret"] = "text"
    choices: tuple[tuple[int | str, str], ...] = ()  # value and label; for text, suggestions
    headings: tuple[tuple[int | str, str], ...] = ()  # the choice that begins a group, and its name


class Action(NamedTuple):
    label: str
    send: Keys
    inputs: tuple[Input, ...] = ()
    look: Prominence = "plain"
    detail: str = ""
    confirm: str = ""  # a question to ask first
    folded: bool = False  # offered behind "more"
    die: int | None = None  # the sides of the die that it stands for
    emblem: Emblem | None = None  # of which its input picks a part
    shortcut: Keys | None = None  # keys that a front end may add, to save the next press

    def alike(self, label: str, keys: dict[str, Any], **rest: Any) -> "Action":
        """The same, with other values that its check is known to take just as well."""
        return self._replace(label=label, send=Keys(self.send, **keys), **rest)

    def asking(self, label: str, field: Input, **rest: Any) -> "Action":
        """The same, with one of its values left for the sender to fill in."""
        send = Keys((key, value) for key, value in self.send.items() if key != field.name)
        return self._replace(label=label, send=send, inputs=(field,), **rest)


class Row(NamedTuple):
    name: str
    text: str = ""
    figure: str = ""
    link: str = ""  # a path on the web table
    actions: tuple[Action, ...] = ()
    emblem: Emblem | None = None  # of whoever is named
    rival: Emblem | None = None  # of whoever has taken their bet


class Link(NamedTuple):
    label: str
    path: str


class Panel(NamedTuple):
    slot: Slot
    key: str  # the same for as long as it is about the same thing
    title: str
    text: tuple[str, ...]  # what is going on, and why something is not on offer
    rows: tuple[Row, ...]
    actions: tuple[Action, ...]
    links: tuple[Link, ...]
    game: int | None = None
    person: int | None = None
    more: str = "More"  # what its folded actions are behind
    copy: str = ""  # lines that are meant to be copied
    series: tuple[int, ...] = ()  # amounts in order, for a small chart
    urgent: bool = False  # shown at once, in a slot whose panels otherwise wait to be opened
    emblem: Emblem | None = None  # of whoever it belongs to

    @property
    def every_action(self) -> tuple[Action, ...]:
        return (*(action for row in self.rows for action in row.actions), *self.actions)

    @property
    def main_actions(self) -> list[Action]:
        return [action for action in self.actions if action.look == "main"]

    @property
    def unfolded(self) -> tuple[Action, ...]:
        return tuple(action for action in self.actions if not action.folded)

    @property
    def folded(self) -> tuple[Action, ...]:
        return tuple(action for action in self.actions if action.folded)


Panels = tuple[Panel, ...]


def in_slot(panels: Panels, *slots: Slot) -> Panels:
    return tuple(panel for slot in slots for panel in panels if panel.slot == slot)


def panel(
    slot: Slot, key: str, *items: str | Row | Action | Link | None, title: str = "", **rest: Any
) -> Panels:
    """One panel of these items, or none where there is nothing to put in it."""
    parts: dict[type, list[Any]] = {str: [], Row: [], Action: [], Link: []}
    for item in filter(None, items):
        parts[type(item)].append(item)
    text, rows, actions, links = map(tuple, parts.values())
    return (Panel(slot, key, title, text, rows, actions, links, **rest),) if any(items) else ()


def row(name: str, *actions: Action | None, **rest: Any) -> Row:
    return Row(name, actions=tuple(filter(None, actions)), **rest)


class Offers:
    """Makes one actor's actions, and keeps the reason for the last that it would not make."""

    def __init__(self, tavern: Tavern, actor: int) -> None:
        self.tavern = tavern
        self.actor = actor
        self.why_not = ""

    def __call__(self, label: str, command: Command, *inputs: Input, **rest: Any) -> Action | None:
        """The command holds a workable example for each input, which is checked and not sent."""
        self.why_not = self.tavern.refusal(command, self.actor)
        if self.why_not:
            return None
        given = command.model_fields_set - {field.name.partition(".")[0] for field in inputs}
        keys = {key: value for key, value in vars(command).items() if key in given}
        return Action(label, Keys(do=command.verb, **keys), inputs, **rest)
