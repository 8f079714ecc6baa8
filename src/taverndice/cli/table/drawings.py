"""Each game's view, drawn in plain characters. Colour only repeats what they say."""

from collections.abc import Callable, Sequence
from typing import Any

from taverndice.cli.output import columns, line, paint
from taverndice.core.dice import dice_count
from taverndice.core.text import listed
from taverndice.games.crabjack import view as crabjack
from taverndice.games.kings_dice import view as kings_dice
from taverndice.tavern.play.matches import Match

LONGEST_TRACK = 21
LONGEST_HAND = 16


def draw(playing: Match) -> None:
    line()
    DRAWINGS[playing.rules.game](playing.game.view(playing.state), playing.names, playing.waiting)


def _crabjack(view: crabjack.View, names: Sequence[str], waiting: Sequence[int]) -> None:
    def spot(total: int) -> str:
        if total == view.total:
            return paint(f"[{total}]", reverse=True)
        if total in view.targets:
            return paint(f"*{total}*", fg="yellow", bold=True)
        return paint("." if total < view.total else str(total), dim=True)

    track = f"[{view.total}] of {view.limit}"
    if view.limit <= LONGEST_TRACK:
        track = " ".join(map(spot, range(view.limit + 1))) + paint(" | bust", fg="red")
    line(f"  Total   {track}")
    hits = f"{listed(view.needs, 'or')} hits a target; " * bool(view.needs)
    rows = {
        "Rolled": "  ".join(f"d{sides}:[{face}]" for sides, face in view.rolled),
        "Left": "  ".join(f"d{sides}" for sides in view.left),
        "Next": f"{hits}over {view.room} busts",
    }
    columns([label.ljust(6), text] for label, text in rows.items() if text)


def _kings_dice(view: kings_dice.View, names: Sequence[str], waiting: Sequence[int]) -> None:
    if view.decided or not view.target:
        title = f"After round {view.round}" if view.decided else "Before the first round"
    else:
        stage = "tie-break" if view.tie_break else "target"
        title = f"Round {view.round}, {stage} [{view.target}], pool {dice_count(view.pool)}"
    line("  " + paint(title, fg="yellow", bold=True))
    most = max(LONGEST_HAND, *(hand.held for hand in view.hands))
    columns(
        (
            [
                ">" * (hand.seat in waiting[:1]),
                _short(names[hand.seat]) + " (holder)" * hand.holder,
                hand.held,
                paint("o" * -(-hand.held * LONGEST_HAND // most), fg="cyan"),
                _throw(hand),
            ]
            for hand in view.hands
        ),
        "<<>",
    )


def _short(name: str) -> str:
    return name if len(name) <= 16 else f"{name[:15]}…"


def _throw(hand: kings_dice.Hand) -> str:
    if hand.total is None:
        return f"will roll {hand.declared}" * bool(hand.declared)
    faces = " ".join(
        ("-" if sign < 0 else "+" * bool(turn)) + "".join(f"[{face}]" for face in faces or [total])
        for turn, (sign, total, faces) in enumerate(hand.rolls)
    )
    return f"{faces} = {hand.total}, {hand.off} off" + f", will {hand.call}" * bool(hand.call)


DRAWINGS: dict[str, Callable[[Any, Sequence[str], Sequence[int]], None]] = {
    "crabjack": _crabjack,
    "kings-dice": _kings_dice,
}
