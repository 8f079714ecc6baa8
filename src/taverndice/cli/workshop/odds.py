"""`taverndice odds`."""

from fractions import Fraction
from pathlib import Path

import click

from taverndice.cli.options import Typed, coins_option, json_option, whole_number
from taverndice.cli.output import print_json, print_report, show
from taverndice.cli.progress import progress_bar
from taverndice.cli.workshop.dials import notice_option, sleight_option
from taverndice.core import tricks
from taverndice.core.errors import TavernError
from taverndice.core.game import Odds, Rules
from taverndice.core.money import Coins
from taverndice.core.report import Report
from taverndice.core.styles import STYLES
from taverndice.games.crabjack import report, strategy
from taverndice.games.crabjack.cheating import check_trick
from taverndice.games.crabjack.cheating_report import Cheats, priced
from taverndice.games.crabjack.rules import CrabjackRules
from taverndice.games.kings_dice.rules import MAX_PLAYERS
from taverndice.games.registry import GAMES, game_of
from taverndice.games.rules_files import load_rules

MAX_LABEL = 22


@click.command()
@click.argument("sources", metavar="RULES...", nargs=-1, required=True)
@click.option(
    "--players", type=whole_number(1, MAX_PLAYERS), default=2, help="King's Dice: how many (2)."
)
@click.option(
    "--trick",
    type=click.Choice(tricks.PENALTIES, case_sensitive=False),
    help="Crabjack: what one such trick a game is worth.",
)
@click.option(
    "--crooked",
    type=Typed("percent", tricks.parse_crooked),
    help="Crabjack: what is left where the house switches this share of rolls.",
)
@sleight_option
@notice_option
@coins_option
@json_option
def odds(
    sources: tuple[str, ...],
    players: int,
    trick: tricks.Trick | None,
    crooked: Fraction | None,
    sleight: int,
    notice: int,
    coins: Coins,
    as_json: bool,
) -> None:
    """Work out a game's odds, or compare several.

    RULES is a preset's name or a rules file. With several, --json prints a list.
    """
    variants = [(_label(source), load_rules(source, coins)) for source in sources]
    first = variants[0][1]
    if trick or crooked is not None:
        cheats = Cheats([trick] if trick else [], crooked, sleight, notice)
        _cheating([rules for _, rules in variants], cheats, coins, as_json)
    elif len(variants) == 1:
        if isinstance(first, CrabjackRules) and first.positions > report.QUICK and not as_json:
            _verdict_first(first, coins)
            return
        print_report(_odds(first).odds(first, coins, players), as_json)
    elif as_json:
        print_json([_odds(rules).odds(rules, coins, players).data for _, rules in variants])
    else:
        by_game = ([pair for pair in variants if pair[1].game == key] for key in GAMES)
        sections = [_odds(alike[0][1]).compare(alike, coins, players) for alike in by_game if alike]
        print_report(Report(sections), as_json)


def _verdict_first(rules: CrabjackRules, coins: Coins) -> None:
    with progress_bar(1 + len(STYLES), "Trying each style of play") as progress:
        show(report.verdict(rules, coins))
        progress(1)
        for done, style in enumerate(STYLES, 2):
            strategy.outcomes(rules, style)  # which keeps them for the tables
            progress(done)
    for section in report.details(rules):
        show(section)


def _cheating(variants: list[Rules], cheats: Cheats, coins: Coins, as_json: bool) -> None:
    priceable = [rules for rules in variants if isinstance(rules, CrabjackRules)]
    if priceable != variants:
        raise TavernError("Cheating has an exact price in Crabjack only. Name Crabjack rules.")
    for rules in priceable if cheats.kinds else ():
        check_trick(rules)
    if as_json:
        found = [
            {**report.odds(rules, coins, 2).data, **priced(rules, cheats).data}
            for rules in priceable
        ]
        print_json(found if len(found) > 1 else found[0])
        return
    for rules in priceable:
        show(report.verdict(rules, coins))
        print_report(priced(rules, cheats), as_json)


def _odds(rules: Rules) -> Odds:
    found: Odds | None = game_of(rules).extra("report")
    if not found:
        raise TavernError(f'{rules.name} has no table of odds. "taverndice rules" has its payouts.')
    return found


def _label(source: str) -> str:
    """A file need not give its variant a name, so it goes by its own."""
    stem = Path(source).stem
    return stem if len(stem) <= MAX_LABEL else f"{stem[:10]}…{stem[11 - MAX_LABEL :]}"
