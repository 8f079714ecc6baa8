"""Cards and forms as discord.py's components, and what comes back from them."""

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


class Press(NamedTuple):
    """All that a component's id holds. Nothing else is kept, so it works after a restart."""

    table: int
    nonce: str  # presses with the same one count once; the channel's message has none
    what: str

    @classmethod
    def read(cls, data: Any) -> "Press":
        table, nonce, what = data["custom_id"].split(":")
        return cls(int(table), nonce, data.get("values", [what])[0])

    @property
    def id(self) -> str:
        return ":".join(map(str, self))


def new_nonce() -> str:
    return secrets.token_hex(6)


def message(card: Card, table: int, nonce: str = "") -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    for block in card:
        if isinstance(block, str):
            view.add_item(ui.TextDisplay(block))
        else:
            view.add_item(ui.ActionRow(*_row(block, Press(table, nonce, ""))))
    view.stop()  # presses go to `on_interaction`, so the library need not keep it
    return view


def _row(row: Controls, press: Press) -> list[ui.Item[Any]]:
    def button(it: Control) -> ui.Item[Any]:
        style = discord.ButtonStyle.primary if it.main else discord.ButtonStyle.secondary
        own = press._replace(what=it.what)
        return ui.Button(label=clipped(it.label, 80), style=style, custom_id=own.id)

    if not row.prompt:
        return list(map(button, row.each))
    options = [_option(it.what, it.label, description=clipped(it.detail, 100)) for it in row.each]
    menu = press._replace(what=f"menu {row.each[0].what}")
    return [ui.Select(custom_id=menu.id, placeholder=clipped(row.prompt, 150), options=options)]


def _option(value: str, label: str, description: str = "", **rest: Any) -> discord.SelectOption:
    label = clipped(label, 100)
    return discord.SelectOption(label=label, value=value, description=description or None, **rest)


def form(action: Action, press: Press) -> ui.Modal:
    modal = ui.Modal(title=clipped(action.label, 45), custom_id=press.id, timeout=None)
    if action.confirm:
        modal.add_item(ui.TextDisplay(plain(action.confirm)))
    needed = sorted(action.inputs, key=lambda it: not it.required)
    fits = needed[: MAX_FIELDS - bool(action.confirm)]
    for it in sorted(fits, key=action.inputs.index):
        modal.add_item(ui.Label(text=clipped(it.label, 45), component=_field(it)))
    modal.stop()
    return modal


def _listed(it: Input) -> dict[str, tuple[int | str, str]]:
    """The choices of an input that is drawn as a menu, by their ids there."""
    choices = (("true", "Yes"), ("false", "No")) if it.kind == "switch" else it.choices
    fits = it.kind in ("choice", "several", "switch") and len(choices) <= MAX_OPTIONS
    return {digest(str(choice[0]))[:16]: choice for choice in choices if fits}


def _field(it: Input) -> ui.Item[Any]:
    if listed := _listed(it):
        usual = it.value or (str(it.choices[0][0]) if len(it.choices) == 1 else None)
        options = [
            _option(key, label, default=str(value) == usual)
            for key, (value, label) in listed.items()
        ]
        most = len(options) if it.kind == "several" else 1
        bounds: dict[str, Any] = {"min_values": int(it.required), "max_values": most}
        return ui.Select(custom_id=it.name, options=options, required=it.required, **bounds)
    hint = it.hint or (f"such as {it.choices[-1][1]}" if it.choices else "")
    return ui.TextInput(
        custom_id=it.name,
        default=it.value or None,
        placeholder=clipped(hint, 100) or None,
        required=it.required,
        max_length=MAX_TYPED,
    )


def filled(action: Action, data: Any) -> dict[str, object]:
    """The keys that a form was sent with. Blank ones are left out."""
    fields = (it["component"] for it in data.get("components", ()) if "component" in it)
    sent = {it["custom_id"]: it.get("values") or [it.get("value") or ""] for it in fields}
    keys: dict[str, object] = {}
    for it in action.inputs:
        given = [one for one in sent.get(it.name, ()) if one.strip()]
        if it.kind in ("choice", "several", "switch"):
            typed = it.kind == "several" and not _listed(it)
            given = [_chosen(it, one) for each in given for one in each.split(",", -typed)]
        if given and given != [""]:
            keys[it.name] = given if it.kind == "several" else given[0]
    return keys


def _chosen(it: Input, sent: str) -> int | str:
    """A list that is too long for a menu is typed, by its labels."""
    if choice := _listed(it).get(sent):
        return choice[0]
    known = {tidy(label): value for value, label in it.choices}
    if tidy(sent) not in known:
        advice = suggestion(sent, [label for _, label in it.choices])
        raise Unreadable(f"{it.label}: {quoted(sent)} is not on offer.{advice}")
    return known[tidy(sent)]
