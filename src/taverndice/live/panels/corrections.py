"""Putting a mistyped face right."""

from taverndice.live.actions import Offers, Panels, panel
from taverndice.live.panels.turn import faces
from taverndice.live.spotlight import on_show, own_game
from taverndice.live.viewers import Viewer
from taverndice.tavern.play.dealing import correcting
from taverndice.tavern.play.dealing.correcting import AnswerCorrection, Correct, WithdrawCorrection
from taverndice.tavern.play.tables import matches
from taverndice.tavern.rows import correction_rows, game_rows
from taverndice.tavern.rows.correction_rows import Correction
from taverndice.tavern.tavern import GM, Tavern, tracked


@tracked
def panels(tavern: Tavern, viewer: Viewer, table_id: int) -> Panels:
    if viewer.is_gm:
        return tuple(one for game in on_show(tavern, table_id) for one in _for_gm(tavern, game))
    if not viewer.person:
        return ()
    own = own_game(tavern, viewer.person, table_id)
    if not own:
        return ()
    seats = game_rows.owner_ids(tavern, own)
    if viewer.person not in seats:
        return ()
    return _mistyped(tavern, viewer.person, own, seats.index(viewer.person))


def nods(tavern: Tavern, viewer: Viewer, table_id: int | None) -> Panels:
    """From every table, whichever the game master is looking at."""
    requests = correction_rows.waiting(tavern) if viewer.is_gm else ()
    return tuple(one for request in requests for one in _nod(tavern, request))


def _nod(tavern: Tavern, request: Correction) -> Panels:
    typed = correcting.latest_typed(tavern, request.game, request.seat)
    assert typed
    name = matches.match(tavern, request.game).names[request.seat]
    offer = Offers(tavern, GM)
    yes = AnswerCorrection(game=request.game, seat=request.seat, shown=request.shown, allow=True)
    return panel(
        "request",
        f"correct {request.game} {request.seat}",
        f"{name} typed {typed.roll} for the {typed.dice}, and says that it showed "
        f"{typed.dice.read(request.seat, request.shown)}. Correcting it undoes any later moves.",
        offer("Correct it", yes, look="main") or offer.why_not,
        offer("Let it stand", yes.model_copy(update={"allow": False})),
    )


@tracked
def _for_gm(tavern: Tavern, game: int) -> Panels:
    seats = range(len(game_rows.owner_ids(tavern, game)))
    return tuple(one for seat in seats for one in _mistyped(tavern, GM, game, seat))


@tracked
def _mistyped(tavern: Tavern, actor: int, game: int, seat: int) -> Panels:
    typed = correcting.latest_typed(tavern, game, seat)
    if not typed:
        return ()
    played = matches.match(tavern, game)
    request = correction_rows.find(tavern, game, seat)
    if played.called_off or (request and actor == GM):  # who has it among the requests
        return ()
    offer = Offers(tavern, actor)
    key = f"correct {game} {seat}"
    whose = f"{played.names[seat]}’s" if actor == GM else "Your"
    other = next(total for total in typed.dice.totals if total != typed.roll.total)
    label = "Correct it" if actor == GM else "Ask to correct it"
    correct = offer(
        label, Correct(game=game, seat=seat, shown=str(other)), faces(typed.dice), folded=True
    )
    if not correct:
        why = f"{whose} {typed.roll} cannot be corrected. {offer.why_not}"
        return panel("tools", key, why, game=game)
    more = f"Correct {whose} {typed.roll}" if actor == GM else f"Mistyped your {typed.roll}?"
    if not request:
        return panel("tools", key, correct, game=game, more=more)
    asked = (
        f"You have asked to correct your {typed.roll} to {typed.dice.read(seat, request.shown)}. "
        "If you roll again or start a game before the answer, it stands."
    )
    withdraw = offer("Withdraw the request", WithdrawCorrection(game=game, seat=seat), look="quiet")
    return panel("tools", key, asked, withdraw, correct, game=game, more=more)
