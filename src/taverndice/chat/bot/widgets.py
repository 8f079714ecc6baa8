"""Cards and forms as discord.py's components, and what comes back from them."""

import re
import secrets
from typing import Any, NamedTuple

import discord
from discord import ui

from taverndice.chat.bot.layout import MAX_OPTIONS, Card, Control, Controls
from taverndice.chat.markup import clipped, plain
from taverndice.core.errors import Unreadable
from taverndice.core.text import MAX_TYPED, quoted, suggestion, tidy
from taverndice.live.actions import Action, Input
from taverndice.tavern.people.access import digest

MAX_FIELDS = 5  # in a form
CHOSEN = ("choice", "several", "switch")  # the kinds of input that are picked, not typed


class Press(NamedTuple):
    """All that a component's id holds. Nothing else is kept, so it works after a restart."""

    table: int
    nonce: str  # presses with the same one count once; the channel's message has none
    what: str

    @classmethod
    def read(cls, data: Any) -> "Press | None":
        """None where the control belongs to another program that uses the same application."""
        found = re.fullmatch(r"(\d+):(\w*):((?:do|form|page|menu) .+|join)", data["custom_id"])
        if not found:
            return None
        table, nonce, what = found.groups()
        return cls(int(table), nonce, data.get("values", [what])[0])

    @property
    def id(self) -> str:
        return ":".join(map(str, self))


def new_nonce() -> str:
    return secrets.token_hex(6)


def new_number() -> int:
    """A component's `id` has 32 bits, and Discord counts up from 1 for those that have none."""
    return 1_000 + secrets.randbelow(2**30)


def message(card: Card, table: int, nonce: str = "", number: int | None = None) -> ui.LayoutView:
    """`number` comes back with every press on it, and changes no control's id."""
    view = ui.LayoutView(timeout=None)
    for block in card:
        if isinstance(block, str):
            view.add_item(ui.TextDisplay(block))
        else:
            view.add_item(ui.ActionRow(*_row(block, Press(table, nonce, ""))))
    view.children[0].id = number
    view.stop()  # presses go to `on_interaction`, so the library need not keep it
    return view


def number_of(pressed: discord.Message | None) -> int | None:
    first = pressed.components[0] if pressed and pressed.components else None
    return first.id if isinstance(first, discord.TextDisplay) else None


def _row(row: Controls, press: Press) -> list[ui.Item[Any]]:
    if not row.prompt:
        return [_button(control, press) for control in row.each]
    options = [
        _option(control.what, control.label, description=clipped(control.detail, 100))
        for control in row.each
    ]
    menu = press._replace(what=f"menu {row.each[0].what}")
    return [ui.Select(custom_id=menu.id, placeholder=clipped(row.prompt, 150), options=options)]


def _button(control: Control, press: Press) -> ui.Item[Any]:
    style = discord.ButtonStyle.primary if control.main else discord.ButtonStyle.secondary
    own = press._replace(what=control.what)
    return ui.Button(label=clipped(control.label, 80), style=style, custom_id=own.id)


def _option(value: str, label: str, description: str = "", **rest: Any) -> discord.SelectOption:
    label = clipped(label, 100)
    return discord.SelectOption(label=label, value=value, description=description or None, **rest)


def form(action: Action, press: Press) -> ui.Modal:
    modal = ui.Modal(title=clipped(action.label, 45), custom_id=press.id, timeout=None)
    if action.confirm:
        modal.add_item(ui.TextDisplay(plain(action.confirm)))
    room = MAX_FIELDS - len(modal.children)
    most_needed = sorted(action.inputs, key=lambda field: not field.required)[:room]
    for field in action.inputs:
        if field in most_needed:
            modal.add_item(ui.Label(text=clipped(field.label, 45), component=_widget(field)))
    modal.stop()
    return modal


def _menu(field: Input) -> dict[str, tuple[int | str, str]]:
    """The choices of an input that is drawn as a menu, by their ids there."""
    choices = (("true", "Yes"), ("false", "No")) if field.kind == "switch" else field.choices
    if field.kind not in CHOSEN or len(choices) > MAX_OPTIONS:
        return {}
    return {digest(str(value))[:16]: (value, label) for value, label in choices}


def _widget(field: Input) -> ui.Item[Any]:
    if menu := _menu(field):
        usual = field.value or (str(field.choices[0][0]) if len(field.choices) == 1 else None)
        options = [
            _option(key, label, default=str(value) == usual) for key, (value, label) in menu.items()
        ]
        return ui.Select(
            custom_id=field.name,
            options=options,
            required=field.required,
            min_values=1 if field.required else 0,
            max_values=len(options) if field.kind == "several" else 1,
        )
    hint = field.hint or (f"such as {field.choices[-1][1]}" if field.choices else "")
    return ui.TextInput(
        custom_id=field.name,
        default=field.value or None,
        placeholder=clipped(hint, 100) or None,
        required=field.required,
        max_length=MAX_TYPED,
    )


def filled(action: Action, data: Any) -> dict[str, object]:
    """The keys that a form was sent with. Blank ones are left out."""
    parts = (label["component"] for label in data.get("components", ()) if "component" in label)
    sent = {part["custom_id"]: part.get("values") or [part.get("value") or ""] for part in parts}
    keys: dict[str, object] = {}
    for field in action.inputs:
        given = [answer for answer in sent.get(field.name, ()) if answer.strip()]
        if field.kind == "several" and not _menu(field):
            given = [label for typed in given for label in typed.split(",")]
        if field.kind in CHOSEN:
            given = [_chosen(field, answer) for answer in given]
        if given and given != [""]:
            keys[field.name] = given if field.kind == "several" else given[0]
    return keys


def _chosen(field: Input, sent: str) -> int | str:
    """A list that is too long for a menu is typed, by its labels."""
    if choice := _menu(field).get(sent):
        return choice[0]
    known = {tidy(label): value for value, label in field.choices}
    if tidy(sent) not in known:
        advice = suggestion(sent, [label for _, label in field.choices])
        raise Unreadable(f"{field.label}: {quoted(sent)} is not on offer.{advice}")
    return known[tidy(sent)]
