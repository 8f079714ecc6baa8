"""A King's Dice state as plain data, ready to be drawn."""

from typing import Literal, NamedTuple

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
    typed: bool  # rolled on real dice
    place: int  # 1 for the nearest, once every hand is shown; until then 0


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
    target_typed: bool
    won_by: Literal["nearest", "exact", "tie-break", "shared"] | None
    turn: int  # how many throws the nearest have all made in this round
    off: int | None  # and how near that left them
    swept: int  # the pool that the decided round paid out


def view(state: KingsDice) -> View:
    rules = state.rules
    decided = state.phase in ("crown", "over") and state.rounds_played > 0
    tie_break = state.phase in ("call", "break")
    places = _places(state) if decided or tie_break else [0] * len(state.parts)
    # Someone may already see their own next die, so this is read from a hand without one.
    lead = min(state.contenders, key=lambda seat: len(state.parts[seat].rolls), default=0)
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
            typed=any(roll.typed for _, roll in part.rolls),
            place=places[seat],
        )
        for seat, part in enumerate(state.parts)
    )
    return View(
        round=state.rounds_played if decided else state.round,
        max_rounds=rules.max_rounds,
        decided=decided,
        tie_break=tie_break,
        target=state.target,
        kings_die=rules.kings_die,
        die=rules.die,
        pool=state.pool,
        hands=hands,
        target_typed=state.target_typed,
        won_by=_won_by(state) if decided else None,
        turn=len(hands[lead].rolls),
        off=hands[lead].off,
        swept=sum(part.took for part in state.parts),
    )


def _places(state: KingsDice) -> list[int]:
    """Whoever lasted longer in a tie-break is ahead, however far it took them."""
    keys = [
        (0, 0, 0) if seat in state.contenders else (1, -len(part.rolls), state.distance(seat))
        for seat, part in enumerate(state.parts)
    ]
    ranked = sorted(keys)
    return [ranked.index(key) + 1 for key in keys]


def _won_by(state: KingsDice) -> Literal["nearest", "exact", "tie-break", "shared"]:
    if len(state.contenders) > 1:
        return "shared"
    if any(len(part.rolls) > 1 for part in state.parts):
        return "tie-break"
    return "nearest" if state.distance(state.holder) else "exact"
