"""`play`: starting a terminal table, resuming one, and leaving it."""

import os
from pathlib import Path
from typing import Any

import click

from taverndice.cli.campaign.debts import show_debts
from taverndice.cli.campaign.opening import campaign_path, do_and_say, open_tavern
from taverndice.cli.options import FILE, NUMBER, Typed, seed_option, whole_number
from taverndice.cli.output import line, say
from taverndice.cli.table.asking import ask
from taverndice.cli.table.screen import Screen
from taverndice.cli.table.setting import Wishes, set_table
from taverndice.cli.table.terminal import Terminal
from taverndice.core.errors import TavernError
from taverndice.core.files import check_replaceable
from taverndice.core.money import DND
from taverndice.core.text import clean_name, listed, tidy, yes
from taverndice.games.rules_files import load_rules
from taverndice.tavern.play.dealing.start_and_end import CloseTable
from taverndice.tavern.play.evening import table_setup
from taverndice.tavern.play.tables import formats, tables
from taverndice.tavern.rows import game_rows, table_rows
from taverndice.tavern.tavern import Tavern

NAME = Typed("name", clean_name)


@click.command()
@click.argument("rules", required=False)
@click.option("--player", "players", type=NAME, multiple=True, help="Seat a player.")
@click.option("--npc", "npcs", type=NAME, multiple=True, help="Seat an NPC, after the players.")
@click.option(
    "--stake", metavar="AMOUNT", help='The bet or stake, such as "10 gp" or "5 sp a die".'
)
@click.option("--real-dice", is_flag=True, help="Every player rolls real dice and types them in.")
@click.option("--real-dice-for", type=NAME, multiple=True, help="Only this player does.")
@click.option("--house", type=NAME, help="Who banks in Crabjack, if not the second seat.")
@click.option(
    "--turns", type=whole_number(0, tables.MAX_TURNS), default=0, help="Each plays N and banks N."
)
@click.option("--at", "place", type=NAME, help="Play at this place, under its limits.")
@click.option("--first", type=NAME, help="Who starts with the King's Die, if not by lot.")
@click.option("--side-bets", is_flag=True, help="Pause for side bets before each roll.")
@click.option("--table", type=NUMBER, help="Take over an open table from the web.")
@click.option("--record", type=FILE, help="Write the last game to this file.")
@seed_option
@click.pass_context
def play(
    ctx: click.Context, /, table: int | None, record: Path | None, seed: int | None, **said: Any
) -> None:
    """Play in the terminal. Whatever is missing is asked for."""
    wishes = Wishes(**said)
    _check_early(wishes, record)
    tavern = open_tavern(seed)
    show_debts(tavern)
    try:
        resumed = table or (_offer_to_resume(tavern, wishes) if wishes.attended else None)
        if resumed:
            _resume(tavern, resumed)
        seen = tavern.last_event
        table_id = resumed or set_table(tavern, wishes)
    except KeyboardInterrupt:
        line()
        ctx.exit(130)
    except EOFError:
        line()
        raise TavernError("The answers ran out, so no table was opened.") from None
    terminal = Terminal(Screen(tavern, table_id, seen), bool(resumed) or wishes.attended, record)
    terminal.holding = bool(resumed)
    try:
        terminal.run()
    except (EOFError, KeyboardInterrupt) as stop:
        line()
        terminal.leave(keep=terminal.unfinished)
        ctx.exit(130 if isinstance(stop, KeyboardInterrupt) else 0)
    terminal.leave(keep=False)


def _check_early(wishes: Wishes, record: Path | None) -> None:
    """What can be refused before a campaign is made, or a game is played for nothing."""
    if record and not (record.parent.is_dir() and os.access(record.parent, os.W_OK)):
        raise TavernError(f"Cannot write {record}. Pick a folder that you can write to.")
    if record and record.resolve() == campaign_path().resolve():
        raise TavernError(f"{record} is the campaign itself. Pick another file for the record.")
    if record:
        check_replaceable(record)
    if wishes.rules and not campaign_path().exists():
        wishes.check_stake(load_rules(wishes.rules), DND)


def _offer_to_resume(tavern: Tavern, wishes: Wishes) -> int | None:
    for table_id in reversed(table_rows.open_tables(tavern)):
        at = tables.table(tavern, table_id)
        if at.terms.driver != "terminal" or not formats.of(tavern, at).unfinished:
            continue
        there = {tidy(who.name) for who in at.company}
        if wishes.players and there.isdisjoint(map(tidy, wishes.players)):
            continue  # it is other people's
        names = listed(who.name for who in at.seated)
        say(f"Unfinished: {at.terms.title}, with {names}, for {tavern.coins.show(at.terms.stake)}.")
        answer = ask("Resume it? (yes, no, or abandon)", _resume_or_not, "yes")
        if answer:
            return at.id
        if answer is None:
            do_and_say(tavern, CloseTable(table=at.id))
    return None


def _resume_or_not(typed: str) -> bool | None:
    return None if tidy(typed) == "abandon" else yes(typed, "yes, no or abandon")


def _resume(tavern: Tavern, table_id: int) -> None:
    if not game_rows.latest_game(tavern, tables.open_table(tavern, table_id).id):
        raise TavernError(f"Nothing has been played at table {table_id}. Leave out --table.")
    tavern.do(table_setup.Drive(table=table_id, driver="terminal"))
    for event in reversed(tavern.latest_events(table_id, 5)):
        say(event.words(tavern.coins), dim=True)
