"""Each game's view, drawn in plain characters. Colour only repeats what they say."""

from collections.abc import Callable
from math import ceil

from taverndice.cli.output import column_lines, paint
from taverndice.core.dice import dice_count
from taverndice.games.crabjack import view as crabjack
from taverndice.games.kings_dice import view as kings_dice
from taverndice.live.table_view import GameView

LONGEST_TRACK = 21
LONGEST_HAND = 16


def _real(typed: bool) -> str:
    return " (real)" if typed else ""


def _crabjack(game: GameView) -> list[str]:
    view: crabjack.View = game.board

    def spot(total: int) -> str:
        if total == view.total:
            return paint(f"[{total}]", reverse=True)
        if total in view.targets:
            return paint(f"*{total}*", fg="yellow", bold=True)
        return paint("." if total < view.total else str(total), dim=True)

    track = f"[{view.total}] of {view.limit}"
    if view.limit <= LONGEST_TRACK:
        track = " ".join(map(spot, range(view.limit + 1))) + paint(" | bust", fg="red")
    rolled = [
        f"d{sides}:[{face}]{_real(typed)}"
        for (sides, face), typed in zip(view.rolled, view.typed, strict=True)
    ]
    rows = {
        "Rolled": "  ".join(rolled),
        "Left": "  ".join(f"d{sides}" for sides in view.left),
        "Next": view.outlook,
    }
    shown = column_lines([label.ljust(6), text] for label, text in rows.items() if text)
    return [f"  Total   {track}", *shown]


def _kings_dice(game: GameView) -> list[str]:
    view: kings_dice.View = game.board
    if view.decided or not view.target:
        title = f"After round {view.round}" if view.decided else "Before the first round"
    else:
        stage = "tie-break" if view.tie_break else "target"
        target = f"[{view.target}]{_real(view.target_typed)}"
        title = f"Round {view.round}, {stage} {target}, pool {dice_count(view.pool)}"
    most = max(LONGEST_HAND, *(hand.held for hand in view.hands))
    next_seat = next(iter(game.waiting), None)
    rows = (
        [
            ">" if hand.seat == next_seat else " ",
            _short(game.players[hand.seat]) + (" (holder)" if hand.holder else ""),
            hand.held,
            paint("o" * ceil(hand.held * LONGEST_HAND / most), fg="cyan"),
            _throw(hand),
        ]
        for hand in view.hands
    )
    return ["  " + paint(title, fg="yellow", bold=True), *column_lines(rows, "<<>")]


def _short(name: str) -> str:
    return name if len(name) <= 16 else f"{name[:15]}…"


def _throw(hand: kings_dice.Hand) -> str:
    if hand.total is None:
        return f"will roll {hand.declared}" if hand.declared else ""
    rolls = " ".join(
        ("-" if sign < 0 else "+") + "".join(f"[{face}]" for face in faces or [total])
        for sign, total, faces in hand.rolls
    )
    call = f", will {hand.call}" if hand.call else ""
    return f"{rolls.removeprefix('+')} = {hand.total}{_real(hand.typed)}, {hand.off} off{call}"


DRAWINGS: dict[str, Callable[[GameView], list[str]]] = {
    "crabjack": _crabjack,
    "kings-dice": _kings_dice,
}
