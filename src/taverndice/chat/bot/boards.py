"""Each game's board in Discord's Markdown, narrow enough for a phone."""

from collections.abc import Callable
from typing import Any

from taverndice.chat.markup import clipped, plain
from taverndice.core.dice import dice_count
from taverndice.core.money import Coins
from taverndice.games.crabjack import view as crabjack
from taverndice.games.kings_dice import view as kings_dice
from taverndice.live.table_view import GameView

LONGEST_NAME = 24
LONGEST_TRACK = 21
MOST_FACES = 8
REAL = " (real)"

_ENDS = {"target": "On target!", "jackpot": "Jackpot!", "bust": "Bust.", "first_one": "A first 1."}


def name(whole: str) -> str:
    return f"**{plain(clipped(whole, LONGEST_NAME))}**"


def board(game: GameView, coins: Coins) -> str:
    lines = BOARDS[game.kind](game.board, game, coins)
    if called_off := game.ruling or game.ended == "abandoned":
        lines.append(f"Ruled {game.ruling}." if game.ruling else "Abandoned.")
    if game.net and (any(game.net) or not called_off):
        paid = zip(game.players, game.net, strict=True)
        lines.append(" · ".join(f"{name(who)} {plain(coins.signed(net))}" for who, net in paid))
    return "\n".join(filter(None, lines))


def _crabjack(view: crabjack.View, game: GameView, coins: Coins) -> list[str]:
    player, house = map(name, game.players)
    spots = range(1, view.limit + 1) if view.limit <= LONGEST_TRACK else ()
    track = "".join("◎" if it in view.targets else "▰" if it <= view.total else "▱" for it in spots)
    each = zip(view.rolled, view.typed, strict=True)
    rolled = " ".join(f"d{sides} `{face}`" + REAL * typed for (sides, face), typed in each)
    end = "" if game.ruling else _ENDS.get(view.outcome or "", "")
    left = " ".join(f"d{sides}" for sides in view.left)
    in_hand = f"In hand: d{view.picked}. " * bool(view.picked)
    return [
        f"{player} bets {plain(coins.show(game.stake))} against {house}",
        f"{track} **{view.total}** of {view.limit}".strip() + f" · {rolled}" * bool(rolled),
        end if game.ended else plain(view.outlook),
        f"-# {in_hand}Left: {left or 'none'}" * (not game.ended),
    ]


def _kings_dice(view: kings_dice.View, game: GameView, coins: Coins) -> list[str]:
    title = "**Before the first round**"
    if view.target:
        stage = "tie-break for" if view.tie_break else "target"
        pool = "decided" if view.decided else f"pool {dice_count(view.pool)}"
        title = (
            f"**Round {view.round}, {stage} `{view.target}`**{REAL * view.target_typed} · {pool}"
        )
    if game.last_round and not game.ended:
        title += f" · round {game.last_round} is the last"
    hands = (
        f"{name(game.players[hand.seat])}{' 👑' * hand.holder} · {dice_count(hand.held)}"
        + f" ({hand.gained:+})".replace("-", "−") * bool(view.decided and hand.gained)
        + _throw(hand, hand.seat in game.rolled, exact=view.won_by == "exact")
        for hand in view.hands
    )
    return [title, *hands]


def _throw(hand: kings_dice.Hand, landed: bool, exact: bool) -> str:
    """Only a hit that earns the bonus is "dead on"."""
    if hand.total is None:
        return f" · {'has rolled' if landed else 'will roll'} {hand.declared}" * bool(hand.declared)
    faces = [f"`{'−' * (sign < 0)}{face}`" for sign, _, each in hand.rolls for face in each]
    whole = all(each for _, _, each in hand.rolls) and 1 < len(faces) <= MOST_FACES
    off = f"{hand.off} off" if hand.off else "dead on" if exact else "on the target"
    call = f", will {hand.call}" * bool(hand.call)
    return (
        " · "
        + f"{' '.join(faces)} = " * whole
        + f"**{hand.total}**{REAL * hand.typed}, {off}{call}"
    )


BOARDS: dict[str, Callable[[Any, GameView, Coins], list[str]]] = {
    "crabjack": _crabjack,
    "kings-dice": _kings_dice,
}
