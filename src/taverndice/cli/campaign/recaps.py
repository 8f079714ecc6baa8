"""`recap`, `cash-out` and `close-up`: what to write on each character sheet."""

import json
import sys
from contextlib import suppress
from pathlib import Path

import click

from taverndice.cli.campaign.opening import open_tavern
from taverndice.cli.options import FILE, NUMBER, json_option
from taverndice.cli.output import columns, heading, line, print_json, say, show
from taverndice.core.errors import TavernError
from taverndice.core.files import write_file
from taverndice.core.text import counted, listed
from taverndice.tavern import luck as fortune
from taverndice.tavern.economy import cashing_out, recaps
from taverndice.tavern.economy import recap_reports as reports
from taverndice.tavern.economy.recaps import Recap
from taverndice.tavern.economy.sheet_lines import MarkTold
from taverndice.tavern.people import characters
from taverndice.tavern.play.evening.closing_up import CloseUp
from taverndice.tavern.play.evening.last_games import WAYS, Way
from taverndice.tavern.rows import (
    game_rows,
)
from taverndice.tavern.store.faults import StoreError
from taverndice.tavern.tavern import Command, Tavern


@click.command()
@click.argument("number", required=False, type=NUMBER)
@click.option("--list", "listing", is_flag=True, help="List every earlier recap, and every night.")
@click.option("--evening", is_flag=True, help="The latest night's own games, or night NUMBER's.")
@click.option("--luck", is_flag=True, help="How much was luck, and how much was choice.")
@click.option("--dice", is_flag=True, help="Tally the virtual dice against fair ones.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, in the smallest coin.")
@click.option("-o", "--output", type=FILE, help="Write CSV for Excel, or --json, to this file.")
@json_option
def recap(
    number: int | None,
    listing: bool,
    evening: bool,
    luck: bool,
    dice: bool,
    as_csv: bool,
    output: Path | None,
    as_json: bool,
) -> None:
    """Results since everyone last cashed out, or an earlier recap."""
    as_csv = as_csv or bool(output and not as_json)
    if as_json + as_csv + listing > 1 or ((as_csv or listing) and (luck or dice)):
        raise click.UsageError("CSV and --list each go alone. Leave the other options out.")
    tavern = open_tavern()
    if listing:
        _list(tavern)
        return
    coins = tavern.coins
    found = recaps.evening(tavern, number) if evening else recaps.recap(tavern, number)
    parts = fortune.luck(tavern, found) if luck else {}
    faces = fortune.tally(tavern, found) if dice else {}
    asked = {"luck": {name: vars(split) for name, split in parts.items()}} if luck else {}
    data = reports.data(found) | asked | ({"dice": faces} if dice else {})
    if output:
        sheet = reports.spreadsheet(found, coins).encode("utf-8-sig")
        write_file(output, sheet if as_csv else json.dumps(data, default=str).encode())
    elif as_json:
        print_json(data)
    elif as_csv:
        click.echo(reports.spreadsheet(found, coins).encode(), nl=False)
    else:
        for text in reports.text(found, coins):
            line(text)
        mark_told(tavern, found)
        if luck:
            show(fortune.luck_section(parts, coins))
        if dice:
            show(fortune.tally_section(faces))


def _list(tavern: Tavern) -> None:
    rows = [
        [
            filed.id,
            reports.when(filed.time),
            counted(filed.games, "game"),
            listed(who.name for who in filed.people),
        ]
        for filed in recaps.earlier(tavern)
    ]
    columns(rows or [["Nobody has cashed out yet."]])
    if played := list(recaps.nights_of_play(tavern)):
        heading('Nights, for "recap --evening NUMBER"')
        columns([night.id, reports.when(night.began)] for night in played)


@click.command("cash-out")
@click.argument("name", required=False)
@json_option
def cash_out(name: str | None, as_json: bool) -> None:
    """Settle up with everyone, or with one person."""
    tavern = open_tavern()
    who = None if name is None else characters.named(tavern, name).id
    _settle(tavern, cashing_out.CashOut(person=who), as_json)


@click.command("close-up")
@click.option(
    "--games",
    type=click.Choice(list(WAYS)),
    help="How games under way end: play them out, call time, or return the stakes.",
)
@click.option("--yes", "-y", is_flag=True, help="Without asking first.")
@json_option
def close_up(games: Way | None, yes: bool, as_json: bool) -> None:
    """End the night: finish its games, close its tables and cash everyone out."""
    tavern = open_tavern(existing=True)
    if why := tavern.refusal(CloseUp(games=games)):
        raise TavernError(f"{why} Add --games." if game_rows.under_way(tavern) else why)
    if sys.stdin.isatty() and not yes:
        click.confirm("Cash everyone out, and close every table?", abort=True, err=True)
    _settle(tavern, CloseUp(games=games), as_json)


def _settle(tavern: Tavern, command: Command, as_json: bool) -> None:
    settled = recaps.recap(tavern, tavern.do(command))
    if as_json:
        print_json(reports.data(settled))
    else:
        for text in reports.text(settled, tavern.coins):
            line(text)
        again = f'"taverndice recap {settled.id}" repeats it.'
        say(f"Add that to the players' sheets. {again}", dim=True)
    mark_told(tavern, settled)


def mark_told(tavern: Tavern, printed: Recap) -> None:
    """Printing a line tells it. A campaign that cannot be written can still be read."""
    if printed.new_lines:
        with suppress(StoreError):
            tavern.do(MarkTold(lines=printed.new_lines))
