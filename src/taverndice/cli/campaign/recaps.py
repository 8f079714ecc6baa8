"""`recap` and `cash-out`: what to write on each character sheet."""

import click

from taverndice.cli.campaign.opening import open_tavern
from taverndice.cli.options import json_option, whole_number
from taverndice.cli.output import columns, line, print_json, say, show
from taverndice.core.text import counted, listed
from taverndice.tavern import luck as fortune
from taverndice.tavern.economy import recap_reports as reports
from taverndice.tavern.economy import recaps
from taverndice.tavern.people import characters

LISTED = 50


@click.command()
@click.argument("number", required=False, type=whole_number(1, 2**62))
@click.option("--list", "listing", is_flag=True, help="List the earlier recaps.")
@click.option("--evening", is_flag=True, help="The latest evening in one, cashed out or not.")
@click.option("--luck", is_flag=True, help="How much was luck, and how much was choice.")
@click.option("--dice", is_flag=True, help="Tally the virtual dice against fair ones.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, in the smallest coin.")
@json_option
def recap(
    number: int | None,
    listing: bool,
    evening: bool,
    luck: bool,
    dice: bool,
    as_csv: bool,
    as_json: bool,
) -> None:
    """Results since everyone last cashed out, or an earlier recap."""
    if as_json + as_csv + listing > 1 or ((as_csv or listing) and (luck or dice)):
        raise click.UsageError("--csv and --list each go alone. Leave the other options out.")
    if evening and (number or listing or luck or dice):
        raise click.UsageError("--evening goes alone, or with --json or --csv.")
    tavern = open_tavern()
    coins, found = tavern.coins, recaps.evening(tavern) if evening else recaps.recap(tavern, number)
    parts = fortune.luck(tavern, found) if luck else {}
    faces = fortune.tally(tavern, found) if dice else {}
    if listing:
        rows = [
            [
                it.id,
                reports.when(it.time or 0),
                counted(it.games, "game"),
                listed(one.person.name for one in it.lines),
            ]
            for it in recaps.earlier(tavern, LISTED)
        ]
        columns(rows or [["Nobody has cashed out yet."]])
    elif as_json:
        asked = {"luck": {name: vars(it) for name, it in parts.items()}} if luck else {}
        print_json(reports.data(found) | asked | ({"dice": faces} if dice else {}))
    elif as_csv:
        click.echo(reports.spreadsheet(found, coins).encode(), nl=False)
    else:
        for text in reports.text(found, coins):
            line(text)
        if luck:
            show(fortune.luck_section(parts, coins))
        if dice:
            show(fortune.tally_section(faces))


@click.command("cash-out")
@click.argument("name", required=False)
@json_option
def cash_out(name: str | None, as_json: bool) -> None:
    """Settle up with everyone, or with one person."""
    tavern = open_tavern()
    who = None if name is None else characters.named(tavern, name).id
    settled = recaps.recap(tavern, tavern.do(recaps.CashOut(person=who)))
    if as_json:
        print_json(reports.data(settled))
        return
    for text in reports.text(settled, tavern.coins):
        line(text)
    say(f'Add that to the players\' sheets. "taverndice recap {settled.id}" repeats it.', dim=True)
