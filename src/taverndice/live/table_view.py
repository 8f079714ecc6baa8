"""A table and its games as plain data. What its viewers share is worked out once."""

from functools import lru_cache
from typing import Any, NamedTuple

from taverndice.core.game import Rules
from taverndice.core.money import Coins
from taverndice.core.text import counted
from taverndice.games.registry import game_of
from taverndice.live import sums
from taverndice.live.viewers import Viewer
from taverndice.tavern.play import formats, matches, side_bets, tables
from taverndice.tavern.play.formats import AgainstTheHouse, Score, SharedPot, TurnsAsTheHouse
from taverndice.tavern.tavern import Tavern, tracked

ALL_SEATS = -1


class GameView(NamedTuple):
    id: int
    step: int
    kind: str  # which game it is, and so which drawing its board takes
    players: tuple[str, ...]
    people: tuple[int, ...]
    stake: int
    waiting: tuple[int, ...]
    rolled: tuple[int, ...]  # seats that have landed, while others are yet to
    last_round: int | None
    ended: str | None
    net: tuple[int, ...] | None
    board: Any  # the game's own
    ruling: str | None = None  # on an accusation that was upheld


class RulesView(NamedTuple):
    name: str
    steps: tuple[str, ...]
    details: tuple[str, ...]
    posted: tuple[tuple[str, str], ...]  # when, and what it pays
    limits: str
    inventor: str


class Standing(NamedTuple):
    name: str
    text: str


class Company(NamedTuple):
    """How everyone at the table is doing."""

    title: str = ""
    standings: tuple[Standing, ...] = ()
    scores: tuple[Score, ...] = ()


class TableView(NamedTuple):
    id: int
    title: str
    format: str
    games: tuple[GameView, ...]
    focus: int | None  # the game that this viewer is likeliest to want
    rules: RulesView
    company: Company
    forecast: tuple[str, ...]
    look: str
    deadline: int | None  # when it is to wrap up, in Unix seconds
    last_call: bool

    @property
    def game(self) -> GameView | None:
        return next((game for game in self.games if game.id == self.focus), None)


@tracked
def table_view(tavern: Tavern, viewer: Viewer, table_id: int) -> TableView:
    terms, shown = tables.terms(tavern, table_id), on_show(tavern, table_id)
    games = tuple(_for(tavern, viewer, game_id) for game_id in shown)
    focus = _focus(tavern, viewer, table_id, games)
    stake = next((game.stake for game in games if game.id == focus), terms.stake)
    rules = rules_view(terms.rules, stake, tavern.coins)
    format, forecast = _outlook(tavern, table_id)
    company = _company(tavern, table_id)
    scene = terms.look, terms.deadline, terms.last_call
    return TableView(table_id, terms.title, format, games, focus, rules, company, forecast, *scene)


@tracked
def on_show(tavern: Tavern, table_id: int) -> tuple[int, ...]:
    return tuple(formats.of(tavern, tables.table(tavern, table_id)).on_show())


@tracked
def own_game(tavern: Tavern, person_id: int, table_id: int) -> int | None:
    return formats.of(tavern, tables.table(tavern, table_id)).game_of(person_id)


def _for(tavern: Tavern, viewer: Viewer, game_id: int) -> GameView:
    """The one place where hands that are not yet shown are left out."""
    public = game_view(tavern, game_id, None)
    if public.rolled and viewer.is_gm:
        return game_view(tavern, game_id, ALL_SEATS)
    own = [seat for seat in public.rolled if public.people[seat] == viewer.person]
    return game_view(tavern, game_id, own[0]) if own else public


@tracked
def game_view(tavern: Tavern, game_id: int, seat: int | None) -> GameView:
    it = matches.match(tavern, game_id)
    held_back = it.position.landed and seat != ALL_SEATS
    return GameView(
        id=it.id,
        step=it.step,
        kind=it.rules.game,
        players=tuple(it.names),
        people=tuple(owner.id for owner in it.owners),
        stake=it.stake,
        waiting=it.waiting,
        rolled=tuple(sorted(it.position.landed)),
        last_round=it.last_round,
        ended=it.ended,
        net=it.net if it.ended else None,
        board=it.game.view(it.position.seen_from(seat) if held_back else it.state),
        ruling=it.ruling,
    )


def _focus(
    tavern: Tavern, viewer: Viewer, table_id: int, games: tuple[GameView, ...]
) -> int | None:
    """Their own game; between their own, one that is being bet on; or else the liveliest."""
    own = viewer.person and own_game(tavern, viewer.person, table_id)
    if own and any(game.id == own and not game.ended for game in games):
        return own
    return _bet_on(tavern, table_id) or own or _liveliest(tavern, table_id)


@tracked
def _bet_on(tavern: Tavern, table_id: int) -> int | None:
    pauses = tables.terms(tavern, table_id).pauses
    for game_id in matches.open_games(tavern, table_id):
        if side_bets.live(tavern, game_id):
            return game_id
        if pauses and side_bets.pausing(tavern, matches.match(tavern, game_id)):
            return game_id
    return None


@tracked
def _liveliest(tavern: Tavern, table_id: int) -> int | None:
    shown, latest = on_show(tavern, table_id), reversed(tavern.latest_events(table_id, 5))
    told_of = [event.game for event in latest if event.game in shown]
    return told_of[-1] if told_of else max(shown, default=None)


@lru_cache(maxsize=1_024)
def rules_view(rules: Rules, stake: int, coins: Coins) -> RulesView:
    game = game_of(rules)
    words, posted = game.explain(rules), tuple(game.posted(rules, stake, coins))
    limits = coins.span(rules.min_bet, rules.max_bet)
    return RulesView(
        rules.name, tuple(words.steps), tuple(words.details), posted, limits, game.inventor
    )


@tracked
def _outlook(tavern: Tavern, table_id: int) -> tuple[str, tuple[str, ...]]:
    format = formats.of(tavern, tables.table(tavern, table_id))
    return format.name, sums.known(tavern, sums.forecast, format.at.rules, format.seats) or ()


@tracked
def _company(tavern: Tavern, table_id: int) -> Company:
    at = tables.table(tavern, table_id)
    match formats.of(tavern, at):
        case TurnsAsTheHouse() as turns:
            title = f"The score, with {counted(at.terms.turns, 'turn')} each to play and to bank"
            return Company(title, scores=tuple(turns.scores))
        case AgainstTheHouse() if len(at.sitters) > 1:
            return Company("", tuple(_standing(tavern, it) for it in on_show(tavern, table_id)))
        case SharedPot() as pot if not pot.unfinished:
            said = {who.id: "is in" for who in pot.ready}
            every = (Standing(who.name, said.get(who.id, "is watching")) for who in at.seated)
            return Company("", tuple(every))
    return Company()


@tracked
def _standing(tavern: Tavern, game_id: int) -> Standing:
    game, coins = game_view(tavern, game_id, None), tavern.coins
    told = coins.signed(game.net[0]) if game.net else f"bets {coins.show(game.stake)}"
    return Standing(game.players[0], told)
