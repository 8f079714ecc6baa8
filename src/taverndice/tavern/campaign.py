"""Opening a campaign, and the settings that hold across it."""

from pathlib import Path
from random import Random

from taverndice.core.errors import TavernError
from taverndice.core.money import parse_coins
from taverndice.core.text import clean_name, listed
from taverndice.tavern import ledger
from taverndice.tavern.economy import nights, visits
from taverndice.tavern.economy.purses import SetPurse
from taverndice.tavern.people import characters, names
from taverndice.tavern.play.dealing import clock, correcting
from taverndice.tavern.play.evening import closing_up
from taverndice.tavern.tavern import Command, Tavern

HOUSE_PURSE = 100_000  # in the main coin
NAMES = "3"  # goes up whenever `tidy` changes which names are one


def open_campaign(path: Path | None, rng: Random | None = None) -> Tavern:
    tavern = Tavern(path, rng)
    tavern.keeper = _keep_house
    if not tavern.last_event:
        tavern.do(_Found(), key="found")
    if tavern.setting("names") != NAMES:
        with tavern.db.upgrading():
            names.mend_keys(tavern)
            visits.match_requests(tavern)
            tavern.set("names", NAMES)
    return tavern


def _keep_house(tavern: Tavern, command: Command) -> int | None:
    """What the time alone has brought about comes first, as it bears on the command's check."""
    nights.end_if_quiet(tavern)
    if command.in_night:
        clock.keep_time(tavern)
    tavern.check(command)
    answer = closing_up.keep_nights(tavern, command)
    correcting.lapse_overtaken(tavern)
    return answer


class _Found(Command):
    def run(self, tavern: Tavern) -> int:
        return characters.add(tavern, "place", "The house", HOUSE_PURSE * tavern.coins.main.worth)


class SetCoins(Command):
    verb = "coins"
    coins: str

    def check(self, tavern: Tavern) -> None:
        old = tavern.coins
        new = parse_coins(self.coins)
        # The house's own opening purse is the only entry that a new currency can restate.
        if not new.renames(old) and ledger.has_moved_beyond(tavern, characters.THE_HOUSE):
            if revalued := new.revalued(old):
                raise TavernError(
                    "Coin has changed hands here, so a coin that keeps its name keeps its worth, "
                    f"and {listed(coin.name for coin in revalued)} would not. Keep each worth, "
                    "or start another campaign."
                )
            ratios = ":".join(str(coin.worth) for coin in old.change)
            raise TavernError(
                f"Coin has changed hands here, so the ratios are fixed at {ratios}. "
                "Rename the coins and keep those ratios, or start another campaign."
            )

    def run(self, tavern: Tavern) -> None:
        old = tavern.coins
        new = parse_coins(self.coins)
        tavern.set("coins", new.spec)
        tavern.tell("coins-set", coins=[coin.plural for coin in new.coins])
        if not new.renames(old):
            purse = characters.person(tavern, characters.THE_HOUSE).purse // old.main.worth
            tavern.do(SetPurse(person=characters.THE_HOUSE, amount=max(purse, 0) * new.main.worth))


class AllowHints(Command):
    verb = "hints"
    allowed: bool

    def run(self, tavern: Tavern) -> None:
        tavern.set("hints", "on" if self.allowed else "off")
        tavern.tell("hints-set", state=tavern.setting("hints"))


def name_of(tavern: Tavern) -> str:
    return tavern.setting("name", "My campaign")


class NameCampaign(Command):
    in_night = False
    name: str

    def check(self, tavern: Tavern) -> None:
        clean_name(self.name)

    def run(self, tavern: Tavern) -> None:
        tavern.set("name", clean_name(self.name))
