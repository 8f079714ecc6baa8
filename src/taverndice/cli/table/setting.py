"""Setting a table in the terminal. It opens, with its first game, only once all has been asked."""

from dataclasses import dataclass, field
from functools import partial

from taverndice.cli.campaign.opening import place_named, rehearsal, rules_at
from taverndice.cli.output import columns, line, say
from taverndice.cli.table.asking import ask
from taverndice.cli.workshop.rules import show_forecast, show_steps
from taverndice.core.errors import TavernError
from taverndice.core.game import Rules
from taverndice.core.money import Coins
from taverndice.core.names import read_names, write_names
from taverndice.core.text import listed, quoted, tidy, yes
from taverndice.core.wagers import is_part
from taverndice.games.registry import game_of
from taverndice.games.rules_files import PITCHES, preset
from taverndice.tavern.economy import visits
from taverndice.tavern.people import cast, characters, places
from taverndice.tavern.people.names import beside, check_no_slip
from taverndice.tavern.people.players import UseRealDice
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.evening.table_setup import OpenTable
from taverndice.tavern.play.tables import formats, tables
from taverndice.tavern.tavern import Tavern

USUAL_RIVAL = "Old Maud"
EVERYONE = ("everyone", "all", "yes", "y")
NOBODY = ("nobody", "none", "no", "n")


@dataclass
class Wishes:
    """The command's options, and then the answers to what they left out."""

    rules: str | None
    players: tuple[str, ...]
    npcs: tuple[str, ...]
    house: str | None
    place: str | None
    first: str | None
    stake: str | None
    turns: int
    real_dice: bool
    real_dice_for: tuple[str, ...]
    side_bets: bool
    brings: dict[str, int | None] = field(default_factory=dict)

    @property
    def names(self) -> tuple[str, ...]:
        return self.players + self.npcs

    @property
    def attended(self) -> bool:
        return bool(self.players) or not self.npcs

    def check_stake(self, rules: Rules, coins: Coins) -> None:
        if self.stake is not None and not is_part(self.stake):
            rules.allowed_stake(self.stake, coins)


def set_table(tavern: Tavern, wishes: Wishes) -> int:
    """A refusal, or quitting, leaves the campaign as it was."""
    with rehearsal(tavern):
        place = place_named(tavern, wishes.place)
    rules = _ask_rules(tavern, wishes, place.id)
    wishes.check_stake(rules, tavern.coins)
    one_bank = rules.banked and not wishes.turns
    if wishes.house and not one_bank:
        raise TavernError("No one house banks at this table. Leave out --house.")
    if wishes.first and rules.banked:
        raise TavernError(f"In {rules.name} people play in the order given. Leave out --first.")
    if one_bank and len(wishes.names) > 1:
        wishes.house = wishes.house or wishes.names[1]

    nobody_named = not wishes.names
    _ask_people(tavern, wishes, least=1 if one_bank else rules.seats[0])
    if not wishes.rules and len(wishes.names) == 2 and wishes.attended:
        rules = _offer_short_duel(rules)
    wishes.real_dice_for = tuple(_one_of(name, wishes.players) for name in wishes.real_dice_for)
    wishes.first = wishes.first and _one_of(wishes.first, wishes.names)
    wishes.brings = {name: ask_purse(tavern, name) for name in wishes.players}
    if nobody_named and wishes.players and not (wishes.real_dice or wishes.real_dice_for):
        wishes.real_dice_for = _ask_among("Who rolls real dice?", wishes.players)

    rules = places.at_place(rules, place)
    show_steps(rules, tavern.coins)
    show_forecast(rules, 2 if rules.banked else len(wishes.names))
    begin = partial(_begin, tavern, wishes, rules)
    if wishes.stake or not wishes.attended:
        return begin(wishes.stake or tavern.coins.show(rules.usual_stake(tavern.coins)))
    with rehearsal(tavern):
        usual = tables.terms(tavern, _open(tavern, wishes, rules, None)).stake
    return ask("The bet?" if rules.banked else "The stake, each?", begin, tavern.coins.show(usual))


def _open(tavern: Tavern, wishes: Wishes, rules: Rules, stake: str | None) -> int:
    place = place_named(tavern, wishes.place).id
    seated = []
    for name in wishes.players:
        called = beside(tavern, name, wishes.names)
        player = tavern.do(visits.BringIn(name=called, brings=wishes.brings[name]))
        real = wishes.real_dice or name in wishes.real_dice_for
        tavern.do(UseRealDice(person=player, real=real))
        seated.append(player)
    seated += [cast.npc(tavern, name) for name in wishes.npcs]
    house = cast.anyone(tavern, wishes.house) if wishes.house else None
    opening = OpenTable(
        rules=rules,
        place=place,
        house=house,
        sitters=[person for person in seated if person != house],
        stake=stake,
        turns=wishes.turns,
        pauses=wishes.side_bets,
        driver="terminal",
    )
    return tavern.do(opening)


def _begin(tavern: Tavern, wishes: Wishes, rules: Rules, stake: str) -> int:
    """A part of a purse, such as "half", is for the first game alone."""
    usual = None if is_part(stake) and not wishes.turns else stake
    with tavern.together():
        table = tables.table(tavern, _open(tavern, wishes, rules, usual))
        first = characters.named(tavern, wishes.first).id if wishes.first else None
        player = next(iter(table.sitters), None)
        tavern.do(Start(table=table.id, person=player, stake=stake, first=first))
        return table.id


def ask_purse(tavern: Tavern, name: str) -> int | None:
    """What a player brings, where their visit is yet to begin."""
    offered = visits.figure_to_ask(tavern, name)
    if offered is None:
        return None
    known = characters.find(tavern, name)
    question = f"How much does {known.name if known else characters.unmarked(name)} bring?"
    return ask(question, tavern.coins.parse, tavern.coins.show(offered))


def _ask_rules(tavern: Tavern, wishes: Wishes, place: int) -> Rules:
    own = places.variants(tavern, place)
    menu = PITCHES | {key: f"this house's own {rules.game}" for key, rules in own.items()}
    numbered = {str(number): key for number, key in enumerate(menu, 1)}
    read = partial(rules_at, tavern, place)
    if wishes.rules or wishes.turns or not wishes.attended:
        return read(wishes.rules or (formats.TURNS_RULES if wishes.turns else numbered["1"]))
    columns([number, read(key).name, menu[key]] for number, key in numbered.items())
    return ask("Which game?", lambda typed: read(numbered.get(tidy(typed), typed)), "1")


def _offer_short_duel(rules: Rules) -> Rules:
    for long, short in game_of(rules).short_duel.items():
        if rules == preset(long) and ask("Duels run long. Play the short game?", yes, "yes"):
            return preset(short)
    return rules


def _ask_people(tavern: Tavern, wishes: Wishes, least: int) -> None:
    def add(typed: str) -> None:
        named = read_names(typed, known)
        players = (*wishes.players, *(name for name in named if not cast.is_npc(tavern, name)))
        npcs = (*wishes.npcs, *(name for name in named if cast.is_npc(tavern, name)))
        _check_names(tavern, players, npcs)
        wishes.players = players
        wishes.npcs = npcs

    known = [who.name for who in characters.roster(tavern)]
    _check_names(tavern, wishes.players, wishes.npcs)
    while not wishes.names:
        latest = write_names([who.name for who in characters.everyone(tavern, "player")][-4:])
        ask("Who is playing? (names, with commas)", add, latest or "Traveller", known)
    while len(wishes.names) < least:
        if not wishes.attended:
            raise TavernError(f"It takes {least} to play. Add another --npc or a --player.")
        line()
        rivals = listed(name for name, _, _ in cast.roll_call(tavern))
        say(f"It takes {least}. In the tavern tonight: {rivals}.")
        ask("Who joins?", add, USUAL_RIVAL, known)


def _check_names(tavern: Tavern, players: tuple[str, ...], npcs: tuple[str, ...]) -> None:
    """Before anyone is asked what they bring."""
    named = players + npcs
    keys = [tidy(name) for name in named]
    if len(keys) > tables.MAX_SITTERS:
        raise TavernError(f"A table seats {tables.MAX_SITTERS}, not {len(keys)}. Leave some out.")
    for name in named:
        kind: characters.Kind = "player" if name in players else "npc"
        if keys.count(tidy(name)) > 1:
            raise TavernError(f"{name} is named twice. Each person takes one seat.")
        if known := characters.find(tavern, name):
            known.check_kind(kind)
        check_no_slip(tavern, kind, beside(tavern, name, named))


def _ask_among(question: str, names: tuple[str, ...]) -> tuple[str, ...]:
    keys = [tidy(name) for name in names]
    everyone = min(EVERYONE, key=keys.count)  # a word that is nobody's name
    nobody = min(NOBODY, key=keys.count)

    def read(typed: str) -> tuple[str, ...]:
        word = tidy(typed)
        if word not in EVERYONE + NOBODY:
            return tuple(_one_of(name, names) for name in read_names(typed, names))
        if word in keys and not (word in EVERYONE and len(keys) == 1):
            raise TavernError(
                f'That could be the player. For them, type "{typed}" with its quotes. '
                f"Or else type {everyone if word in EVERYONE else nobody}."
            )
        return names if word in EVERYONE else ()

    return ask(f"{question} (names, or {everyone})", read, nobody, names)


def _one_of(typed: str, names: tuple[str, ...]) -> str:
    for name in names:
        if tidy(characters.unmarked(name)) == tidy(characters.unmarked(typed)):
            return name
    raise TavernError(f"{quoted(typed)} is not playing. Name {listed(names, 'or')}.")
