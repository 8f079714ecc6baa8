"""`taverndice handout`."""

from fractions import Fraction
from pathlib import Path

import click
from click.core import ParameterSource

from taverndice.cli.options import FILE, coins_option
from taverndice.cli.output import write_pdf
from taverndice.cli.workshop.dials import games_option, notice_option, risk_option, sleight_option
from taverndice.core.errors import TavernError
from taverndice.core.game import Rules
from taverndice.core.money import Coins
from taverndice.games.crabjack.cheating_report import Cheats
from taverndice.games.rules_files import load_rules
from taverndice.handouts import PAPERS, PIECES, Reckoning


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
@click.option("--tavern", metavar="NAME", help="The heading of the placard, and nothing more.")
@click.option("--at", metavar="PLACE", help="A place, for its name, limits, coins and variants.")
@click.option("--font", type=FILE, help="A font for letters that ours and the system's lack.")
@games_option
@risk_option
@sleight_option
@notice_option
@coins_option
def handout(
    source: str,
    output: Path,
    only: tuple[str, ...],
    paper: str,
    stake: str | None,
    tavern: str | None,
    at: str | None,
    font: Path | None,
    games: int,
    risk: Fraction,
    sleight: int,
    notice: int,
    coins: Coins,
) -> None:
    """Make a PDF of a placard, a play mat and a game master's sheet.

    RULES is a preset's name, a rules file, or with --at one of that place's variants.
    """
    from taverndice.handouts import pdf  # it loads fpdf2 and NumPy, which --help can do without

    if at is None:
        rules = load_rules(source, coins)
        name = ""
    else:
        rules, coins, name = _at(at, source)
    made = pdf.handout(
        rules,
        coins,
        paper=paper,
        pieces=only or PIECES,
        stake=stake,
        tavern=name if tavern is None else tavern,
        reckoning=Reckoning(games, risk, Cheats(sleight=sleight, notice=notice)),
        font=font,
    )
    write_pdf(output, made.data, made.warnings)


def _at(name: str, source: str) -> tuple[Rules, Coins, str]:
    from taverndice.cli.campaign.opening import open_tavern, place_named, rehearsal, rules_at
    from taverndice.tavern.people import places

    if click.get_current_context().get_parameter_source("coins") != ParameterSource.DEFAULT:
        raise TavernError("A place has its campaign's coins. Leave out --coins, or --at.")
    tavern = open_tavern(existing=True)
    with rehearsal(tavern):
        here = place_named(tavern, name)
    return places.at_place(rules_at(tavern, here.id, source), here), tavern.coins, places.sign(here)
