"""Opening a campaign, and the settings that hold across it."""

from pathlib import Path
from random import Random

from taverndice.core.errors import TavernError
from taverndice.core.money import Coins, parse_coins
from taverndice.tavern.economy.purses import SetPurse
from taverndice.tavern.people import characters
from taverndice.tavern.tavern import Command, Tavern

HOUSE_PURSE = 100_000  # in the main coin


def open_campaign(path: Path, rng: Random | None = None) -> Tavern:
    tavern = Tavern(path, rng)
    if not tavern.last_event:
        tavern.do(_Found(), key="found")
    return tavern


class _Found(Command):
    def run(self, tavern: Tavern) -> int:
        return characters.add(tavern, "place", "The house", HOUSE_PURSE * tavern.coins.main.worth)


def _ratios(coins: Coins) -> list[int]:
    return [coin.worth for coin in coins.change]


class SetCoins(Command):
    coins: str

    def run(self, tavern: Tavern) -> None:
        old, new = tavern.coins, parse_coins(self.coins)
        revalued = _ratios(old) != _ratios(new)
        # The house's own opening purse is the only entry that a new currency can restate.
        sql = "SELECT 1 FROM entries WHERE source + target != ? LIMIT 1"
        if revalued and tavern.db.value(sql, characters.THE_HOUSE):
            raise TavernError(
                "Coin has changed hands here, so the ratios are fixed at "
                f"{':'.join(map(str, _ratios(old)))}. Rename the coins and keep those ratios, "
                "or start another campaign with --db."
            )
        tavern.set("coins", new.spec)
        tavern.say(f"The coins here are {', '.join(coin.plural for coin in new.coins)}.")
        if revalued:
            purse = characters.person(tavern, characters.THE_HOUSE).purse // old.main.worth
            SetPurse(person=characters.THE_HOUSE, amount=max(purse, 0) * new.main.worth).run(tavern)


class AllowHints(Command):
    allowed: bool

    def run(self, tavern: Tavern) -> None:
        tavern.set("hints", "on" if self.allowed else "off")
        tavern.say(f"Hints are {tavern.setting('hints')}.")
