"""Between games: how the next one comes about, in each format."""

from taverndice.core.text import listed
from taverndice.live.actions import Action, Input, Offers, Panels, panel
from taverndice.live.panels.choices import Choices
from taverndice.live.viewers import Viewer
from taverndice.tavern.economy import affording
from taverndice.tavern.people import characters
from taverndice.tavern.play.dealing.start_and_end import Start
from taverndice.tavern.play.tables import formats, matches, tables
from taverndice.tavern.play.tables.formats import AgainstTheHouse, SharedPot, TurnsAsTheHouse
from taverndice.tavern.play.tables.seating import Agree, Sit
from taverndice.tavern.rows import game_rows, holdings
from taverndice.tavern.tavern import GM, Tavern, tracked

_AMOUNT = Input("stake", "Amount")
_FOLDED = {"look": "plain", "folded": True}


@tracked
def panels(tavern: Tavern, viewer: Viewer, table_id: int) -> Panels:
    if viewer.actor is None:
        return ()
    offer, me = Offers(tavern, viewer.actor), viewer.person
    at = tables.table(tavern, table_id)
    if me and me in at.sitters and at.sitters[me].stand_in:
        return ()
    match formats.of(tavern, at):
        case AgainstTheHouse() as format:
            return sum((_bet(offer, format, who) for who in ([me] if me else at.sitters)), ())
        case SharedPot() as format if me:
            return _agree(offer, format, me)
        case SharedPot() as format if not format.unfinished:
            return _start_all(offer, format)
        case TurnsAsTheHouse() as format if not matches.open_games(tavern, table_id):
            return _next_turn(offer, format, me)
    return ()


def _bet(offer: Offers, format: AgainstTheHouse, person_id: int) -> Panels:
    tavern, at = format.tavern, format.at
    who, sitter = characters.member(tavern, person_id), at.sitters.get(person_id)
    if not at.house or (sitter and matches.is_playing(tavern, sitter)):
        return ()
    if who.id == at.house.id:
        said = "You are the house. Waiting for a bet…"
        if held := holdings.held(tavern, who.id):
            said = f"You are the house. {tavern.coins.show(held)} is held in case of a jackpot."
        return panel("turn", "banking", said, *_back(offer, format))
    coins, rules, usual = tavern.coins, at.rules, at.terms.stake
    last = game_rows.stake(tavern, sitter.latest) if sitter and sitter.latest else usual
    means = [characters.person(tavern, it.id).means for it in (who, at.house)]
    stakes = affording.quick_stakes(rules, coins, means, last, usual)

    def start(stake: int) -> Start:
        return Start(table=at.id, person=who.id, stake=stake)

    first, *others = stakes or [rules.stakes[0]]
    actions: list[Action | None] = []
    note = ""
    if not (bet := offer(f"Bet {coins.show(first)}", start(first), look="main")):
        note = offer.why_not
    else:
        actions = [bet.alike(coins.show(it), {"stake": it}, **_FOLDED) for it in others]
        actions = [bet, *actions, bet.asking("Bet it", _AMOUNT, **_FOLDED)]
        if first < last:
            note = tavern.refusal(start(last), offer.actor)
    return panel(
        "turn",
        f"bet {who.id}",
        note,
        *actions,
        title=who.name * (offer.actor == GM),
        person=who.id,
        game=sitter and sitter.latest,
        more="Another amount",
    )


def _back(offer: Offers, format: formats.Format) -> list[Action | str]:
    """For someone who keeps a seat here, and has wandered off."""
    me, at = offer.actor, format.at
    if me != GM and at.has(me) and tables.seated_at(format.tavern, me) != at.id:
        return [offer("Come back to this table", Sit(table=at.id, person=me)) or offer.why_not]
    return []


def _agree(offer: Offers, pot: SharedPot, me: int) -> Panels:
    tavern, at, show = pot.tavern, pot.at, pot.tavern.coins.show
    if pot.unfinished:
        sit = Sit(table=at.id, person=me)
        seat = None if me in at.sitters else offer("Save me a seat for the next game", sit)
        return panel("turn", "sit", seat or offer.why_not)
    who, stake, ready = characters.person(tavern, me), at.terms.stake, pot.ready
    means = [who.means, who.means]
    first = (affording.quick_stakes(at.rules, tavern.coins, means, stake, stake) or [stake])[0]
    agree = Agree(table=at.id, person=me, stake=first)
    amount = Input("stake", "Stake, or a die’s worth", hint=f"{tavern.coins.main.show(1)} a die")
    propose = offer("Propose it", agree, amount, folded=True)
    if who.member not in ready:
        label = f"I’m in for {show(first)}" if first == stake else f"Propose {show(first)} instead"
        said = offer(label, agree, look="main") or offer.why_not
        return panel("turn", "agree", said, propose, more="Another stake")
    out = [it.name for it in at.seated if it not in ready]
    start = Start(table=at.id, stake=stake)
    begin = offer(f"Start with {len(ready)} players", start, look="plain" if out else "main")
    call = f"In for {show(stake)}: {listed(it.name for it in ready)}."
    call += f" Not yet: {listed(out)}." if out else " Anyone else?"
    why = offer.why_not * (len(ready) >= pot.least)
    return panel("turn", "agreed", call, why, begin, propose, more="Another stake")


def _start_all(offer: Offers, pot: SharedPot) -> Panels:
    at, coins = pot.at, pot.tavern.coins
    stake = Input("stake", "Stake", coins.show(at.terms.stake), required=False)
    lots: Choices = (("", "Draw lots"), *((who.id, who.name) for who in at.seated))
    first = Input("first", "Who starts", required=False, kind="choice", choices=lots)
    label = f"Start with all {len(at.sitters)}"
    start = offer(label, Start(table=at.id), stake, first, look="main")
    if why := offer.why_not:  # a smaller stake may do
        least, stake = Start(table=at.id, stake=at.rules.stakes[0]), stake._replace(required=True)
        start = offer(label, least, stake, first, look="main")
    return panel("turn", "start", why, start)


def _next_turn(offer: Offers, turns: TurnsAsTheHouse, me: int | None) -> Panels:
    if not (pair := turns.next_pair):
        return panel("turn", "next", "Every turn has been taken.")
    if me and me not in turns.at.sitters:
        return panel("turn", "next", "You can watch, and make side bets.")
    start = offer("Next game", Start(table=turns.at.id), look="main") or offer.why_not
    told = f"{pair[0].name} plays and {pair[1].name} banks."
    return panel("turn", "next", told, start, *_back(offer, turns))
