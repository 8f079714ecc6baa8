"""Options that a handout shares with the commands whose figures it prints."""

import click

from taverndice.cli.options import Typed, whole_number
from taverndice.core import tricks
from taverndice.core.numbers import parse_percent

games_option = click.option(
    "--games",
    type=whole_number(1, 10**12),
    default=100,
    help="How many bets the house takes (100).",
)
risk_option = click.option(
    "--risk",
    type=Typed("percent", parse_percent),
    default="1%",
    help="The chance that the house may run of having to refuse a bet (1%).",
)
sleight_option = click.option(
    "--sleight",
    type=whole_number(tricks.SLEIGHTS[0], tricks.SLEIGHTS[-1]),
    default=tricks.USUAL_SLEIGHT,
    help=f"The cheat's bonus, for the chance of being seen ({tricks.USUAL_SLEIGHT}).",
)
notice_option = click.option(
    "--notice",
    type=Typed("n", tricks.parse_notice),
    default=tricks.USUAL_NOTICE,
    help=f"The onlooker's notice ({tricks.USUAL_NOTICE}).",
)
