"""`check` and `backup`: looking after the campaign's file."""

from pathlib import Path

import click

from taverndice.cli.campaign.opening import open_tavern
from taverndice.cli.output import say
from taverndice.tavern import audit
from taverndice.tavern.store.database import Damaged

SHOWN = 20


@click.command()
@click.pass_context
def check(ctx: click.Context) -> None:
    """Audit the ledger against the games' records."""
    try:
        faults = audit.faults(open_tavern(existing=True))
    except Damaged as error:
        faults = [str(error)]
    for fault in faults[:SHOWN]:
        say(fault, fg="red")
    if faults:
        say(f"Faults found: {len(faults):,}. Keep this file, and go back to a backup.")
        ctx.exit(1)
    say("Every game replays, and every coin is accounted for.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def backup(file: Path) -> None:
    """Copy the campaign to a new file, even during play."""
    open_tavern(existing=True).db.backup(file)
    say(f'Copied to {file}. To use the copy, add "--db {file}" to any command.')
