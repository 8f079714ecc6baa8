"""Coming in, bringing coin and cashing out, and the game master's nods."""

from taverndice.live.actions import Input, Offers, Panels, panel
from taverndice.live.viewers import Viewer
from taverndice.tavern.economy import recap_reports, recaps, requests, results
from taverndice.tavern.economy.cashing_out import CashOut
from taverndice.tavern.economy.requests import Answer, AskToBring
from taverndice.tavern.people import characters
from taverndice.tavern.tavern import GM, Tavern, tracked


def panels(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    if viewer.is_gm:
        return _nods(tavern)
    if viewer.device and (request := requests.of_device(tavern, viewer.device)):
        return panel("notice", "door", request.standing(tavern.coins))
    return _own(tavern, viewer.person) if viewer.person else ()


@tracked
def _nods(tavern: Tavern) -> Panels:
    offer = Offers(tavern, GM)
    each = (
        panel(
            "request",
            f"request {request.id}",
            request.asks(tavern.coins),
            offer("Allow", Answer(knock=request.id, allow=True), look="main") or offer.why_not,
            offer("Refuse", Answer(knock=request.id, allow=False)),
        )
        for request in requests.waiting(tavern)
    )
    return sum(each, ())


@tracked
def _own(tavern: Tavern, me: int) -> Panels:
    who, offer, coins = characters.person(tavern, me), Offers(tavern, me), tavern.coins
    request = requests.of_person(tavern, me)
    asked = panel("notice", "asked", request and request.standing(coins))
    if not who.away:
        more = Input("amount", "More coin from your sheet")
        bring = offer("Bring more", AskToBring(person=me, amount=1), more)
        leave = offer("Cash out", CashOut(person=me)) or offer.why_not
        return asked + panel("menu", "purse", leave, bring)
    since = results.unfiled_sum(tavern, me) or 0
    as_before = f"{coins.show(who.would_bring)}, as before"
    figure = Input("amount", "Coin you bring this time", hint=as_before, required=False)
    return asked + panel(
        "sheet",
        "cashed-out",
        f"Since then, for your sheet as well: {coins.signed(since)}." * bool(since),
        offer("Sit down again", AskToBring(person=me), figure, look="main"),
        title="Cashed out. For your character sheet:",
        copy=recap_reports.sheet(recaps.last_line(tavern, who), coins),
    )
