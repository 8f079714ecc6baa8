"""`games` and `undo`: what has been played, and taking it back."""

from pathlib import Path

import click

from taverndice.cli.campaign.opening import do_and_say, open_tavern
from taverndice.cli.options import FILE, NUMBER, whole_number
from taverndice.cli.output import columns, say
from taverndice.core.errors import TavernError
from taverndice.core.files import write_file
from taverndice.tavern.economy.recap_reports import when
from taverndice.tavern.play.dealing.start_and_end import Abandon
from taverndice.tavern.play.dealing.undo import Undo
from taverndice.tavern.play.tables import matches


@click.group(invoke_without_command=True)
@click.option("--last", type=whole_number(1, 10**6), default=20, help="How many (default 20).")
@click.pass_context
def games(ctx: click.Context, last: int) -> None:
    """List past and open games, or export one as a record."""
    if ctx.invoked_subcommand:
        return
    tavern = open_tavern()
    rows = [
        [played.id, when(played.time), f"{played.rules.name}: {played.summary(tavern.coins)}"]
        for played in matches.past_games(tavern, last)
    ]
    columns(rows or [["No game has been played yet."]], ">")


@games.command()
@click.argument("game", type=NUMBER)
@click.option("-o", "--output", type=FILE, help="Write it to this file.")
def export(game: int, output: Path | None) -> None:
    """Print a game's record."""
    tavern = open_tavern()
    record = matches.record(tavern, matches.match(tavern, game)).text().encode()
    if output:
        write_file(output, record)
    else:
        click.echo(record, nl=False)


@games.command()
@click.argument("game", type=NUMBER)
def abandon(game: int) -> None:
    """End an open game and return what it holds."""
    do_and_say(open_tavern(), Abandon(game=game))


@click.command()
@click.argument("game", type=NUMBER, required=False)
@click.option("--round", "whole_round", is_flag=True, help="Back to the start of the round.")
@click.option("--fresh", is_flag=True, help="Roll anew, though the dice were seen.")
def undo(game: int | None, whole_round: bool, fresh: bool) -> None:
    """Take back the last move of the latest game, or of GAME."""
    tavern = open_tavern()
    found = [matches.match(tavern, game)] if game else matches.past_games(tavern, 1)
    if not found:
        raise TavernError("No game has been played yet, so there is nothing to undo.")
    do_and_say(tavern, Undo(game=found[0].id, step=found[0].step, round=whole_round, fresh=fresh))
    say(f'Go on from there with "taverndice play --table {found[0].table.id}".', dim=True)
