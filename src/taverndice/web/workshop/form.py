"""What the workshop asks: a field for each of the rules' keys, and dials for its findings."""

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated

from pydantic import PlainValidator

from taverndice.core.dice import Dice, parse_handfuls
from taverndice.core.errors import TavernError, Unreadable
from taverndice.core.game import Rules
from taverndice.core.models import Model, whole
from taverndice.core.money import Coins
from taverndice.core.numbers import parse_percent, parse_whole, show_multiple, show_percent
from taverndice.core.styles import STYLES
from taverndice.core.text import slug, tidy
from taverndice.core.tricks import SLEIGHTS, parse_crooked, parse_notice
from taverndice.games.crabjack.cheating_report import Cheats
from taverndice.games.crabjack.tuning import HOUSES, parse_edge
from taverndice.games.kings_dice.rules import MAX_PLAYERS
from taverndice.games.rules_files import PRESETS, preset, read_rules
from taverndice.handouts import PAPERS, Reckoning
from taverndice.tavern.people.cast import Style
from taverndice.tavern.people.characters import THE_HOUSE
from taverndice.tavern.tavern import Id
from taverndice.web.workshop.campaign import Campaign


@dataclass(frozen=True)
class Field:
    label: str
    blank: str = ""  # what leaving it empty means
    example: str = ""  # shown in its place where it cannot be left empty
    help: str = ""
    picks: tuple[tuple[str, str], ...] = ()  # values to offer, each with its words
    only_picks: bool = False

    def value_of(self, typed: str) -> str:
        """The field's own words, typed into it, mean what they say."""
        if self.blank and slug(typed) in (slug(self.blank), "none"):
            return ""
        named = (value for value, words in self.picks if slug(typed) == slug(words))
        return typed if self.only_picks else next(named, typed)


class Dials(Model):
    """What a finding or a handout depends on, besides the rules."""

    edge: Annotated[Fraction, PlainValidator(parse_edge)] = Fraction(5, 100)
    bet: str | None = None  # the rules read it, since it may be "5 sp a die"
    games: Annotated[int, whole(1, 10**12)] = Reckoning.games
    risk: Annotated[Fraction, PlainValidator(parse_percent)] = Reckoning.risk
    purse: str | None = None  # an amount, or so many bets
    style: Style = "perfect"
    players: Annotated[int, whole(2, MAX_PLAYERS)] = 4
    sleight: Annotated[int, whole(SLEIGHTS[0], SLEIGHTS[-1])] = Cheats.sleight
    notice: Annotated[int, PlainValidator(parse_notice)] = Cheats.notice
    crooked: Annotated[Fraction | None, PlainValidator(parse_crooked)] = Cheats.crooked
    place: Id = THE_HOUSE
    paper: str = "a4"
    tavern: str = ""

    @property
    def cheats(self) -> Cheats:
        return Cheats(crooked=self.crooked, sleight=self.sleight, notice=self.notice)


def _dial_as_typed(value: object) -> str:
    if isinstance(value, Fraction):
        return show_percent(value)
    return "" if value is None else str(value)


USUAL_DIALS = {key: _dial_as_typed(value) for key, value in Dials()}
BETS_IN_A_PURSE = 30
MAX_BETS = 10**6

_FIRST_ONES = ("continue", "Roll on"), ("0x", "Lose"), ("0.5x", "Half back"), ("1x", "Bet back")
_EDGES = tuple((show_percent(edge), house.capitalize()) for house, edge in HOUSES.items())
_PAPERS = tuple((paper, paper.capitalize()) for paper in PAPERS)
_STYLES = tuple((style, role.title()) for style, role in STYLES.items())
_PLAYERS = tuple((str(count), str(count)) for count in range(2, MAX_PLAYERS + 1))
_FIELDS = {
    "dice": Field("Dice", example="2d6 d8 d30"),
    "targets": Field("Targets", "none"),
    "limit": Field("Bust above"),
    "target_pays": Field("Target pays"),
    "jackpot_pays": Field("Jackpot pays"),
    "first_one": Field("A 1 on the first roll pays", picks=_FIRST_ONES),
    "dice_each": Field("Dice each"),
    "die": Field("Kind of die"),
    "kings_die": Field("The King’s Die"),
    "exact_bonus": Field("Exact hit’s bonus", help="Dice from each rival."),
    "max_rounds": Field("Most rounds", "no limit"),
    "min_bet": Field("Smallest {stake}", "no limit"),
    "max_bet": Field("Largest {stake}", "no limit"),
    "edge": Field("Find payouts with which the house keeps about", picks=_EDGES),
    "bet": Field("Each {stake}", "usual"),
    "games": Field("Games"),
    "risk": Field("Risk to run"),
    "purse": Field("The player brings", f"{BETS_IN_A_PURSE} bets"),
    "style": Field("Their play", picks=_STYLES, only_picks=True),
    "players": Field("Players", picks=_PLAYERS, only_picks=True),
    "sleight": Field("The cheat’s sleight"),
    "notice": Field("Onlooker’s notice"),
    "crooked": Field("Rolls switched"),
    "place": Field("Place", only_picks=True),
    "paper": Field("Paper", picks=_PAPERS, only_picks=True),
    "tavern": Field("The placard’s heading", "the place’s name"),
}


def field(key: str, rules: Rules) -> Field:
    """A key that has no words here goes by its own name."""
    found = _FIELDS.get(key) or Field(key.replace("_", " ").capitalize())
    return replace(found, label=found.label.format(stake=rules.stake_word))


def as_typed(rules: Rules, coins: Coins) -> dict[str, str]:
    """Every key but `game` as its field holds it, in the form's order."""
    spelled = rules.spelled(coins)
    keys = sorted(type(rules).model_fields, key=lambda key: key in ("min_bet", "max_bet"))

    def typed(key: str) -> str:
        multiple = getattr(rules, key)
        if isinstance(multiple, Fraction):
            return show_multiple(multiple)
        value = spelled.get(key, "")
        return " ".join(map(str, value)) if isinstance(value, list) else str(value)

    return {key: typed(key) for key in keys if key != "game"}


class Draft:
    """A variant as an address holds it, which may have faults."""

    def __init__(self, query: Mapping[str, str], campaign: Campaign) -> None:
        self.query = query
        self.campaign = campaign
        self.coins = campaign.coins
        self.game = slug(query.get("game", next(iter(PRESETS))))
        self.preset = preset(self.game)

    def _typed(self, keys: Container[str]) -> dict[str, str]:
        return {
            key: field(key, self.preset).value_of(text)
            for key, text in self.query.items()
            if key in keys
        }

    def rules(self) -> Rules:
        keys = type(self.preset).model_fields
        typed = {
            key: text if text.strip() or keys[key].is_required() else None
            for key, text in self._typed(keys).items()
        }
        return read_rules(typed | {"game": self.game}, self.coins)

    def dials(self) -> Dials:
        typed = {key: text for key, text in self._typed(Dials.model_fields).items() if text.strip()}
        return Dials.read(typed, self.coins)

    def stake(self) -> int:
        """What the figures and the handouts are for, within the chosen place's limits."""
        dials = self.dials()
        rules, _ = self.campaign.at(dials.place, self.rules())
        return rules.allowed_stake(dials.bet or rules.usual_stake(self.coins), self.coins)

    def purse(self) -> int:
        """What the player brings to the evening."""
        typed = self.dials().purse or f"{BETS_IN_A_PURSE} bets"
        if bets := re.fullmatch(r"(.+?) ?bets?", tidy(typed)):
            return parse_whole(bets[1], 0, MAX_BETS) * self.stake()
        return self.coins.parse(typed)

    def handfuls(self) -> list[Dice] | None:
        """The dice as they were typed, for the buttons beside them, or None where unreadable."""
        try:
            return parse_handfuls(self.query.get("dice", getattr(self.preset, "dice", ())))
        except Unreadable:
            return None

    def faults(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for read in (self.rules, self.dials):
            try:
                read()
            except Unreadable as error:
                found |= {key: self.reworded(said) for key, said in error.fields.items()}
        return found

    def reworded(self, said: str | TavernError) -> str:
        """People see a form's labels, not its keys."""
        keys = "|".join(key for key in type(self.preset).model_fields if "_" in key)
        return re.sub(keys, lambda key: f"“{field(key[0], self.preset).label}”", str(said))
