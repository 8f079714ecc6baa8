"""Named houses, each with its own variants, limits and purse."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, InstanceOf

from taverndice.core.errors import AskFirst, TavernError
from taverndice.core.game import Rules
from taverndice.core.models import Name
from taverndice.core.money import Coins
from taverndice.core.numbers import show_percent
from taverndice.core.text import listed, quoted, slug
from taverndice.core.tricks import parse_crooked
from taverndice.games.rules_files import PRESETS, preset
from taverndice.tavern.people import characters, names
from taverndice.tavern.people.characters import Person
from taverndice.tavern.store.rules import store_rules, stored_rules
from taverndice.tavern.tavern import GM, Command, Id, PerhapsAmount, Tavern

PLACE_PURSE = 1_000  # in the main coin
EVERYONE = 0  # in place of a mark


def _share(given: object) -> Fraction:
    return given if isinstance(given, Fraction) else parse_crooked(given)


Share = Annotated[InstanceOf[Fraction], BeforeValidator(_share)]


def place(tavern: Tavern, place_id: int) -> Person:
    found = characters.person(tavern, place_id)
    found.check_kind("place")
    return found


def named(tavern: Tavern, name: str | None) -> Person:
    """With no name, the tavern itself."""
    if name is None:
        return place(tavern, characters.THE_HOUSE)
    return characters.named(tavern, name, "place")


def sign(here: Person) -> str:
    """The name over its door. The tavern's own purse has none."""
    return "" if here.id == characters.THE_HOUSE else here.name


def variants(tavern: Tavern, place_id: int) -> dict[str, Rules]:
    rows = tavern.db.select("variants", "place", place_id, "ORDER BY key", only="key, rules")
    return {key: stored_rules(text) for key, text in rows}


def variant(tavern: Tavern, place_id: int, name: str) -> Rules:
    """A place's own variant of that name, or else the preset."""
    return variants(tavern, place_id).get(slug(name)) or preset(name)


def home(tavern: Tavern, rules: Rules | str) -> int:
    """Where no place is named, a variant is played at the one that has it."""
    if not isinstance(rules, str) or slug(rules) in PRESETS:
        return characters.THE_HOUSE
    rows = tavern.db.rows("SELECT place FROM variants WHERE key = ?", slug(rules))
    homes: list[int] = [row["place"] for row in rows]
    if not homes or characters.THE_HOUSE in homes:
        return characters.THE_HOUSE
    if len(homes) > 1:
        raise TavernError(f"Several places play {quoted(rules)}. Say which place.")
    return homes[0]


class Crookedness(NamedTuple):
    """Only the game master is told of it."""

    share: Fraction = Fraction(0)  # of the rolls that it switches
    mark: int | None = None  # the one player whom it cheats, or else it cheats them all

    def changed(self, share: Fraction, mark: int | None) -> "Crookedness":
        """With no mark named, it keeps the one that it has."""
        if mark is None:
            return Crookedness(share, self.mark)
        return Crookedness(share, None if mark == EVERYONE else mark)

    def words(self, tavern: Tavern) -> str:
        whose = f"{characters.member(tavern, self.mark).name}’s" if self.mark else "the players’"
        return f"switches {show_percent(self.share)} of {whose} rolls"


def crookedness(tavern: Tavern, place_id: int) -> Crookedness:
    rows = tavern.db.select("crooked", "place", place_id, only="share, mark")
    return Crookedness(Fraction(rows[0]["share"]), rows[0]["mark"]) if rows else Crookedness()


def crooked_against(tavern: Tavern, place_id: int, person_id: int | None) -> Fraction:
    """The share of a player character's rolls that it switches. None is for a newcomer."""
    share, mark = crookedness(tavern, place_id)
    return share if mark in (None, person_id) else Fraction(0)


def within(rules: Rules, least: int | None, most: int | None) -> Rules:
    """The rules under one more pair of limits. The tighter of each holds."""
    return rules.model_copy(
        update={
            "min_bet": max(filter(None, (rules.min_bet, least)), default=None),
            "max_bet": min(filter(None, (rules.max_bet, most)), default=None),
        }
    )


def unlimited(rules: Rules) -> Rules:
    return rules.model_copy(update={"min_bet": None, "max_bet": None})


def check_limits(rules: Rules, least: int | None, most: int | None, coins: Coins) -> None:
    """Refuse limits under which these rules would take no stake at all."""
    if most and most < (least or 0):
        raise TavernError("The largest bet is below the smallest. Swap them.")
    within(rules, least, most).check_limits(coins)


def at_place(rules: Rules, here: Person) -> Rules:
    return within(rules, here.min_bet, here.max_bet)


class AddPlace(Command):
    verb = "add-place"
    name: Name
    purse: PerhapsAmount = None

    def _purse(self, tavern: Tavern) -> int:
        return PLACE_PURSE * tavern.coins.main.worth if self.purse is None else self.purse

    def check(self, tavern: Tavern) -> None:
        names.check_new(tavern, "place", self.name, self._purse(tavern))

    def run(self, tavern: Tavern) -> int:
        return characters.add(tavern, "place", self.name, self._purse(tavern))


class SetCrooked(Command):
    verb = "crooked"
    in_night = False  # a new night shows, and a secret must not
    place: Id
    share: Share
    mark: Id | None = None  # a player, or EVERYONE; left out, it stays as it is

    def check(self, tavern: Tavern) -> None:
        place(tavern, self.place)
        if self.mark:
            characters.member(tavern, self.mark).check_kind("player")

    def run(self, tavern: Tavern) -> None:
        here = place(tavern, self.place)
        share, mark = crookedness(tavern, here.id).changed(self.share, self.mark)
        tavern.db.rows("REPLACE INTO crooked VALUES (?, ?, ?)", here.id, str(share), mark)
        said = {"name": here.name, "share": show_percent(share)}
        if mark:
            tavern.tell("mark-set", to=GM, mark=characters.member(tavern, mark).name, **said)
        else:
            tavern.tell("crooked-set", to=GM, **said)


def check_playable(rules: Rules, here: Person, coins: Coins) -> None:
    if not (stakes := at_place(rules, here).stakes):
        raise TavernError(
            f"No {rules.stake_word} fits both {here.name} "
            f"({coins.span(here.min_bet, here.max_bet)}) and {rules.name} "
            f"({coins.span(rules.min_bet, rules.max_bet)}, in steps of "
            f"{coins.show(rules.stake_step)}). Change the limits of one of them."
        )
    if rules.banked and (most := rules.holds(stakes[0], 2)[-1]) > here.means:
        raise TavernError(
            f"The smallest bet, {coins.show(stakes[0])}, could win {coins.show(most)}, and "
            f"{here.has(coins)}. Give the place more coin, or lower the bet or the payouts."
        )


class SaveVariant(Command):
    place: Id
    rules: InstanceOf[Rules]
    replace: bool = False

    def check(self, tavern: Tavern) -> None:
        here = place(tavern, self.place)
        name = self.rules.name
        check_playable(self.rules, here, tavern.coins)
        if self.replace:
            return
        if own := variants(tavern, here.id).get(slug(name)):
            if own != self.rules:
                raise AskFirst(
                    f"{here.name} already plays another {name}. "
                    "Give this one a new name, or replace it."
                )
            return
        for key in PRESETS:
            if slug(name) in (key, slug(preset(key).name)) and preset(key) != self.rules:
                raise AskFirst(
                    f"That would take the place of the preset {name} at {here.name}. "
                    "Give it a name of its own, or replace it."
                )

    def run(self, tavern: Tavern) -> None:
        here = place(tavern, self.place)
        key = slug(self.rules.name)
        kind = "variant-changed" if key in variants(tavern, here.id) else "variant-added"
        sql = "REPLACE INTO variants VALUES (?, ?, ?)"
        tavern.db.rows(sql, here.id, key, store_rules(self.rules))
        tavern.tell(kind, name=here.name, rules=self.rules.name)


class DropVariant(Command):
    verb = "drop-variant"
    place: Id
    name: Name

    def check(self, tavern: Tavern) -> None:
        here = place(tavern, self.place)
        known = variants(tavern, here.id)
        if slug(self.name) not in known:
            own = listed(rules.name for rules in known.values()) or "none"
            raise TavernError(f"{here.name} has no variant {quoted(self.name)}. It has {own}.")

    def run(self, tavern: Tavern) -> None:
        here, key = place(tavern, self.place), slug(self.name)
        tavern.tell("variant-dropped", name=here.name, rules=variants(tavern, here.id)[key].name)
        tavern.db.rows("DELETE FROM variants WHERE place = ? AND key = ?", here.id, key)
