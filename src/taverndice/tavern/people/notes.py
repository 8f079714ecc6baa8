"""What only the game master knows of an NPC. No event tells of it."""

from typing import Annotated

from pydantic import BeforeValidator

from taverndice.core.errors import Unreadable
from taverndice.core.text import MAX_TYPED, clean_line
from taverndice.tavern.people import characters
from taverndice.tavern.tavern import Command, Id, Tavern, tracked


def _lines(typed: object) -> str:
    if not isinstance(typed, str) or len(typed) > 2 * MAX_TYPED:
        raise Unreadable(f"Notes are text, of at most {2 * MAX_TYPED:,} characters. Shorten them.")
    lines = (line.strip() and clean_line(line, "line", MAX_TYPED) for line in typed.splitlines())
    return "\n".join(lines).strip()


@tracked
def notes(tavern: Tavern, person_id: int) -> str:
    return "".join(text for (text,) in tavern.db.select("notes", "person", person_id, only="text"))


class KeepNotes(Command):
    verb = "notes"
    in_night = False
    person: Id
    text: Annotated[str, BeforeValidator(_lines)] = ""

    def check(self, tavern: Tavern) -> None:
        characters.person(tavern, self.person).check_kind("npc")

    def run(self, tavern: Tavern) -> None:
        tavern.db.rows("REPLACE INTO notes VALUES (?, ?)", self.person, self.text)
