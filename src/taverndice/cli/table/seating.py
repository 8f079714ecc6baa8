"""Setting a table in the terminal: the game, the people and the stake. It opens all at once."""

import re
import sys
from dataclasses import dataclass, field

from taverndice.cli.output import columns, line, say
from taverndice.cli.table.asking import ask, yes
from taverndice.cli.workshop.rules import show_forecast, show_steps
from taverndice.core.errors import TavernError
from taverndice.core.game import Rules
from taverndice.core.text import clean_name, listed, quoted, slug, tidy
from taverndice.games.registry import game_of
from taverndice.games.rules_files import PITCHES, load_rules, preset
from taverndice.tavern.economy import affording
from taverndice.tavern.economy.visits import USUAL_PURSE, bring_in
from taverndice.tavern.people import cast, characters, places
from taverndice.tavern.people.cast import is_npc
from taverndice.tavern.play import formats
from taverndice.tavern.play.start_and_end import Start
from taverndice.tavern.play.table_setup import OpenTable
from taverndice.tavern.play.tables import MAX_SITTERS, table
from taverndice.tavern.tavern import Tavern

USUAL_RIVAL = "Old Maud"


@dataclass
class Plan:
    """What the command line said. Whatever is missing is asked for."""

    rules: str | None = None
    players: list[str] = field(default_factory=list)
    npcs: list[str] = field(default_factory=list)
    house: str | None = None
    place: str | None = None
    first: str | None = None
    stake: str | None = None
    turns: int = 0
    real_dice: bool = False
    real_dice_for: list[str] = field(default_factory=list)
    side_bets: bool = False
    second_banks: bool = True  # names typed at the question all play against the tavern

    @property
    def unattended(self) -> bool:
        return bool(self.npcs) and not self.players


def set_table(tavern: Tavern, plan: Plan) -> int:
    """Open a table and start its first game. A refusal leaves the campaign as it was."""
    place = characters.named(tavern, plan.place, "place").id if plan.place else characters.THE_HOUSE
    rules = _rules(tavern, plan, place)
    if plan.stake is not None:
        rules.allowed_stake(plan.stake, tavern.coins)
    guided = not (plan.players or plan.npcs)
    plan.second_banks = not guided
    _people(tavern, plan, rules)
    seats = len(plan.players + plan.npcs)
    if not plan.rules and seats == 2 and not plan.unattended:
        rules = _offer_short_duel(rules)
    purses = {name: ask_purse(tavern, name) for name in plan.players}
    if guided and plan.players and not (plan.real_dice or plan.real_dice_for):
        question = "Who rolls real dice? (names, or everyone)"
        plan.real_dice_for = ask(question, lambda typed: _among(typed, plan.players), "nobody")
    rules = places.at_place(rules, places.place(tavern, place))
    show_steps(rules, tavern.coins)
    show_forecast(rules, 2 if rules.banked else seats)

    def begin(stake: str | None) -> int:
        with tavern.together():
            return _open(tavern, plan, rules, place, purses, stake)

    if plan.stake or plan.unattended:
        return begin(plan.stake or tavern.coins.show(rules.usual_stake(tavern.coins)))
    usual = _usual_stake(tavern, plan, rules, place, purses)
    return ask("The bet?" if rules.banked else "The stake, each?", begin, tavern.coins.show(usual))


def _usual_stake(
    tavern: Tavern, plan: Plan, rules: Rules, place: int, purses: dict[str, int | None]
) -> int:
    """Ten of the main coin, or less where a player, or whoever banks, could not cover that."""

    def means(name: str) -> int:
        known, brings = characters.find(tavern, name), purses.get(name)
        if brings is None:
            return known.means if known else cast.NPC_PURSE * tavern.coins.main.worth
        return brings + (known.credit if known else 0)

    banker = _banker(plan, rules)
    bank = means(banker) if banker else characters.person(tavern, place).means
    one_bank = bank if rules.banked and not plan.turns else None
    return affording.usual_stake(rules, tavern.coins, list(map(means, plan.players)), one_bank)


def _banker(plan: Plan, rules: Rules) -> str | None:
    """Who banks throughout, where it is not the place."""
    if rules.banked and not plan.turns:
        seated = plan.players + plan.npcs
        return plan.house or (seated[1] if plan.second_banks and seated[1:] else None)
    if plan.house:
        raise TavernError("No one house banks at this table. Leave out --house.")
    return None


def ask_purse(tavern: Tavern, name: str) -> int | None:
    """What a player brings. A script is asked only about those with nothing here yet."""
    known, coins = characters.find(tavern, name), tavern.coins
    if known and known.last_had is None and not sys.stdin.isatty():
        return None
    if known and (game := characters.game_holding(tavern, known)):
        say(f"{known.has(coins)} here, and more on game {game}, which is unfinished.")
        return None
    offered = known.would_bring if known else USUAL_PURSE * coins.main.worth
    question = f"How much does {known.name if known else name} bring?"
    return ask(question, coins.parse, coins.show(offered))


def _rules(tavern: Tavern, plan: Plan, place: int) -> Rules:
    own = places.variants(tavern, place)
    menu = PITCHES | {key: f"this house's own {rules.game}" for key, rules in own.items()}
    numbered = {str(number): key for number, key in enumerate(menu, 1)}

    def read(typed: str) -> Rules:
        return own.get(slug(typed)) or load_rules(typed, tavern.coins)

    if plan.rules or plan.turns or plan.unattended:
        return read(plan.rules or (formats.TURNS_RULES if plan.turns else numbered["1"]))
    columns([number, read(key).name, menu[key]] for number, key in numbered.items())
    return ask("Which game?", lambda typed: read(numbered.get(tidy(typed), typed)), "1")


def _offer_short_duel(rules: Rules) -> Rules:
    for long, short in game_of(rules).short_duel.items():
        if rules == preset(long) and ask("Duels run long. Play the short game?", yes, "yes"):
            return preset(short)
    return rules


def _names(typed: str) -> list[str]:
    return [clean_name(name) for name in re.split(r"[,;，]| and | & ", typed) if name.strip()]


def _among(typed: str, names: list[str]) -> list[str]:
    if tidy(typed) in ("everyone", "all", "yes", "y"):
        return names
    if tidy(typed) in ("nobody", "none", "no", "n"):
        return []
    return [_one_of(name, names) for name in _names(typed)]


def _one_of(typed: str, names: list[str]) -> str:
    for name in names:
        if tidy(name) == tidy(typed):
            return name
    raise TavernError(f"{quoted(typed)} is not playing. Name {listed(names, 'or')}.")


def _people(tavern: Tavern, plan: Plan, rules: Rules) -> None:
    def check(players: list[str], npcs: list[str]) -> None:
        keys = [tidy(name) for name in players + npcs]
        if len(keys) > MAX_SITTERS:
            raise TavernError(f"A table seats {MAX_SITTERS}, not {len(keys)}. Leave some out.")
        for name in players + npcs:
            if keys.count(tidy(name)) > 1:
                raise TavernError(f"{name} is named twice. Each person takes one seat.")
            if known := characters.find(tavern, name):
                known.check_kind("player" if name in players else "npc")

    def add(typed: str) -> None:
        named = _names(typed)
        players = plan.players + [name for name in named if not is_npc(tavern, name)]
        npcs = plan.npcs + [name for name in named if is_npc(tavern, name)]
        check(players, npcs)
        plan.players, plan.npcs = players, npcs

    check(plan.players, plan.npcs)
    while not (plan.players or plan.npcs):
        known = [who.name for who in characters.everyone(tavern, "player")]
        ask("Who is playing? (names, with commas)", add, ", ".join(known[-4:]) or "Traveller")
    least = 1 if rules.banked and not plan.turns else rules.seats[0]
    while len(plan.players + plan.npcs) < least:
        if plan.unattended:
            raise TavernError(f"It takes {least} to play. Add another --npc or a --player.")
        line()
        rivals = listed(name for name, _, _ in cast.roll_call(tavern))
        say(f"It takes {least}. In the tavern tonight: {rivals}.")
        ask("Who joins?", add, USUAL_RIVAL)
    plan.real_dice_for = [_one_of(name, plan.players) for name in plan.real_dice_for]


def _open(
    tavern: Tavern,
    plan: Plan,
    rules: Rules,
    place: int,
    purses: dict[str, int | None],
    stake: str | None,
) -> int:
    seated = {name: bring_in(tavern, name, purse) for name, purse in purses.items()}
    for name, who in seated.items():
        tavern.do(
            characters.UseRealDice(person=who, real=plan.real_dice or name in plan.real_dice_for)
        )
    seated |= {name: cast.npc(tavern, name) for name in plan.npcs}
    banker = _banker(plan, rules)
    sitters, house = list(seated.values()), cast.anyone(tavern, banker) if banker else None
    opened = tavern.do(
        OpenTable(
            rules=rules,
            place=place,
            house=house,
            sitters=[who for who in sitters if who != house],
            stake=stake,
            turns=plan.turns,
            pauses=plan.side_bets,
            driver="terminal",
        )
    )
    if plan.first and rules.banked:
        raise TavernError(f"In {rules.name} people play in the order given. Leave out --first.")
    first = seated[_one_of(plan.first, list(seated))] if plan.first else None
    player = next(iter(table(tavern, opened).sitters), None)
    tavern.do(Start(table=opened, person=player, first=first))
    return opened
