"""Finding the campaign's file, for the commands that need it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

import click
from platformdirs import user_data_path

from taverndice.cli.output import say
from taverndice.cli.progress import Ticker
from taverndice.core.errors import TavernError
from taverndice.core.files import at_home
from taverndice.core.game import Rules
from taverndice.core.text import slug, tidy
from taverndice.games.rules_files import load_rules
from taverndice.tavern.campaign import open_campaign
from taverndice.tavern.people import places
from taverndice.tavern.people.characters import Person
from taverndice.tavern.play.evening import scenes
from taverndice.tavern.shelf import Shelf
from taverndice.tavern.store import backups, files
from taverndice.tavern.tavern import GM, Command, Tavern


def campaign_path() -> Path:
    return _chosen() or shelf().last_used()


def shelf() -> Shelf:
    return Shelf(_chosen() or _default())


def _chosen() -> Path | None:
    chosen = click.get_current_context().meta.get("db") or os.environ.get("TAVERNDICE_DB")
    return at_home(chosen) if chosen else None


def _default() -> Path:
    try:
        return user_data_path("taverndice", appauthor=False, ensure_exists=True) / "tavern.db"
    except OSError as error:
        raise TavernError(f"Cannot make {error.filename}. Pick a file with --db.") from None


def open_tavern(seed: int | None = None, *, existing: bool = False) -> Tavern:
    path = campaign_path()
    if existing and not (path.exists() and path.stat().st_size):
        raise TavernError(f"There is no campaign at {path}. Pick one with --db.")
    return click.get_current_context().with_resource(opened(path, seed))


@contextmanager
def opened(path: Path, seed: int | None = None) -> Iterator[Tavern]:
    """A campaign that is made for a command which then does nothing but fail is taken away."""
    new = not os.path.lexists(path)
    tavern = open_campaign(path, None if seed is None else Random(seed))
    tavern.on_progress = Ticker()
    if new and backups.kept(path):
        click.echo(
            f"{path} was missing, so this is a new campaign. "
            '"taverndice restore" lists the copies of the old one.',
            err=True,
        )
    founded = tavern.last_event
    unwanted = False
    try:
        yield tavern
    except BaseException as stop:
        failed = not isinstance(stop, click.exceptions.Exit) or stop.exit_code != 0
        unwanted = new and failed and tavern.last_event == founded
        raise
    finally:
        tavern.close()
        if unwanted and not (tavern.db.gone or files.in_use(path)):
            path.unlink()


class _OnlyRehearsed(Exception):
    """Takes back a transaction."""


@contextmanager
def rehearsal(tavern: Tavern) -> Iterator[None]:
    """To see what commands would do. All of it is taken back."""
    with suppress(_OnlyRehearsed), tavern.together():
        yield
        raise _OnlyRehearsed


def take_up_if_ready(tavern: Tavern, name: str | None) -> None:
    """A ready place enters the campaign when it is first used."""
    if name and any(tidy(scene.name) == tidy(name) for scene in scenes.unused(tavern)):
        tavern.do(scenes.TakeUpScene(name=name))


def place_named(tavern: Tavern, name: str | None) -> Person:
    take_up_if_ready(tavern, name)
    return places.named(tavern, name)


def rules_at(tavern: Tavern, place_id: int, source: str) -> Rules:
    """One of that place's variants, or else a preset or a rules file."""
    return places.variants(tavern, place_id).get(slug(source)) or load_rules(source, tavern.coins)


def do_and_say(tavern: Tavern, *commands: Command) -> None:
    """Do them all or none, and say what happened."""
    with tavern.together():
        seen = tavern.last_event
        for command in commands:
            tavern.do(command)
        events = tavern.events_after(seen)
    for event in events:
        if event.audience in (None, GM):
            say(event.words(tavern.coins))
