"""`taverndice bankroll`."""

from fractions import Fraction

import click

from taverndice.cli.options import Typed, coins_option, json_option
from taverndice.cli.output import print_report
from taverndice.cli.workshop.dials import games_option, risk_option
from taverndice.core.errors import TavernError
from taverndice.core.money import Coins
from taverndice.core.report import Report
from taverndice.core.styles import parse_style
from taverndice.games.crabjack.rules import CrabjackRules
from taverndice.games.kings_dice.rules import KingsDiceRules
from taverndice.games.rules_files import load_rules


@click.command()
@click.argument("source", metavar="RULES")
@click.option("--bet", metavar="AMOUNT", help="The bet on every game (10 gp).")
@games_option
@risk_option
@click.option("--purse", metavar="AMOUNT", help="Also follow a player who brings this much.")
@click.option("--style", type=Typed("style", parse_style), help="How that player plays (perfect).")
@coins_option
@json_option
def bankroll(
    source: str,
    bet: str | None,
    games: int,
    risk: Fraction,
    purse: str | None,
    style: str | None,
    coins: Coins,
    as_json: bool,
) -> None:
    """Work out the coin that a Crabjack house, or a player, needs."""
    from taverndice.analysis import bankroll_report  # it loads NumPy, which --help can do without

    rules = load_rules(source, coins)
    if isinstance(rules, KingsDiceRules):
        raise TavernError(
            f"{rules.name} has no house, and nobody can lose more than the stake. "
            "`taverndice odds` shows how far its purses swing."
        )
    if not isinstance(rules, CrabjackRules):
        raise TavernError(f"{rules.name} has no exact chances to work from. Try crabjack.")
    if style and purse is None:
        raise TavernError("--style is for the player's side. Add a purse, as in --purse 100.")
    stake = rules.usual_stake(coins) if bet is None else coins.parse(bet)
    reports = []
    if purse is not None:  # first, as it is the longer sum and so the likelier to be refused
        brought = coins.parse(purse)
        reports = [bankroll_report.player(rules, coins, stake, games, brought, style or "perfect")]
    reports.insert(0, bankroll_report.house(rules, coins, stake, games, risk))
    sections = [section for report in reports for section in report.sections]
    data = {key: value for report in reports for key, value in report.data.items()}
    print_report(Report(sections, data), as_json)
