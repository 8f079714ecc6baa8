"""`replay`: checking recorded games move by move."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path

import click

from taverndice.cli.options import FILE, json_option
from taverndice.cli.output import columns, heading, line, paint, print_json, say, wrapped
from taverndice.cli.progress import progress_bar
from taverndice.core.errors import TavernError
from taverndice.core.moves import Roll
from taverndice.games.records import Record, Transition, load_record
from taverndice.games.registry import game_of


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@json_option
def replay(files: tuple[Path, ...], as_json: bool) -> None:
    """Check recorded games, and tell what happened."""
    for checked in [_check(path, narrated=not as_json) for path in files]:
        if as_json:
            print_json({"finished": checked.net is not None, "net": checked.net})
        else:
            _tell(checked)


@dataclass(frozen=True)
class _Checked:
    record: Record
    net: tuple[int, ...] | None
    story: list[str]


def _check(path: Path, narrated: bool) -> _Checked:
    """The story is kept until the end, since nothing is told of a record that breaks a rule."""
    story: list[str] = []
    try:
        record = load_record(path)
        with progress_bar(len(record.moves), "Replaying") as reach:
            moves = count(1)

            def note(transition: Transition) -> None:
                reach(next(moves))
                if narrated:
                    story.extend(_lines(record, transition))

            return _Checked(record, record.net(note), story)
    except TavernError as error:
        raise TavernError(f"{path}: {error}") from None


def _lines(record: Record, transition: Transition) -> list[str]:
    game = game_of(record.rules)
    before, move, after = transition
    told, *verdict = map(game.wording.words, game.narrate(before, move, after, record.players))
    if isinstance(move, Roll) and move.typed:
        told += " (real dice)"
    return [wrapped(told), *(paint(wrapped(text), fg="yellow") for text in verdict)]


def _tell(checked: _Checked) -> None:
    record, net = checked.record, checked.net
    heading(f"{record.rules.name}, for {record.coins.show(record.stake)}")
    for at in range(0, len(checked.story), 1_000):
        line("\n".join(checked.story[at : at + 1_000]))
    endings = {"time": "Time was called.", "abandoned": "The game was abandoned."}
    say(endings.get(record.ended or "", "The game is over." if net else "The game is unfinished."))
    if net:
        columns(zip(record.players, map(record.coins.signed, net), strict=True), "<>")
