"""`replay`: checking recorded games move by move."""

import gc
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import click

from taverndice.cli.options import FILE, json_option
from taverndice.cli.output import columns, heading, line, paint, print_json, say, width, wrapped
from taverndice.cli.progress import progress_bar
from taverndice.core.errors import TavernError
from taverndice.core.moves import Roll
from taverndice.games.records import Record, Step, load_record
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
    done, room = 0, width()

    @lru_cache(50_000)  # a long game says the same things over and over
    def shown(text: str, colour: str = "") -> str:
        text = text if len(text) < room else wrapped(text)
        return paint(text, fg=colour) if colour else text

    def note(steps: list[Step]) -> None:
        nonlocal done
        reach(done := done + len(steps))
        for before, move, after in steps if narrated else []:
            told, *verdict = map(
                game.wording.words, game.narrate(before, move, after, record.players)
            )
            story.append(shown(told + " (real dice)" * (isinstance(move, Roll) and move.typed)))
            story.extend([shown(text, "yellow") for text in verdict])

    gc.disable()  # it would walk a million parsed moves again and again, and they hold no cycles
    try:
        record = load_record(path)
        game = game_of(record.rules)
        with progress_bar(len(record.moves), "Replaying") as reach:
            return _Checked(record, record.net(note), story)
    except TavernError as error:
        raise TavernError(f"{path}: {error}") from None
    finally:
        gc.freeze()
        gc.enable()


def _tell(checked: _Checked) -> None:
    record, net = checked.record, checked.net
    heading(f"{record.rules.name}, for {record.coins.show(record.stake)}")
    for at in range(0, len(checked.story), 1_000):
        line("\n".join(checked.story[at : at + 1_000]))
    endings = {"time": "Time was called.", "abandoned": "The game was abandoned."}
    say(endings.get(record.ended or "", "The game is over." if net else "The game is unfinished."))
    if net:
        columns(zip(record.players, map(record.coins.signed, net), strict=True), "<>")
