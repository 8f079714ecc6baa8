"""The game master's voice at a table, and private notes on its NPCs."""

from taverndice.live.actions import Input, Offers, Panels, panel
from taverndice.live.viewers import Viewer
from taverndice.tavern.people import characters, notes
from taverndice.tavern.people.characters import Member
from taverndice.tavern.people.notes import KeepNotes
from taverndice.tavern.play.tables import tables
from taverndice.tavern.play.tables.patter import Speak
from taverndice.tavern.tavern import GM, Tavern, tracked


def panels(tavern: Tavern, viewer: Viewer, table_id: int) -> Panels:
    return _panels(tavern, table_id, _npcs(tavern, table_id)) if viewer.is_gm else ()


@tracked
def _npcs(tavern: Tavern, table_id: int) -> tuple[Member, ...]:
    at = tables.table(tavern, table_id)
    here = (who for who in (at.house, *at.seated) if who and who.kind == "npc")
    return tuple(characters.member(tavern, who.id) for who in here)


@tracked
def _panels(tavern: Tavern, table_id: int, npcs: tuple[Member, ...]) -> Panels:
    if not npcs:
        return ()
    who = Input("person", "Speak as", kind="choice", choices=tuple((it.id, it.name) for it in npcs))
    speak = Speak(table=table_id, person=npcs[0].id, line="Well met.")
    say = Offers(tavern, GM)("Say", speak, who, Input("line", "Words", hint="What they say"))
    noted = (
        panel("secret", f"notes {it.id}", *notes.notes(tavern, it.id).split("\n"), title=it.name)
        for it in npcs
    )
    return sum(noted, panel("table", "speak", say))


def notebook(tavern: Tavern, person_id: int) -> Panels:
    hint = "What they want, and what they hide"
    text = Input(
        "text", "Notes that only you see", notes.notes(tavern, person_id), hint, False, "lines"
    )
    keep = Offers(tavern, GM)("Keep the notes", KeepNotes(person=person_id), text)
    return panel("sheet", f"notebook {person_id}", keep)
