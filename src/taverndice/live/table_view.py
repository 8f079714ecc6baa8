"""A table and its games as plain data. What its viewers share is worked out once."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any, NamedTuple

from taverndice.analysis import table_sums
from taverndice.core.text import counted, listed
from taverndice.games.registry import game_of
from taverndice.live import spotlight, sums
from taverndice.live.spotlight import on_show, own_game
from taverndice.live.viewers import Viewer
from taverndice.tavern.economy import results
from taverndice.tavern.people.emblems import Emblem
from taverndice.tavern.play.tables import formats, matches, tables
from taverndice.tavern.play.tables.formats import AgainstTheHouse, Score, SharedPot, TurnsAsTheHouse
from taverndice.tavern.rows import game_rows
from taverndice.tavern.tavern import Tavern, tracked


class GameView(NamedTuple):
    id: int
    step: int
    kind: str  # which game it is, and so which drawing its board takes
    players: tuple[str, ...]
    people: tuple[int, ...]
    emblems: tuple[Emblem, ...]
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
    stake: str
    posted: tuple[tuple[str, str], ...]  # when, and what that stake pays
    limits: str
    inventor: str


class Standing(NamedTuple):
    name: str
    text: str
    emblem: Emblem


class Net(NamedTuple):
    name: str
    amount: int
    emblem: Emblem


class Finale(NamedTuple):
    headline: str
    nets: tuple[Net, ...]  # the best first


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
def in_focus(tavern: Tavern, viewer: Viewer, table_id: int) -> TableView:
    """With only the game that this viewer follows, so that the others' moves change nothing."""
    around = _around(tavern, viewer, table_id)
    if not around.focus:
        return around
    return around._replace(games=(_for(tavern, viewer, game_view(tavern, around.focus)),))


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
    winnings = _winnings(tavern, viewer.person, table_id, own, focus) if viewer.person else ()
    return TableView(
        id=table_id,
        title=terms.title,
        format=format,
        games=(),
        focus=focus,
        rules=rules,
        company=company,
        winnings=winnings,
        forecast=forecast,
        look=terms.look,
        deadline=terms.deadline,
        last_call=terms.last_call,
    )


@tracked
def _games(tavern: Tavern, table_id: int) -> tuple[GameView, ...]:
    return tuple(game_view(tavern, game_id) for game_id in on_show(tavern, table_id))


def _for(tavern: Tavern, viewer: Viewer, public: GameView) -> GameView:
    """The one place where hands that are not yet shown are left out."""
    if public.rolled and viewer.is_gm:
        return _with_every_hand(tavern, public.id)
    own = [seat for seat in public.rolled if public.people[seat] == viewer.person]
    return _with_own_hand(tavern, public.id, own[0]) if own else public


@tracked
def _with_every_hand(tavern: Tavern, game_id: int) -> GameView:
    played = matches.match(tavern, game_id)
    return game_view(tavern, game_id)._replace(board=played.game.view(played.state))


@tracked
def _with_own_hand(tavern: Tavern, game_id: int, seat: int) -> GameView:
    played = matches.match(tavern, game_id)
    board = played.game.view(played.position.seen_from(seat))
    return game_view(tavern, game_id)._replace(board=board)


@tracked
def game_view(tavern: Tavern, game_id: int) -> GameView:
    """As everyone may see it."""
    played = matches.match(tavern, game_id)
    return GameView(
        id=played.id,
        step=played.step,
        kind=played.rules.game,
        players=tuple(played.names),
        people=tuple(owner.id for owner in played.owners),
        emblems=tuple(owner.emblem for owner in played.owners),
        stake=played.stake,
        waiting=played.waiting,
        rolled=tuple(sorted(played.position.landed)),
        last_round=played.last_round,
        ended=played.ended,
        net=played.net if played.ended else None,
        board=played.game.view(
            played.position.before_roll if played.position.landed else played.state
        ),
        ruling=played.ruling,
    )


def _winnings(
    tavern: Tavern, me: int, table_id: int, own: int | None, focus: int | None
) -> tuple[tuple[str, int], ...]:
    """A result stays in view until its owner plays again, wherever the focus has gone."""
    found = []
    if own and own != focus:
        game = game_view(tavern, own)
        if game.net and me in game.people:
            found.append(("Your last game", game.net[game.people.index(me)]))
    staked, made = results.latest_side_bets(tavern, me)
    played_since = own and staked and own > staked
    here = staked and game_rows.table_of(tavern, staked) == table_id
    if here and (staked == focus or not played_since):
        found.append(("Your side bets", made))
    return tuple(found)


@tracked
def rules_view(tavern: Tavern, table_id: int, stake: int) -> RulesView:
    rules = tables.terms(tavern, table_id).rules
    coins = tavern.coins
    game = game_of(rules)
    words = game.explain(rules)
    posted = tuple(game.posted(rules, stake, coins))
    limits = rules.limits(coins)
    return RulesView(
        name=rules.name,
        steps=tuple(words.steps),
        details=tuple(words.details),
        stake=coins.show(stake),
        posted=posted,
        limits=limits,
        inventor=game.inventor,
    )


@tracked
def _outlook(tavern: Tavern, table_id: int, actor: int | None) -> tuple[str, tuple[str, ...]]:
    format = formats.of(tavern, tables.table(tavern, table_id))
    forecast = sums.known(tavern, table_sums.forecast, format.at.rules, format.seats(actor))
    return format.name, forecast or ()


@tracked
def _company(tavern: Tavern, table_id: int) -> Company:
    at = tables.table(tavern, table_id)
    match formats.of(tavern, at):
        case TurnsAsTheHouse() as turns:
            title = f"The score, with {counted(at.terms.turns, 'turn')} each to play and to bank"
            scores = tuple(turns.scores)
            nets = (Net(score.name, score.net, score.emblem) for score in scores)
            return Company(title, (), scores, None if turns.unfinished else _finale(nets))
        case AgainstTheHouse() if len(at.sitters) > 1:
            return Company("", tuple(_standing(tavern, game) for game in on_show(tavern, table_id)))
        case SharedPot() as pot if not pot.unfinished:
            return _between_games(tavern, pot)
    return Company()


def _between_games(tavern: Tavern, pot: SharedPot) -> Company:
    """Under a result, only those who are in for the next game are named."""
    finale = None
    for game_id in on_show(tavern, pot.at.id):
        game = game_view(tavern, game_id)
        if game.net and game.ended != "abandoned" and not game.ruling:
            finale = _finale(map(Net, game.players, game.net, game.emblems))
    if pot.at.terms.last_call:
        return Company(finale=finale)
    ready = pot.ready
    named = ready if finale else pot.at.seated
    said = (
        Standing(who.name, "is in" if who in ready else "is deciding", who.emblem) for who in named
    )
    return Company(standings=tuple(said), finale=finale)


def _finale(nets: Iterable[Net]) -> Finale:
    ranked = tuple(sorted(nets, key=attrgetter("amount"), reverse=True))
    most = ranked[0].amount
    if most <= 0:
        return Finale("Everyone breaks even.", ranked)
    best = [net.name for net in ranked if net.amount == most]
    return Finale(f"{listed(best)} {'share the win' if len(best) > 1 else 'wins'}!", ranked)


@tracked
def _standing(tavern: Tavern, game_id: int) -> Standing:
    game = game_view(tavern, game_id)
    coins = tavern.coins
    told = coins.signed(game.net[0]) if game.net else f"bets {coins.show(game.stake)}"
    return Standing(game.players[0], told, game.emblems[0])
