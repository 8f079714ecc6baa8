"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from taverndice.core.errors import TavernError
from taverndice.core.files import at_home
from taverndice.core.money import parse_coins
from taverndice.core.numbers import parse_whole


class Typed(click.ParamType[Any]):
    """A value read by one of the product's own parsers."""

    def __init__(self, name: str, parse: Callable[[str], Any]) -> None:
        self.name = name
        self.parse = parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self.parse(value) if isinstance(value, str) else value
        except TavernError as error:
            self.fail(str(error), param, ctx)


class _File(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        # No shell expands the tilde in --output=~/h.pdf, and Windows' shells expand none.
        return super().convert(at_home(value), param, ctx)


FILE = _File(path_type=Path, dir_okay=False)  # the type of every path on the command line


def whole_number(lowest: int, highest: int) -> Typed:
    return Typed("n", lambda typed: parse_whole(typed, lowest, highest))


NUMBER = whole_number(1, 2**62)  # of a game, a table or a recap


def _keep_db(ctx: click.Context, param: click.Parameter, path: Path | None) -> None:
    if path:
        ctx.meta["db"] = path


db_option = click.option(
    "--db",
    type=FILE,
    expose_value=False,
    callback=_keep_db,
    help="The campaign's database (or set TAVERNDICE_DB).",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
coins_option = click.option(
    "--coins",
    type=Typed("coins", parse_coins),
    default="dnd",
    help='dnd, pathfinder, or your own: "crown=240, shilling=12, penny=1".',
)
seed_option = click.option(
    "--seed", type=whole_number(0, 2**128), help="The same seed gives the same dice."
)
