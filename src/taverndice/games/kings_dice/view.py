"""A King's Dice state as plain data, for every face to draw."""

from typing import NamedTuple

from taverndice.games.kings_dice.play import KingsDice


class Hand(NamedTuple):
    seat: int
    held: int
    holder: bool
    declared: int
    call: str | None
    rolls: tuple[tuple[int, int, tuple[int, ...]], ...]  # sign, sum and faces
    total: int | None
    off: int | None
    contending: bool
    gained: int  # from the pool and the bonus, once the round is decided


class View(NamedTuple):
    round: int  # the round on show, which between rounds is the one just ended
    max_rounds: int | None
    decided: bool
    tie_break: bool
    target: int  # 0 before the first roll
    kings_die: int
    die: int
    pool: int
    hands: tuple[Hand, ...]


def view(state: KingsDice) -> View:
    rules = state.rules
    hands = tuple(
        Hand(
            seat=seat,
            held=state.held[seat],
            holder=seat == state.holder,
            declared=part.declared,
            call=part.call,
            rolls=tuple((sign, roll.total, roll.faces) for sign, roll in part.rolls),
            total=part.total,
            off=None if part.total is None else state.distance(seat),
            contending=seat in state.contenders,
            gained=part.took + part.bonus,
        )
        for seat, part in enumerate(state.parts)
    )
    decided = state.phase in ("crown", "over") and state.rounds_played > 0
    return View(
        round=state.round - decided,
        max_rounds=rules.max_rounds,
        decided=decided,
        tie_break=state.phase in ("call", "break"),
        target=state.target,
        kings_die=rules.kings_die,
        die=rules.die,
        pool=state.pool,
        hands=hands,
    )
