"""Everyone's purse, and the game master's changes to one person."""

from collections.abc import Mapping

from taverndice.core.styles import DEFAULT_STYLE
from taverndice.live.actions import Input, Offers, Panels, panel, row
from taverndice.live.panels.choices import STYLE_CHOICES
from taverndice.tavern import ledger
from taverndice.tavern.economy import visits
from taverndice.tavern.economy.purses import Give, GiveCredit, SetPurse, Take
from taverndice.tavern.economy.recaps import CashOut
from taverndice.tavern.people import access, cast, characters
from taverndice.tavern.people.characters import Person, Rename, Retire, UseRealDice
from taverndice.tavern.play.seating import Remove
from taverndice.tavern.tavern import GM, Tavern

MOODS = {"won": "On winning", "lost": "On losing", "jackpot": "On a big win"}


def panels(tavern: Tavern, asked: Mapping[str, int]) -> Panels:
    offer, coins = Offers(tavern, GM), tavern.coins
    everyone, held = characters.everyone(tavern, retired=True), ledger.held(tavern)
    chosen = [_person(offer, who) for who in everyone if who.id == asked.get("person")]
    rows = (
        row(it.name, text=it.notes(coins), figure=coins.show(it.purse), link=f"?person={it.id}")
        for it in everyone
    )
    holding = f"Open games and side bets hold {coins.show(held)}." * bool(held)
    usual, npc = coins.show(visits.usual_purse(tavern)), coins.main.show(cast.NPC_PURSE)
    player_keys = (Input("name", "A player’s name"), Input("brings", "Brings", "", usual, False))
    npc_keys = (
        Input("name", "An NPC’s name"),
        _style(None),
        Input("purse", "Purse", "", npc, False),
    )
    add = (
        offer("Add player", visits.Arrive(name="A stranger"), *player_keys),
        offer("Add NPC", cast.AddNpc(name="A stranger"), *npc_keys),
    )
    return (
        sum(chosen, ())
        + panel("sheet", "purses", holding, *rows, title="Purses")
        + panel("sheet", "add", *add, title="Add someone")
    )


def _style(chosen: str | None) -> Input:
    return Input("style", "Plays as", chosen or DEFAULT_STYLE, "", False, "choice", STYLE_CHOICES)


def _person(offer: Offers, who: Person) -> Panels:
    tavern, amount = offer.tavern, Input("amount", "Amount")
    example = characters.held(tavern, who.id) + abs(who.purse)
    patter = (
        Input(
            f"patter.{mood}",
            f"{label}, a line each",
            "\n".join(who.lines.get(mood, [])),
            "",
            False,
            "lines",
        )
        for mood, label in MOODS.items()
    )
    dice = "Switch to virtual dice" if who.real_dice else "Allow real dice"
    return panel(
        "sheet",
        f"person {who.id}",
        "What you give or take goes on the recap. Setting a purse matches it to the sheet. "
        "Credit lets a purse go that far below nothing.",
        offer("Give", Give(person=who.id, amount=1), amount),
        offer("Take", Take(person=who.id, amount=0), amount),
        offer("Set purse", SetPurse(person=who.id, amount=example), amount),
        offer("Set credit", GiveCredit(person=who.id, amount=example), amount),
        offer("Rename", Rename(person=who.id, name=who.name), Input("name", "Name", who.name)),
        offer("Save style and patter", cast.Recast(person=who.id), _style(who.style), *patter),
        offer(dice, UseRealDice(person=who.id, real=not who.real_dice))
        if who.kind == "player"
        else None,
        offer("Cash out", CashOut(person=who.id)),
        offer("Remove their phone", Remove(person=who.id))
        if who.id in access.with_phones(tavern)
        else None,
        offer(
            "Bring back" if who.retired else "Retire", Retire(person=who.id, back=bool(who.retired))
        ),
        title=f"{who.name}: {tavern.coins.show(who.purse)}",
    )
