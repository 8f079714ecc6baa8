"""Days of gambling in one step: booked, played outside any transaction, and written in one."""

from collections import Counter
from typing import Annotated

from pydantic import InstanceOf

from taverndice.core.errors import TavernError
from taverndice.core.game import Rules
from taverndice.core.models import Name, whole
from taverndice.core.styles import DEFAULT_STYLE
from taverndice.core.text import tidy
from taverndice.tavern import ledger
from taverndice.tavern.economy import affording, cashing_out, filing, results, visits
from taverndice.tavern.people import cast, characters, names, places, ready_cast
from taverndice.tavern.people.cast import Style
from taverndice.tavern.people.characters import THE_HOUSE, Person
from taverndice.tavern.play import solving
from taverndice.tavern.play.downtime import days, downtime_story
from taverndice.tavern.play.downtime.days import Booking, Played
from taverndice.tavern.rows import downtime_rows, game_rows, move_rows, scene_rows, table_rows
from taverndice.tavern.rows.downtime_rows import DowntimeRow
from taverndice.tavern.rows.table_rows import TableRow
from taverndice.tavern.tavern import Amount, Command, Id, Stake, Tavern

MAX_DAYS = 30
MAX_MOVES_IN_ALL = 20_000  # so that writing them keeps no table waiting
REGULARS = 3


class Downtime(Command):
    """A visit of its own, in no night. The answer is its recap."""

    verb = "downtime"
    in_night = False
    name: Name
    rules: InstanceOf[Rules] | str  # a name is the place's variant or a preset, never a path
    brings: Amount
    bet: Stake
    days: Annotated[int, whole(1, MAX_DAYS)]
    place: Id = THE_HOUSE
    style: Style = DEFAULT_STYLE
    read_out: bool = True  # whether its story is kept before the game master

    def check(self, tavern: Tavern) -> None:
        if (here := characters.member(tavern, self.place)).retired:
            raise TavernError(f"{here.name} has shut its doors. Pick another place.")
        if who := characters.find(tavern, self.name):
            who.check_kind("player")
            if not who.away:
                raise TavernError(f"{who.name} is on a visit. Cash them out before their downtime.")
        names.check_no_slip(tavern, "player", self.name)
        ledger.check_room(tavern, self.brings)

    def run(self, tavern: Tavern) -> int:
        named = "place" in self.model_fields_set
        here = places.place(tavern, self.place if named else places.home(tavern, self.rules))
        rules = self.rules
        if isinstance(rules, str):
            rules = places.variant(tavern, here.id, rules)
        rules = places.at_place(rules, here)
        stake = rules.allowed_stake(self.bet, tavern.coins)
        rivals = {} if rules.banked else _regulars(tavern, here, stake)
        player = here._replace(name=self.name, purse=self.brings, credit=0)
        affording.check(rules, stake, [player, here] if rules.banked else [player], tavern.coins)
        styles = (self.style, *(rivals.values() or [DEFAULT_STYLE]))
        known = characters.find(tavern, self.name)
        crooked = places.crooked_against(tavern, here.id, known.id if known else None)
        booking = Booking(rules, stake, styles, crooked, self._seed(tavern))
        games = self._games(tavern, booking)
        return self._settle(tavern, booking, games, here, list(rivals))

    def _seed(self, tavern: Tavern) -> int:
        """The same on every try, until the days are written."""
        if self.digest not in tavern.solved:
            tavern.solved[self.digest] = tavern.rng.getrandbits(64)
        return int(tavern.solved[self.digest])

    def _games(self, tavern: Tavern, booking: Booking) -> list[Played]:
        games: list[Played] = []
        for day in range(self.days):
            progress = f"Playing {self.name}’s downtime: day {day + 1} of {self.days}…"
            games += solving.known(
                tavern, days.play_day, booking, day, slow=True, progress=progress
            )
            if sum(len(game.moves) for game in games) > MAX_MOVES_IN_ALL:
                raise TavernError(
                    f"That comes to over {MAX_MOVES_IN_ALL:,} moves. "
                    "Settle fewer days, or a shorter game."
                )
        tavern.solved.pop(self.digest, None)
        for day in range(self.days):
            solving.forget(tavern, days.play_day, booking, day)
        return games

    def _settle(
        self, tavern: Tavern, booking: Booking, games: list[Played], here: Person, rivals: list[str]
    ) -> int:
        rules = booking.rules
        who = tavern.do(visits.Arrive(name=self.name, brings=self.brings))
        name = characters.member(tavern, who).name
        owners = [who, *([cast.npc(tavern, rival) for rival in rivals] or [here.id])]
        holds = dict(zip(owners, rules.holds(booking.stake, len(owners)), strict=True))
        row = TableRow(rules, booking.stake, here.id, here.id, driver="terminal", open=False)
        table_id = table_rows.add(tavern, row)
        recap = filing.new_recap(tavern, "downtime")
        tavern.tell("downtime", name=name, days=self.days, rules=rules.name, place=here.name)
        short = None
        means = Counter({owner: characters.person(tavern, owner).means for owner in owners})
        for game in games:
            if short := next((owner for owner in owners if means[owner] < holds[owner]), None):
                break
            means.update(dict(zip(owners, game.net, strict=True)))
            _write(tavern, booking, game, owners, table_id, recap)
        downtime_rows.add(tavern, DowntimeRow(recap, who, table_id, self.brings, short))
        leaving = characters.person(tavern, who)
        tavern.tell("cashes-out", name=name, net=leaving.purse - self.brings)
        cashing_out.end_visit(tavern, leaving, recap)
        if self.read_out:
            tavern.do(downtime_story.ShowStory(recap=recap))
        return recap


def _regulars(tavern: Tavern, here: Person, stake: int) -> dict[str, str]:
    """Of those who can pay: its own, then who has played there most, then the ready cast."""
    own = [characters.member(tavern, who).name for who in scene_rows.get(tavern, here.id).regulars]
    played = game_rows.games_played_at(tavern, table_rows.ever_at(tavern, here.id))
    seen = {characters.member(tavern, who).name: games for who, games in played.items()}
    ready = list(ready_cast.regulars())
    able = {
        name: style
        for name, style, purse in cast.roll_call(tavern)
        if purse >= stake and (name in own or name in seen or tidy(name) in ready)
    }

    def rank(name: str) -> tuple[bool, int, int, str]:
        billing = ready.index(tidy(name)) if tidy(name) in ready else -1
        return name not in own, -seen.get(name, 0), billing, name

    if len(able) < REGULARS:
        raise TavernError(
            f"It takes {REGULARS} regulars who can put up {tavern.coins.show(stake)}, and "
            f"{here.name} has {len(able)}. Make the bet smaller, or give the NPCs coin."
        )
    return {name: able[name] for name in sorted(able, key=rank)[:REGULARS]}


def _write(
    tavern: Tavern, booking: Booking, game: Played, owners: list[int], table_id: int, recap: int
) -> None:
    account = ledger.open_account(tavern)
    new = game_rows.add(tavern, table_id, account, booking.rules, booking.stake, owners, game.first)
    move_rows.add_all(tavern, new, game.moves)
    last_move = move_rows.last_id(tavern, new)
    game_rows.update(tavern, new, ended=game.ended, last_move=last_move, step=len(game.moves))
    nets = dict(zip(owners, game.net, strict=True))
    ledger.pay_out(tavern, account, nets)  # it is over, so nothing need be held first
    for owner, net in nets.items():
        results.add(tavern, owner, "game", net, game=new, recap=recap)
