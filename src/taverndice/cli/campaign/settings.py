"""`settings`: what holds across a campaign."""

import click

from taverndice.cli.campaign.opening import do_and_say, open_tavern
from taverndice.cli.output import columns, say
from taverndice.core import currencies
from taverndice.tavern.campaign import AllowHints, SetCoins, name_of
from taverndice.tavern.tavern import Command


@click.command()
@click.option("--coins", help='dnd, pathfinder, or your own: "crown=240, shilling=12, penny=1".')
@click.option("--hints/--no-hints", default=None, help="Whether players may ask for hints.")
def settings(coins: str | None, hints: bool | None) -> None:
    """Show or change the currency and hints."""
    tavern = open_tavern()
    changes: list[Command] = []
    if coins is not None:
        changes.append(SetCoins(coins=coins))
    if hints is not None:
        changes.append(AllowHints(allowed=hints))
    do_and_say(tavern, *changes)
    if coins is not None:  # only their owner can tell whether coins of their own are as meant
        say(currencies.example(tavern.coins))
    hinting = "on" if tavern.gives_hints else "off"
    columns(
        [
            ["Name", name_of(tavern)],
            ["File", tavern.db.path],
            ["Coins", tavern.coins.spec],
            ["Hints", hinting],
        ]
    )
