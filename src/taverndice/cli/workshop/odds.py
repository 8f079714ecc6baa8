"""`taverndice odds`."""

import gc
import os
from pathlib import Path

import click

from taverndice.cli.options import coins_option, json_option, whole_number
from taverndice.cli.output import print_json, print_report
from taverndice.core.errors import TavernError
from taverndice.core.game import Odds, Rules
from taverndice.core.money import Coins
from taverndice.core.report import Report
from taverndice.games.kings_dice.rules import MAX_PLAYERS
from taverndice.games.registry import GAMES, game_of
from taverndice.games.rules_files import load_rules

MAX_LABEL = 22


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
    _save_time()
    variants = [(_label(source), load_rules(source, coins)) for source in sources]
    if len(variants) == 1:
        rules = variants[0][1]
        print_report(_odds(rules).odds(rules, coins, players), as_json)
    elif as_json:
        print_json([_odds(rules).odds(rules, coins, players).data for _, rules in variants])
    else:
        sections = [
            _odds(alike[0][1]).compare(alike, coins, players)
            for key in GAMES
            if (alike := [(label, rules) for label, rules in variants if rules.game == key])
        ]
        print_report(Report(sections), as_json)


def _save_time() -> None:
    """Starting and stopping Python take far longer here than the sums do."""
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # or it searches every package
    gc.freeze()  # or the collector combs through all that was imported, again at the exit


def _odds(rules: Rules) -> Odds:
    found: Odds | None = game_of(rules).extra("report")
    if not found:
        raise TavernError(f'{rules.name} has no table of odds. "taverndice rules" has its payouts.')
    return found


def _label(source: str) -> str:
    """A file need not give its variant a name, so it goes by its own."""
    stem = Path(source).stem
    return stem if len(stem) <= MAX_LABEL else f"{stem[:10]}…{stem[11 - MAX_LABEL :]}"
