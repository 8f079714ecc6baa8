"""`taverndice tune`."""

from fractions import Fraction

import click

from taverndice.cli.options import Typed, coins_option, json_option
from taverndice.cli.output import print_report
from taverndice.core.errors import TavernError
from taverndice.core.money import Coins
from taverndice.core.text import listed
from taverndice.games.crabjack import tuning_report
from taverndice.games.crabjack.rules import CrabjackRules
from taverndice.games.crabjack.tuning import HOUSES, parse_edge
from taverndice.games.rules_files import load_rules


@click.command()
@click.argument("source", metavar="RULES")
@click.option(
    "--edge",
    type=Typed("percent", parse_edge),
    required=True,
    help=f"The share of all bets that the house should keep: 5%, or {listed(HOUSES, 'or')}.",
)
@coins_option
@json_option
def tune(source: str, edge: Fraction, coins: Coins, as_json: bool) -> None:
    """Find Crabjack payouts that come nearest to a wanted edge for the house."""
    rules = load_rules(source, coins)
    if not isinstance(rules, CrabjackRules):
        lacks = "no tuner" if rules.banked else "no house and no payouts to tune"
        raise TavernError(f"{rules.name} has {lacks}. Try crabjack.")
    print_report(tuning_report.report(rules, edge), as_json)
