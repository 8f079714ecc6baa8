"""The game master's page of people: every purse, and all that can be done for one of them."""

from collections.abc import Iterator, Mapping

from taverndice.core.styles import DEFAULT_STYLE
from taverndice.live.actions import Action, Input, Offers, Panels, Row, panel, row
from taverndice.live.panels import borrowing, choices, emblem, owing, purse, villain
from taverndice.tavern import ledger
from taverndice.tavern.economy import debts
from taverndice.tavern.economy.purses import Give, GiveCredit, SetPurse, Take
from taverndice.tavern.economy.visits import Arrive, usual_purse
from taverndice.tavern.people import access, cast, characters, holdings, names, ready_cast
from taverndice.tavern.people.characters import Person
from taverndice.tavern.people.names import Rename
from taverndice.tavern.people.players import UseRealDice
from taverndice.tavern.people.retiring import Retire
from taverndice.tavern.play.tables.seating import Remove
from taverndice.tavern.tavern import GM, Tavern

_MOODS = {"won": "On winning", "lost": "On losing", "jackpot": "On a big win"}


def panels(tavern: Tavern, query: Mapping[str, int]) -> Panels:
    """The query may name a `person`."""
    everyone = characters.everyone(tavern, retired=True)
    chosen = next((who for who in everyone if who.id == query.get("person")), None)
    held = ledger.held(tavern)
    in_play = f"Open games and side bets hold {tavern.coins.show(held)}." if held else ""
    ready = [who for who in everyone if who.kind == "npc" and ready_cast.has(who.name)]
    own_rows = (_row(tavern, who) for who in everyone if who not in ready)
    ready_rows = (_row(tavern, who) for who in ready)
    purses = panel("book", "purses", in_play, *own_rows, title="Purses")
    purses += panel("book", "ready cast", *ready_rows, title="From the ready cast")
    if chosen:
        return _one(tavern, chosen) + purses + _newcomers(tavern)
    return purses + owing.to_manage(tavern, debts.standing(tavern), "book") + _newcomers(tavern)


def _row(tavern: Tavern, who: Person) -> Row:
    figure = tavern.coins.show(who.purse)
    link = f"gm/people?person={who.id}"
    return row(
        who.name, text=who.notes(tavern.coins), figure=figure, link=link, emblem=who.member.emblem
    )


def _one(tavern: Tavern, who: Person) -> Panels:
    offer = Offers(tavern, GM)
    return (
        _purse(offer, who)
        + owing.to_manage(tavern, debts.of(tavern, who.id), "book")
        + emblem.picker(tavern, GM, who.id, "book")
        + villain.notebook(tavern, who.id)
        + panel("book", f"person {who.id}", *_character(tavern, who, offer))
    )


def _purse(offer: Offers, who: Person) -> Panels:
    show = offer.tavern.coins.show
    held = holdings.held(offer.tavern, who.id)
    amount = Input("amount", "Amount")
    last_had = f"Cashed out with {show(who.would_bring)}. A gift changes that figure."
    leaving = purse.cashing_out(offer, who.id, confirm=f"Cash {who.name} out?")
    return panel(
        "book",
        f"purse {who.id}",
        f"Games hold {show(held)} more." if held else "",
        last_had if who.away else "",
        "What you give or take goes on the recap. Setting a purse matches it to the sheet. "
        "Credit lets a purse go that far below nothing, and what is lost on it becomes a debt.",
        offer("Give", Give(person=who.id, amount=0), amount),
        offer("Take", Take(person=who.id, amount=0), amount),
        offer("Set purse", SetPurse(person=who.id, amount=held), amount),
        offer("Set credit", GiveCredit(person=who.id, amount=who.credit), amount),
        *(item for item in leaving if isinstance(item, Action)),
        borrowing.lend_to(offer, who.id),
        title=f"{who.name}: {show(who.purse)}",
        more="Lend them coin, or pawn something",
    )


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
            required=False,
            kind="lines",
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
    offer, name = Offers(tavern, GM), names.unused_name(tavern)
    usual = f"what they last had, or {tavern.coins.show(usual_purse(tavern))}"
    brings = Input("brings", "Brings", hint=usual, required=False)
    starts_with = Input(
        "purse", "Purse", hint=tavern.coins.main.show(ready_cast.NPC_PURSE), required=False
    )
    npc = Input("name", "An NPC’s name"), _style(DEFAULT_STYLE), starts_with
    return panel(
        "book",
        "newcomers",
        offer("Add player", Arrive(name=name), Input("name", "A player’s name"), brings),
        offer("Add NPC", cast.AddNpc(name=name), *npc),
        title="Add someone",
    )
