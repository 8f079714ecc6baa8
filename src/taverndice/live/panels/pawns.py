"""Things in pawn: offering one, pricing it, lending on it and redeeming it."""

from taverndice.live.actions import Input, Offers, Panels, panel, row
from taverndice.live.panels import choices
from taverndice.live.viewers import Viewer
from taverndice.tavern.economy import pawns
from taverndice.tavern.economy.pawns import Drop, Lend, OfferThing, Pawn, Price, Redeem
from taverndice.tavern.play.tables import tables
from taverndice.tavern.tavern import GM, Tavern, tracked


def panels(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    if viewer.device:
        return ()
    return in_pawn(tavern, None) if viewer.actor is None else _panels(tavern, viewer.actor)


@tracked
def _panels(tavern: Tavern, actor: int) -> Panels:
    offer, found = Offers(tavern, actor), in_pawn(tavern, actor)
    for pawn in pawns.on_the_table(tavern):
        if pawn.status != "pawned" and actor in (GM, pawn.person, pawn.lender):
            found += _on_offer(tavern, pawn, offer)
    if actor != GM:
        thing = Input("thing", "A thing to put up for coin", hint="a ring, a horse, a favour")
        pawn_it = offer("Offer it", OfferThing(person=actor, thing="a ring"), thing, folded=True)
        found += panel("menu", "pawn", pawn_it, more="Pawn something")
    return found


def in_pawn(tavern: Tavern, actor: int | None) -> Panels:
    rows = []
    for pawn in pawns.on_the_table(tavern):
        if pawn.status == "pawned":
            whose, redeem = f"{pawn.name}’s, held by {pawn.lent_by}.", None
            if actor is not None and actor in (GM, pawn.person):
                offer = Offers(tavern, actor)
                redeem = offer(f"Redeem {pawn.thing}", Redeem(pawn=pawn.id))
                whose += f" {offer.why_not}" * (actor == pawn.person and not redeem)
            rows.append(row(pawn.thing, redeem, text=whose, figure=tavern.coins.show(pawn.amount)))
    return panel("table", "pawned", *rows, title="In pawn")


def _host(tavern: Tavern, person: int) -> int | None:
    """The place where they are sitting."""
    table_id = tables.seated_at(tavern, person)
    return table_id and tables.terms(tavern, table_id).place


def _on_offer(tavern: Tavern, pawn: Pawn, offer: Offers) -> Panels:
    key, words, drop = f"pawn {pawn.id}", pawn.words(tavern.coins), Drop(pawn=pawn.id)
    if offer.actor == pawn.person:
        awaited = "" if pawn.lender else "Waiting for the game master to name its worth."
        return panel("notice", key, words, awaited, offer("Take it back", drop))
    if pawn.lender:
        label = f"{pawn.lent_by} agrees" if offer.actor == GM else "Lend it"
        answer = offer(label, Lend(pawn=pawn.id), look="main") or offer.why_not
    else:
        known = (*choices.houses(tavern), *choices.gamblers(tavern))
        lenders = tuple(it for it in known if it[0] != pawn.person)
        likeliest = str(_host(tavern, pawn.person) or "")
        lender = Input("lender", "Lent by", likeliest, kind="choice", choices=lenders)
        terms = Input("amount", "Worth"), lender
        examples = (Price(pawn=pawn.id, amount=1, lender=int(who)) for who, _ in lenders)
        priced = (offer("Name its worth", it, *terms, look="main") for it in examples)
        answer = next(filter(None, priced), "Nobody here has coin to lend.")
    return panel("request", key, words, answer, offer("Refuse", drop))
