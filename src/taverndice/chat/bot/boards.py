"""Each game's board in Discord's Markdown, narrow enough for a phone."""

from collections.abc import Callable
from typing import Any

from taverndice.chat.markup import clipped, plain
from taverndice.core.dice import dice_count
from taverndice.core.money import Coins
from taverndice.core.text import figure
from taverndice.games.crabjack import view as crabjack
from taverndice.games.kings_dice import view as kings_dice
from taverndice.live.table_view import GameView

LONGEST_NAME = 24
LONGEST_TRACK = 21
MOST_FACES = 8

_ENDS = {"target": "On target!", "jackpot": "Jackpot!", "bust": "Bust.", "first_one": "A first 1."}


def name(whole: str) -> str:
    return f"**{plain(clipped(whole, LONGEST_NAME))}**"


def board(game: GameView, coins: Coins) -> str:
    lines = BOARDS[game.kind](game.board, game, coins)
    called_off = game.ruling or game.ended == "abandoned"
    if called_off:
        lines.append(f"Ruled {game.ruling}." if game.ruling else "Abandoned.")
    if game.net and (any(game.net) or not called_off):
        paid = zip(game.players, game.net, strict=True)
        lines.append(" · ".join(f"{name(who)} {plain(coins.signed(net))}" for who, net in paid))
    return "\n".join(filter(None, lines))


def _real(typed: bool) -> str:
    return " (real)" if typed else ""


def _crabjack(view: crabjack.View, game: GameView, coins: Coins) -> list[str]:
    player, house = map(name, game.players)
    total = f"{_track(view)} **{view.total}** of {view.limit}".strip()
    rolled = " ".join(
        f"d{sides} `{face}`{_real(typed)}"
        for (sides, face), typed in zip(view.rolled, view.typed, strict=True)
    )
    lines = [
        f"{player} bets {plain(coins.show(game.stake))} against {house}",
        f"{total} · {rolled}" if rolled else total,
    ]
    if game.ended:
        return [*lines, "" if game.ruling else _ENDS.get(view.outcome or "", "")]
    in_hand = f"In hand: d{view.picked}. " if view.picked else ""
    left = " ".join(f"d{sides}" for sides in view.left) or "none"
    return [*lines, plain(view.outlook), f"-# {in_hand}Left: {left}"]


def _track(view: crabjack.View) -> str:
    if view.limit > LONGEST_TRACK:
        return ""

    def spot(total: int) -> str:
        if total in view.targets:
            return "◎"
        return "▰" if total <= view.total else "▱"

    return "".join(map(spot, range(1, view.limit + 1)))


def _kings_dice(view: kings_dice.View, game: GameView, coins: Coins) -> list[str]:
    title = "**Before the first round**"
    if view.target:
        stage = "tie-break for" if view.tie_break else "target"
        pool = "decided" if view.decided else f"pool {dice_count(view.pool)}"
        title = f"**Round {view.round}, {stage} `{view.target}`**{_real(view.target_typed)}"
        title += f" · {pool}"
    if game.last_round and not game.ended:
        title += f" · round {game.last_round} is the last"
    return [title, *(_hand(hand, view, game) for hand in view.hands)]


def _hand(hand: kings_dice.Hand, view: kings_dice.View, game: GameView) -> str:
    crown = " 👑" if hand.holder else ""
    text = f"{name(game.players[hand.seat])}{crown} · {dice_count(hand.held)}"
    if view.decided and hand.gained:
        text += f" ({figure(hand.gained, '+')})"
    if hand.total is not None:
        text += f" · {_throw(hand, exact=view.won_by == 'exact')}"
    elif hand.declared:
        text += f" · {'has rolled' if hand.seat in game.rolled else 'will roll'} {hand.declared}"
    return text


def _throw(hand: kings_dice.Hand, exact: bool) -> str:
    """Only a hit that earns the bonus is "dead on"."""
    faces = [f"`{figure(sign * face, 'd')}`" for sign, _, shown in hand.rolls for face in shown]
    worth_showing = all(shown for _, _, shown in hand.rolls) and 1 < len(faces) <= MOST_FACES
    sum_of = f"{' '.join(faces)} = " if worth_showing else ""
    hit = "dead on" if exact else "on the target"
    off = f"{hand.off} off" if hand.off else hit
    call = f", will {hand.call}" if hand.call else ""
    return f"{sum_of}**{hand.total}**{_real(hand.typed)}, {off}{call}"


BOARDS: dict[str, Callable[[Any, GameView, Coins], list[str]]] = {
    "crabjack": _crabjack,
    "kings-dice": _kings_dice,
}
