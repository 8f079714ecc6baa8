"""A table and its games as plain data. What its viewers share is worked out once."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from taverndice.core.text import counted, listed
from taverndice.games.registry import game_of
from taverndice.live import spotlight, sums
from taverndice.live.spotlight import on_show, own_game
from taverndice.live.viewers import Viewer
from taverndice.tavern.economy import results
from taverndice.tavern.play.tables import formats, matches, tables
from taverndice.tavern.play.tables.formats import AgainstTheHouse, Score, SharedPot, TurnsAsTheHouse
from taverndice.tavern.rows import (
    game_rows,
)
from taverndice.tavern.tavern import Tavern, tracked

ALL_SEATS = -1
HIGH_STAKES = 5  # times the table's usual bet


class GameView(NamedTuple):
    id: int
    step: int
    kind: str  # which game it is, and so which drawing its board takes
    players: tuple[str, ...]
    people: tuple[int, ...]
    stake: int
    high_stakes: bool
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


class Finale(NamedTuple):
    headline: str
    nets: tuple[tuple[str, int], ...]  # each name and what they made, the best first


class Company(NamedTuple):
    """How everyone at the table is doing."""

    title: str = ""
    standings: tuple[Standing, ...] = ()
    scores: tuple[Score, ...] = ()
    finale: Finale | None = None


class TableView(NamedTuple):
    id: int
    title: str
    format: str
    games: tuple[GameView, ...]
    focus: int | None  # the game that this viewer is likeliest to want
    rules: RulesView
    company: Company
    winnings: tuple[tuple[str, int], ...]  # this viewer's latest, which the focus does not show
    forecast: tuple[str, ...]
    look: str
    deadline: int | None  # when it is to wrap up, in Unix seconds
    last_call: bool

    @property
    def game(self) -> GameView | None:
        return next((game for game in self.games if game.id == self.focus), None)


@tracked
def table_view(tavern: Tavern, viewer: Viewer, table_id: int) -> TableView:
    games = _games(tavern, table_id)
    if any(game.rolled for game in games):
        games = tuple(_for(tavern, viewer, game) for game in games)
    return _around(tavern, viewer, table_id)._replace(games=games)


@tracked
def _around(tavern: Tavern, viewer: Viewer, table_id: int) -> TableView:
    """All but its games, since most moves change nothing else."""
    terms = tables.terms(tavern, table_id)
    own = own_game(tavern, viewer.person, table_id) if viewer.person else None
    focus = spotlight.focus(tavern, viewer.person, table_id)
    stake = game_rows.stake(tavern, focus) if focus else terms.stake
    rules = rules_view(tavern, table_id, stake)
    format, forecast = _outlook(tavern, table_id, viewer.actor)
    company = _company(tavern, table_id)
    winnings = _winnings(tavern, viewer.person, own, focus) if viewer.person else ()
    scene = terms.look, terms.deadline, terms.last_call
    return TableView(
        table_id, terms.title, format, (), focus, rules, company, winnings, forecast, *scene
    )


@tracked
def _games(tavern: Tavern, table_id: int) -> tuple[GameView, ...]:
    return tuple(game_view(tavern, game_id, None) for game_id in on_show(tavern, table_id))


def _for(tavern: Tavern, viewer: Viewer, public: GameView) -> GameView:
    """The one place where hands that are not yet shown are left out."""
    if public.rolled and viewer.is_gm:
        return game_view(tavern, public.id, ALL_SEATS)
    own = [seat for seat in public.rolled if public.people[seat] == viewer.person]
    return game_view(tavern, public.id, own[0]) if own else public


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
        high_stakes=it.stake >= HIGH_STAKES * it.table.stake,
        waiting=it.waiting,
        rolled=tuple(sorted(it.position.landed)),
        last_round=it.last_round,
        ended=it.ended,
        net=it.net if it.ended else None,
        board=it.game.view(it.position.seen_from(seat) if held_back else it.state),
        ruling=it.ruling,
    )


def _winnings(
    tavern: Tavern, me: int, own: int | None, focus: int | None
) -> tuple[tuple[str, int], ...]:
    """A result stays in view until its owner plays again, wherever the focus has gone."""
    found = []
    if own and own != focus and (game := game_view(tavern, own, None)).net and me in game.people:
        found.append(("Your last game", game.net[game.people.index(me)]))
    staked, made = results.latest_side_bets(tavern, me)
    if staked and (staked == focus or not (own and own > staked)):
        found.append(("Your side bets", made))
    return tuple(found)


@tracked
def rules_view(tavern: Tavern, table_id: int, stake: int) -> RulesView:
    rules, coins = tables.terms(tavern, table_id).rules, tavern.coins
    game = game_of(rules)
    words, posted = game.explain(rules), tuple(game.posted(rules, stake, coins))
    limits = coins.span(rules.min_bet, rules.max_bet)
    return RulesView(
        rules.name, tuple(words.steps), tuple(words.details), posted, limits, game.inventor
    )


@tracked
def _outlook(tavern: Tavern, table_id: int, actor: int | None) -> tuple[str, tuple[str, ...]]:
    format = formats.of(tavern, tables.table(tavern, table_id))
    forecast = sums.known(tavern, sums.forecast, format.at.rules, format.seats(actor))
    return format.name, forecast or ()


@tracked
def _company(tavern: Tavern, table_id: int) -> Company:
    at = tables.table(tavern, table_id)
    match formats.of(tavern, at):
        case TurnsAsTheHouse() as turns:
            title = f"The score, with {counted(at.terms.turns, 'turn')} each to play and to bank"
            scores = tuple(turns.scores)
            nets = ((it.name, it.net) for it in scores)
            return Company(title, (), scores, None if turns.unfinished else _finale(nets))
        case AgainstTheHouse() if len(at.sitters) > 1:
            return Company("", tuple(_standing(tavern, it) for it in on_show(tavern, table_id)))
        case SharedPot() as pot if not pot.unfinished:
            games = (game_view(tavern, it, None) for it in on_show(tavern, table_id))
            last = next((it for it in games if it.ended != "abandoned" and not it.ruling), None)
            finale = (
                _finale(zip(last.players, last.net, strict=True)) if last and last.net else None
            )
            ready = pot.ready
            every = [] if at.terms.last_call else ready if finale else at.seated
            said = (Standing(it.name, "is in" if it in ready else "is deciding") for it in every)
            return Company("", tuple(said), (), finale)
    return Company()


def _finale(nets: Iterable[tuple[str, int]]) -> Finale:
    ranked = tuple(sorted(nets, key=lambda it: -it[1]))
    best = [name for name, net in ranked if net == ranked[0][1] > 0]
    headline = f"{listed(best)} {'share the win' if best[1:] else 'wins'}!"
    return Finale(headline if best else "Everyone breaks even.", ranked)


@tracked
def _standing(tavern: Tavern, game_id: int) -> Standing:
    game, coins = game_view(tavern, game_id, None), tavern.coins
    told = coins.signed(game.net[0]) if game.net else f"bets {coins.show(game.stake)}"
    return Standing(game.players[0], told)
