"""The game master's voice at a table, and private notes on its NPCs."""

from taverndice.live.actions import Input, Offers, Panels, panel
from taverndice.tavern.people import notes
from taverndice.tavern.people.characters import Member
from taverndice.tavern.people.notes import KeepNotes
from taverndice.tavern.play.tables import tables
from taverndice.tavern.play.tables.patter import Speak
from taverndice.tavern.tavern import GM, Tavern, tracked


@tracked
def _npcs(tavern: Tavern, table_id: int) -> tuple[Member, ...]:
    return tuple(who for who in tables.table(tavern, table_id).company if who.kind == "npc")


@tracked
def voice(tavern: Tavern, table_id: int) -> Panels:
    npcs = _npcs(tavern, table_id)
    if not npcs:
        return ()
    names = tuple((npc.id, npc.name) for npc in npcs)
    who = Input("person", "Speak as", kind="choice", choices=names)
    speak = Speak(table=table_id, person=npcs[0].id, line="Well met.")
    say = Offers(tavern, GM)("Say", speak, who, Input("line", "Words", hint="What they say"))
    return panel("table", "speak", say)


@tracked
def notes_on_npcs(tavern: Tavern, table_id: int) -> Panels:
    found: Panels = ()
    for npc in _npcs(tavern, table_id):
        lines = notes.notes(tavern, npc.id).split("\n")
        found += panel("secret", f"notes {npc.id}", *lines, title=npc.name)
    return found


def notebook(tavern: Tavern, person_id: int) -> Panels:
    hint = "What they want, and what they hide"
    text = Input(
        "text",
        "Notes that only you see",
        notes.notes(tavern, person_id),
        hint,
        required=False,
        kind="lines",
    )
    keep = Offers(tavern, GM)("Keep the notes", KeepNotes(person=person_id), text)
    return panel("book", f"notebook {person_id}", keep)
