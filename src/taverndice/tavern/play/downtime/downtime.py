"""Days of gambling in one step: planned, played outside any transaction, and written in one."""

from fractions import Fraction
from random import Random
from typing import Annotated, NamedTuple

from pydantic import InstanceOf

from taverndice.core.errors import TavernError
from taverndice.core.game import Rules
from taverndice.core.models import Name, whole
from taverndice.core.moves import Choose, Move
from taverndice.core.prompts import Choosing, Over
from taverndice.core.styles import DEFAULT_STYLE
from taverndice.core.text import tidy
from taverndice.games.registry import game_of
from taverndice.tavern import ledger
from taverndice.tavern.economy import affording, cashing_out, filing, results, visits
from taverndice.tavern.people import cast, characters, names, places, ready_cast
from taverndice.tavern.people.cast import Style
from taverndice.tavern.people.characters import THE_HOUSE, Person
from taverndice.tavern.play.cheating import faces
from taverndice.tavern.rows import downtime_rows, game_rows, move_rows, table_rows
from taverndice.tavern.rows.downtime_rows import DowntimeRow
from taverndice.tavern.rows.move_rows import NewMove
from taverndice.tavern.rows.table_rows import TableRow
from taverndice.tavern.tavern import Amount, Command, Id, Stake, Tavern

MAX_DAYS = 30
MAX_MOVES = 50_000  # so that writing them keeps no table waiting
REGULARS = 3


def games_a_day(rules: Rules) -> int:
    return 20 if rules.banked else 3


class Downtime(Command):
    """What is asked for. Whoever runs the tavern has it planned and played, and sends `Settle`."""

    verb = "downtime"
    name: Name
    rules: InstanceOf[Rules] | str  # a name is the place's variant or a preset, never a path
    brings: Amount
    bet: Stake
    days: Annotated[int, whole(1, MAX_DAYS)]
    place: Id = THE_HOUSE
    style: Style = DEFAULT_STYLE

    def check(self, tavern: Tavern) -> None:
        if (here := characters.member(tavern, self.place)).retired:
            raise TavernError(f"{here.name} has shut its doors. Pick another place.")
        if who := characters.find(tavern, self.name):
            who.check_kind("player")
            if not who.away:
                raise TavernError(f"{who.name} is on a visit. Cash them out before their downtime.")
        names.check_no_slip(tavern, "player", self.name)
        ledger.check_room(tavern, self.brings)

    def run(self, tavern: Tavern) -> None:
        raise TavernError("Downtime is settled from the game master's page, or by its command.")


class Plan(NamedTuple):
    """All that playing needs, so that a worker process can do it."""

    terms: Downtime
    rules: Rules
    stake: int
    rivals: dict[str, str]  # each one's style, by name; none against the house
    crooked: Fraction
    seed: int


class Played(NamedTuple):
    first: int
    moves: list[NewMove]
    net: tuple[int, ...]


def plan(tavern: Tavern, terms: Downtime) -> Plan:
    if "place" not in terms.model_fields_set:
        terms = terms.model_copy(update={"place": places.home(tavern, terms.rules)})
    here, coins, rules = places.place(tavern, terms.place), tavern.coins, terms.rules
    terms.check(tavern)
    if isinstance(rules, str):
        rules = places.variant(tavern, here.id, rules)
    rules = places.at_place(rules, here)
    stake = rules.allowed_stake(terms.bet, coins)
    rivals = {} if rules.banked else _regulars(tavern, here, stake)
    player = here._replace(name=terms.name, purse=terms.brings, credit=0)
    affording.check(rules, stake, [player, here] if rules.banked else [player], coins)
    share = places.crooked(tavern, here.id)
    return Plan(terms, rules, stake, rivals, share, tavern.rng.getrandbits(64))


def _regulars(tavern: Tavern, here: Person, stake: int) -> dict[str, str]:
    """The NPCs who have played there most and can pay, then the ready cast."""
    played = game_rows.games_played_at(tavern, here.id)
    seen = {characters.member(tavern, who).name: games for who, games in played.items()}
    ready = list(ready_cast.regulars())
    able = [
        (-seen.get(name, 0), ready.index(tidy(name)) if tidy(name) in ready else -1, name, style)
        for name, style, purse in cast.roll_call(tavern)
        if purse >= stake and (name in seen or tidy(name) in ready)
    ]
    if len(able) < REGULARS:
        raise TavernError(
            f"It takes {REGULARS} regulars who can put up {tavern.coins.show(stake)}, and "
            f"{here.name} has {len(able)}. Make the bet smaller, or give the NPCs coin."
        )
    return {name: style for *_, name, style in sorted(able)[:REGULARS]}


def play(planned: Plan) -> list[Played]:
    """Every game of those days. Where a purse runs out is found as they are written."""
    rng, games, room = Random(planned.seed), list[Played](), MAX_MOVES
    for _ in range(planned.terms.days * games_a_day(planned.rules)):
        games.append(_play_one(planned, rng, room))
        room -= len(games[-1].moves)
    return games


def _play_one(planned: Plan, rng: Random, room: int) -> Played:
    rules, game = planned.rules, game_of(planned.rules)
    styles = [planned.terms.style, *(planned.rivals.values() or [DEFAULT_STYLE])]
    first = 0 if rules.banked else rng.randrange(len(styles))
    state = game.start(rules, planned.stake, len(styles), first)
    moves: list[NewMove] = []
    while not isinstance(prompt := state.prompt, Over):
        if len(moves) >= room:
            raise TavernError(
                f"That comes to over {MAX_MOVES:,} moves. Settle fewer days, or a shorter game."
            )
        seat, dice = prompt.seats[0], None
        if isinstance(prompt, Choosing):
            move: Move = Choose(seat, game.strategy.choose(state, styles[seat], rng))
        else:
            dice, share = prompt.dice[seat], planned.crooked * (seat == 0)
            move = faces.crooked(state, dice, faces.fair(dice, seat, rng), share, rng)
        moves.append(move_rows.new_move(len(moves) + 1, state.round, move, dice, by_npc=True))
        state = state.apply(move)
    return Played(first, moves, prompt.net)


class Settle(Command):
    """A visit of its own, in no night. The answer is its recap."""

    in_night = False
    planned: InstanceOf[Plan]
    games: InstanceOf[list[Played]]

    @property
    def digest(self) -> str:
        """The same message, sent again, plays other games but is the same request."""
        return self.planned.terms.digest

    def check(self, tavern: Tavern) -> None:
        self.planned.terms.check(tavern)
        for name in self.planned.rivals:
            if not cast.is_npc(tavern, name):
                raise TavernError(f"{name} has left the cast meanwhile. Try again.")

    def run(self, tavern: Tavern) -> int:
        terms, rules, stake, rivals, *_ = self.planned
        here = characters.person(tavern, terms.place)
        who = tavern.do(visits.Arrive(name=terms.name, brings=terms.brings))
        owners = [who, *([cast.npc(tavern, name) for name in rivals] or [here.id])]
        row = TableRow(rules, stake, here.id, here.id, driver="terminal", open=False)
        table = table_rows.add(tavern, row)
        recap, name = filing.new_recap(tavern, "downtime"), characters.member(tavern, who).name
        holds, short = dict(zip(owners, rules.holds(stake, len(owners)), strict=True)), None
        tavern.tell("downtime", name=name, days=terms.days, rules=rules.name, place=here.name)
        for game in self.games:
            poor = (it for it in owners if characters.person(tavern, it).means < holds[it])
            if short := next(poor, None):
                break
            _write(tavern, self.planned, game, holds, table, recap)
        downtime_rows.add(tavern, DowntimeRow(recap, who, table, terms.brings, short))
        leaving = characters.person(tavern, who)
        tavern.tell("cashes-out", name=name, net=leaving.purse - terms.brings)
        cashing_out.end_visit(tavern, leaving, recap)
        return recap


def _write(
    tavern: Tavern, planned: Plan, game: Played, holds: dict[int, int], table_id: int, recap: int
) -> None:
    account = ledger.open_account(tavern)
    owners = list(holds)
    new = game_rows.add(tavern, table_id, account, planned.rules, planned.stake, owners, game.first)
    for owner, hold in holds.items():
        ledger.post(tavern, owner, account, hold)
    move_rows.add_all(tavern, new, game.moves)
    last_move = move_rows.last_id(tavern, new)
    game_rows.update(tavern, new, ended="played", last_move=last_move, step=len(game.moves))
    nets = dict(zip(owners, game.net, strict=True))
    ledger.pay_out(tavern, account, {owner: holds[owner] + net for owner, net in nets.items()})
    for owner, net in nets.items():
        results.add(tavern, owner, "game", net, game=new, recap=recap)
