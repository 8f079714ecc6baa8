"""`taverndice handout`."""

from pathlib import Path

import click

from taverndice.cli.options import FILE, coins_option
from taverndice.cli.output import line
from taverndice.core.files import write_file
from taverndice.core.money import Coins
from taverndice.games.rules_files import load_rules
from taverndice.handouts import PAPERS, PIECES


@click.command()
@click.argument("source", metavar="RULES")
@click.option(
    "-o",
    "--output",
    type=FILE,
    metavar="FILE.pdf",
    required=True,
    help="Where to write it.",
)
@click.option(
    "--only",
    type=click.Choice(PIECES, case_sensitive=False),
    multiple=True,
    help="Just this piece. Repeat it for two.",
)
@click.option(
    "--paper",
    type=click.Choice(PAPERS, case_sensitive=False),
    default="a4",
    help="The paper's size (a4).",
)
@click.option("--stake", metavar="AMOUNT", help="The bet or stake to show payouts for (10 gp).")
@click.option("--tavern", metavar="NAME", default="", help="The heading of the placard.")
@coins_option
def handout(
    source: str,
    output: Path,
    only: tuple[str, ...],
    paper: str,
    stake: str | None,
    tavern: str,
    coins: Coins,
) -> None:
    """Make a PDF of a placard, a play mat and a game master's sheet.

    RULES is a preset's name or a rules file.
    """
    from taverndice.handouts import pdf  # it loads fpdf2 and NumPy, which --help can do without

    rules = load_rules(source, coins)
    made = pdf.handout(rules, coins, paper=paper, pieces=only or PIECES, stake=stake, tavern=tavern)
    write_file(output, made.data)
    for warning in made.warnings:
        click.echo(f"Warning: {warning}", err=True)
    line(f"Wrote {output}.")
