"""King's Dice variants side by side."""

from collections.abc import Sequence

from taverndice.core.money import Coins
from taverndice.core.report import Section
from taverndice.games.kings_dice.report import length_and_swing
from taverndice.games.kings_dice.rules import KingsDiceRules


def compare(variants: Sequence[tuple[str, KingsDiceRules]], coins: Coins, players: int) -> Section:
    """A row for each variant, under its label."""
    rows, warning = [], ""
    for label, rules in variants:
        rules.check_seats(players)
        alone = length_and_swing(rules, coins, [players])
        rows.append([label, coins.show(rules.usual_stake(coins)), *alone.rows[0][1:]])
        warning = warning or alone.warning
    text = (
        "From simulated games. One in twenty lasts more rounds than a long one. One result in "
        "twenty is worse than a bad one, and one better than a good."
    )
    head = ["Rules", "Stake", "Rounds", "Long", "Loses all", "Bad", "Good"]
    return Section(f"King's Dice for {players}", [text], head, rows, "<>>>>>>", warning)
