"""Refusals. Each message names the cause and what would work, in the table's own words."""

from collections.abc import Mapping


class TavernError(ValueError):
    """Something was refused, and nothing changed."""

    @property
    def for_a_form(self) -> str:
        return str(self)


class Unreadable(TavernError):
    """Input that cannot be understood. `fields` says what is wrong with each key at fault."""

    def __init__(self, message: str, fields: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.fields = dict(fields or {})

    @property
    def for_a_form(self) -> str:
        """Without the keys' names where it is clear without them, since a form shows labels."""
        vague = any(said.startswith(("It is", "Input")) for said in self.fields.values())
        return str(self) if vague or not self.fields else " ".join(self.fields.values())


class IllegalMove(TavernError):
    """A move that can be read, but breaks the rules."""


class AskFirst(TavernError):
    """It would replace something that someone made, so it takes a yes."""


class TooOften(TavernError):
    """Waiting is all that it takes."""
