"""Side bets: those on the table, and those that could be offered."""

from fractions import Fraction

from taverndice.core.claims import Claim
from taverndice.core.text import listed, percent
from taverndice.live.actions import Action, Input, Offers, Panels, Row, panel, row
from taverndice.live.panels.choices import gamblers
from taverndice.live.viewers import Viewer
from taverndice.tavern.play import matches, side_bets, tables
from taverndice.tavern.play.side_bets import Accept, Bet, Offer, Withdraw
from taverndice.tavern.tavern import GM, Command, Tavern, tracked


@tracked
def panels(tavern: Tavern, viewer: Viewer, table_id: int) -> Panels:
    games = _betting(tavern, table_id)
    return sum((_on_game(tavern, viewer.actor, game_id) for game_id in games), ())


@tracked
def _betting(tavern: Tavern, table_id: int) -> tuple[int, ...]:
    """The games with bets on them, or holding a roll for some."""
    pauses = tables.terms(tavern, table_id).pauses
    return tuple(
        game_id
        for game_id in matches.open_games(tavern, table_id)
        if side_bets.live(tavern, game_id)
        or (pauses and side_bets.pausing(tavern, matches.match(tavern, game_id)))
    )


@tracked
def _on_game(tavern: Tavern, actor: int | None, game_id: int) -> Panels:
    playing = matches.match(tavern, game_id)
    offer = None if actor is None else Offers(tavern, actor)
    rows = [_row(tavern, offer, bet) for bet in side_bets.live(tavern, game_id)]
    is_open = side_bets.pausing(tavern, playing)
    roll = listed(playing.awaited) if len(playing.waiting) < 3 else "this roll"
    return panel(
        "bets",
        f"bets {game_id}",
        f"Side bets are open on {roll}." * is_open,
        *rows,
        *(_offers(offer, game_id) if offer and is_open else ()),
        title="Side bets",
        game=game_id,
        more="Offer a bet",
    )


def _row(tavern: Tavern, offer: Offers | None, bet: Bet) -> Row:
    show, words = tavern.coins.show, side_bets.words(matches.match(tavern, bet.game), bet.claim)
    told = f"has {show(bet.stake)} that {words}"
    if bet.taker:
        return row(
            bet.backer.name, text=f"{told}; {bet.taker.name} has {show(bet.against)} against."
        )
    told += f", against {show(bet.against)}."
    if not offer:
        return row(bet.backer.name, text=told)
    if offer.actor == bet.backer.id:
        action = offer("Withdraw", Withdraw(person=offer.actor, bet=bet.id), look="quiet")
    else:
        label = f"Take it for {show(bet.against)}"
        action = _as_anyone(offer, label, Accept(person=offer.actor, bet=bet.id), look="main")
    return row(bet.backer.name, action, text=f"{told} {offer.why_not}".strip())


def _as_anyone(
    offer: Offers, label: str, command: Command, *inputs: Input, **rest: object
) -> Action | None:
    """A player acts for themselves. The game master picks among those who could."""
    if offer.actor != GM:
        return offer(label, command, *inputs, **rest)
    each = {it: command.model_copy(update={"person": it[0]}) for it in gamblers(offer.tavern)}
    able = {who: one for who, one in each.items() if not offer.tavern.refusal(one, GM)}
    who = Input("person", "Who", kind="choice", choices=tuple(able))
    return offer(label, next(iter(able.values())), who, *inputs, **rest) if able else None


@tracked
def _claims(tavern: Tavern, game_id: int) -> dict[Claim, Fraction]:
    return side_bets.claims_on_offer(matches.match(tavern, game_id))


def _offers(offer: Offers, game_id: int) -> list[Action | None]:
    playing, show = matches.match(offer.tavern, game_id), offer.tavern.coins.show
    stake, actions, example = side_bets.usual_stake(playing), [], None
    for claim, odds in _claims(offer.tavern, game_id).items():
        bet = Offer(person=offer.actor, game=game_id, step=playing.step, stake=stake, **vars(claim))
        if offer.actor == GM or side_bets.may_bet_on(playing, offer.actor, claim):
            example = example or bet.model_copy(update={"stake": 1})
        if offer.actor != GM:
            wins = show(side_bets.fair_stake(stake, odds))
            detail = f"{percent(odds, 0)} · {show(stake)} wins {wins}"
            actions.append(offer(side_bets.words(playing, claim), bet, detail=detail, folded=True))
    seats = tuple((seat, playing.names[seat]) for seat in playing.waiting)
    kinds = tuple(
        (key, kind.words.format(name="", number="N").strip())
        for key, kind in playing.game.claims.items()
        if kind.applies(playing.state)
    )
    terms = (
        Input("seat", "That", kind="choice", choices=seats),
        Input("kind", "Claim", kind="choice", choices=kinds),
        Input("number", "N, if needed", required=False),
        Input("stake", "Stake"),
        Input("against", "Against", hint="the fair stake", required=False),
    )
    own = _as_anyone(offer, "Offer it", example, *terms, folded=True) if example else None
    return [*actions, own]
