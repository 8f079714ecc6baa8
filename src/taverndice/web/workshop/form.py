"""What the workshop asks: a field for each of the rules' keys, and dials for its findings."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated

from pydantic import PlainValidator

from taverndice.core.errors import TavernError, Unreadable
from taverndice.core.game import Rules
from taverndice.core.models import Model, whole
from taverndice.core.money import Coins
from taverndice.core.numbers import parse_percent, show_multiple
from taverndice.core.styles import STYLES
from taverndice.core.text import slug
from taverndice.games.kings_dice.rules import MAX_PLAYERS
from taverndice.games.rules_files import PRESETS, preset, read_rules
from taverndice.tavern.people.cast import Style
from taverndice.tavern.tavern import Amount

Percent = Annotated[Fraction, PlainValidator(parse_percent)]


@dataclass(frozen=True)
class Field:
    label: str
    blank: str = ""  # what leaving it empty means
    help: str = ""
    picks: tuple[tuple[str, str], ...] = ()  # values to offer, each with its words
    only_picks: bool = False


class Dials(Model):
    """What a finding depends on, besides the rules."""

    edge: Percent = Fraction(5, 100)
    bet: Amount | None = None
    games: Annotated[int, whole(1, 10**12)] = 100
    risk: Percent = Fraction(1, 100)
    purse: Amount | None = None
    style: Style = "perfect"
    players: Annotated[int, whole(2, MAX_PLAYERS)] = 4


USUAL_DIALS = {"edge": "5%", "games": "100", "risk": "1%", "style": "perfect", "players": "4"}
BETS_IN_A_PURSE = 30

_FIRST_ONES = ("continue", "Roll on"), ("0x", "Lose"), ("0.5x", "Half back"), ("1x", "Bet back")
_EDGES = tuple((edge, edge) for edge in ("2%", "5%", "10%", "20%"))
_STYLES = tuple((style, f"{style.title()} ({role})") for style, role in STYLES.items())
_PLAYERS = tuple((str(count), str(count)) for count in range(2, MAX_PLAYERS + 1))
_FIELDS = {
    "dice": Field("Dice", help="Tap them, or type any, such as 2d6 d8 d30."),
    "targets": Field("Targets", "none"),
    "limit": Field("Bust above"),
    "target_pays": Field("A target pays"),
    "jackpot_pays": Field("The jackpot pays"),
    "first_one": Field(
        "A 1 on the first roll pays",
        help="Payouts are multiples that include the bet.",
        picks=_FIRST_ONES,
    ),
    "dice_each": Field("Dice each"),
    "die": Field("Kind of die"),
    "kings_die": Field("The King’s Die"),
    "exact_bonus": Field("Exact hit’s bonus", help="Dice from each rival."),
    "max_rounds": Field("Most rounds", "no limit"),
    "min_bet": Field("Smallest {stake}", "no limit"),
    "max_bet": Field("Largest {stake}", "no limit"),
    "edge": Field("Make the house edge about", picks=_EDGES),
    "bet": Field("Each bet", "usual"),
    "games": Field("Games"),
    "risk": Field("Risk to run"),
    "purse": Field("The player brings", f"{BETS_IN_A_PURSE} bets"),
    "style": Field("Their play", picks=_STYLES, only_picks=True),
    "players": Field("Players", picks=_PLAYERS, only_picks=True),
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
        if isinstance(multiple := getattr(rules, key), Fraction):
            return show_multiple(multiple)
        value = spelled.get(key, "")
        return " ".join(map(str, value)) if isinstance(value, list) else str(value)

    return {key: typed(key) for key in keys if key != "game"}


class Draft:
    """A variant as an address holds it, which may have faults."""

    def __init__(self, query: Mapping[str, str], coins: Coins) -> None:
        self.query, self.coins = query, coins
        self.game = slug(query.get("game", next(iter(PRESETS))))
        self.preset = preset(self.game)

    def rules(self) -> Rules:
        keys = type(self.preset).model_fields
        typed = {
            key: text if text.strip() or keys[key].is_required() else None
            for key, text in self.query.items()
            if key in keys
        }
        return read_rules(typed | {"game": self.game}, self.coins)

    def dials(self) -> Dials:
        typed = {k: v for k, v in self.query.items() if k in Dials.model_fields and v.strip()}
        return Dials.read(typed, self.coins)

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
