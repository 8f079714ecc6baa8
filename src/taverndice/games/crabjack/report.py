"""What the solver finds, in words and tables. Each section stands alone, for any face to show."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from math import sqrt
from typing import Any

from taverndice.core.errors import TavernError
from taverndice.core.money import Coins
from taverndice.core.numbers import show_multiple, show_percent
from taverndice.core.report import Report, Section
from taverndice.core.styles import STYLES
from taverndice.core.text import listed, percent
from taverndice.games.crabjack import strategy, tuning
from taverndice.games.crabjack.chart import Row, chart
from taverndice.games.crabjack.narration import outcome_name
from taverndice.games.crabjack.play import Crabjack
from taverndice.games.crabjack.rules import CrabjackRules
from taverndice.games.crabjack.solver import solve


def odds(rules: CrabjackRules, coins: Coins, players: int | None = None) -> Report:
    """Everyone plays the house alone, so the number of players changes nothing."""
    solution = solve(rules)
    data = {
        "name": rules.name,
        "return": solution.expected_return,
        "house_edge": 1 - solution.expected_return,
        **{f"{style}_return": strategy.expected_return(rules, style) for style in STYLES},
        "best_first_die": f"d{solution.best(rules.dice, 0)}",
        "outcomes": {"first_one": Fraction(0)} | solution.outcomes,
        "spread": spread(rules),
    }
    sections = [verdict(rules, coins), return_table(rules), styles(rules), styles_by_hand(rules)]
    return Report(sections, data)


def verdict(rules: CrabjackRules, coins: Coins) -> Section:
    hundred = 100 * coins.main.worth
    sharp, careless = (1 - strategy.expected_return(rules, s) for s in ("perfect", "random"))
    first, second = (_roughly(abs(edge) * hundred, coins) for edge in (sharp, careless))
    first += f" of every {coins.show(hundred)}"
    if sharp >= 0:
        said = f"keeps {first} from a perfect player, and {second} from a careless one"
    elif careless >= 0:
        said = f"loses {first} to a perfect player, but keeps {second} from a careless one"
    else:
        said = f"loses {first} to a perfect player, and {second} to a careless one"
    return Section(rules.name, [f"The house {said}."], warning=" ".join(strategy.forecast(rules)))


def _roughly(amount: Fraction, coins: Coins) -> str:
    """To the largest coin of which it makes ten or more."""
    step = next((coin.worth for coin in coins.change if amount >= 10 * coin.worth), 1)
    if amount < 1:
        return f"less than {coins.show(1)}" if amount else "nothing"
    return coins.show(round(amount / step) * step)


def spread(rules: CrabjackRules) -> float:
    """The standard deviation of one game under perfect play, in bets."""
    chances, mean = solve(rules).outcomes, solve(rules).expected_return
    return sqrt(sum(chances[end] * (pays - mean) ** 2 for end, pays in rules.payouts.items()))


def return_table(rules: CrabjackRules) -> Section:
    chances = solve(rules).outcomes
    rows = [
        (outcome_name(rules, end), show_multiple(pays), *map(share, (chance, chance * pays)))
        for end, pays in rules.payouts.items()
        for chance in [chances[end]]
    ]
    back = solve(rules).expected_return
    said = (
        f"The exact return is {back}, and a multiple includes the bet. "
        f"The spread of one game (its standard deviation) is {spread(rules):,.2f} bets."
    )
    rows.append(("In all", "", share(Fraction(1)), share(back)))
    head = ("Outcome", "Pays", "Chance", "Contribution")
    return Section("With perfect play", [said], head, rows, "<>>>")


def share(share: Fraction) -> str:
    """Never rounds something that can happen down to nothing."""
    return "<0.01%" if 0 < share < Fraction(1, 20_000) else percent(share, 2)


def styles(rules: CrabjackRules) -> Section:
    costs = strategy.costs(rules)
    rows = [
        (f"{style} ({role})", share(back), share(1 - back), costs[style])
        for style, role in STYLES.items()
        for back in [strategy.expected_return(rules, style)]
    ]
    return Section("What skill is worth", (), ("Style", "Return", "Edge", "Cost"), rows, "<>><")


def styles_by_hand(rules: CrabjackRules) -> Section:
    return Section("How each style plays", rows=[(s, strategy.describe(rules, s)) for s in STYLES])


def payout_cells(rules: CrabjackRules) -> tuple[str, str, str]:
    first_one = "roll on" if rules.first_one is None else show_multiple(rules.first_one)
    return show_multiple(rules.target_pays), show_multiple(rules.jackpot_pays), first_one


def advice(state: Crabjack) -> Report:
    values = solve(state.rules).values(state.left, state.total)
    hint = strategy.hint(state)
    section = Section(
        f"At a total of {state.total}, roll the {hint.option}",
        [f"{hint.reason}."],
        ("Die", "Return", "On this roll"),
        [(f"d{die}", share(back), strategy.prospects(state, die)) for die, back in values.items()],
        "<><",
    )
    named = {f"d{die}": back for die, back in values.items()}
    return Report([section], {"best": hint.option, "values": named, "reason": hint.reason})


def strategy_chart(rules: CrabjackRules, strayed: bool = False) -> Section:
    found = chart(rules, strayed)
    if not found.blocks:
        return Section("Strategy chart", ["With one die there is nothing to choose."])
    rows = [
        ("" if at else _runs(block.totals), _condition(row, at), " ".join(_names(row.order)))
        for block in found.blocks
        for at, row in enumerate(block.rows)
    ]
    if not found.complete:
        scope = "A whole chart for these rules is too long, so this has the first two rolls only."
    elif strayed:
        scope = "It is perfect play from any position."
    else:
        scope = "Followed from the first roll, it is perfect play."
    how = "Find your total, and roll the first die listed that you still have, or your last die."
    if not any(condition for _, condition, _ in rows):
        plain = [(totals, order) for totals, _, order in rows]
        return Section("Strategy chart", [f"{how} {scope}"], ("Total", "Roll"), plain, "><")
    said = f"{how} Where a total has several rows, use the first that fits. {scope}"
    return Section("Strategy chart", [said], ("Total", "If you have", "Roll"), rows, "><<")


def _names(dice: Sequence[int]) -> list[str]:
    return [f"d{die}" for die in dice]


def _condition(row: Row, at: int) -> str:
    parts = _names(row.holding) + [f"no {name}" for name in _names(row.without)]
    return ", ".join(parts) or "anything else" * bool(at)


def _runs(totals: Sequence[int]) -> str:
    """Such as "4–6, 8"."""
    runs = [[t for _, t in run] for _, run in groupby(enumerate(totals), lambda p: p[1] - p[0])]
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def tuned(rules: CrabjackRules, edge: Fraction) -> Report:
    tables = tuning.tidy_tables(rules, edge)
    try:
        found = tuning.tune(rules, edge)
    except TavernError as error:
        if not tables:
            raise TavernError(f"{error} No tidy table was found near it either.") from None
        keys = listed(f"{key} = {value}" for key, value in _keys(tables[0].rules).items())
        raise TavernError(f"{error} With {keys}, it is {share(tables[0].edge)}.") from None
    jackpot = found.rules.jackpot_pays
    said = (
        f"A jackpot of {show_multiple(jackpot)} is the largest that leaves the house an edge of at "
        f"least {show_percent(edge)}. A perfect player then gets back "
        f"{share(found.expected_return)}, so the edge is {share(found.edge)}."
    )
    warning = " ".join(strategy.forecast(found.rules))
    answer = Section(
        rules.name, [said, f"In a rules file: jackpot_pays = {jackpot}"], warning=warning
    )
    data = {
        "jackpot_pays": int(jackpot),
        "return": found.expected_return,
        "tables": [_keys(table.rules) | {"return": table.expected_return} for table in tables],
    }
    return Report([answer, tidy_tables(rules, edge)], data)


def _keys(rules: CrabjackRules) -> dict[str, Any]:
    return {key: rules.spelled()[key] for key in ("target_pays", "jackpot_pays", "first_one")}


def tidy_tables(rules: CrabjackRules, edge: Fraction) -> Section:
    title = f"Tidy tables near {show_percent(edge)}"
    if not tuning.tables_tried(rules):
        return Section(title, ["These rules take too long to solve for other tables to be tried."])
    rows = [
        (*payout_cells(table.rules), share(table.edge)) for table in tuning.tidy_tables(rules, edge)
    ]
    if not rows:
        return Section(title, ["None comes near. Try another edge, or other targets or dice."])
    return Section(title, (), ("Target", "Jackpot", "First 1", "House edge"), rows, ">>>>")
