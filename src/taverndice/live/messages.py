"""What a front end may send: an id, a verb, and the keys of that verb's command."""

import json
import pkgutil
import re
from collections.abc import Iterator
from importlib import import_module
from typing import Any, NamedTuple

import taverndice.tavern
from taverndice.core.errors import Unreadable
from taverndice.core.files import MAX_NESTING
from taverndice.core.text import quoted, suggestion
from taverndice.live.viewers import Viewer
from taverndice.tavern.play.evening import sharing
from taverndice.tavern.tavern import Command, Forbidden, Tavern

_ONLY_WATCHING = "You can only watch. To play, join with the room code and be let in."


def _kinds(family: Any) -> Iterator[type[Command]]:
    for kind in family.__subclasses__():
        yield from (kind, *_kinds(kind))


for _module in pkgutil.walk_packages(taverndice.tavern.__path__, "taverndice.tavern."):
    import_module(_module.name)

# Each command checks for itself who may send it.
COMMANDS = {kind.verb: kind for kind in _kinds(Command) if vars(kind).get("verb")}


def read_object(text: str) -> dict[str, Any]:
    """What a program sent, once its size has been checked."""
    try:
        keys = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"It is not valid JSON: {error}.") from None
    if not isinstance(keys, dict):
        raise Unreadable("It is not a JSON object. Send keys with values.")
    _check_values(keys, MAX_NESTING)
    return keys


def _check_values(value: object, levels: int) -> None:
    if isinstance(value, str) and re.search(r"[\ud800-\udfff]", value):
        raise Unreadable("That holds half of a character, so it is not Unicode. Type it again.")
    if isinstance(value, dict | list):
        if not levels:
            raise Unreadable(f"It is nested too deeply. The limit is {MAX_NESTING} levels.")
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_values(part, levels - 1)


class Message(NamedTuple):
    id: str | None  # one that comes again is answered as before
    verb: str
    keys: dict[str, Any]

    @classmethod
    def parse(cls, text: str) -> "Message":
        keys = read_object(text)
        if not all(isinstance(keys.get(key), str) for key in ("id", "do")):
            raise Unreadable('A message is an object with an "id" and a "do", both text.')
        if not re.fullmatch(r"[\w-]{1,64}", keys["id"], re.ASCII):
            raise Unreadable("A message's id is 1 to 64 letters and digits.")
        return cls(keys.pop("id"), keys.pop("do"), keys)

    @classmethod
    def of(cls, keys: dict[str, Any], id: str | None = None) -> "Message":
        """From an action's `send`, with its inputs added."""
        return cls(id, keys["do"], {key: value for key, value in keys.items() if key != "do"})

    def command(self, tavern: Tavern) -> Command:
        if self.verb not in COMMANDS:
            advice = suggestion(self.verb, COMMANDS) or " Send one of the view's actions."
            raise Unreadable(f"{quoted(self.verb)} is nothing that can be done here.{advice}")
        kind = COMMANDS[self.verb]
        optional = {key for key, field in kind.model_fields.items() if not field.is_required()}
        # Blank is how a form, or a list of choices, leaves something out.
        left_out = {key for key in optional if self.keys.get(key) == ""}
        given = {key: value for key, value in self.keys.items() if key not in left_out}
        try:
            return kind.read(given, tavern.coins)
        except Unreadable as error:
            raise Unreadable(error.for_a_form) from None


def actor_of(tavern: Tavern, viewer: Viewer, command: Command) -> int:
    if viewer.shared:
        return sharing.sender(tavern, viewer.shared, command)
    if viewer.actor is None:
        raise Forbidden(_ONLY_WATCHING)
    return viewer.actor


def checked(tavern: Tavern, viewer: Viewer, message: Message) -> Command:
    """For a message that is answered without changing the campaign."""
    command = message.command(tavern)
    tavern.check(command, actor_of(tavern, viewer, command))
    return command


def carry_out(tavern: Tavern, viewer: Viewer, message: Message) -> int:
    if viewer.shared:
        return sharing.carry_out(tavern, viewer.shared, message.command(tavern), message.id)
    if viewer.actor is None:
        raise Forbidden(_ONLY_WATCHING)
    return tavern.do(message.command(tavern), viewer.actor, message.id)


def shared_key(viewer: Viewer, message: Message, tavern: Tavern) -> str:
    asked = checked(tavern, viewer, message)
    assert isinstance(asked, sharing.ShareScreen)
    return sharing.key(tavern, asked.table)
