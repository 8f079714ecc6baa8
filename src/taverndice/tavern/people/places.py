"""Named houses, each with its own variants, limits and purse."""

import json
from functools import lru_cache

from pydantic import InstanceOf

from taverndice.core.errors import TavernError
from taverndice.core.game import Rules
from taverndice.core.models import Name
from taverndice.core.text import listed, quoted, slug
from taverndice.games.rules_files import preset, read_rules
from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import Person
from taverndice.tavern.tavern import Amount, Command, Id, Tavern

PLACE_PURSE = 1_000  # in the main coin


def store_rules(rules: Rules) -> str:
    """Limits are spelled in the default coins, so renaming a tavern's own changes nothing."""
    return json.dumps(rules.spelled())


@lru_cache(maxsize=256)
def stored_rules(text: str) -> Rules:
    return read_rules(json.loads(text))


def place(tavern: Tavern, place_id: int) -> Person:
    found = characters.person(tavern, place_id)
    found.check_kind("place")
    return found


def variants(tavern: Tavern, place_id: int) -> dict[str, Rules]:
    rows = tavern.db.rows("SELECT key, rules FROM variants WHERE place = ? ORDER BY key", place_id)
    return {key: stored_rules(text) for key, text in rows}


def variant(tavern: Tavern, place_id: int, name: str) -> Rules:
    """A place's own variant of that name, or else the preset."""
    return variants(tavern, place_id).get(slug(name)) or preset(name)


def within(rules: Rules, least: int | None, most: int | None) -> Rules:
    """The rules under one more pair of limits. The tighter of each holds."""
    return rules.model_copy(
        update={
            "min_bet": max(filter(None, (rules.min_bet, least)), default=None),
            "max_bet": min(filter(None, (rules.max_bet, most)), default=None),
        }
    )


def at_place(rules: Rules, here: Person) -> Rules:
    return within(rules, here.min_bet, here.max_bet)


class AddPlace(Command):
    name: Name
    purse: Amount | None = None

    def run(self, tavern: Tavern) -> int:
        purse = PLACE_PURSE * tavern.coins.main.worth if self.purse is None else self.purse
        return characters.add(tavern, "place", self.name, purse)


class SetLimits(Command):
    """They hold for tables opened from now on. None or nothing means no limit."""

    place: Id
    min_bet: Amount | None = None
    max_bet: Amount | None = None

    def run(self, tavern: Tavern) -> None:
        here = place(tavern, self.place)
        if self.max_bet and self.max_bet < (self.min_bet or 0):
            raise TavernError("The largest bet is below the smallest. Swap them.")
        tavern.db.update("people", here.id, min_bet=self.min_bet, max_bet=self.max_bet)
        tavern.say(f"Bets at {here.name}: {tavern.coins.span(self.min_bet, self.max_bet)}.")


class SaveVariant(Command):
    place: Id
    rules: InstanceOf[Rules]

    def run(self, tavern: Tavern) -> None:
        here, key = place(tavern, self.place), slug(self.rules.name)
        verb = "changes" if key in variants(tavern, here.id) else "now plays"
        sql = "REPLACE INTO variants VALUES (?, ?, ?)"
        tavern.db.rows(sql, here.id, key, store_rules(self.rules))
        tavern.say(f"{here.name} {verb} {self.rules.name}.")


class DropVariant(Command):
    place: Id
    name: Name

    def run(self, tavern: Tavern) -> None:
        here, known = place(tavern, self.place), variants(tavern, self.place)
        if slug(self.name) not in known:
            own = listed(rules.name for rules in known.values()) or "none"
            raise TavernError(f"{here.name} has no variant {quoted(self.name)}. It has {own}.")
        tavern.db.rows("DELETE FROM variants WHERE place = ? AND key = ?", here.id, slug(self.name))
        tavern.say(f"{here.name} no longer plays {known[slug(self.name)].name}.")
