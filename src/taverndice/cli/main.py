"""The `taverndice` command. Each subcommand is imported only when it is wanted."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from taverndice.cli.options import db_option
from taverndice.core.errors import TavernError

# The help's headings, and under them each command with the module that defines it.
SECTIONS = {
    "Game night": {
        "serve": "serve",
        "play": "table.play",
        "recap": "campaign.recaps",
        "cash-out": "campaign.recaps",
        "undo": "campaign.history",
    },
    "The campaign": {
        "purses": "campaign.purses",
        "npcs": "campaign.npcs",
        "places": "campaign.places",
        "settings": "campaign.settings",
        "games": "campaign.history",
        "check": "campaign.upkeep",
        "backup": "campaign.upkeep",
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
            commands = {name: self.get_command(ctx, name) for name in names}
            with formatter.section(heading):
                formatter.write_dl(
                    [(n, c.get_short_help_str(66)) for n, c in commands.items() if c]
                )

    def invoke(self, ctx: click.Context) -> Any:
        sys.stdin, sys.stdout = sys.stdin or io.StringIO(), sys.stdout or io.StringIO()
        # An old console or a stray byte costs one character, not the game.
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                piped_in = stream is sys.stdin and not stream.isatty()
                stream.reconfigure(encoding="utf-8-sig" if piped_in else None, errors="replace")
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
