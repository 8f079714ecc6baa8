"""`check`, `backup` and `restore`: looking after the campaign's file."""

from pathlib import Path

import click

from taverndice.cli.campaign.opening import campaign_path, open_tavern
from taverndice.cli.options import FILE
from taverndice.cli.output import say
from taverndice.cli.progress import progress_bar
from taverndice.core.errors import TavernError
from taverndice.tavern import audit
from taverndice.tavern.rows import game_rows
from taverndice.tavern.store import backups
from taverndice.tavern.store.faults import Damaged

SHOWN = 20


@click.command()
@click.pass_context
def check(ctx: click.Context) -> None:
    """Audit the ledger against the games' records."""
    try:
        tavern = open_tavern(existing=True)
        with progress_bar(max(game_rows.newest(tavern, 1), default=0), "Games") as reach:
            faults = audit.faults(tavern, reach)
    except Damaged as error:
        faults = [str(error)]
    for fault in faults[:SHOWN]:
        say(fault, fg="red")
    if faults:
        say(f'Faults found: {len(faults):,}. "taverndice restore" lists the backups to go back to.')
        ctx.exit(1)
    say("Every game replays, and every coin is accounted for.")


@click.command()
@click.argument("file", type=FILE)
def backup(file: Path) -> None:
    """Copy the campaign to a new file, even during play."""
    open_tavern(existing=True).db.backup(file)
    say(f'Copied to {file}. "taverndice restore" puts it back.')


@click.command()
@click.argument("file", type=FILE, required=False)
def restore(file: Path | None) -> None:
    """Put a backup in the campaign's place, keeping what it replaces."""
    campaign = campaign_path()
    if not file:
        kept = "".join(f"\n  {path}" for path in backups.kept(campaign))
        known = f"These were kept for you:{kept}" if kept else "None has been kept for you yet."
        raise TavernError(f"Name the backup to put back. {known}")
    replaced = backups.restore(campaign, file)
    say(f"{campaign} is now a copy of {file}.")
    if replaced:
        say(f"What it replaced is kept as {replaced}")
