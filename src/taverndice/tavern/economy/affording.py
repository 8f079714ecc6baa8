"""What people can afford to play for."""

from operator import le

from taverndice.core import ranges
from taverndice.core.errors import TavernError
from taverndice.core.game import Rules
from taverndice.core.money import MAX_AMOUNT, Coins
from taverndice.tavern.people.characters import Person


def check(rules: Rules, stake: int, owners: list[Person], coins: Coins) -> None:
    """Everyone must be able to pay the most that they can lose."""
    rules.check_stake(stake, coins)
    for seat, (owner, hold) in enumerate(zip(owners, rules.holds(stake, len(owners)), strict=True)):
        if hold <= owner.means:
            continue
        word = rules.stake_word
        largest = largest_stake(rules, [who.means for who in owners], stake)
        banks = rules.banked and seat == len(owners) - 1
        cause = (
            f"cannot cover this {word}, which could win {coins.show(hold)}"
            if banks
            else f"cannot put up {coins.show(hold)}"
        )
        advice = (
            f"The largest {word} that works is {coins.show(largest)}, without credit."
            if largest
            else f"No {word} works until they have more coin or credit."
        )
        raise TavernError(f"{owner.has(coins)} and {cause}. {advice}")


def largest_stake(rules: Rules, means: list[int], up_to: int = MAX_AMOUNT) -> int | None:
    """The most that seats with these means can play for."""

    def covered(stake: int) -> bool:
        return all(map(le, rules.holds(stake, len(means)), means))

    return ranges.largest(ranges.up_to(rules.stakes, up_to), covered)


def usual_stake(
    rules: Rules, coins: Coins, players: list[int], bank: int | None, turns: int = 0
) -> int:
    """A round stake within all these means. With no bank, the players cover each other."""
    poorest = min(filter(None, players), default=MAX_AMOUNT)
    if turns:
        return stake_for_turns(rules, coins, poorest, turns)
    largest = largest_stake(rules, [poorest, poorest if bank is None else bank])
    return rules.usual_stake(coins, largest or MAX_AMOUNT)


def stake_for_turns(
    rules: Rules, coins: Coins, means: int, turns: int, most: int = MAX_AMOUNT
) -> int:
    """One that survives the worst of every turn, playing and banking; or else the smallest."""

    def survives(stake: int) -> bool:
        return turns * sum(rules.holds(stake, 2)) <= means

    largest = ranges.largest(ranges.up_to(rules.stakes, most), survives)
    return rules.usual_stake(coins, largest or rules.stakes.start)


def quick_stakes(rules: Rules, coins: Coins, means: list[int], last: int, usual: int) -> list[int]:
    """A few stakes to offer, all of which would work. The likeliest is first."""
    largest = largest_stake(rules, means, max(last, usual * 2))
    if not largest:
        return []
    first = last if last <= largest else rules.usual_stake(coins, largest)
    wanted = (usual // 10, usual // 2, usual, usual * 2)
    others = {rules.nearest_stakes(min(stake, largest))[0] for stake in wanted}
    return [first, *sorted(others - {first})[:3]]
