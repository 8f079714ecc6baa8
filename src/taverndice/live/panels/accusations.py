"""What witnesses may say, and the game master's ruling."""

from taverndice.core.tricks import Ruling
from taverndice.core.wording import results
from taverndice.live.actions import Action, Input, Offers, Panels, panel
from taverndice.live.spotlight import on_show
from taverndice.live.viewers import Viewer
from taverndice.tavern.people import characters
from taverndice.tavern.play.cheating import tricks
from taverndice.tavern.play.dealing import rulings
from taverndice.tavern.play.dealing.rulings import Accuse, KeepQuiet, Rule
from taverndice.tavern.play.tables import matches, tables
from taverndice.tavern.store.events import worded
from taverndice.tavern.tavern import GM, Tavern, tracked

RULINGS: dict[Ruling, str] = {"forfeit": "Forfeit", "void": "Void the game", "dismiss": "Dismiss"}


@tracked
def panels(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    found: Panels = ()
    if viewer.is_gm or table_id:
        for game in rulings.waiting_at(tavern, None if viewer.is_gm else table_id):
            found += _charge(tavern, game, viewer.is_gm)
    if viewer.person:
        found += _seen(tavern, viewer.person, viewer.person)
    if viewer.actor is None or not (table_id and tricks.allowed(tavern, table_id)):
        return found
    if viewer.person:
        return found + _suspicions(tavern, viewer.person, table_id)
    for who in tricks.onlookers(tavern, table_id):
        if characters.member(tavern, who).kind != "player":
            found += _seen(tavern, GM, who)
    return found + _for_anyone(tavern, table_id)


@tracked
def _charge(tavern: Tavern, game: int, to_gm: bool) -> Panels:
    played = matches.match(tavern, game)
    assert played.accusation
    who = characters.member(tavern, played.accusation.accuser).name
    accused = rulings.accused(tavern, played, played.accusation.seat)
    title = worded("accuses", {"who": who, "accused": accused}, tavern.coins)
    told = (
        "The truth and the ruling are among your secrets."
        if to_gm
        else "The game master will rule."
    )
    return panel("notice", f"accusation {game}", told, title=title, game=game)


@tracked
def to_rule_on(tavern: Tavern) -> Panels:
    """From every table, whichever the game master is looking at."""
    games = rulings.waiting_at(tavern, None)
    return tuple(ruling for game in games for ruling in _ruling(tavern, game))


@tracked
def _ruling(tavern: Tavern, game: int) -> Panels:
    played, offer = matches.match(tavern, game), Offers(tavern, GM)
    assert played.accusation
    items: list[str | Action] = []
    for ruling, label in RULINGS.items():
        nets = played._replace(accusation=played.accusation._replace(ruling=ruling)).net
        pays = results(list(zip(played.names, nets, strict=True)), tavern.coins)
        detail = {"void": "the stakes go back", "dismiss": "the game stands"}.get(ruling, pays)
        items.append(offer(label, Rule(game=game, ruling=ruling), detail=detail) or offer.why_not)
    truth = tricks.truth(tavern, game) or ("Nobody has cheated in this game.",)
    title = f"Rule on {rulings.accused(tavern, played, played.accusation.seat)}"
    return panel("secret", f"ruling {game}", *truth, *dict.fromkeys(items), title=title)


@tracked
def _seen(tavern: Tavern, actor: int, person: int) -> Panels:
    """A player is asked on their own phone. For an NPC or a place, the game master is."""
    offer, found = Offers(tavern, actor), Panels()
    for _, game, cheat in rulings.sightings(tavern, person):
        name, key = characters.member(tavern, cheat).name, f"seen {person} {game} {cheat}"
        charge = Accuse(person=person, game=game, seat=rulings.seat_of(tavern, game, cheat))
        if not (accuse := offer(f"Accuse {name}", charge, look="main")):
            continue
        witness = characters.member(tavern, person).name if actor == GM else "You"
        label = "Let it pass" if actor == GM else "Keep it to myself"
        quiet = offer(label, KeepQuiet(person=person, game=game, cheat=cheat))
        title = f"{witness} saw {name} cheat"
        found += panel("secret", key, accuse, quiet, title=title, urgent=True)
    return found


@tracked
def _suspects(tavern: Tavern, game: int) -> dict[int | None, str]:
    """Every seat, and the place, whether or not it is crooked."""
    played = matches.match(tavern, game)
    place = rulings.seat_of(tavern, game, tables.terms(tavern, played.table.id).place)
    return {
        seat: rulings.accused(tavern, played, seat) for seat in (*range(len(played.owners)), place)
    }


@tracked
def _suspicions(tavern: Tavern, me: int, table_id: int) -> Panels:
    """It takes no proof. Of several games against one house, each name is offered once."""
    offer, actions = Offers(tavern, me), dict[str, Action | None]()
    games = sorted(
        on_show(tavern, table_id), key=lambda it: (me not in matches.owner_ids(tavern, it), -it)
    )
    for game in games:
        for seat, name in _suspects(tavern, game).items():
            charge, sure = Accuse(person=me, game=game, seat=seat), f"Accuse {name}, aloud?"
            actions[name] = actions.get(name) or offer(f"Accuse {name}", charge, confirm=sure)
    return panel("subject", "accuse", *actions.values(), title="Call out a cheat")


@tracked
def _for_anyone(tavern: Tavern, table_id: int) -> Panels:
    """For an NPC who only suspects, and for those who have no phone."""
    offer, actions = Offers(tavern, GM), []
    near = [characters.member(tavern, who) for who in tricks.onlookers(tavern, table_id)]
    for game in on_show(tavern, table_id):
        suspects = _suspects(tavern, game)
        each = (Accuse(person=who.id, game=game, seat=seat) for who in near for seat in suspects)
        example = next((it for it in each if not tavern.refusal(it, GM)), None)
        keys = (
            Input("person", "Who", kind="choice", choices=tuple((it.id, it.name) for it in near)),
            Input(
                "seat",
                "Accuses",
                kind="choice",
                required=False,
                choices=tuple(
                    ("" if seat is None else seat, name) for seat, name in suspects.items()
                ),
            ),
        )
        if example:
            actions.append(offer(f"Accuse, in {suspects[0]}’s game", example, *keys, folded=True))
    return panel(
        "secret", "accuse", *actions, title="Accuse", more="For an NPC, or someone with no phone"
    )
