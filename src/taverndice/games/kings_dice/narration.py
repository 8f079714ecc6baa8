"""King's Dice in words: its rules, its stakes, and why each round went as it did."""

from taverndice.core.dice import dice_count
from taverndice.core.game import Explanation, Names
from taverndice.core.money import Coins
from taverndice.core.moves import Choose, Move
from taverndice.core.text import counted, listed
from taverndice.games.kings_dice.play import KingsDice
from taverndice.games.kings_dice.rules import KingsDiceRules


def explain(rules: KingsDiceRules) -> Explanation:
    bonus = f" A lone exact hit also takes {dice_count(rules.exact_bonus)} from everyone else."
    limit = f", or after {counted(rules.max_rounds, 'round')}" if rules.max_rounds else ""
    steps = [
        f"Everyone's stake buys {rules.dice_each} d{rules.die}. "
        f"Each round, the holder rolls the King's Die (d{rules.kings_die}) for a target.",
        "From the holder's left, each says how many dice they will roll. Then all roll.",
        "The total nearest the target takes every die rolled, and the King's Die."
        + bonus * bool(rules.exact_bonus),
        "Those tied for nearest each add or subtract one more die, until one is nearest.",
        f"When someone is out of dice{limit}, everyone cashes in what they hold.",
    ]
    details = [
        "In a tie, each tied player puts one more die in the pool, calls add or subtract, "
        "and rolls it. The nearest of them wins; if several are nearest, they go again.",
        "A tied player with no die left keeps their total, and can still win.",
        "No bonus is paid for an exact hit in a tie-break, or where two hit at once.",
    ]
    rulings = [
        "A die must be worth a whole number of the smallest coin.",
        "Declare at least one die, and at most as many as you hold.",
        "Whoever has no die left pays no bonus.",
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


def narrate(before: KingsDice, move: Move, after: KingsDice, names: Names) -> list[str]:
    name = names[move.seat]
    if isinstance(move, Choose):
        if isinstance(move.option, int):
            return [f"{name} will roll {dice_count(move.option)}."]
        return [f"{name} puts in a die and will {move.option} it."]
    if before.phase == "crown":
        return [f"Round {after.round}. {name} rolls the King's Die: the target is {move}."]
    total, call = after.parts[move.seat].total, before.parts[move.seat].call
    rolled = f"{call}s {move}, making {total}" if call else f"rolls {move}"
    lines = [f"{name} {rolled}: {_off(after, move.seat)}."]
    if after.rounds_played > before.rounds_played:
        lines += _verdict(after, names)
    elif after.phase == "call":
        tied = listed(names[seat] for seat in after.contenders)
        lines.append(f"{tied} are tied, {_off(after, after.contenders[0])}. Tie-break!")
        empty = [seat for seat in after.contenders if seat not in after.rollers]
        lines += [f"{names[seat]} has no die left, and keeps that total." for seat in empty]
    return lines


def _off(state: KingsDice, seat: int) -> str:
    return f"{state.distance(seat)} off" if state.distance(seat) else "on the target"


def _verdict(state: KingsDice, names: Names) -> list[str]:
    holder, part = names[state.holder], state.parts[state.holder]
    if len(state.contenders) > 1:
        shares = listed(
            f"{names[seat]} takes {state.parts[seat].took}" for seat in state.contenders
        )
        lines = [
            f"The tie stands with a hand empty, so the pool is shared: {shares}. "
            f"{holder} spoke last and takes the King's Die."
        ]
    elif any(it.rolls[1:] for it in state.parts):
        off = _off(state, state.holder)
        lines = [f"{holder} wins the tie-break, {off}, and takes {dice_count(part.took)}."]
    else:
        # Only a lone hit with the first throw is "dead on", as only that earns the bonus.
        off = _off(state, state.holder) if state.distance(state.holder) else "dead on"
        lines = [f"{holder} is {off} and takes {dice_count(part.took)}."]
    if part.bonus:
        lines.append(f"For the exact hit, {holder} takes {part.bonus} more from the others.")
    if out := [name for name, dice in zip(names, state.held, strict=True) if not dice]:
        lines.append(f"{listed(out)} {'is' if len(out) == 1 else 'are'} out of dice.")
    elif state.phase == "over":
        lines.append("That was the last round.")
    return lines


def moods(before: KingsDice, after: KingsDice) -> dict[int, str]:
    if after.rounds_played == before.rounds_played:
        return {}
    moods = {}
    for seat, part in enumerate(after.parts):
        gain = part.took + part.bonus - part.declared - len(part.rolls[1:])
        if gain:
            moods[seat] = "jackpot" if part.bonus > 0 else "won" if gain > 0 else "lost"
    return moods
