"""Finding the campaign's file, for the commands that need it."""

import os
from pathlib import Path
from random import Random

import click
from platformdirs import user_data_path

from taverndice.cli.output import say
from taverndice.core.errors import TavernError
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.tavern import Command, Tavern


def campaign_path() -> Path:
    if chosen := click.get_current_context().meta.get("db") or os.environ.get("TAVERNDICE_DB"):
        return Path(chosen).expanduser()
    try:
        return user_data_path("taverndice", appauthor=False, ensure_exists=True) / "tavern.db"
    except OSError as error:
        raise TavernError(f"Cannot make {error.filename}. Pick a file with --db.") from None


def open_tavern(seed: int | None = None, *, existing: bool = False) -> Tavern:
    path = campaign_path()
    if existing and not (path.exists() and path.stat().st_size):
        raise TavernError(f"There is no campaign at {path}. Pick one with --db.")
    tavern = open_campaign(path, None if seed is None else Random(seed))
    click.get_current_context().call_on_close(tavern.db.close)
    return tavern


def carry_out(tavern: Tavern, *commands: Command) -> None:
    """Do them all or none, and say what happened."""
    with tavern.together():
        seen = tavern.last_event
        for command in commands:
            tavern.do(command)
        events = tavern.events_after(seen)
    for event in events:
        say(event.words(tavern.coins))
