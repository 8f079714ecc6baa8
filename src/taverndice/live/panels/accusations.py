"""Calling out a cheat, and the game master's ruling."""

from taverndice.core.text import counted, listed
from taverndice.core.tricks import Ruling
from taverndice.core.wording import results
from taverndice.live.actions import Action, Input, Offers, Panels, panel
from taverndice.live.panels import sightings
from taverndice.live.spotlight import on_show
from taverndice.live.viewers import Viewer
from taverndice.tavern.people import access, characters
from taverndice.tavern.people.characters import Member
from taverndice.tavern.play.cheating import accusing, witnesses
from taverndice.tavern.play.cheating.accusing import Accuse
from taverndice.tavern.play.dealing.rulings import Rule
from taverndice.tavern.play.tables import matches
from taverndice.tavern.rows import accusation_rows, game_rows, table_rows
from taverndice.tavern.store.events import worded
from taverndice.tavern.tavern import GM, Tavern, tracked

RULINGS: dict[Ruling, str] = {"forfeit": "Forfeit", "void": "Void the game", "dismiss": "Dismiss"}


@tracked
def panels(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    if viewer.is_gm:
        games = accusation_rows.games_waiting(tavern)
    else:
        games = accusation_rows.games_waiting_at(tavern, table_id) if table_id else ()
    found = tuple(notice for game in games for notice in _charge(tavern, game, viewer.is_gm))
    if viewer.person:
        found += sightings.for_a_player(tavern, viewer.person)
        return found + _call_out(tavern, viewer.person, table_id)
    if not viewer.is_gm:
        return found
    found += sightings.for_the_gm(tavern)
    if table_id and table_rows.allows_tricks(tavern, table_id):
        found += _on_behalf(tavern, table_id)
    return found


def _parties(tavern: Tavern, game: int) -> tuple[Member, Member]:
    """The accuser and the accused."""
    accusation = accusation_rows.standing(tavern, game)
    assert accusation
    accused = accusing.suspects(tavern, game)[accusation.seat]
    return characters.member(tavern, accusation.accuser), accused


@tracked
def _charge(tavern: Tavern, game: int, to_gm: bool) -> Panels:
    accuser, accused = _parties(tavern, game)
    title = worded("accuses", {"who": accuser.name, "accused": accused.name}, tavern.coins)
    about = f"It is about {sightings.which_game(tavern, matches.match(tavern, game))}."
    told = "The ruling is among your secrets." if to_gm else "The game master will rule."
    return panel("notice", f"accusation {game}", f"{about} {told}", title=title, game=game)


@tracked
def to_rule_on(tavern: Tavern) -> Panels:
    """From every table, whichever the game master is looking at."""
    games = accusation_rows.games_waiting(tavern)
    return tuple(ruling for game in games for ruling in _ruling(tavern, game))


@tracked
def _ruling(tavern: Tavern, game: int) -> Panels:
    played = matches.match(tavern, game)
    assert played.accusation
    _, accused = _parties(tavern, game)
    offer = Offers(tavern, GM)
    items: list[str | Action] = []
    for ruling, label in RULINGS.items():
        nets = played._replace(accusation=played.accusation._replace(ruling=ruling)).net
        pays = results(list(zip(played.names, nets, strict=True)), tavern.coins)
        detail = {"void": "the stakes go back", "dismiss": "the game stands"}.get(ruling, pays)
        items.append(offer(label, Rule(game=game, ruling=ruling), detail=detail) or offer.why_not)
    title = f"Rule on {accused.name}, in {sightings.which_game(tavern, played)}"
    truth = _truth(tavern, game, accused)
    return panel("secret", f"ruling {game}", *truth, *dict.fromkeys(items), title=title)


def _truth(tavern: Tavern, game: int, accused: Member) -> list[str]:
    """In a line or two, however often a crooked house has cheated."""
    every = witnesses.truth(tavern, game)
    if not every:
        return ["Nobody has cheated in this game."]
    own = [trick.words for trick in every if trick.is_about(accused)]
    others = dict.fromkeys(trick.name for trick in every if not trick.is_about(accused))
    if not own:
        return [f"{accused.name} has not cheated in this game, but {listed(others)} did."]
    lines = [own[-1]]
    if len(own) > 1:
        lines = [f"{accused.name} has cheated {counted(len(own), 'time')}. The latest: {own[-1]}"]
    if others:
        lines.append(f"{listed(others)} cheated too.")
    return lines


@tracked
def _call_out(tavern: Tavern, me: int, table_id: int | None) -> Panels:
    """Each name once: in the game where they were seen, or else the likeliest, with no proof."""

    def own_and_latest_first(charge: Accuse) -> tuple[bool, int]:
        return me not in game_rows.owner_ids(tavern, charge.game), -charge.game

    seen = sightings.may_speak_of(tavern, witnesses.seen_by(tavern, me))
    charges = sorted((sightings.charge(tavern, one) for one in seen), key=own_and_latest_first)
    if table_id and table_rows.allows_tricks(tavern, table_id):
        suspicions = (
            Accuse(person=me, game=game, seat=seat)
            for game in on_show(tavern, table_id)
            for seat in accusing.suspects(tavern, game)
        )
        charges += sorted(suspicions, key=own_and_latest_first)
    offer = Offers(tavern, me)
    actions: dict[str, Action | None] = {}
    for charge in charges:
        name = accusing.suspects(tavern, charge.game)[charge.seat].name
        if not actions.get(name):
            detail = f"in {_which_game(tavern, charge.game)}"
            sure = f"Accuse {name}, aloud?"
            actions[name] = offer(f"Accuse {name}", charge, detail=detail, confirm=sure)
    return panel("subject", "accuse", *actions.values(), title="Call out a cheat")


@tracked
def _which_game(tavern: Tavern, game: int) -> str:
    return sightings.which_game(tavern, matches.match(tavern, game))


@tracked
def _on_behalf(tavern: Tavern, table_id: int) -> Panels:
    """For an NPC who only suspects, and for those who have no phone."""
    near = witnesses.onlookers(tavern, table_id)
    speakers = tuple(who for who in near if not access.has_phone(tavern, who))
    games = on_show(tavern, table_id)
    forms = [form for game in games for form in _forms(tavern, game, speakers, len(games) > 1)]
    more = "For an NPC, or someone with no phone"
    return panel("secret", "accuse", *forms, title="Accuse", more=more)


@tracked
def _forms(tavern: Tavern, game: int, speakers: tuple[int, ...], several: bool) -> list[Action]:
    """One for each suspect, which lists only those who could accuse them."""
    offer = Offers(tavern, GM)
    forms = []
    for seat, suspect in accusing.suspects(tavern, game).items():
        charges = (Accuse(person=who, game=game, seat=seat) for who in speakers)
        able = [charge for charge in charges if not tavern.refusal(charge, GM)]
        if not able:
            continue
        names = tuple((one.person, characters.member(tavern, one.person).name) for one in able)
        who = Input("person", "Who", kind="choice", choices=names)
        detail = f"in {_which_game(tavern, game)}" if several else ""
        if form := offer(f"Accuse {suspect.name}", able[0], who, detail=detail, folded=True):
            forms.append(form)
    return forms
