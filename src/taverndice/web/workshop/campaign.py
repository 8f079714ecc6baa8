"""What the workshop may know of the campaign, which depends on who is asking."""

from collections.abc import Sequence
from dataclasses import dataclass

from taverndice.core.errors import TavernError
from taverndice.core.game import Rules
from taverndice.core.money import Coins
from taverndice.tavern.people import characters, places
from taverndice.tavern.people.characters import Person
from taverndice.tavern.tavern import Tavern


@dataclass(frozen=True)
class Campaign:
    coins: Coins
    is_gm: bool = False
    shows_strategy: bool = True
    places: Sequence[Person] = ()
    variants: Sequence[tuple[str, Rules]] = ()  # each with its place's name

    @classmethod
    def read(cls, tavern: Tavern, is_gm: bool) -> "Campaign":
        # Any variant can be typed in here, so with hints off a visitor gets no chart at all.
        if not is_gm:
            return cls(tavern.coins, shows_strategy=tavern.gives_hints)
        known = characters.everyone(tavern, "place")
        variants = [
            (here.name, rules)
            for here in known
            for rules in places.variants(tavern, here.id).values()
        ]
        return cls(tavern.coins, is_gm, places=known, variants=variants)

    def place(self, place_id: int) -> Person:
        for here in self.places:
            if here.id == place_id:
                return here
        raise TavernError(f"There is no place {place_id}. Pick one from the list.")

    def at(self, place_id: int, rules: Rules) -> tuple[Rules, str]:
        """The rules under that place's limits, and the name over its door."""
        if not self.is_gm:
            return rules, ""
        here = self.place(place_id)
        return places.at_place(rules, here), places.sign(here)
