"""`replay`: checking recorded games move by move."""

from pathlib import Path

import click

from taverndice.cli.options import FILE, json_option
from taverndice.cli.output import columns, heading, print_json, say
from taverndice.core.errors import TavernError
from taverndice.core.moves import Roll
from taverndice.games.records import Record, load_record
from taverndice.games.registry import game_of


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@json_option
def replay(files: tuple[Path, ...], as_json: bool) -> None:
    """Check recorded games, and tell what happened."""
    checked = [_checked(path) for path in files]
    for record, net in checked:
        if as_json:
            print_json({"finished": net is not None, "net": net})
        else:
            _tell(record, net)


def _checked(path: Path) -> tuple[Record, tuple[int, ...] | None]:
    try:
        record = load_record(path)
        return record, record.net()
    except TavernError as error:
        raise TavernError(f"{path}: {error}") from None


def _tell(record: Record, net: tuple[int, ...] | None) -> None:
    heading(f"{record.rules.name}, for {record.coins.show(record.stake)}")
    for before, move, after in record.steps():
        told, *verdict = game_of(record.rules).narrate(before, move, after, record.players)
        say(told + " (real dice)" * (isinstance(move, Roll) and move.typed))
        for text in verdict:
            say(text, fg="yellow")
    endings = {"time": "Time was called.", "abandoned": "The game was abandoned."}
    say(endings.get(record.ended or "", "The game is over." if net else "The game is unfinished."))
    if net:
        columns(zip(record.players, map(record.coins.signed, net), strict=True), "<>")
