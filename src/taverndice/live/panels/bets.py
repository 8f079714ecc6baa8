"""Side bets: those on the table, and those that could be offered."""

from taverndice.core.claims import Claim
from taverndice.core.text import listed, percent
from taverndice.live.actions import Action, Input, Keys, Offers, Panels, Row, panel, row
from taverndice.live.panels.choices import gamblers
from taverndice.live.spotlight import own_game
from taverndice.live.table_view import game_view
from taverndice.live.viewers import Viewer
from taverndice.tavern.people import characters
from taverndice.tavern.play.bets import claims, offers, pausing
from taverndice.tavern.play.bets.offers import Accept, Offer, Withdraw
from taverndice.tavern.play.bets.settling import Void
from taverndice.tavern.play.tables import matches, tables
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.rows import bet_rows
from taverndice.tavern.rows.bet_rows import Bet
from taverndice.tavern.tavern import GM, Tavern, tracked

QUICK_CLAIMS = 6  # or one for each who rolls


@tracked
def panels(tavern: Tavern, viewer: Viewer, table_id: int) -> Panels:
    games = dict.fromkeys(_with_bets(tavern, table_id), False)
    inviting = _open_to_bets(tavern, table_id)
    if tables.terms(tavern, table_id).pauses:
        games |= dict.fromkeys(inviting, True)
    elif inviting and not (viewer.actor is None or _has_the_move(tavern, viewer.actor, table_id)):
        games[inviting[0]] = True
    return sum((_on_game(tavern, viewer.actor, *game) for game in sorted(games.items())), ())


def called_for(tavern: Tavern, table_id: int) -> bool:
    """Whether the table is holding a roll so that bets can be made on it."""
    return tables.terms(tavern, table_id).pauses and bool(_open_to_bets(tavern, table_id))


def _has_the_move(tavern: Tavern, actor: int, table_id: int) -> bool:
    own = own_game(tavern, actor, table_id) if actor != GM else None
    game = game_view(tavern, own, None) if own else None
    return bool(game and any(game.people[seat] == actor for seat in game.waiting))


@tracked
def _with_bets(tavern: Tavern, table_id: int) -> tuple[int, ...]:
    return tuple(it for it in matches.open_games(tavern, table_id) if bet_rows.live(tavern, it))


@tracked
def _open_to_bets(tavern: Tavern, table_id: int) -> tuple[int, ...]:
    return tuple(it for it in matches.open_games(tavern, table_id) if _time_to_bet(tavern, it))


@tracked
def _time_to_bet(tavern: Tavern, game_id: int) -> bool:
    """Where the table does not pause, an NPC's roll is over before anyone could."""
    playing = matches.match(tavern, game_id)
    lingers = playing.table.pauses or not all(map(playing.style, playing.waiting))
    return playing.rolling and lingers and not pausing.why_closed(tavern, game_id)


@tracked
def _on_game(tavern: Tavern, actor: int | None, game_id: int, is_open: bool) -> Panels:
    playing = matches.match(tavern, game_id)
    offer = None if actor is None else Offers(tavern, actor)
    rows = [_row(tavern, offer, bet) for bet in bet_rows.live(tavern, game_id)]
    roll = listed(playing.awaited) if len(playing.waiting) < 3 else "this roll"
    paused = is_open and playing.table.pauses
    return panel(
        "bets",
        f"bets {game_id}",
        f"Side bets are open on {roll}." * paused,
        *rows,
        *(_offers(offer, playing) if offer and is_open else ()),
        title="Side bets" * bool(paused or rows),
        urgent=bool(paused or rows),
        game=game_id,
        more=f"Bet on {roll}",
    )


def _row(tavern: Tavern, offer: Offers | None, bet: Bet) -> Row:
    show, words = tavern.coins.show, claims.words(matches.match(tavern, bet.game), bet.claim)
    backer = characters.member(tavern, bet.backer).name
    told = f"has {show(bet.stake)} that {words}"
    if bet.taker:
        told += f"; {characters.member(tavern, bet.taker).name} {show(bet.against)} against."
        sure = {"look": "quiet", "confirm": "Refund this bet?"}
        void = offer("Void", Void(bet=bet.id), **sure) if offer else None
        return row(backer, void, text=told)
    told += f", against {show(bet.against)}."
    if not offer:
        return row(backer, text=told)
    if offer.actor == bet.backer:
        action = offer("Withdraw", Withdraw(person=offer.actor, bet=bet.id), look="quiet")
    else:
        action = _accept(offer, f"Take it for {show(bet.against)}", bet)
    return row(backer, action, text=f"{told} {offer.why_not}".strip())


def _accept(offer: Offers, label: str, bet: Bet) -> Action | None:
    """A player acts for themselves. The game master picks among those who could."""
    if offer.actor != GM:
        return offer(label, Accept(person=offer.actor, bet=bet.id), look="main")
    each = {it: Accept(person=int(it[0]), bet=bet.id) for it in gamblers(offer.tavern)}
    able = {who: one for who, one in each.items() if not offer.tavern.refusal(one, GM)}
    who = Input("person", "Who", kind="choice", choices=tuple(able))
    return offer(label, next(iter(able.values())), who, look="main") if able else None


@tracked
def _claims(tavern: Tavern, game_id: int) -> dict[Claim, Action]:
    """A ready bet on each claim, for anyone. It lacks only its backer."""
    playing, show = matches.match(tavern, game_id), tavern.coins.show
    stake, ready = claims.usual_stake(playing), {}
    chances = claims.on_offer(playing).items()
    for claim, odds in list(chances)[: max(QUICK_CLAIMS, len(playing.waiting))]:
        send = Keys(do=Offer.verb, game=game_id, step=playing.step, stake=stake, **vars(claim))
        detail = f"{percent(odds, 0)} · {show(stake)} wins {show(claims.fair_stake(stake, odds))}"
        ready[claim] = Action(claims.words(playing, claim), send, detail=detail, folded=True)
    return ready


@tracked
def _form(tavern: Tavern, game_id: int) -> tuple[Input, ...]:
    playing = matches.match(tavern, game_id)
    seats = tuple((seat, playing.names[seat]) for seat in playing.waiting)
    kinds = tuple(
        (key, kind.words.format(name="", number="N").strip())
        for key, kind in playing.game.claims.items()
        if kind.applies(playing.state)
    )
    return (
        Input("seat", "That", kind="choice", choices=seats),
        Input("kind", "Claim", kind="choice", choices=kinds),
        Input("number", "N, if needed", required=False),
        Input("stake", "Stake", hint="an amount, half, all in"),
        Input("against", "Against", hint="the fair stake", required=False),
    )


def _offers(offer: Offers, playing: Match) -> list[Action | None]:
    """Of the claims that someone may back, all pass or none does, so one is checked."""
    tavern, me, ready = offer.tavern, offer.actor, _claims(offer.tavern, playing.id)
    allowed = [claim for claim in ready if offers.may_bet_on(playing, me, claim)]
    if not allowed:
        return []

    def bet(who: int, stake: int) -> Offer:
        return Offer(
            person=who, game=playing.id, step=playing.step, stake=stake, **vars(allowed[0])
        )

    form = _form(tavern, playing.id)
    if me == GM:
        who = Input("person", "Who", kind="choice", choices=gamblers(tavern))
        each = (
            offer("Offer it", bet(int(it), 1), who, *form, folded=True) for it, _ in who.choices
        )
        return [next(filter(None, each), None)]
    if tavern.refusal(bet(me, claims.usual_stake(playing)), me):
        quick = []
    else:
        quick = [ready[it]._replace(send=Keys(ready[it].send, person=me)) for it in allowed]
    return [*quick, offer("Offer it", bet(me, 1), *form, folded=True)]
