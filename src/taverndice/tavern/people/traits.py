"""How good someone is at tricks, and at seeing them."""

from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator

from taverndice.core.models import whole
from taverndice.core.text import tidy
from taverndice.core.tricks import (
    SLEIGHTS,
    USUAL_NOTICE,
    USUAL_SLEIGHT,
    Trick,
    parse_notice,
    parse_trick,
)
from taverndice.tavern.people import characters, ready_cast
from taverndice.tavern.tavern import GM, Command, Forbidden, Id, OwnCommand, Tavern, tracked


class Traits(NamedTuple):
    sleight: int = USUAL_SLEIGHT
    notice: int = USUAL_NOTICE
    habit: Trick | None = None  # what an NPC tries unasked


@tracked
def given(tavern: Tavern, person_id: int) -> Traits | None:
    rows = tavern.db.select("traits", "person", person_id, only=", ".join(Traits._fields))
    return Traits(*rows[0]) if rows else None


@tracked
def of(tavern: Tavern, person_id: int) -> Traits:
    if found := given(tavern, person_id):
        return found
    who = characters.member(tavern, person_id)
    # In a campaign of format 1, the regulars came in without theirs.
    usual = ready_cast.regulars().get(tidy(who.name)) if who.kind == "npc" else None
    return Traits(usual.sleight, usual.notice, usual.habit) if usual else Traits()


def keep(tavern: Tavern, person_id: int, **changes: Any) -> Traits:
    now = of(tavern, person_id)._replace(**changes)
    tavern.db.rows("REPLACE INTO traits VALUES (?, ?, ?, ?)", person_id, *now)
    return now


class SetTraits(OwnCommand):
    """One that is left out stays as it is."""

    verb = "traits"
    in_night = False  # a new night shows, and a secret must not
    sleight: Annotated[int, whole(SLEIGHTS[0], SLEIGHTS[-1])] | None = None
    notice: Annotated[int, BeforeValidator(parse_notice)] | None = None

    def check(self, tavern: Tavern) -> None:
        characters.member(tavern, self.person)
        if tavern.actor != GM and given(tavern, self.person):
            raise Forbidden("Your sleight and notice are set. The game master can change them.")

    def run(self, tavern: Tavern) -> None:
        changes = self.model_dump(include={"sleight", "notice"}, exclude_none=True)
        now = keep(tavern, self.person, **changes)
        who = characters.member(tavern, self.person)
        tavern.tell(
            "traits-set", to=GM, who=who.name, sleight=f"{now.sleight:+}", notice=now.notice
        )


def _habit(typed: object) -> Trick | None:
    return None if typed is None or tidy(typed) in ("", "none") else parse_trick(typed)


class SetHabit(Command):
    verb = "habit"
    in_night = False
    person: Id
    habit: Annotated[Trick | None, BeforeValidator(_habit)] = None

    def check(self, tavern: Tavern) -> None:
        characters.person(tavern, self.person).check_kind("npc")

    def run(self, tavern: Tavern) -> None:
        keep(tavern, self.person, habit=self.habit)
        who = characters.member(tavern, self.person)
        kind = "habit-set" if self.habit else "reforms"
        tavern.tell(kind, to=GM, who=who.name, trick=self.habit)
