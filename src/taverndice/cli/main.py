"""The `taverndice` command. Each subcommand is imported only when it is wanted."""

import os
from importlib import import_module
from typing import Any

import click

from taverndice.cli import process
from taverndice.cli.options import db_option
from taverndice.core.errors import TavernError
from taverndice.core.text import quoted

# The help's headings, and under them each command with the module that defines it.
SECTIONS = {
    "Game night": {
        "serve": "serve",
        "play": "table.play",
        "recap": "campaign.recaps",
        "cash-out": "campaign.recaps",
        "close-up": "campaign.recaps",
        "undo": "campaign.history",
    },
    "The campaign": {
        "purses": "campaign.purses",
        "npcs": "campaign.npcs",
        "places": "campaign.places",
        "downtime": "campaign.downtime",
        "settings": "campaign.settings",
        "games": "campaign.history",
        "check": "campaign.upkeep",
        "backup": "campaign.upkeep",
        "restore": "campaign.upkeep",
    },
    "The workshop": {
        "rules": "workshop.rules",
        "odds": "workshop.odds",
        "advise": "workshop.advise",
        "tune": "workshop.tune",
        "bankroll": "workshop.bankroll",
        "simulate": "workshop.simulate",
        "handout": "workshop.handout",
        "replay": "workshop.replay",
    },
    "Set-up": {"completion": "completion"},
}
MODULES = {name: module for section in SECTIONS.values() for name, module in section.items()}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            return None
        module = import_module(f"taverndice.cli.{MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        _accept_db(command)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in SECTIONS.items():
            summaries = [
                (name, command.get_short_help_str(66))
                for name in names
                if (command := self.get_command(ctx, name))
            ]
            with formatter.section(heading):
                formatter.write_dl(summaries)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        # We use none, and looking for them reads every installed package's metadata.
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
        process.mend_streams()
        with process.orderly_stop():
            return super().__call__(*args, **kwargs)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for arg in args:
            try:
                arg.encode()
            except UnicodeEncodeError:
                ctx.fail(f"{quoted(arg)} is not valid Unicode. Type it in a UTF-8 terminal.")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly
        except (TavernError, OSError) as error:
            click.echo(f"Error: {error}", err=True)
        except MemoryError:
            click.echo("Error: That needs more memory than there is. Try less.", err=True)
        raise click.exceptions.Exit(2)


def _accept_db(command: click.Command) -> None:
    """`--db` works wherever it stands on the line."""
    if not any(param.name == "db" for param in command.params):
        db_option(command)
    for subcommand in getattr(command, "commands", {}).values():
        _accept_db(subcommand)


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower},
)
@click.version_option(package_name="taverndice")
@db_option
def main() -> None:
    """King's Dice, Crabjack and Crabjack-21 for your party's night at the tavern."""
