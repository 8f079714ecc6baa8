"""`taverndice odds`."""

from importlib import import_module
from pathlib import Path

import click

from taverndice.cli.options import coins_option, json_option, whole_number
from taverndice.cli.output import print_json, print_report, show
from taverndice.core.money import Coins
from taverndice.core.report import Report
from taverndice.games.kings_dice.rules import MAX_PLAYERS
from taverndice.games.registry import GAMES, game_of
from taverndice.games.rules_files import load_rules


@click.command()
@click.argument("sources", metavar="RULES...", nargs=-1, required=True)
@click.option(
    "--players", type=whole_number(1, MAX_PLAYERS), default=2, help="King's Dice: how many (2)."
)
@coins_option
@json_option
def odds(sources: tuple[str, ...], players: int, coins: Coins, as_json: bool) -> None:
    """Work out a game's odds, or compare several.

    RULES is a preset's name or a rules file. With several, --json prints a list.
    """
    variants = [(Path(source).name, load_rules(source, coins)) for source in sources]
    reports: list[Report] = [
        import_module(f"{game_of(rules).package}.report").odds(rules, coins, players)
        for _, rules in variants
    ]
    if len(reports) == 1:
        print_report(reports[0], as_json)
    elif as_json:
        print_json([report.data for report in reports])
    else:
        for key, game in GAMES.items():
            alike = [at for at, (_, rules) in enumerate(variants) if rules.game == key]
            if alike:
                show(
                    import_module(f"{game.package}.report").compare([variants[at] for at in alike])
                )
