"""`taverndice simulate`."""

import secrets
from dataclasses import asdict

import click

from taverndice.cli.options import Typed, coins_option, json_option, seed_option, whole_number
from taverndice.cli.output import print_report
from taverndice.cli.progress import progress_bar
from taverndice.core.money import Coins
from taverndice.core.report import Report, Section
from taverndice.core.styles import STYLES, parse_style
from taverndice.core.text import counted, items, listed
from taverndice.games.rules_files import load_rules

MAX_GAMES = 10**10
PLAYS_AS = STYLES | {"random": "at random", "drunk": "drunk"}


def _styles(typed: str) -> list[str]:
    """A drunk plays as one does at a table, where `random` takes any option at all."""
    return ["drunk" if word == "drunk" else parse_style(word) for word in items(typed) or [typed]]


@click.command()
@click.argument("source", metavar="RULES")
@click.option(
    "--games",
    type=whole_number(1, MAX_GAMES),
    default="100,000",
    show_default=True,
    help="How many games to play.",
)
@seed_option
@click.option(
    "--styles",
    type=Typed("a,b,...", _styles),
    help=f"Each seat's style: {listed(PLAYS_AS, 'or')}. "
    "The default is perfect, with two seats in King's Dice.",
)
@coins_option
@json_option
def simulate(
    source: str, games: int, seed: int | None, styles: list[str] | None, coins: Coins, as_json: bool
) -> None:
    """Play many games and report each seat's average."""
    from taverndice.analysis import simulate as analysis  # NumPy is slow to load

    rules = load_rules(source, coins)
    seed = secrets.randbelow(10**9) if seed is None else seed
    with progress_bar(games) as progress:
        found = analysis.simulate(rules, games, seed, styles, progress)
    rows = [
        [str(seat), PLAYS_AS[style], f"{mean:,.4f}", f"{stderr:,.4f}" if games > 1 else "unknown"]
        for seat, (style, mean, stderr) in enumerate(
            zip(found.styles, found.mean, found.stderr, strict=False), 1
        )
    ]
    text = f"The mean {found.unit}, over {counted(games, 'game')} from seed {seed}."
    section = Section(
        rules.name, [text], ["Seat", "Plays as", "Mean", "Standard error"], rows, "><>>"
    )
    print_report(Report([section], asdict(found)), as_json)
