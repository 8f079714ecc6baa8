"""Between games: how the next one comes about, in each format."""

from taverndice.core.text import listed
from taverndice.live.actions import Action, Input, Offers, Panels, panel
from taverndice.live.panels import choices
from taverndice.live.panels.choices import Choices
from taverndice.live.viewers import Viewer
from taverndice.tavern.economy import affording
from taverndice.tavern.people import characters, holdings
from taverndice.tavern.play.dealing.start_and_end import CloseTable, Start
from taverndice.tavern.play.tables import formats, matches, tables
from taverndice.tavern.play.tables.formats import AgainstTheHouse, SharedPot, TurnsAsTheHouse
from taverndice.tavern.play.tables.seating import Agree, Sit
from taverndice.tavern.rows import game_rows
from taverndice.tavern.tavern import GM, Tavern, tracked

_AMOUNT = Input("stake", "Amount")
_FOLDED = {"look": "plain", "folded": True}


@tracked
def panels(tavern: Tavern, viewer: Viewer, table_id: int) -> Panels:
    if viewer.actor is None:
        return ()
    offer = Offers(tavern, viewer.actor)
    me = viewer.person
    at = tables.table(tavern, table_id)
    if me and me in at.sitters and at.sitters[me].stand_in:
        return ()
    match formats.of(tavern, at):
        case AgainstTheHouse() as format:
            bettors = [me] if me else at.sitters
            return tuple(one for who in bettors for one in _bet(offer, format, who))
        case SharedPot() as format if me:
            return _agree(offer, format, me)
        case SharedPot() as format if not format.unfinished:
            return _start_all(offer, format)
        case TurnsAsTheHouse() as format if not game_rows.open_games(tavern, table_id):
            return _next_turn(offer, format, me)
    return ()


@tracked
def _stakes(tavern: Tavern, table_id: int, player: int, banker: int) -> tuple[int, list[int]]:
    """What they last bet, and a few bets to offer. Their phone and the game master share these."""
    terms = tables.terms(tavern, table_id)
    latest = tables.latest_game_of(tavern, table_id, player)
    last = game_rows.stake(tavern, latest) if latest else terms.stake
    means = [characters.person(tavern, person_id).means for person_id in (player, banker)]
    return last, affording.quick_stakes(terms.rules, tavern.coins, means, last, terms.stake)


def _bet(offer: Offers, format: AgainstTheHouse, person_id: int) -> Panels:
    tavern = format.tavern
    at = format.at
    who = characters.member(tavern, person_id)
    sitter = at.sitters.get(person_id)
    if not at.house or (sitter and matches.is_playing(tavern, sitter)):
        return ()
    if who.id == at.house.id:
        said = "You are the house. Waiting for a bet…"
        if held := holdings.held(tavern, who.id):
            said = f"You are the house. {tavern.coins.show(held)} is held in case of a jackpot."
        return panel("turn", "banking", said, *_back(offer, format))
    coins = tavern.coins
    last, stakes = _stakes(tavern, at.id, who.id, at.house.id)

    def start(stake: int) -> Start:
        return Start(table=at.id, person=who.id, stake=stake)

    first, *others = stakes or [at.rules.stakes[0]]
    bet = offer(f"Bet {coins.show(first)}", start(first), look="main")
    note = offer.why_not
    actions: list[Action | None] = [bet]
    if bet:
        actions += [bet.alike(coins.show(stake), {"stake": stake}, **_FOLDED) for stake in others]
        actions.append(bet.asking("Bet it", _AMOUNT, **_FOLDED))
    if not stakes or (bet and first < last):
        note = tavern.refusal(start(last), offer.actor)  # why they cannot bet as before
    return panel(
        "turn",
        f"bet {who.id}",
        note,
        *actions,
        title=who.name if offer.actor == GM else "",
        person=who.id,
        game=format.game_of(who.id),
        more="Another amount",
    )


def _back(offer: Offers, format: formats.Format) -> list[Action | str]:
    """For someone who keeps a seat here, and has wandered off."""
    me = offer.actor
    at = format.at
    if me != GM and at.has(me) and tables.seated_at(format.tavern, me) != at.id:
        return [offer("Come back to this table", Sit(table=at.id, person=me)) or offer.why_not]
    return []


def _agree(offer: Offers, pot: SharedPot, me: int) -> Panels:
    tavern = pot.tavern
    at = pot.at
    show = tavern.coins.show
    if pot.unfinished:
        sit = Sit(table=at.id, person=me)
        seat = None if me in at.sitters else offer("Save me a seat for the next game", sit)
        return panel("turn", "sit", seat or offer.why_not)
    who = characters.person(tavern, me)
    stake = at.terms.stake
    ready = pot.ready
    means = [who.means, who.means]
    first = (affording.quick_stakes(at.rules, tavern.coins, means, stake, stake) or [stake])[0]
    agree = Agree(table=at.id, person=me, stake=first)
    amount = choices.pot_stake(tavern)
    propose = offer("Propose it", agree, amount, folded=True)
    if who.member not in ready:
        label = f"I’m in for {show(first)}" if first == stake else f"Propose {show(first)} instead"
        said = offer(label, agree, look="main") or offer.why_not
        return panel("turn", "agree", said, propose, more="Another stake")
    out = [one.name for one in at.seated if one not in ready]
    start = Start(table=at.id, stake=stake)
    begin = offer(f"Start with {len(ready)} players", start, look="plain" if out else "main")
    call = f"In for {show(stake)}: {listed(one.name for one in ready)}."
    call += f" Not yet: {listed(out)}." if out else " Anyone else?"
    why = offer.why_not if len(ready) >= pot.least else ""
    return panel("turn", "agreed", call, why, begin, propose, more="Another stake")


def _start_all(offer: Offers, pot: SharedPot) -> Panels:
    at = pot.at
    coins = pot.tavern.coins
    stake = Input("stake", "Stake", coins.show(at.terms.stake), required=False)
    lots: Choices = (("", "Draw lots"), *((who.id, who.name) for who in at.seated))
    first = Input("first", "Who starts", required=False, kind="choice", choices=lots)
    label = f"Start with all {len(at.sitters)}"
    start = offer(label, Start(table=at.id), stake, first, look="main")
    if why := offer.why_not:  # a smaller stake may do
        least = Start(table=at.id, stake=at.rules.stakes[0])
        start = offer(label, least, stake._replace(required=True), first, look="main")
    return panel("turn", "start", why, start)


def _next_turn(offer: Offers, turns: TurnsAsTheHouse, me: int | None) -> Panels:
    if not (pair := turns.next_pair):
        return panel("turn", "next", "Every turn has been taken.")
    if me and me not in turns.at.sitters:
        return panel("turn", "next", "You can watch, and make side bets.")
    at = turns.at
    told = f"{pair[0].name} plays and {pair[1].name} banks."
    if start := offer("Next game", Start(table=at.id), look="main"):
        return panel("turn", "next", told, start, *_back(offer, turns))
    why = offer.why_not
    ways = (*_ways_on(offer, turns), *_back(offer, turns))
    return panel("turn", "next", told, why, *ways, more="Another amount")


def _ways_on(offer: Offers, turns: TurnsAsTheHouse) -> list[Action | str | None]:
    """For turns that cannot go on as they were agreed."""
    table_id = turns.at.id
    ways: list[Action | str | None] = []
    if stake := turns.smaller_bet:
        label = f"Play the rest for {offer.tavern.coins.show(stake)}"
        if lower := offer(label, Start(table=table_id, stake=stake), look="main"):
            ways += [lower, lower.asking("Play the rest for that", _AMOUNT, **_FOLDED)]
    if offer.actor == GM:
        sure = "End the turns here, and close the table?"
        ways.append(offer("End the turns here", CloseTable(table=table_id), confirm=sure))
    elif turns.stalled and not ways:
        ways.append("The game master can end the turns here.")
    return ways
