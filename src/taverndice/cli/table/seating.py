"""Setting a table in the terminal: the game, the people and the stake. It opens all at once."""

from functools import partial

from taverndice.cli.campaign.opening import rules_at
from taverndice.cli.output import columns, line, say
from taverndice.cli.table.asking import ask
from taverndice.cli.workshop.rules import show_forecast, show_steps
from taverndice.core.errors import TavernError
from taverndice.core.game import Rules
from taverndice.core.names import read_names, write_names
from taverndice.core.text import listed, tidy, yes
from taverndice.games.registry import game_of
from taverndice.games.rules_files import PITCHES, preset
from taverndice.tavern.economy import visits
from taverndice.tavern.people import cast, characters, places
from taverndice.tavern.people.cast import is_npc
from taverndice.tavern.play.evening.plans import Plan, check_seats, one_of
from taverndice.tavern.play.tables import formats
from taverndice.tavern.tavern import Tavern

USUAL_RIVAL = "Old Maud"
EVERYONE, NOBODY = ("everyone", "all", "yes", "y"), ("nobody", "none", "no", "n")


def set_table(tavern: Tavern, plan: Plan) -> int:
    """Open a table and start its first game. A refusal leaves the campaign as it was."""
    place = places.named(tavern, plan.place).id
    rules = _rules(tavern, plan, place)
    plan.check_stake(rules, tavern.coins)
    guided = not (plan.players or plan.npcs)
    plan.second_banks = not guided
    _people(tavern, plan, rules)
    seats = len(plan.players + plan.npcs)
    if not plan.rules and seats == 2 and not plan.unattended:
        rules = _offer_short_duel(rules)
    plan.brings = {name: ask_purse(tavern, name) for name in plan.players}
    if guided and plan.players and not (plan.real_dice or plan.real_dice_for):
        plan.real_dice_for = _ask_among("Who rolls real dice?", plan.players)
    rules = places.at_place(rules, places.place(tavern, place))
    show_steps(rules, tavern.coins)
    show_forecast(rules, 2 if rules.banked else seats)

    def begin(stake: str) -> int:
        plan.stake = stake
        return plan.begin(tavern, rules, place)

    if plan.stake or plan.unattended:
        return begin(plan.stake or tavern.coins.show(rules.usual_stake(tavern.coins)))
    usual = plan.usual_stake(tavern, rules, place)
    return ask("The bet?" if rules.banked else "The stake, each?", begin, tavern.coins.show(usual))


def ask_purse(tavern: Tavern, name: str) -> int | None:
    """What a player brings, where their visit is yet to begin."""
    known, coins = characters.find(tavern, name), tavern.coins
    if (offered := visits.figure_to_ask(tavern, name)) is None:
        return None
    question = f"How much does {known.name if known else name} bring?"
    return ask(question, coins.parse, coins.show(offered))


def _rules(tavern: Tavern, plan: Plan, place: int) -> Rules:
    own = places.variants(tavern, place)
    menu = PITCHES | {key: f"this house's own {rules.game}" for key, rules in own.items()}
    numbered = {str(number): key for number, key in enumerate(menu, 1)}
    read = partial(rules_at, tavern, place)
    if plan.rules or plan.turns or plan.unattended:
        return read(plan.rules or (formats.TURNS_RULES if plan.turns else numbered["1"]))
    columns([number, read(key).name, menu[key]] for number, key in numbered.items())
    return ask("Which game?", lambda typed: read(numbered.get(tidy(typed), typed)), "1")


def _offer_short_duel(rules: Rules) -> Rules:
    for long, short in game_of(rules).short_duel.items():
        if rules == preset(long) and ask("Duels run long. Play the short game?", yes, "yes"):
            return preset(short)
    return rules


def _ask_among(question: str, names: list[str]) -> list[str]:
    keys = list(map(tidy, names))
    everyone, nobody = (min(words, key=keys.count) for words in (EVERYONE, NOBODY))

    def read(typed: str) -> list[str]:
        if (word := tidy(typed)) not in EVERYONE + NOBODY:
            return [one_of(name, names) for name in read_names(typed, names)]
        if word in keys and not (word in EVERYONE and len(keys) == 1):
            raise TavernError(
                f'That could be the player. For them, type "{typed}" with its quotes. '
                f"Or else type {everyone if word in EVERYONE else nobody}."
            )
        return names if word in EVERYONE else []

    return ask(f"{question} (names, or {everyone})", read, nobody, names)


def _people(tavern: Tavern, plan: Plan, rules: Rules) -> None:
    def add(typed: str) -> None:
        named = read_names(typed, known)
        players = plan.players + [name for name in named if not is_npc(tavern, name)]
        npcs = plan.npcs + [name for name in named if is_npc(tavern, name)]
        check_seats(tavern, players, npcs)
        plan.players, plan.npcs = players, npcs

    known = [who.name for who in characters.roster(tavern)]
    check_seats(tavern, plan.players, plan.npcs)
    while not (plan.players or plan.npcs):
        latest = write_names([who.name for who in characters.everyone(tavern, "player")][-4:])
        ask("Who is playing? (names, with commas)", add, latest or "Traveller", known)
    least = 1 if rules.banked and not plan.turns else rules.seats[0]
    while len(plan.players + plan.npcs) < least:
        if plan.unattended:
            raise TavernError(f"It takes {least} to play. Add another --npc or a --player.")
        line()
        rivals = listed(name for name, _, _ in cast.roll_call(tavern))
        say(f"It takes {least}. In the tavern tonight: {rivals}.")
        ask("Who joins?", add, USUAL_RIVAL, known)
    plan.real_dice_for = [one_of(name, plan.players) for name in plan.real_dice_for]
