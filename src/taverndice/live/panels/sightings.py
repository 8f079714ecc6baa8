"""A witness's card: who did what to whom, in which game, and what could come of saying so."""

from collections import defaultdict
from collections.abc import Iterable

from taverndice.core.text import listed
from taverndice.core.tricks import ruled_nets
from taverndice.core.wording import results
from taverndice.live.actions import Offers, Panels, panel
from taverndice.tavern.people import access, characters
from taverndice.tavern.play.cheating import accusing, witnesses
from taverndice.tavern.play.cheating.accusing import Accuse
from taverndice.tavern.play.cheating.witnesses import KeepQuiet, Sighting
from taverndice.tavern.play.tables import formats, matches
from taverndice.tavern.play.tables.matches import Match
from taverndice.tavern.rows import game_rows
from taverndice.tavern.tavern import GM, Tavern, tracked

MOST_CARDS = 3


def charge(tavern: Tavern, seen: Sighting) -> Accuse:
    seat = accusing.seat_of(tavern, seen.game, seen.cheat)
    return Accuse(person=seen.person, game=seen.game, seat=seat)


def may_speak_of(tavern: Tavern, sightings: Iterable[Sighting]) -> list[Sighting]:
    heard = (seen for seen in sightings if accusing.witnesses_are_heard(tavern, seen.game))
    return [seen for seen in heard if not tavern.refusal(charge(tavern, seen), GM)]


def which_game(tavern: Tavern, played: Match) -> str:
    """Several may be under way against one house, and a witness may speak of an old one."""
    whose = f"{played.names[0]}’s" if played.rules.banked else "the"
    if not played.ended:
        return f"{whose} game under way"
    return f"{whose} {'earlier' if formats.later_game(tavern, played) else 'last'} game"


@tracked
def for_a_player(tavern: Tavern, me: int) -> Panels:
    """Their own games come first."""
    sightings = sorted(
        _worth_a_card(tavern, witnesses.seen_by(tavern, me)),
        key=lambda seen: me not in game_rows.owner_ids(tavern, seen.game),
    )
    return _cards(Offers(tavern, me), [[seen] for seen in sightings])


@tracked
def for_the_gm(tavern: Tavern) -> Panels:
    """What NPCs, places and players with no phone have seen, at every table."""
    every = witnesses.seen_by_anyone(tavern)
    unheard = [seen for seen in every if not access.has_phone(tavern, seen.person)]
    together = defaultdict(list)
    for seen in _worth_a_card(tavern, unheard):
        together[seen.game, seen.cheat].append(seen)
    return _cards(Offers(tavern, GM), list(together.values()))


def _cards(offer: Offers, groups: list[list[Sighting]]) -> Panels:
    """Only the first lies open, so that the board stays in view."""
    cards = [card for group in groups[:MOST_CARDS] for card in _card(offer, group)]
    return tuple(card._replace(urgent=card is cards[0]) for card in cards)


def _worth_a_card(tavern: Tavern, sightings: Iterable[Sighting]) -> list[Sighting]:
    spoken = may_speak_of(tavern, (seen for seen in sightings if not seen.quiet))
    return [seen for seen in spoken if _could_matter(tavern, seen)]


@tracked
def _could_matter(tavern: Tavern, seen: Sighting) -> bool:
    return accusing.could_undo_the_harm(matches.match(tavern, seen.game), seen)


def _card(offer: Offers, group: list[Sighting]) -> Panels:
    tavern = offer.tavern
    seen = group[0]
    cheat = characters.member(tavern, seen.cheat).name
    names = [characters.member(tavern, one.person).name for one in group]
    accusals = [
        offer(f"Accuse {cheat}", charge(tavern, one), look="main", detail=f"as {name}")
        for one, name in zip(group, names, strict=True)
    ]
    if offer.actor == GM:
        people = tuple(one.person for one in group)
        quiet = offer("Let it pass", KeepQuiet(people=people, game=seen.game, cheat=seen.cheat))
    else:
        names = ["You"]
        accusals = [offer(f"Accuse {cheat}", charge(tavern, seen), look="main")]
        keep = KeepQuiet(person=seen.person, game=seen.game, cheat=seen.cheat)
        quiet = offer("Keep it to myself", keep)
    return panel(
        "secret",
        f"seen {seen.game} {seen.cheat}",
        _at_stake(tavern, seen.game, seen.cheat),
        *accusals,
        quiet,
        title=f"{listed(names)} saw {cheat} {_deed(tavern, seen, offer.actor)}",
    )


def _deed(tavern: Tavern, seen: Sighting, reader: int) -> str:
    if seen.seat is None:
        return "cheat"
    owner = characters.member(tavern, game_rows.owner_ids(tavern, seen.game)[seen.seat])
    if owner.id == seen.cheat:
        return "switch the dice" if seen.trick == "switch" else "nudge a die"
    return "switch your dice" if owner.id == reader else f"switch {owner.name}’s dice"


@tracked
def _at_stake(tavern: Tavern, game_id: int, cheat: int) -> str:
    played = matches.match(tavern, game_id)
    told = f"In {which_game(tavern, played)}"
    if played.ended:
        told += f": {played.summary(tavern.coins)}"
    seat = played.seat_of(cheat)
    if seat is None:
        return f"{told}. If it is ruled void, the stakes go back."
    nets = list(
        zip(played.names, ruled_nets("forfeit", seat, played.stake, played.holds), strict=True)
    )
    return f"{told}. A forfeit would make it {results(nets, tavern.coins)}."
