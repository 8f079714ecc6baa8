"""Coming in, bringing coin and cashing out, and the game master's nods."""

from taverndice.live.actions import Action, Input, Offers, Panels, panel
from taverndice.live.panels import owing
from taverndice.live.viewers import Viewer
from taverndice.tavern.economy import requests
from taverndice.tavern.economy.cashing_out import CashOut
from taverndice.tavern.economy.requests import Answer, AskToBring
from taverndice.tavern.people import characters, names
from taverndice.tavern.tavern import GM, Tavern, tracked

_MORE = Input("amount", "More coin from your sheet")


def panels(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    if viewer.is_gm:
        return _nods(tavern)
    if viewer.device and (request := requests.of_device(tavern, viewer.device)):
        return panel("notice", "door", request.standing(tavern.coins))
    return _own(tavern, viewer.person) if viewer.person else ()


@tracked
def _nods(tavern: Tavern) -> Panels:
    offer, found = Offers(tavern, GM), Panels()
    for request in requests.waiting(tavern):
        meant = names.may_mean(tavern, request.typed)
        found += panel(
            "request",
            f"request {request.id}",
            request.asks(tavern.coins),
            f"That would be someone new. Refuse it if they meant {meant[0]}." if meant else "",
            offer("Allow", Answer(knock=request.id, allow=True), look="main") or offer.why_not,
            offer("Refuse", Answer(knock=request.id, allow=False)),
        )
    return found


@tracked
def _own(tavern: Tavern, me: int) -> Panels:
    who = characters.person(tavern, me)
    offer = Offers(tavern, me)
    coins = tavern.coins
    request = requests.of_person(tavern, me)
    asked = panel("notice", "asked", request and request.standing(coins))
    if who.away:
        as_before = f"{coins.show(who.would_bring)}, as before"
        figure = Input("amount", "Coin you bring this time", hint=as_before, required=False)
        again = offer("Sit down again", AskToBring(person=me), figure, look="main")
        return asked + panel("sheet", "cashed-out", again, title="You have cashed out")
    bring = offer("Bring more", AskToBring(person=me, amount=1), _MORE)
    return asked + panel("menu", "purse", *cashing_out(offer, me), bring)


def cashing_out(offer: Offers, person_id: int, confirm: str = "") -> list[Action | str]:
    """With what a debtor could repay first, or else why they cannot leave."""
    leave = offer("Cash out", CashOut(person=person_id), confirm=confirm)
    if not leave:
        return [offer.why_not]
    repay = owing.before_leaving(offer, person_id)
    return [owing.REPAYS_NOTHING, *repay, leave] if repay else [leave]
