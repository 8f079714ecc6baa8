"""Crabjack's odds, in words and tables. Each section stands alone."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt

from taverndice.core.money import Coins
from taverndice.core.numbers import show_multiple
from taverndice.core.report import Report, Section
from taverndice.core.styles import STYLES
from taverndice.core.text import listed, share
from taverndice.games.crabjack import strategy
from taverndice.games.crabjack.narration import outcome_name
from taverndice.games.crabjack.rules import CrabjackRules
from taverndice.games.crabjack.solver import solve

COMPARED = ("perfect", "naive", "random")
QUICK = 200_000  # positions, past which the verdict does not wait for a careless player
PAYOUTS = {"target_pays": "Target", "jackpot_pays": "Jackpot", "first_one": "First 1"}


def odds(rules: CrabjackRules, coins: Coins, players: int) -> Report:
    """Everyone plays the house alone, so the number of players changes nothing."""
    solution = solve(rules)
    data = {
        "name": rules.name,
        "return": solution.expected_return,
        "house_edge": 1 - solution.expected_return,
        **{f"{s}_return": strategy.expected_return(rules, s) for s in STYLES if s != "perfect"},
        "best_first_die": f"d{solution.best(rules.dice, 0)}",
        "outcomes": {"first_one": Fraction(0)} | solution.outcomes,
        "spread": spread(rules),
    }
    return Report([verdict(rules, coins), *details(rules)], data)


def details(rules: CrabjackRules) -> list[Section]:
    return [return_table(rules), styles(rules), styles_by_hand(rules)]


def verdict(rules: CrabjackRules, coins: Coins) -> Section:
    hundred = 100 * coins.main.worth
    sharp = 1 - solve(rules).expected_return
    amount = f"{coins.roughly(abs(sharp) * hundred)} of every {coins.show(hundred)}"
    if not sharp:
        said = "breaks even against"
    else:
        said = f"keeps {amount} from" if sharp > 0 else f"loses {amount} to"
    said += " a perfect player" if rules.has_choices else " any player"
    if rules.has_choices and rules.positions <= QUICK:
        careless = 1 - strategy.expected_return(rules, "random")
        amount = coins.roughly(abs(careless) * hundred) if careless else "nothing"
        joiner = "but keeps" if sharp <= 0 <= careless else "and"
        if not sharp:
            amount += f" of every {coins.show(hundred)}"
        said += f", {joiner} {amount} {'from' if careless >= 0 else 'to'} a careless one"
    return Section(rules.name, [f"The house {said}."], warning=" ".join(strategy.forecast(rules)))


def spread(rules: CrabjackRules) -> float:
    """The standard deviation of one game under perfect play, in bets."""
    chances = solve(rules).outcomes
    mean = solve(rules).expected_return
    return sqrt(sum(chances[end] * (pays - mean) ** 2 for end, pays in rules.payouts.items()))


def return_table(rules: CrabjackRules) -> Section:
    chances = solve(rules).outcomes
    rows = [
        (
            outcome_name(rules, end),
            show_multiple(pays),
            share(chances[end]),
            share(chances[end] * pays),
        )
        for end, pays in rules.posted.items()
    ]
    back = solve(rules).expected_return
    said = (
        f"The exact return is {back}, and a multiple includes the bet. "
        f"The spread of one game (its standard deviation) is {spread(rules):,.2f} bets."
    )
    rows.append(("In all", "", share(Fraction(1)), share(back)))
    head = ("Outcome", "Pays", "Chance", "Contribution")
    return Section("With perfect play", [said], head, rows, "<>>>")


def house_edge(rules: CrabjackRules, style: str) -> str:
    return share(1 - strategy.expected_return(rules, style))


def styles(rules: CrabjackRules) -> Section:
    costs = strategy.costs(rules)
    rows = [
        (
            role,
            share(strategy.expected_return(rules, style)),
            house_edge(rules, style),
            costs[style],
        )
        for style, role in STYLES.items()
    ]
    return Section("What skill is worth", (), ("Style", "Return", "Edge", "Cost"), rows, "<>><")


def styles_by_hand(rules: CrabjackRules) -> Section:
    return Section(
        "How each style plays",
        rows=[(role, strategy.describe(rules, style)) for style, role in STYLES.items()],
    )


def payout_cells(rules: CrabjackRules) -> tuple[str, str, str]:
    first_one = "roll on" if rules.first_one is None else show_multiple(rules.first_one)
    target = show_multiple(rules.target_pays) if rules.has_targets else "none"
    return target, show_multiple(rules.jackpot_pays), first_one


def compare(variants: Sequence[tuple[str, CrabjackRules]], coins: Coins, players: int) -> Section:
    """A row for each variant, under its label."""
    rows = [
        (
            label,
            *payout_cells(rules),
            *(share(strategy.expected_return(rules, s)) for s in COMPARED),
        )
        for label, rules in variants
    ]
    generous = listed((label for label, rules in variants if strategy.forecast(rules)), "or")
    return Section(
        "Crabjack: payouts, and the return with each style of play",
        head=("Rules", *PAYOUTS.values(), *map(str.title, COMPARED)),
        rows=rows,
        align="<>>>>>>",
        warning=generous and f"Whoever banks {generous} can expect to lose to a perfect player.",
    )
