"""What a shared screen keeps of each player's own panels, and what it has for them all."""

from taverndice.core.text import listed
from taverndice.live.actions import Action, Offers, Panel, Panels, panel
from taverndice.live.panels import choices
from taverndice.live.spotlight import on_show
from taverndice.live.table_view import game_view
from taverndice.tavern.economy import debts, loans, requests
from taverndice.tavern.people.characters import Member
from taverndice.tavern.play.evening import sharing
from taverndice.tavern.play.evening.sharing import DealIn
from taverndice.tavern.play.tables import formats, matches, tables
from taverndice.tavern.play.tables.formats import SharedPot
from taverndice.tavern.rows import correction_rows
from taverndice.tavern.tavern import Tavern, tracked


def kept(tavern: Tavern, table_id: int, who: Member, own: Panels) -> Panels:
    """Only what the screen may send, why a bet is not on offer, and lines for the sheet."""
    verbs = sharing.may_send(tavern, table_id, who.id)
    found = []
    for whole in own:
        part = _cut_down(whole, verbs)._replace(key=f"{whole.key} for {who.id}", person=who.id)
        explains_a_bet = whole.slot == "turn" and whole.person == who.id
        if whole.slot == "secret" or not (part.every_action or explains_a_bet):
            continue
        if whole.copy:
            part = part._replace(slot="sheet", title="For the sheet")
        elif whole.slot == "notice":  # it speaks to one of them, so it waits under their name
            part = part._replace(slot="menu")
        elif whole.slot == "tools" and whole.game and game_view(tavern, whole.game).rolled:
            part = part._replace(text=(), more="Mistyped?")  # its words name a hand under a cup
        found.append(part)
    return tuple(found)


def _cut_down(whole: Panel, verbs: frozenset[str]) -> Panel:
    def allowed(actions: tuple[Action, ...]) -> tuple[Action, ...]:
        return tuple(action for action in actions if action.send["do"] in verbs)

    rows = tuple(row._replace(actions=allowed(row.actions)) for row in whole.rows)
    return whole._replace(rows=rows, actions=allowed(whole.actions), links=())


@tracked
def deal_in(tavern: Tavern, table_id: int) -> Panels:
    """One press for everyone, where they play for a pot."""
    pot = formats.of(tavern, tables.table(tavern, table_id))
    players = sharing.players(tavern, table_id)
    if not isinstance(pot, SharedPot) or pot.unfinished or not players:
        return ()
    offer = Offers(tavern, players[0].id)
    stake = tavern.coins.show(pot.at.terms.stake)
    asked = DealIn(table=table_id, stake=pot.at.terms.stake)
    able = {one.person for one in asked.agreements(tavern) if not tavern.refusal(one)}
    if able and able <= {who.id for who in pot.ready}:
        return ()
    everyone = offer(f"We’re in for {stake}", asked, look="main")
    short = listed(who.name for who in players if who.id not in able)
    told = f"{short} cannot cover it, and would sit out." if everyone and short else offer.why_not
    least = DealIn(table=table_id, stake=pot.at.rules.stakes[0])
    amount = choices.pot_stake(tavern)
    another = offer("We’re in", least, amount, folded=True)
    return panel("turn", "deal in", told, everyone, another, more="Another stake")


@tracked
def wanted(tavern: Tavern, table_id: int) -> Panels:
    """What waits for the game master in plain sight. An accusation has a notice of its own."""
    terms = tables.terms(tavern, table_id)
    players = sharing.players(tavern, table_id)
    correcting = {request.asker for request in correction_rows.waiting(tavern)}
    told = [f"{who.name} asks to correct a roll." for who in players if who.id in correcting]
    for who in players:
        request = requests.of_person(tavern, who.id)
        if request and request.status == "waiting":
            told.append(request.asks(tavern.coins))
    asked = (loan for loan in debts.asked(tavern) if loan.debtor in players)
    told += [loans.in_words(loan, tavern.coins) for loan in asked]
    games = [matches.match(tavern, game) for game in on_show(tavern, table_id)]
    under_way = [game for game in games if not game.ended]
    if any(game.npcs_wait and any(map(game.style, game.waiting)) for game in under_way):
        told.append("The NPCs wait to be told to go on.")
    if terms.open and terms.last_call and not under_way:
        told.append("It is last call, and no more games start.")
    return panel("notice", "wanted", *told, title="Waiting for the game master")
