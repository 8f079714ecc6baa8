"""Putting a mistyped face right."""

from taverndice.live.actions import Offers, Panels, panel
from taverndice.live.panels.turn import faces
from taverndice.live.spotlight import on_show, own_game
from taverndice.live.viewers import Viewer
from taverndice.tavern.play.dealing import correcting
from taverndice.tavern.play.dealing.correcting import AnswerCorrection, Correct
from taverndice.tavern.play.tables import matches
from taverndice.tavern.tavern import GM, Tavern, tracked


@tracked
def panels(tavern: Tavern, viewer: Viewer, table_id: int) -> Panels:
    if viewer.is_gm:
        return sum((_for_gm(tavern, it) for it in on_show(tavern, table_id)), ())
    if not (viewer.person and (own := own_game(tavern, viewer.person, table_id))):
        return ()
    seats = matches.owner_ids(tavern, own)
    if viewer.person not in seats:
        return ()
    return _mistyped(tavern, viewer.person, own, seats.index(viewer.person))


def nods(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    """From every table, whichever the game master is looking at."""
    games = correcting.waiting(tavern) if viewer.is_gm else ()
    each = (_nod(tavern, it, seat) for it in games for seat in correcting.asked(tavern, it))
    return sum(each, ())


def _nod(tavern: Tavern, game: int, seat: int) -> Panels:
    typed, shown = correcting.latest_typed(tavern, game, seat), correcting.asked(tavern, game)[seat]
    name = matches.match(tavern, game).names[seat]
    assert typed
    offer, yes = Offers(tavern, GM), AnswerCorrection(game=game, seat=seat, shown=shown, allow=True)
    return panel(
        "request",
        f"correct {game} {seat}",
        f"{name} typed {typed.roll} for the {typed.dice}, and says that it showed "
        f"{typed.dice.read(seat, shown)}. Correcting it undoes any later moves.",
        offer("Correct it", yes, look="main") or offer.why_not,
        offer("Let it stand", yes.model_copy(update={"allow": False})),
    )


@tracked
def _for_gm(tavern: Tavern, game: int) -> Panels:
    seats = range(len(matches.owner_ids(tavern, game)))
    return sum((_mistyped(tavern, GM, game, seat) for seat in seats), ())


@tracked
def _mistyped(tavern: Tavern, actor: int, game: int, seat: int) -> Panels:
    if not (typed := correcting.latest_typed(tavern, game, seat)):
        return ()
    offer, key, dice = Offers(tavern, actor), f"correct {game} {seat}", typed.dice
    name, shown = matches.match(tavern, game).names[seat], correcting.asked(tavern, game).get(seat)
    if shown and actor == GM:
        return ()  # it is among the requests
    other = next(total for total in dice.totals if total != typed.roll.total)
    correct = Correct(game=game, seat=seat, shown=str(other))
    label = "Correct it" if actor == GM else "Ask to correct it"
    return panel(
        "tools",
        key,
        shown and f"You have asked to correct it to {dice.read(seat, shown)}.",
        offer(label, correct, faces(dice), folded=True),
        game=game,
        more=f"Correct {name}’s {typed.roll}" if actor == GM else f"Mistyped your {typed.roll}?",
    )
