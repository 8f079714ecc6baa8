"""Who sits at a table, its switches, and the way to the other tables."""

from typing import NamedTuple

from taverndice.core.styles import DEFAULT_STYLE, STYLES
from taverndice.core.text import listed
from taverndice.live.actions import Action, Input, Link, Offers, Panels, Row, panel, row
from taverndice.live.panels import choices
from taverndice.live.viewers import Viewer
from taverndice.tavern.economy import visits
from taverndice.tavern.people import characters, names, ready_cast
from taverndice.tavern.people.characters import Member
from taverndice.tavern.people.players import UseRealDice
from taverndice.tavern.play.bets.pausing import PauseForBets
from taverndice.tavern.play.evening.friends import SeatFriends, TableRealDice
from taverndice.tavern.play.evening.table_setup import Hurry, TableLimits
from taverndice.tavern.play.tables import formats, tables
from taverndice.tavern.play.tables.seating import HandOver, Leave, Seat, Sit
from taverndice.tavern.rows import table_rows
from taverndice.tavern.tavern import GM, Tavern, tracked

NPCS_OFFERED = 24
OTHERS_LISTED = 24  # in a huge campaign, the latest to come in


@tracked
def panels(tavern: Tavern, viewer: Viewer, table_id: int) -> Panels:
    if viewer.is_gm:
        return _terms(tavern, table_id)
    me = viewer.person
    if not me:
        return ()
    offer = Offers(tavern, me)
    sitter = tables.sitter(tavern, table_id, me)
    away = HandOver(table=table_id, person=me, style=DEFAULT_STYLE)
    pause = _pause(offer, table_id)
    in_view = not sitter and _could_miss_a_bet(tavern, me, table_id)
    return panel("bets", "pause", pause if in_view else None) + panel(
        "menu",
        "seat",
        None if in_view else pause,
        offer("Let an NPC play for me", away) if sitter and not sitter.stand_in else None,
        offer("Leave this table", Leave(table=table_id, person=me)) if sitter else None,
        Link("Other tables", "play?table=0"),
    )


def _could_miss_a_bet(tavern: Tavern, onlooker: int, table_id: int) -> bool:
    """Against a house, a player's pick and its roll are one tap, which leaves no time to bet."""
    at = tables.table(tavern, table_id)
    if at.terms.pauses or onlooker == at.terms.banker or not at.rules.banked:
        return False
    return any(who.kind == "player" for who in at.seated)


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
    here = [who.id for who in at.company] if at else []
    others = [who for who in characters.visitors(tavern) if who not in here]
    shown = here + others[-OTHERS_LISTED:]
    unlisted = len(others) - OTHERS_LISTED
    return Party(
        members=tuple((who, _member(tavern, who, table_id)) for who in shown),
        more=Link(f"{unlisted} more", "gm/people") if unlisted > 0 else None,
    )


@tracked
def _member(tavern: Tavern, person_id: int, table_id: int | None) -> Row:
    who = characters.person(tavern, person_id)
    offer = Offers(tavern, GM)
    notes, actions = _standing(offer, who.member, table_id)
    if who.kind == "player":
        dice = "Back to virtual dice" if who.real_dice else "Allow real dice"
        real = UseRealDice(person=who.id, real=not who.real_dice)
        actions.insert(0, offer(dice, real, look="quiet"))
    if who.real_dice:
        notes.append("real dice")
    purse = tavern.coins.show(who.purse)
    link = f"gm/people?person={who.id}"
    return row(
        who.name, *actions, text=", ".join(notes), figure=purse, link=link, emblem=who.member.emblem
    )


def _standing(
    offer: Offers, who: Member, table_id: int | None
) -> tuple[list[str], list[Action | None]]:
    """Where someone is, and what can be done about that."""
    seats = tables.tables_of(offer.tavern, who.id)
    elsewhere = [f"at table {seats[0]}"] if seats else []
    if not table_id:
        return elsewhere, []
    if table_id not in seats:
        sit = offer("Seat here", Sit(table=table_id, person=who.id), look="quiet")
        return elsewhere or ["not seated"], [sit]
    sitter = tables.sitter(offer.tavern, table_id, who.id)
    if not sitter:
        return ["banks"], []
    unseat = offer("Unseat", Leave(table=table_id, person=who.id), look="quiet")
    if sitter.stand_in:
        back = offer("Hand back", HandOver(table=table_id, person=who.id), look="quiet")
        return ["an NPC plays"], [back, unseat]
    hand = HandOver(table=table_id, person=who.id, style=DEFAULT_STYLE)
    plays_as = [STYLES[who.style]] if who.style else []
    return plays_as, [offer("Hand to an NPC", hand, look="quiet"), unseat]


class Newcomers(NamedTuple):
    title: str
    cast: Panels
    by_name: Action | None
    friends: Action | None  # several by name, for a form that has a row for each

    @property
    def panels(self) -> Panels:
        return panel("table", "newcomers", self.by_name, title=self.title) + self.cast


@tracked
def newcomers(tavern: Tavern, table_id: int) -> Newcomers:
    at = tables.table(tavern, table_id)
    offer = Offers(tavern, GM)
    fixed = formats.of(tavern, at).fixed_seats  # then newcomers look on, and bet
    here = {who.name for who in at.company}
    absent = [(name, style) for name, style in choices.npcs(tavern).items() if name not in here]
    has_own = not all(map(ready_cast.has, choices.npcs(tavern)))

    def seat(name: str, style: str) -> Action | None:
        behind_own = has_own and ready_cast.has(name)
        command = Seat(table=at.id, name=name)
        return offer(f"+ {name}", command, look="quiet", detail=STYLES[style], folded=behind_own)

    cast = [] if fixed else [seat(name, style) for name, style in absent[:NPCS_OFFERED]]
    known = tuple((name, name) for _, name in choices.gamblers(tavern))
    name = Input("name", "Someone with no phone", hint="Name", choices=known)
    usual = tavern.coins.show(visits.usual_purse(tavern))
    brings = Input("brings", "Brings", hint=f"what they last had, or {usual}", required=False)
    example = names.unused_name(tavern)
    friends = SeatFriends(table=at.id, names=[example])
    return Newcomers(
        title="Bring in an onlooker" if fixed else "Seat someone",
        cast=panel("table", "cast", *cast, more="The ready cast"),
        by_name=offer("Seat", Seat(table=at.id, name=example), name, brings),
        friends=offer("Seat", friends, name._replace(name="names"), brings),
    )


@tracked
def switches(tavern: Tavern, table_id: int) -> tuple[Action, ...]:
    at = tables.table(tavern, table_id)
    offer = Offers(tavern, GM)
    haste = None
    if any(sitter.style for sitter in at.sitters.values()):
        label = "Slow the NPCs" if at.terms.hurried else "Hurry the NPCs"
        haste = offer(label, Hurry(table=table_id, on=not at.terms.hurried))
    own = [who.real_dice for who in at.seated if who.kind == "player"]
    real = all(own) if own else table_rows.rolls_real_dice(tavern, table_id)
    label = "We roll on screen" if real else "We roll real dice"
    return tuple(filter(None, (haste, offer(label, TableRealDice(table=table_id, real=not real)))))


@tracked
def _terms(tavern: Tavern, table_id: int) -> Panels:
    offer = Offers(tavern, GM)
    rules = tables.terms(tavern, table_id).rules
    limits = choices.limits(tavern, rules.min_bet, rules.max_bet)
    set_limits = offer("Set limits", TableLimits(table=table_id), *limits)
    return panel("settings", "terms", _pause(offer, table_id), set_limits)


@tracked
def table_links(tavern: Tavern) -> tuple[Link, ...]:
    """The game master's way between tables, where there are several."""
    every = table_rows.open_tables(tavern)
    if len(every) < 2:
        return ()
    return tuple(Link(f"{at}. {tables.terms(tavern, at).title}", f"gm?table={at}") for at in every)


@tracked
def lobby(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    if table_id or not viewer.person or characters.person(tavern, viewer.person).away:
        return ()
    if rows := [_listing(tavern, at) for at in table_rows.open_tables(tavern)]:
        return panel("lobby", "lobby", *rows, title="Pick a table")
    return panel("lobby", "lobby", "You’re in. Waiting for a table to open…")


@tracked
def _listing(tavern: Tavern, table_id: int) -> Row:
    at = tables.table(tavern, table_id)
    seated = listed(who.name for who in at.seated)
    stake = tavern.coins.show(at.terms.stake)
    return row(
        at.terms.title, text=seated or "nobody yet", figure=stake, link=f"play?table={at.id}"
    )
