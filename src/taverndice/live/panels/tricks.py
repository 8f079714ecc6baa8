"""Tricks: the switch, a cheat's control, and the game master's eye on them."""

from taverndice.core.numbers import show_percent
from taverndice.core.tricks import PENALTIES, Trick
from taverndice.live.actions import Action, Input, Offers, Panels, panel, row
from taverndice.live.spotlight import on_show, own_game
from taverndice.live.viewers import Viewer
from taverndice.tavern.people import characters, places, traits
from taverndice.tavern.people.traits import SetHabit, SetTraits
from taverndice.tavern.play.cheating import tricks
from taverndice.tavern.play.cheating.tricks import AllowTricks, PutAway, Ready
from taverndice.tavern.play.tables import matches, tables
from taverndice.tavern.tavern import GM, Tavern, tracked

KINDS: dict[Trick, str] = {"switch": "roll twice, keep the better", "nudge": "turn a die one pip"}


def panels(tavern: Tavern, viewer: Viewer, table_id: int) -> Panels:
    allowed = tricks.allowed(tavern, table_id)
    if not viewer.is_gm:
        return _own(tavern, viewer.person, table_id) if allowed and viewer.person else ()
    if not allowed:
        return _switch(tavern, table_id)
    return _switch(tavern, table_id) + _watch(tavern, table_id) + _traits(tavern, table_id)


@tracked
def _switch(tavern: Tavern, table_id: int) -> Panels:
    allowed = tricks.allowed(tavern, table_id)
    label, switch = (
        "Forbid tricks" if allowed else "Allow tricks",
        AllowTricks(table=table_id, allowed=not allowed),
    )
    return panel("settings", "tricks", Offers(tavern, GM)(label, switch))


def _trait_inputs(required: bool) -> tuple[Input, Input]:
    return (
        Input("sleight", "Sleight (of Hand)", hint="+3", required=required),
        Input("notice", "Notice (passive Perception)", hint="12", required=required),
    )


@tracked
def _own(tavern: Tavern, me: int, table_id: int) -> Panels:
    offer, mine, game = Offers(tavern, me), traits.of(tavern, me), own_game(tavern, me, table_id)
    sure = {"confirm": "You give these once. Are they right?", "folded": True}
    once = offer("Save them", SetTraits(person=me), *_trait_inputs(True), **sure)
    told = f"Your sleight is {mine.sleight:+} and your notice {mine.notice}."
    items: list[str | Action | None] = ["Once a game, you may ready a trick for your next roll."]
    if game and me in (seats := matches.owner_ids(tavern, game)):
        items = _control(offer, game, seats.index(me)) or items
    return panel(
        "secret",
        "tricks",
        told,
        *items,
        once,
        title="Under the table",
        more="Give your own sleight and notice",
    )


def _control(offer: Offers, game: int, seat: int) -> list[str | Action | None]:
    playing = matches.match(offer.tavern, game)
    if playing.ended:
        return []
    if trick := tricks.readied(offer.tavern, game, seat):
        if trick.played:
            return [f"You have played your {trick.kind} in this game."]
        put_away = offer("Think better of it", PutAway(game=game, seat=seat), look="quiet")
        return [f"Your {trick.kind} is ready for your next roll.", put_away]
    sleight, each = traits.of(offer.tavern, offer.actor).sleight, []
    for kind, does in KINDS.items():
        detail = f"{does} · d20{sleight - PENALTIES[kind]:+}".replace("-", "−")
        each.append(offer(kind.capitalize(), Ready(game=game, seat=seat, kind=kind), detail=detail))
    return [offer.why_not or "Once a game, for your next roll:", *each]


@tracked
def _watch(tavern: Tavern, table_id: int) -> Panels:
    """Every trick in the games on show. Those with no phone cheat through the game master."""
    offer, games = Offers(tavern, GM), on_show(tavern, table_id)
    truth = [line for game in games for line in tricks.truth(tavern, game)]
    rows = []
    for playing in (matches.match(tavern, game) for game in games):
        for seat in () if playing.ended else playing.rollers:
            game, trick = playing.id, tricks.readied(tavern, playing.id, seat)
            each = [offer(it.capitalize(), Ready(game=game, seat=seat, kind=it)) for it in KINDS]
            each.append(offer("Put it away", PutAway(game=game, seat=seat), look="quiet"))
            state = f"has {'played' if trick.played else 'readied'} a {trick.kind}" if trick else ""
            rows.append(row(playing.names[seat], *each, text=state))
    told = truth[-5:] or ["Nobody has cheated in this game."]
    return panel("secret", "tricks", *told, *rows, title="Tricks")


@tracked
def _traits(tavern: Tavern, table_id: int) -> Panels:
    offer, place = Offers(tavern, GM), tables.terms(tavern, table_id).place
    ids = dict.fromkeys((*tricks.onlookers(tavern, table_id), place))
    near, share = (
        [characters.member(tavern, who) for who in ids],
        places.crookedness(tavern, place).share,
    )
    rows = []
    for who in near:
        sleight, notice, habit = traits.of(tavern, who.id)
        told = f"sleight {sleight:+}, notice {notice}" + f", tries a {habit} by habit" * bool(habit)
        crooked = f", {show_percent(share)} crooked" * bool(share and who.id == place)
        rows.append(row(who.name, text=told + crooked))
    anyone = Input("person", "Who", kind="choice", choices=tuple((it.id, it.name) for it in near))
    npcs = tuple((it.id, it.name) for it in near if it.kind == "npc")
    habits = (("none", "nothing"), *((kind, f"a {kind}") for kind in KINDS))
    habit_keys = (
        Input("person", "NPC", kind="choice", choices=npcs),
        Input("habit", "By habit, tries", kind="choice", choices=habits),
    )
    switches = Input("share", "Rolls that this place switches", show_percent(share))
    return panel(
        "secret",
        "traits",
        *rows,
        offer("Set traits", SetTraits(person=place), anyone, *_trait_inputs(False), folded=True),
        offer("Set habit", SetHabit(person=npcs[0][0]), *habit_keys, folded=True) if npcs else None,
        offer(
            "Set share", places.SetCrooked.read({"place": place, "share": 0}), switches, folded=True
        ),
        title="Sleight and notice",
        more="Change them, or make the place crooked",
    )
