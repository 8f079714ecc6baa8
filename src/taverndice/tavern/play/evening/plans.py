"""A table that is planned by name, and then opens with its first game all at once."""

from dataclasses import dataclass, field

from taverndice.core.errors import TavernError
from taverndice.core.game import Rules
from taverndice.core.money import Coins
from taverndice.core.text import listed, quoted, tidy
from taverndice.core.wagers import is_part, part_of_purse
from taverndice.tavern.economy import affording
from taverndice.tavern.economy.visits import bring_in
from taverndice.tavern.people import cast, characters, names, ready_cast
from taverndice.tavern.people.players import UseRealDice
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.play.tables.tables import MAX_SITTERS
from taverndice.tavern.tavern import Tavern


@dataclass
class Plan:
    """What has been said so far."""

    rules: str | None = None
    players: list[str] = field(default_factory=list)
    npcs: list[str] = field(default_factory=list)
    brings: dict[str, int | None] = field(default_factory=dict)
    house: str | None = None
    place: str | None = None
    first: str | None = None
    stake: str | None = None
    turns: int = 0
    real_dice: bool = False
    real_dice_for: list[str] = field(default_factory=list)
    side_bets: bool = False
    second_banks: bool = True  # or else all play against the place

    @property
    def unattended(self) -> bool:
        return bool(self.npcs) and not self.players

    def check_stake(self, rules: Rules, coins: Coins) -> None:
        if self.stake is not None and not is_part(self.stake):
            rules.allowed_stake(self.stake, coins)

    def usual_stake(self, tavern: Tavern, rules: Rules, place: int) -> int:
        """Ten of the main coin, or less where a player, or whoever banks, could not cover that."""

        def means(name: str) -> int:
            known, brings = characters.find(tavern, name), self.brings.get(name)
            if brings is None:
                return known.means if known else ready_cast.NPC_PURSE * tavern.coins.main.worth
            return brings + (known.credit if known else 0)

        banker, players = self._banker(rules), list(map(means, self.players))
        bank = means(banker) if banker else characters.person(tavern, place).means
        one_bank = bank if rules.banked and not self.turns else None
        return affording.usual_stake(rules, tavern.coins, players, one_bank)

    def begin(self, tavern: Tavern, rules: Rules, place: int) -> int:
        """Open the table. A refusal leaves the campaign as it was."""
        if self.first and rules.banked:
            raise TavernError(f"In {rules.name} people play in the order given. Leave out --first.")
        with tavern.together():
            seated = {name: self._bring_in(tavern, name) for name in self.players}
            seated |= {name: cast.npc(tavern, name) for name in self.npcs}
            house = cast.anyone(tavern, banker) if (banker := self._banker(rules)) else None
            sitters = [who for who in seated.values() if who != house]
            poorest = min((characters.person(tavern, who).purse for who in sitters), default=0)
            part = part_of_purse(self.stake, poorest, rules.stakes)
            opened = tavern.do(
                OpenTable(
                    rules=rules,
                    place=place,
                    house=house,
                    sitters=sitters,
                    stake=self.stake if part is None else part,
                    turns=self.turns,
                    pauses=self.side_bets,
                    driver="terminal",
                )
            )
            first = seated[one_of(self.first, list(seated))] if self.first else None
            player = next(iter(sitters), None)
            tavern.do(Start(table=opened, person=player, stake=self.stake, first=first))
            return opened

    def _bring_in(self, tavern: Tavern, name: str) -> int:
        who = bring_in(tavern, name, self.brings.get(name))
        tavern.do(UseRealDice(person=who, real=self.real_dice or name in self.real_dice_for))
        return who

    def _banker(self, rules: Rules) -> str | None:
        """Who banks throughout, where it is not the place."""
        if rules.banked and not self.turns:
            seated = self.players + self.npcs
            return self.house or (seated[1] if self.second_banks and seated[1:] else None)
        if self.house:
            raise TavernError("No one house banks at this table. Leave out --house.")
        return None


def check_seats(tavern: Tavern, players: list[str], npcs: list[str]) -> None:
    keys = [tidy(name) for name in players + npcs]
    if len(keys) > MAX_SITTERS:
        raise TavernError(f"A table seats {MAX_SITTERS}, not {len(keys)}. Leave some out.")
    for name in players + npcs:
        if keys.count(tidy(name)) > 1:
            raise TavernError(f"{name} is named twice. Each person takes one seat.")
        if known := characters.find(tavern, name):
            known.check_kind("player" if name in players else "npc")
        others = (players + npcs)[: keys.index(tidy(name))]
        names.check_no_slip(tavern, "npc" if name in npcs else "player", name, others)


def one_of(typed: str, seated: list[str]) -> str:
    for name in seated:
        if tidy(characters.unmarked(name)) == tidy(characters.unmarked(typed)):
            return name
    raise TavernError(f"{quoted(typed)} is not playing. Name {listed(seated, 'or')}.")
