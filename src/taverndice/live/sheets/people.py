"""The game master's page of people: every purse, and all that can be done for one of them."""

from collections.abc import Iterator, Mapping

from taverndice.core.styles import DEFAULT_STYLE
from taverndice.live.actions import Action, Input, Offers, Panels, panel, row
from taverndice.live.panels import choices, pawns, villain
from taverndice.tavern import ledger
from taverndice.tavern.economy.cashing_out import CashOut
from taverndice.tavern.economy.pawns import PawnThing
from taverndice.tavern.economy.purses import Give, GiveCredit, SetPurse, Take
from taverndice.tavern.economy.visits import Arrive, usual_purse
from taverndice.tavern.people import access, cast, characters, names, ready_cast
from taverndice.tavern.people.characters import Person
from taverndice.tavern.people.names import Rename
from taverndice.tavern.people.players import UseRealDice
from taverndice.tavern.people.retiring import Retire
from taverndice.tavern.play.tables.seating import Remove
from taverndice.tavern.rows import (
    holdings,
)
from taverndice.tavern.tavern import GM, Tavern

_MOODS = {"won": "On winning", "lost": "On losing", "jackpot": "On a big win"}


def panels(tavern: Tavern, query: Mapping[str, int]) -> Panels:
    """The query may name a `person`."""
    everyone, coins = characters.everyone(tavern, retired=True), tavern.coins
    chosen = next((who for who in everyone if who.id == query.get("person")), None)
    rows = (
        row(
            who.name,
            text=who.notes(coins),
            figure=coins.show(who.purse),
            link=f"gm/people?person={who.id}",
        )
        for who in everyone
    )
    held = ledger.held(tavern)
    in_play = f"Open games and side bets hold {coins.show(held)}." * bool(held)
    things = (it._replace(slot="sheet") for it in pawns.in_pawn(tavern, GM))
    purses = panel("sheet", "purses", in_play, *rows, title="Purses")
    return (*(_one(tavern, chosen) if chosen else ()), *purses, *things, *_newcomers(tavern))


def _one(tavern: Tavern, who: Person) -> Panels:
    offer, coins, held = Offers(tavern, GM), tavern.coins, holdings.held(tavern, who.id)
    them = {"person": who.id}
    amount = Input("amount", "Amount")
    purse = panel(
        "sheet",
        f"purse {who.id}",
        f"Games hold {coins.show(held)} more." * bool(held),
        f"Cashed out with {coins.show(who.would_bring)}. A gift changes that figure." * who.away,
        "What you give or take goes on the recap. Setting a purse matches it to the sheet. "
        "Credit lets a purse go that far below nothing.",
        offer("Give", Give(**them, amount=0), amount),
        offer("Take", Take(**them, amount=0), amount),
        offer("Set purse", SetPurse(**them, amount=held), amount),
        offer("Set credit", GiveCredit(**them, amount=who.credit), amount),
        offer("Cash out", CashOut(**them), confirm=f"Cash {who.name} out?"),
        _pawn(tavern, who, offer),
        title=f"{who.name}: {coins.show(who.purse)}",
        more="Pawn something",
    )
    return (
        purse
        + villain.notebook(tavern, who.id)
        + panel("sheet", f"person {who.id}", *_character(tavern, who, offer))
    )


def _pawn(tavern: Tavern, who: Person, offer: Offers) -> Action | None:
    lenders = tuple(
        it for it in (*choices.houses(tavern), *choices.gamblers(tavern)) if it[0] != who.id
    )
    inputs = (
        Input("thing", "The thing"),
        Input("amount", "Worth"),
        Input("lender", "Lent by", kind="choice", choices=lenders),
    )
    loans = (
        PawnThing(person=who.id, thing="a ring", amount=1, lender=int(it)) for it, _ in lenders
    )
    return next(filter(None, (offer("Pawn it", it, *inputs, folded=True) for it in loans)), None)


def _character(tavern: Tavern, who: Person, offer: Offers) -> Iterator[Action | None]:
    yield offer(
        "Rename",
        Rename(person=who.id, name=names.unused_name(tavern)),
        Input("name", "Name", who.name),
    )
    patter = (
        Input(
            f"patter.{mood}",
            f"{label}, a line each",
            "\n".join(who.sayings.get(mood, [])),
            "",
            False,
            "lines",
        )
        for mood, label in _MOODS.items()
    )
    yield offer("Save style and patter", cast.Recast(person=who.id), _style(who.style), *patter)
    if who.kind == "player":
        dice = "Switch to virtual dice" if who.real_dice else "Allow real dice"
        yield offer(dice, UseRealDice(person=who.id, real=not who.real_dice))
    if access.has_phone(tavern, who.id):
        yield offer("Remove their phone", Remove(person=who.id), confirm=f"Shut {who.name} out?")
    yield offer("Bring back" if who.retired else "Retire", Retire(person=who.id, back=who.retired))


def _style(style: str | None) -> Input:
    return Input("style", "Plays as", style or "", kind="choice", choices=choices.STYLE_CHOICES)


def _newcomers(tavern: Tavern) -> Panels:
    offer, name, show = Offers(tavern, GM), names.unused_name(tavern), tavern.coins.show
    usual = f"what they last had, or {show(usual_purse(tavern))}"
    brings = Input("brings", "Brings", hint=usual, required=False)
    purse = Input(
        "purse", "Purse", hint=tavern.coins.main.show(ready_cast.NPC_PURSE), required=False
    )
    npc = Input("name", "An NPC’s name"), _style(DEFAULT_STYLE), purse
    return panel(
        "sheet",
        "newcomers",
        offer("Add player", Arrive(name=name), Input("name", "A player’s name"), brings),
        offer("Add NPC", cast.AddNpc(name=name), *npc),
        title="Add someone",
    )
