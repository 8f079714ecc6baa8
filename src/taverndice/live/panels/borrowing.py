"""Loans that are not made yet: asking for one, naming its terms, and agreeing to lend."""

from taverndice.live.actions import Action, Input, Offers, Panels, panel
from taverndice.live.panels import choices
from taverndice.live.viewers import Viewer
from taverndice.tavern.economy import debts, loans
from taverndice.tavern.economy.debts import Asked
from taverndice.tavern.economy.loans import AgreeToLend, AskToBorrow, DropLoan, Lend, NameTerms
from taverndice.tavern.people import cast, characters, holdings
from taverndice.tavern.play.tables import tables
from taverndice.tavern.tavern import GM, Tavern, tracked

_THING = Input("thing", "A thing to put up for coin", hint="a ring, a horse, a favour")


def panels(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    if viewer.actor is None:
        return ()
    waiting = _waiting(tavern, viewer.actor)
    return waiting + _asking(tavern, viewer.person, table_id) if viewer.person else waiting


@tracked
def _asking(tavern: Tavern, me: int, table_id: int | None) -> Panels:
    offer = Offers(tavern, me)
    loan = offer("Ask for a loan", AskToBorrow(person=me))
    pawn = offer("Offer it", AskToBorrow(person=me, thing="a ring"), _THING, folded=True)
    has_asked = any(asked.debtor.id == me for asked in debts.asked(tavern))
    if is_broke(tavern, me, table_id) and not has_asked:
        said = "Out of coin? Someone here may lend you some."
        return panel("notice", "borrow", said, loan, pawn, more="Pawn something")
    return panel("menu", "borrow", loan, pawn, more="Pawn something")


@tracked
def is_broke(tavern: Tavern, person_id: int, table_id: int | None) -> bool:
    """On a visit, with nothing at stake, and too little for any game at this table."""
    who = characters.person(tavern, person_id)
    if who.away or holdings.held(tavern, who.id):
        return False
    if not table_id:
        return not who.means
    terms = tables.terms(tavern, table_id)
    return who.means < (terms.stake if terms.turns else terms.rules.stakes[0])


@tracked
def _waiting(tavern: Tavern, actor: int) -> Panels:
    offer, found = Offers(tavern, actor), Panels()
    for asked in debts.asked(tavern):
        if actor == asked.debtor.id:
            found += _own_request(offer, asked)
        elif actor == GM or (asked.lender and actor == asked.lender.id):
            found += _to_answer(offer, asked)
    return found


def _own_request(offer: Offers, asked: Asked) -> Panels:
    awaited = "" if asked.lender else "Waiting for the game master to name the terms."
    take_back = offer("Take it back", DropLoan(debt=asked.id))
    told = loans.in_words(asked, offer.tavern.coins)
    return panel("notice", f"loan {asked.id}", told, awaited, take_back)


def _to_answer(offer: Offers, asked: Asked) -> Panels:
    answer: Action | str
    if asked.lender:
        label = f"{asked.lender.name} agrees" if offer.actor == GM else "Lend it"
        answer = offer(label, AgreeToLend(debt=asked.id), look="main") or offer.why_not
    elif terms := _terms(offer.tavern, asked.debtor.id, "Worth" if asked.thing else "Amount"):
        example = NameTerms(debt=asked.id, lender=terms[1].value, amount=1)
        label = "Name its worth" if asked.thing else "Lend it"
        answer = offer(label, example, *terms, look="main") or offer.why_not
    else:
        answer = "Nobody here has coin to lend."
    refuse = offer("Refuse", DropLoan(debt=asked.id))
    told = loans.in_words(asked, offer.tavern.coins)
    return panel("request", f"loan {asked.id}", told, answer, refuse)


def lend_to(offer: Offers, person_id: int) -> Action | None:
    """The game master's form, for a loan that nobody has asked for."""
    terms = _terms(offer.tavern, person_id, "Amount lent")
    if not terms:
        return None
    thing = Input("thing", "Against a thing", hint="nothing", required=False)
    example = Lend(person=person_id, lender=terms[1].value, amount=1)
    return offer("Lend it", example, *terms, thing, folded=True)


def _terms(tavern: Tavern, debtor_id: int, sum_label: str) -> tuple[Input, ...]:
    """The sum, the lender and the interest; or none, where nobody can lend."""
    lenders = [
        name
        for name in choices.holders(tavern, debtor_id)
        if cast.as_they_would_be(tavern, name).ready_coin
    ]
    if not lenders:
        return ()
    host = _host(tavern, debtor_id)
    likeliest = host if host in lenders else lenders[0]
    return (
        Input("amount", sum_label),
        Input("lender", "Lent by", likeliest, kind="choice", choices=choices.by_name(lenders)),
        Input("repay", "Sum to repay", hint="the same", required=False),
    )


def _host(tavern: Tavern, person_id: int) -> str:
    """The place where they are sitting."""
    table_id = tables.seated_at(tavern, person_id)
    return characters.member(tavern, tables.terms(tavern, table_id).place).name if table_id else ""
