"""Who sits at a table, its switches, and the way to the other tables."""

from typing import NamedTuple

from taverndice.core.styles import DEFAULT_STYLE, STYLES
from taverndice.core.text import listed
from taverndice.live.actions import Action, Input, Link, Offers, Panels, Row, panel, row
from taverndice.live.panels import choices
from taverndice.live.viewers import Viewer
from taverndice.tavern.people import characters, names, ready_cast
from taverndice.tavern.people.players import UseRealDice
from taverndice.tavern.play.bets.pausing import PauseForBets
from taverndice.tavern.play.dealing.start_and_end import CloseTable
from taverndice.tavern.play.evening.table_setup import Hurry, TableLimits
from taverndice.tavern.play.tables import formats, matches, tables
from taverndice.tavern.play.tables.seating import HandOver, Leave, Seat, Sit
from taverndice.tavern.tavern import GM, Tavern, tracked

NPCS_OFFERED = 24
OTHERS_LISTED = 24  # in a huge campaign, the latest to come in


@tracked
def panels(tavern: Tavern, viewer: Viewer, table_id: int) -> Panels:
    if viewer.is_gm:
        return _terms(tavern, table_id)
    if not (me := viewer.person):
        return ()
    offer, sitter = Offers(tavern, me), tables.sitter(tavern, table_id, me)
    away = HandOver(table=table_id, person=me, style=DEFAULT_STYLE)
    terms, pause = tables.terms(tavern, table_id), _pause(offer, table_id)
    # Against a house, a pick and its roll are one tap, which leaves an onlooker no time to bet.
    in_view = terms.rules.banked and not (terms.pauses or sitter or me == terms.banker)
    return panel("bets", "pause", pause if in_view else None) + panel(
        "menu",
        "seat",
        None if in_view else pause,
        offer("Let an NPC play for me", away) if sitter and not sitter.stand_in else None,
        offer("Leave this table", Leave(table=table_id, person=me)) if sitter else None,
        Link("Other tables", "play?table=0"),
    )


def _pause(offer: Offers, table_id: int) -> Action | None:
    pauses = tables.terms(offer.tavern, table_id).pauses
    label = "Stop pausing for side bets" if pauses else "Pause for side bets"
    return offer(label, PauseForBets(table=table_id, pauses=not pauses))


class Party(NamedTuple):
    members: tuple[tuple[int, Row], ...]  # each one's id, and their line
    more: Link | None  # to those who are not listed

    @property
    def panels(self) -> Panels:
        rows = [line for _, line in self.members]
        told = "" if rows else "Nobody is here."
        return panel("table", "party", told, *rows, self.more, title="Who is here")


@tracked
def party(tavern: Tavern, table_id: int | None) -> Party:
    """Those at this table, then whoever else has joined."""
    at = tables.table(tavern, table_id) if table_id else None
    here = [who.id for who in (at.house, *at.seated) if who] if at else []
    others = [who for who in characters.visitors(tavern) if who not in here]
    shown = here + others[-OTHERS_LISTED:]
    unlisted = len(others) - OTHERS_LISTED
    return Party(
        members=tuple((who, _member(tavern, who, table_id)) for who in shown),
        more=Link(f"{unlisted} more", "gm/people") if unlisted > 0 else None,
    )


@tracked
def _member(tavern: Tavern, person_id: int, table_id: int | None) -> Row:
    who, offer = characters.person(tavern, person_id), Offers(tavern, GM)
    dice = "Back to virtual dice" if who.real_dice else "Allow real dice"
    real = UseRealDice(person=who.id, real=not who.real_dice)
    actions = [offer(dice, real, look="quiet") if who.kind == "player" else None]
    seats, stand_in = tables.tables_of(tavern, who.id), None
    if not (table_id and table_id in seats):
        where = f"at table {seats[0]}" if seats else "not seated" * bool(table_id)
        if table_id:
            actions += [offer("Seat here", Sit(table=table_id, person=who.id), look="quiet")]
    elif sitter := tables.table(tavern, table_id).sitters.get(who.id):
        where, stand_in = STYLES.get(who.style or "", ""), sitter.stand_in
        hand = HandOver(table=table_id, person=who.id, style=None if stand_in else DEFAULT_STYLE)
        actions += [
            offer("Hand back" if stand_in else "Hand to an NPC", hand, look="quiet"),
            offer("Unseat", Leave(table=table_id, person=who.id), look="quiet"),
        ]
    else:
        where = "banks"
    notes = (where, "an NPC plays" * bool(stand_in), "real dice" * who.real_dice)
    text, purse = ", ".join(filter(None, notes)), tavern.coins.show(who.purse)
    return row(who.name, *actions, text=text, figure=purse, link=f"gm/people?person={who.id}")


@tracked
def newcomers(tavern: Tavern, table_id: int) -> Panels:
    at, offer = tables.table(tavern, table_id), Offers(tavern, GM)
    fixed = formats.of(tavern, at).fixed_seats  # then newcomers look on, and bet
    here = {who.name for who in (*at.seated, at.house) if who}
    absent = [(name, style) for name, style in choices.npcs(tavern).items() if name not in here]
    cast = [] if fixed else absent[:NPCS_OFFERED]
    known = tuple((name, name) for _, name in choices.gamblers(tavern))
    by_name = (
        Input("name", "Someone with no phone", hint="Name", choices=known),
        Input("brings", "Brings", hint="as before", required=False),
    )
    has_own = not all(map(ready_cast.has, choices.npcs(tavern)))

    def seat(name: str, style: str) -> Action | None:
        behind_own = has_own and ready_cast.has(name)
        command = Seat(table=at.id, name=name)
        return offer(f"+ {name}", command, look="quiet", detail=STYLES[style], folded=behind_own)

    return panel(
        "table",
        "newcomers",
        *(seat(name, style) for name, style in cast),
        offer("Seat", Seat(table=at.id, name=names.unused_name(tavern)), *by_name),
        title="Bring in an onlooker" if fixed else "Seat someone",
        more="The ready cast",
    )


@tracked
def switches(tavern: Tavern, table_id: int) -> tuple[Action, ...]:
    offer, at = Offers(tavern, GM), tables.table(tavern, table_id)
    haste = None
    if any(sitter.style for sitter in at.sitters.values()):
        label = "Slow the NPCs" if at.terms.hurried else "Hurry the NPCs"
        haste = offer(label, Hurry(table=table_id, on=not at.terms.hurried))
    return tuple(filter(None, (haste, _pause(offer, table_id))))


@tracked
def _terms(tavern: Tavern, table_id: int) -> Panels:
    offer, rules = Offers(tavern, GM), tables.terms(tavern, table_id).rules
    under_way = matches.open_games(tavern, table_id)
    sure = "Close the table, and abandon the game on it?" if under_way else ""
    limits = choices.limits(tavern, rules.min_bet, rules.max_bet)
    return panel(
        "settings",
        "terms",
        offer("Set limits", TableLimits(table=table_id), *limits),
        offer("Close the table", CloseTable(table=table_id), confirm=sure),
    )


@tracked
def table_links(tavern: Tavern) -> tuple[Link, ...]:
    """The game master's way between tables, where there are several."""
    every = tables.open_tables(tavern)
    if len(every) < 2:
        return ()
    return tuple(Link(f"{at}. {tables.terms(tavern, at).title}", f"gm?table={at}") for at in every)


@tracked
def lobby(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    if table_id or not viewer.person or characters.person(tavern, viewer.person).away:
        return ()
    if rows := [_listing(tavern, it) for it in tables.open_tables(tavern)]:
        return panel("lobby", "lobby", *rows, title="Pick a table")
    return panel("lobby", "lobby", "You’re in. Waiting for a table to open…")


@tracked
def _listing(tavern: Tavern, table_id: int) -> Row:
    at = tables.table(tavern, table_id)
    who, stake = listed(it.name for it in at.seated), tavern.coins.show(at.terms.stake)
    return row(at.terms.title, text=who or "nobody yet", figure=stake, link=f"play?table={at.id}")
