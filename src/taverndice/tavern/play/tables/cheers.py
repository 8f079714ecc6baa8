"""What the audience may shout."""

from typing import Literal

from taverndice.tavern.play.tables import tables
from taverndice.tavern.tavern import GM, Command, Id, Tavern

Reaction = Literal["cheer", "gasp", "laugh", "jeer"]
SHOUTS: dict[Reaction, str] = {"cheer": "Huzzah!", "gasp": "Ooh!", "laugh": "Ha!", "jeer": "Boo!"}


class React(Command):
    """It changes nothing. Whoever runs the table lets the room hear it."""

    verb = "react"
    table: Id
    reaction: Reaction

    def allows(self, tavern: Tavern, actor: int) -> bool:
        return actor != GM

    def check(self, tavern: Tavern) -> None:
        tables.terms(tavern, self.table)

    def run(self, tavern: Tavern) -> None:
        pass
