"""Who sits at a table, its switches, and the way to the other tables."""

from taverndice.core.styles import DEFAULT_STYLE, STYLES
from taverndice.core.text import listed
from taverndice.live.actions import Action, Input, Link, Offers, Panels, Row, panel, row
from taverndice.live.panels import choices
from taverndice.live.viewers import Viewer
from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import UseRealDice
from taverndice.tavern.play import formats, matches, tables
from taverndice.tavern.play.seating import HandOver, Leave, Seat
from taverndice.tavern.play.side_bets import PauseForBets
from taverndice.tavern.play.start_and_end import CloseTable
from taverndice.tavern.play.table_setup import Hurry
from taverndice.tavern.tavern import GM, Tavern, tracked

NPCS_OFFERED = 12


@tracked
def panels(tavern: Tavern, viewer: Viewer, table_id: int) -> Panels:
    if viewer.is_gm:
        return (
            _sitters(tavern, table_id) + _newcomers(tavern, table_id) + _switches(tavern, table_id)
        )
    if not (me := viewer.person):
        return ()
    offer, sitter = Offers(tavern, me), tables.table(tavern, table_id).sitters.get(me)
    away = HandOver(table=table_id, person=me, style=DEFAULT_STYLE)
    return panel(
        "menu",
        "seat",
        _pause(offer, table_id),
        offer("Let an NPC play for me", away) if sitter and not sitter.stand_in else None,
        offer("Leave this table", Leave(table=table_id, person=me)) if sitter else None,
        Link("Other tables", "/play?table=0"),
    )


def _pause(offer: Offers, table_id: int) -> Action | None:
    pauses = tables.terms(offer.tavern, table_id).pauses
    label = "Stop pausing for side bets" if pauses else "Pause for side bets"
    return offer(label, PauseForBets(table=table_id, pauses=not pauses))


@tracked
def _sitters(tavern: Tavern, table_id: int) -> Panels:
    at, offer, show = tables.table(tavern, table_id), Offers(tavern, GM), tavern.coins.show
    rows = [row(at.house.name, text="banks", figure=show(at.house.purse))] if at.house else []
    for sitter in at.sitters.values():
        who, style = sitter.person, None if sitter.stand_in else DEFAULT_STYLE
        dice = "Back to virtual dice" if who.real_dice else "Allow real dice"
        hand = "Hand to an NPC" if style else "Hand back"
        real = UseRealDice(person=who.id, real=not who.real_dice)
        actions = (
            offer(dice, real, look="quiet") if who.kind == "player" else None,
            offer(hand, HandOver(table=at.id, person=who.id, style=style), look="quiet"),
            offer("Unseat", Leave(table=at.id, person=who.id), look="quiet"),
        )
        link = f"/gm/people?person={who.id}"
        rows.append(row(who.name, *actions, figure=show(who.purse), link=link))
    return panel("table", "sitters", *rows, title="At the table")


@tracked
def _newcomers(tavern: Tavern, table_id: int) -> Panels:
    at, offer = tables.table(tavern, table_id), Offers(tavern, GM)
    if formats.of(tavern, at).fixed_seats:
        return ()
    here = {who.name for who in (*at.seated, at.house) if who}
    cast = [it for it in choices.npcs(tavern).items() if it[0] not in here][:NPCS_OFFERED]
    known = tuple((name, name) for _, name in choices.gamblers(tavern))
    by_name = (
        Input("name", "Seat someone with no phone", hint="Name", choices=known),
        Input("brings", "Brings", hint="what they last had", required=False),
    )
    return panel(
        "table",
        "newcomers",
        *(
            offer(f"+ {name}", Seat(table=at.id, name=name), look="quiet", detail=STYLES[style])
            for name, style in cast
        ),
        offer("Seat", Seat(table=at.id, name="A stranger"), *by_name),
    )


@tracked
def _switches(tavern: Tavern, table_id: int) -> Panels:
    offer, hurried = Offers(tavern, GM), tables.terms(tavern, table_id).hurried
    sure = "Close the table, and abandon the game on it?"
    sure *= bool(matches.open_games(tavern, table_id))
    haste = "Let the NPCs take their time" if hurried else "Hurry the NPCs"
    return panel(
        "table",
        "switches",
        _pause(offer, table_id),
        offer(haste, Hurry(table=table_id, on=not hurried)),
        offer("Close the table", CloseTable(table=table_id), confirm=sure),
    )


@tracked
def lobby(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    if viewer.is_gm:
        every = tables.open_tables(tavern)
        links = (Link(f"{it}. {tables.terms(tavern, it).title}", f"/gm?table={it}") for it in every)
        return panel("lobby", "lobby", *links) if every[1:] else ()
    if table_id or not viewer.person or characters.person(tavern, viewer.person).away:
        return ()
    if rows := [_listing(tavern, it) for it in tables.open_tables(tavern)]:
        return panel("lobby", "lobby", *rows, title="Pick a table")
    return panel("lobby", "lobby", "You’re in. Waiting for a table to open…")


@tracked
def _listing(tavern: Tavern, table_id: int) -> Row:
    at = tables.table(tavern, table_id)
    who, stake = listed(it.name for it in at.seated), tavern.coins.show(at.terms.stake)
    return row(at.terms.title, text=who or "nobody yet", figure=stake, link=f"/play?table={at.id}")
