"""Side bets: those on the table, and those that could be offered."""

from fractions import Fraction
from itertools import chain

from taverndice.core.claims import Claim
from taverndice.core.prompts import Rolling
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
from taverndice.tavern.rows import bet_rows, game_rows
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
    each = (_on_game(tavern, viewer.actor, game, games[game]) for game in sorted(games))
    return tuple(chain.from_iterable(each))


def called_for(tavern: Tavern, table_id: int) -> bool:
    """Whether the table is holding a roll so that bets can be made on it."""
    return tables.terms(tavern, table_id).pauses and bool(_open_to_bets(tavern, table_id))


def _has_the_move(tavern: Tavern, actor: int, table_id: int) -> bool:
    own = own_game(tavern, actor, table_id) if actor != GM else None
    game = game_view(tavern, own) if own else None
    return bool(game and any(game.people[seat] == actor for seat in game.waiting))


@tracked
def _with_bets(tavern: Tavern, table_id: int) -> tuple[int, ...]:
    games = game_rows.open_games(tavern, table_id)
    return tuple(game for game in games if bet_rows.live(tavern, game))


@tracked
def _open_to_bets(tavern: Tavern, table_id: int) -> tuple[int, ...]:
    games = game_rows.open_games(tavern, table_id)
    return tuple(game for game in games if _time_to_bet(tavern, game))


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
        f"Side bets are open on {roll}." if paused else "",
        *rows,
        *(claims.why_not_offered(playing) if offer and is_open else ()),
        *(_offers(offer, playing) if offer and is_open else ()),
        title="Side bets" if paused or rows else "",
        urgent=bool(paused or rows),
        game=game_id,
        more=f"Bet on {roll}",
    )


def _row(tavern: Tavern, offer: Offers | None, bet: Bet) -> Row:
    show = tavern.coins.show
    words = claims.words(matches.match(tavern, bet.game), bet.claim)
    backer = characters.member(tavern, bet.backer)
    told = f"has {show(bet.stake)} that {words}"
    if bet.taker:
        taker = characters.member(tavern, bet.taker)
        told += f"; {taker.name} {show(bet.against)} against."
        sure = {"look": "quiet", "confirm": "Refund this bet?"}
        void = offer("Void", Void(bet=bet.id), **sure) if offer else None
        return row(backer.name, void, text=told, emblem=backer.emblem, rival=taker.emblem)
    told += f", against {show(bet.against)}."
    if not offer:
        return row(backer.name, text=told, emblem=backer.emblem)
    if offer.actor == bet.backer:
        action = offer("Withdraw", Withdraw(person=offer.actor, bet=bet.id), look="quiet")
    else:
        action = _accept(offer, f"Take it for {show(bet.against)}", bet)
    return row(backer.name, action, text=f"{told} {offer.why_not}".strip(), emblem=backer.emblem)


def _accept(offer: Offers, label: str, bet: Bet) -> Action | None:
    """A player acts for themselves. The game master picks among those who could."""
    if offer.actor != GM:
        return offer(label, Accept(person=offer.actor, bet=bet.id), look="main")
    each = {who: Accept(person=int(who[0]), bet=bet.id) for who in gamblers(offer.tavern)}
    able = {who: one for who, one in each.items() if not offer.tavern.refusal(one, GM)}
    who = Input("person", "Who", kind="choice", choices=tuple(able))
    return offer(label, next(iter(able.values())), who, look="main") if able else None


@tracked
def _in_doubt(tavern: Tavern, game_id: int) -> dict[Claim, Fraction]:
    return claims.on_offer(matches.match(tavern, game_id))


@tracked
def _claims(tavern: Tavern, game_id: int) -> dict[Claim, Action]:
    """A ready bet on each claim, for anyone. It lacks only its backer."""
    playing = matches.match(tavern, game_id)
    show = tavern.coins.show
    stake = claims.usual_stake(playing)
    ready = {}
    chances = _in_doubt(tavern, game_id).items()
    for claim, odds in list(chances)[: max(QUICK_CLAIMS, len(playing.waiting))]:
        send = Keys(do=Offer.verb, game=game_id, step=playing.step, stake=stake, **vars(claim))
        detail = f"{percent(odds, 0)} · {show(stake)} wins {show(claims.fair_stake(stake, odds))}"
        ready[claim] = Action(claims.words(playing, claim), send, detail=detail, folded=True)
    return ready


@tracked
def _form(tavern: Tavern, game_id: int, own_roll: int | None) -> tuple[Input, ...]:
    """Any seat goes with any claim. `own_roll` is a seat that the bettor types in."""
    playing = matches.match(tavern, game_id)
    prompt = playing.state.prompt
    assert isinstance(prompt, Rolling)
    seats = [seat for seat in playing.waiting if seat != own_roll]
    in_doubt = _in_doubt(tavern, game_id)
    kinds = tuple(
        (key, playing.game.wording.sentence(kind.phrase, {"who": "", "number": "N"}).strip())
        for key, kind in playing.game.claims.items()
        if kind.takes_number or all(Claim(key, seat) in in_doubt for seat in seats)
        if kind.is_open(playing.state) and (kind.needs_roller or own_roll is None)
    )
    totals = prompt.dice[seats[0]].totals
    return (
        Input(
            "seat",
            "That",
            kind="choice",
            choices=tuple((seat, playing.names[seat]) for seat in seats),
        ),
        Input("kind", "Claim", kind="choice", choices=kinds),
        Input("number", "N, if needed", str(totals[len(totals) // 2]), required=False),
        Input("stake", "Stake", hint="an amount, half, all in"),
        Input("against", "Against", hint="the fair stake", required=False),
    )


def _offers(offer: Offers, playing: Match) -> list[Action | None]:
    """Of the claims that someone may back, all pass or none does, so one is checked."""
    tavern = offer.tavern
    me = offer.actor
    ready = _claims(tavern, playing.id)
    allowed = [claim for claim in ready if offers.may_bet_on(playing, me, claim)]
    if not allowed:
        return []

    def bet(who: int, stake: int) -> Offer:
        claim = vars(allowed[0])
        return Offer(person=who, game=playing.id, step=playing.step, stake=stake, **claim)

    form = _form(tavern, playing.id, offers.own_roll(playing, me))
    if me == GM:
        able = [
            (who, name)
            for who, name in gamblers(tavern)
            if offers.own_roll(playing, int(who)) is None and _has_coin(tavern, int(who))
        ]
        if not able:
            return []
        backer = Input("person", "Who", kind="choice", choices=tuple(able))
        return [offer("Offer it", bet(int(able[0][0]), 1), backer, *form, folded=True)]
    own = offer("Offer it", bet(me, 1), *form, folded=True)
    if tavern.refusal(bet(me, claims.usual_stake(playing)), me):
        return [own]
    return [*(ready[claim].alike(ready[claim].label, {"person": me}) for claim in allowed), own]


@tracked
def _has_coin(tavern: Tavern, person_id: int) -> bool:
    return characters.person(tavern, person_id).back.means > 0
