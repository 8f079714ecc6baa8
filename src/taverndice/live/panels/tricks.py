"""Tricks: the switch, a cheat's control, and the game master's eye on them."""

from taverndice.core.numbers import show_percent
from taverndice.core.tricks import PENALTIES, Trick
from taverndice.live.actions import Action, Input, Link, Offers, Panels, Row, panel, row
from taverndice.live.spotlight import on_show, own_game
from taverndice.live.viewers import Viewer
from taverndice.tavern.people import characters, places, traits
from taverndice.tavern.people.traits import SetHabit, SetTraits
from taverndice.tavern.play.cheating import tricks, witnesses
from taverndice.tavern.play.cheating.tricks import AllowTricks, PutAway, Ready
from taverndice.tavern.play.tables import matches, tables
from taverndice.tavern.rows import game_rows, table_rows
from taverndice.tavern.tavern import GM, Tavern, tracked

KINDS: dict[Trick, str] = {"switch": "roll twice, keep the better", "nudge": "turn a die one pip"}
LATEST = 3  # tricks that the game master is shown


@tracked
def panels(tavern: Tavern, viewer: Viewer, table_id: int) -> Panels:
    allowed = table_rows.allows_tricks(tavern, table_id)
    if not viewer.is_gm:
        return _own(tavern, viewer.person, table_id) if allowed and viewer.person else ()
    found = _switch(tavern, table_id)
    if allowed or places.crookedness(tavern, tables.terms(tavern, table_id).place).share:
        found += _watch(tavern, table_id) + _traits(tavern, table_id)
    return found


@tracked
def _switch(tavern: Tavern, table_id: int) -> Panels:
    allowed = table_rows.allows_tricks(tavern, table_id)
    label = "Forbid tricks" if allowed else "Allow tricks"
    switch = AllowTricks(table=table_id, allowed=not allowed)
    return panel("settings", "tricks", Offers(tavern, GM)(label, switch))


def _trait_inputs(required: bool) -> tuple[Input, Input]:
    return (
        Input("sleight", "Sleight (of Hand)", hint="+3", required=required),
        Input("notice", "Notice (passive Perception)", hint="12", required=required),
    )


@tracked
def _own(tavern: Tavern, me: int, table_id: int) -> Panels:
    offer = Offers(tavern, me)
    mine = traits.of(tavern, me)
    sure = {"confirm": "You give these once. Are they right?", "folded": True}
    once = offer("Save them", SetTraits(person=me), *_trait_inputs(True), **sure)
    told = f"Your sleight is {mine.sleight:+} and your notice {mine.notice}."
    items: list[str | Action | None] = ["Once a game, you may ready a trick for your next roll."]
    game = own_game(tavern, me, table_id)
    seats = game_rows.owner_ids(tavern, game) if game and game_rows.is_open(tavern, game) else ()
    if game and me in seats:
        trick = tricks.readied(tavern, game, seats.index(me))
        if trick and not trick.played:
            return _ready(offer, game, seats.index(me), trick.kind)
        items = _control(offer, game, seats.index(me))
    return panel(
        "secret",
        "tricks",
        told,
        *items,
        once,
        title="Under the table",
        more="Give your own sleight and notice",
    )


def _ready(offer: Offers, game: int, seat: int, kind: Trick) -> Panels:
    put_away = offer("Think better of it", PutAway(game=game, seat=seat), look="quiet")
    told = f"Your {kind} is ready for your next roll."
    return panel("secret", "trick ready", told, put_away, urgent=True)


def _control(offer: Offers, game: int, seat: int) -> list[str | Action | None]:
    if trick := tricks.readied(offer.tavern, game, seat):
        return [f"You have played your {trick.kind} in this game."]
    sleight = traits.of(offer.tavern, offer.actor).sleight
    each = []
    for kind, does in KINDS.items():
        detail = f"{does} · d20{sleight - PENALTIES[kind]:+}".replace("-", "−")
        each.append(offer(kind.capitalize(), Ready(game=game, seat=seat, kind=kind), detail=detail))
    return [offer.why_not or "Once a game, for your next roll:", *each]


@tracked
def _watch(tavern: Tavern, table_id: int) -> Panels:
    """Every trick in the games on show. Those with no phone cheat through the game master."""
    games = on_show(tavern, table_id)
    truth = [trick.words for game in games for trick in witnesses.truth(tavern, game)]
    told = truth[-LATEST:] or ["Nobody has cheated in this game."]
    rows = []
    if table_rows.allows_tricks(tavern, table_id):
        for game in game_rows.open_games(tavern, table_id):
            rows += [_cheat_for(tavern, game, seat) for seat in matches.match(tavern, game).rollers]
    return panel("secret", "tricks", *told, *rows, title="Tricks")


def _cheat_for(tavern: Tavern, game: int, seat: int) -> Row:
    offer = Offers(tavern, GM)
    each = [offer(kind.capitalize(), Ready(game=game, seat=seat, kind=kind)) for kind in KINDS]
    each.append(offer("Put it away", PutAway(game=game, seat=seat), look="quiet"))
    trick = tricks.readied(tavern, game, seat)
    state = f"has {'played' if trick.played else 'readied'} a {trick.kind}" if trick else ""
    return row(matches.match(tavern, game).names[seat], *each, text=state)


@tracked
def _traits(tavern: Tavern, table_id: int) -> Panels:
    offer = Offers(tavern, GM)
    place = tables.terms(tavern, table_id).place
    share = places.crookedness(tavern, place).share
    ids = dict.fromkeys((*witnesses.onlookers(tavern, table_id), place))
    near = [characters.member(tavern, who) for who in ids]
    rows = []
    for who in near:
        sleight, notice, habit = traits.of(tavern, who.id)
        told = f"sleight {sleight:+}, notice {notice}"
        if habit:
            told += f", tries a {habit} by habit"
        if share and who.id == place:
            told += f", {show_percent(share)} crooked"
        rows.append(row(who.name, text=told))
    anyone = Input(
        "person", "Who", kind="choice", choices=tuple((who.id, who.name) for who in near)
    )
    npcs = tuple((who.id, who.name) for who in near if who.kind == "npc")
    habits = (("none", "nothing"), *((kind, f"a {kind}") for kind in KINDS))
    habit_keys = (
        Input("person", "NPC", kind="choice", choices=npcs),
        Input("habit", "By habit, tries", kind="choice", choices=habits),
    )
    return panel(
        "secret",
        "traits",
        *rows,
        offer("Set traits", SetTraits(person=place), anyone, *_trait_inputs(False), folded=True),
        offer("Set habit", SetHabit(person=npcs[0][0]), *habit_keys, folded=True) if npcs else None,
        Link("How crooked this place is", f"gm/places?place={place}"),
        title="Sleight and notice",
        more="Change them",
    )
