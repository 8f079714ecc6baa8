"""Debts that stand, and what their debtors, their holders and the game master can do."""

from taverndice.live.actions import Action, Input, Link, Offers, Panels, Slot, panel, row
from taverndice.live.panels import choices
from taverndice.live.viewers import Viewer
from taverndice.tavern.economy import collecting, debts
from taverndice.tavern.economy.collecting import (
    AnswerPassing,
    Forgive,
    NoteDebt,
    PassDebt,
    Repay,
    Seize,
)
from taverndice.tavern.economy.debts import Debt
from taverndice.tavern.people import characters
from taverndice.tavern.play.tables import tables
from taverndice.tavern.tavern import GM, Tavern, tracked

MOST_SHOWN = 8  # on the game master's own page; the People page has them all
REPAYS_NOTHING = "Cashing out repays no debt. It can be repaid first."


def panels(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    if viewer.device or not debts.standing(tavern):
        return ()
    if viewer.is_gm:
        shown = _beside_the_table(tavern) if table_id else _on_opening(tavern)
        return _reminders(tavern) + on_offer(tavern, GM) + shown
    if viewer.person:
        own = _own(tavern, viewer.person)
        return on_offer(tavern, viewer.person) + own + _in_pawn(tavern, viewer.person)
    return _in_pawn(tavern, None)


@tracked
def _in_pawn(tavern: Tavern, me: int | None) -> Panels:
    """The things of those who are here, apart from any that the viewer has a part in."""
    rows = (
        row(
            debt.thing,
            text=f"{debt.debtor.name}’s, held by {debt.holder.name}.",
            figure=tavern.coins.show(debt.owed),
        )
        for debt in debts.standing(tavern)
        if debt.thing and me not in (debt.debtor.id, debt.holder.id)
        if debt.debtor.id in characters.visitors(tavern) or tables.tables_of(tavern, debt.debtor.id)
    )
    return panel("table", "pawned", *rows, title="In pawn")


@tracked
def _own(tavern: Tavern, me: int) -> Panels:
    offer = Offers(tavern, me)
    show = tavern.coins.show
    found = Panels()
    for debt in debts.owed_by(tavern, me):
        said = f"You owe {debt.holder.name} {show(debt.owed)}{debt.against}."
        found += panel("table", f"debt {debt.id}", said, _repay(offer, debt), more="Repay")
    for debt in debts.owed_to(tavern, me):
        said = f"{debt.debtor.name} owes you {show(debt.owed)}{debt.against}."
        found += panel("table", f"debt {debt.id}", said, _forgive(offer, debt), more="Let it go")
    return found


def _repay(offer: Offers, debt: Debt) -> Action | None:
    most = collecting.most_repayable(offer.tavern, debt)
    amount = Input("amount", "All or part", offer.tavern.coins.show(most))
    return offer("Repay", Repay(debt=debt.id, amount=most), amount, folded=True)


def _forgive(offer: Offers, debt: Debt) -> Action | None:
    sure = f"Forgive {debt.debtor.name} {offer.tavern.coins.show(debt.owed)}?"
    return offer("Forgive", Forgive(debt=debt.id), confirm=sure, folded=True)


def before_leaving(offer: Offers, person_id: int) -> list[Action]:
    """What a debtor could repay first, since cashing out repays nothing."""
    tavern = offer.tavern
    actions = []
    for debt in debts.owed_by(tavern, person_id):
        most = collecting.most_repayable(tavern, debt)
        payment = f"{debt.holder.name} {tavern.coins.show(most)}"
        label = f"{debt.debtor.name} repays {payment}" if offer.actor == GM else f"Repay {payment}"
        if debt.thing and most == debt.owed:
            label += f", to redeem {debt.thing}"
        actions.append(offer(label, Repay(debt=debt.id, amount=most)))
    return [action for action in actions if action]


@tracked
def _beside_the_table(tavern: Tavern) -> Panels:
    latest = debts.standing(tavern)[-MOST_SHOWN:]
    return to_manage(tavern, latest, "table") + panel("table", "older debts", _older(tavern))


@tracked
def _on_opening(tavern: Tavern) -> Panels:
    """One short list, so that the games stay in sight. What can be done waits in the menu."""
    latest = debts.standing(tavern)[-MOST_SHOWN:]
    rows = (
        row(
            debt.debtor.name,
            text=f"owes {debt.holder.name}{debt.against}",
            figure=tavern.coins.show(debt.owed),
            link=f"gm/people?person={debt.debtor.id}",
        )
        for debt in latest
    )
    folds = (
        own._replace(slot="menu", title=f"{debt.debtor.name}’s debt to {debt.holder.name}")
        for debt in latest
        for own in _managing(tavern, debt)
    )
    return (*panel("opener", "debts", *rows, _older(tavern), title="Debts"), *folds)


def _older(tavern: Tavern) -> Link | None:
    more = len(debts.standing(tavern)) - MOST_SHOWN
    return Link(f"Older debts: {more}", "gm/people") if more > 0 else None


def to_manage(tavern: Tavern, shown: tuple[Debt, ...], slot: Slot) -> Panels:
    """A panel for each, for the game master."""
    return tuple(
        own._replace(slot=slot, title="Debts" if debt == shown[0] else "")
        for debt in shown
        for own in _managing(tavern, debt)
    )


@tracked
def _managing(tavern: Tavern, debt: Debt) -> Panels:
    offer = Offers(tavern, GM)
    sure = f"{debt.holder.name} keeps {debt.thing}, and the debt ends?"
    return panel(
        "table",
        f"debt {debt.id}",
        debt.words(tavern.coins),
        offer(f"Seize {debt.thing}", Seize(debt=debt.id), confirm=sure, folded=True),
        _forgive(offer, debt),
        _repay(offer, debt),
        _pass(offer, debt),
        Link("Print its marker", f"gm/markers/{debt.id}.pdf"),
        Link("On US Letter", f"gm/markers/{debt.id}.pdf?paper=letter"),
        more="Settle it, or pass it on",
    )


def _pass(offer: Offers, debt: Debt) -> Action | None:
    holders = choices.holders(offer.tavern, debt.debtor.id)
    others = [name for name in holders if name != debt.holder.name]
    if not others:
        return None
    taker = Input("to", "Its new holder", kind="choice", choices=choices.by_name(others))
    return offer("Pass it on", PassDebt(debt=debt.id, to=others[0]), taker, folded=True)


@tracked
def on_offer(tavern: Tavern, actor: int) -> Panels:
    """Debts that a player has yet to agree to hold."""
    offer, found = Offers(tavern, actor), Panels()
    for debt_id, taker in debts.being_passed(tavern).items():
        if actor not in (GM, taker.id):
            continue
        label = f"{taker.name} agrees" if actor == GM else "Take it over"
        found += panel(
            "request",
            f"passing {debt_id}",
            f"{debts.get(tavern, debt_id).words(tavern.coins)} {taker.name} is asked to hold it.",
            offer(label, AnswerPassing(debt=debt_id, agree=True), look="main") or offer.why_not,
            offer("Refuse", AnswerPassing(debt=debt_id, agree=False)),
        )
    return found


@tracked
def _reminders(tavern: Tavern) -> Panels:
    """For each debtor who sits at their holder's table."""
    offer, found = Offers(tavern, GM), Panels()
    for debt in debts.standing(tavern):
        table_id = _meeting(tavern, debt)
        if table_id and debts.noted_at(tavern, debt.id) != table_id:
            met = f"{debt.debtor.name} is at {debt.holder.name}’s table."
            found += panel(
                "notice",
                f"reminder {debt.id}",
                f"{met} {debt.words(tavern.coins)}",
                offer("Noted", NoteDebt(debt=debt.id, table=table_id)),
                person=debt.debtor.id,
            )
    return found


def _meeting(tavern: Tavern, debt: Debt) -> int | None:
    if debt.debtor.away:
        return None
    for table_id in tables.tables_of(tavern, debt.debtor.id):
        holds_court = tables.terms(tavern, table_id).place == debt.holder.id
        if holds_court or table_id in tables.tables_of(tavern, debt.holder.id):
            return table_id
    return None
