"""King's Dice in words: its rules, its stakes, and why each round went as it did."""

from collections.abc import Iterator

from taverndice.core.dice import dice_count
from taverndice.core.game import Explanation, Names
from taverndice.core.money import Coins
from taverndice.core.moves import Choose, Move
from taverndice.core.text import counted
from taverndice.core.wording import Phrase, phrase
from taverndice.games.kings_dice.play import KingsDice
from taverndice.games.kings_dice.rules import KingsDiceRules


def explain(rules: KingsDiceRules) -> Explanation:
    bonus = f" A lone exact hit also takes {dice_count(rules.exact_bonus)} from everyone else."
    limit = f", or after {counted(rules.max_rounds, 'round')}" if rules.max_rounds else ""
    steps = [
        f"Everyone's stake buys {rules.dice_each} d{rules.die}. "
        f"Pick or draw lots for who first holds the King's Die (d{rules.kings_die}). "
        "Each round, its holder rolls it for a target.",
        "From the holder's left, each says how many dice they will roll. Then all roll.",
        "The total nearest the target takes every die rolled, and the King's Die."
        + (bonus if rules.exact_bonus else ""),
        "Those tied for nearest each add or subtract one more die, until one is nearest.",
        f"When someone is out of dice{limit}, everyone cashes in what they hold.",
    ]
    details = [
        "In a tie, each tied player puts one more die in the pool, calls add or subtract, "
        "and rolls it. The nearest of them wins; if several are nearest, they go again.",
        "A tied player with no die left keeps their total, and can still win.",
    ]
    if rules.exact_bonus:
        details.append(
            "No bonus is paid for an exact hit in a tie-break, or where two hit at once."
        )
    rulings = [
        "A die must be worth a whole number of the smallest coin.",
        "Declare at least one die, and at most as many as you hold.",
        *(["Whoever has no die left pays no bonus."] if rules.exact_bonus else []),
        "Tie-break calls are made aloud, in the round's order, before anyone rolls.",
        "Tie-break totals carry over from turn to turn, and may fall below 1.",
        "A player who was not in the tie never comes back into it.",
        "If several are still nearest and one of them began the turn with no die, they share the "
        "pool. Odd dice go one each in the round's order, and the last takes the King's Die.",
    ]
    return Explanation(steps, details, rulings)


def posted(rules: KingsDiceRules, stake: int, coins: Coins) -> list[tuple[str, str]]:
    return [
        ("Each player puts up", f"{coins.show(stake)} for {dice_count(rules.dice_each)}"),
        ("Each die cashes in for", coins.show(rules.die_worth(stake))),
    ]


def narrate(before: KingsDice, move: Move, after: KingsDice, names: Names) -> list[Phrase]:
    who = names[move.seat]
    if isinstance(move, Choose):
        if isinstance(move.option, int):
            return [_say("declares", who=who, count=move.option)]
        return [_say("calls", who=who, call=move.option)]
    if before.phase == "crown":
        return [_say("crowns", who=who, round=after.round, target=move.total)]
    off = _off(after, move.seat)
    if call := before.parts[move.seat].call:
        total = after.parts[move.seat].total
        rolled = _say("rolls-again", who=who, call=call, face=move.total, total=total, off=off)
    else:
        rolled = _say("rolls", who=who, faces=move.faces or [move.total], off=off)
    if after.rounds_played > before.rounds_played:
        return [rolled, *_verdict(after, names)]
    if after.phase == "call":
        return [rolled, *_tie(after, names)]
    return [rolled]


def _say(key: str, /, **data: object) -> Phrase:
    return phrase(f"kings-dice.{key}", **data)


def _off(state: KingsDice, seat: int) -> Phrase:
    distance = state.distance(seat)
    return _say("off", distance=distance) if distance else _say("on-target")


def _tie(state: KingsDice, names: Names) -> Iterator[Phrase]:
    tied = [names[seat] for seat in state.contenders]
    yield _say("tied", names=tied, off=_off(state, state.contenders[0]))
    for seat in state.contenders:
        if seat not in state.rollers:
            yield _say("keeps-total", who=names[seat])


def _verdict(state: KingsDice, names: Names) -> Iterator[Phrase]:
    holder = names[state.holder]
    won = state.parts[state.holder]
    if len(state.contenders) > 1:
        shares = [
            _say("share", who=names[seat], count=state.parts[seat].took)
            for seat in state.contenders
        ]
        yield _say("shared", shares=shares, who=holder)
    elif any(len(part.rolls) > 1 for part in state.parts):
        yield _say("wins-tie-break", who=holder, off=_off(state, state.holder), count=won.took)
    else:
        # Only a lone hit with the first throw is "dead on", as only that earns the bonus.
        off = _off(state, state.holder) if state.distance(state.holder) else _say("dead-on")
        yield _say("wins", who=holder, off=off, count=won.took)
    if won.bonus:
        yield _say("bonus", who=holder, count=won.bonus)
    out = [name for name, dice in zip(names, state.held, strict=True) if not dice]
    if out:
        yield _say("is-out" if len(out) == 1 else "are-out", names=out)
    elif state.phase == "over":
        yield _say("was-last")


def moods(before: KingsDice, after: KingsDice) -> dict[int, str]:
    if after.rounds_played == before.rounds_played:
        return {}
    moods = {}
    for seat, part in enumerate(after.parts):
        tie_break_dice = len(part.rolls) - 1
        gain = part.took + part.bonus - part.declared - tie_break_dice
        if part.bonus > 0:
            moods[seat] = "jackpot"
        elif gain:
            moods[seat] = "won" if gain > 0 else "lost"
    return moods
