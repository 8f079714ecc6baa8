"""`places`: named houses, with their limits and variants."""

from pathlib import Path

import click

from taverndice.cli.campaign.opening import do_and_say, open_tavern, place_named, rehearsal
from taverndice.cli.options import FILE
from taverndice.cli.output import columns, heading, say, write_pdf
from taverndice.core.errors import AskFirst, TavernError
from taverndice.core.text import tidy
from taverndice.games.rules_files import load_rules
from taverndice.tavern.people import characters
from taverndice.tavern.people.places import (
    EVERYONE,
    AddPlace,
    DropVariant,
    SaveVariant,
    SetCrooked,
    crookedness,
    named,
    variants,
)
from taverndice.tavern.play.evening.scene_changes import SetLimits


@click.group(invoke_without_command=True)
@click.pass_context
def places(ctx: click.Context) -> None:
    """List the campaign's gambling houses, or set one up."""
    if ctx.invoked_subcommand:
        return
    tavern = open_tavern()
    coins = tavern.coins
    for here in characters.everyone(tavern, "place"):
        heading(here.name)
        say(f"Purse {coins.show(here.purse)}; bets: {coins.span(here.min_bet, here.max_bet)}.")
        crooked = crookedness(tavern, here.id)
        if crooked.share:
            say(f"Crooked: it {crooked.words(tavern)}.")
        columns([key, rules.name] for key, rules in variants(tavern, here.id).items())


@places.command()
@click.argument("name")
@click.option("--purse", metavar="AMOUNT", help="What it banks with (default 1,000 gp).")
def add(name: str, purse: str | None) -> None:
    """Open a place. Play there with "play --at NAME"."""
    tavern = open_tavern()
    do_and_say(tavern, AddPlace.read({"name": name, "purse": purse}, tavern.coins))


@places.command()
@click.argument("name")
@click.option("--min", "min_bet", metavar="AMOUNT", help="The smallest bet; 0 for no limit.")
@click.option("--max", "max_bet", metavar="AMOUNT", help="The largest bet; 0 for no limit.")
def limits(name: str, min_bet: str | None, max_bet: str | None) -> None:
    """Set a place's limits, at its open tables too."""
    tavern = open_tavern()
    with tavern.together():
        here = place_named(tavern, name)
        keys = {"min_bet": min_bet or here.min_bet, "max_bet": max_bet or here.max_bet}
        do_and_say(tavern, SetLimits.read(keys | {"place": here.id}, tavern.coins))


@places.command()
@click.argument("name")
@click.argument("source", metavar="RULES")
@click.option("--replace", is_flag=True, help="In place of another of the same name.")
def save(name: str, source: str, replace: bool) -> None:
    """Keep a variant at a place, under the name in its rules."""
    tavern = open_tavern()
    rules = load_rules(source, tavern.coins)
    try:
        with tavern.together():
            here = place_named(tavern, name)
            do_and_say(tavern, SaveVariant(place=here.id, rules=rules, replace=replace))
    except AskFirst as error:
        raise TavernError(f"{error} (--replace)") from None


@places.command("crooked")
@click.argument("name")
@click.argument("share")
@click.option("--mark", metavar="NAME", help="The one player whom it cheats.")
@click.option("--everyone", is_flag=True, help="It has no mark any more.")
def set_crooked(name: str, share: str, mark: str | None, everyone: bool) -> None:
    """Have a place switch a share of the players' rolls, such as 25%, at all its tables."""
    if mark and everyone:
        raise TavernError("It cheats one mark, or everyone. Leave out one of the two.")
    tavern = open_tavern()
    with tavern.together():
        keys: dict[str, object] = {"place": place_named(tavern, name).id, "share": share}
        if mark or everyone:
            keys["mark"] = characters.named(tavern, mark, "player").id if mark else EVERYONE
        do_and_say(tavern, SetCrooked.read(keys))


@places.command("print")
@click.argument("name")
@click.option("-o", "--output", type=FILE, metavar="FILE.pdf", required=True, help="Where to.")
@click.option("--paper", default="a4", help="a4 or letter.")
def print_den(name: str, output: Path, paper: str) -> None:
    """Make a place's handouts, with its own game and people."""
    from taverndice.handouts import dens, pdf  # they load fpdf2 and NumPy

    tavern = open_tavern(existing=True)
    with rehearsal(tavern):
        order = dens.order(tavern, place_named(tavern, name).id)
    made = pdf.handout(**order, paper=tidy(paper))
    write_pdf(output, made.data, made.warnings)


@places.command()
@click.argument("name")
@click.argument("variant")
def drop(name: str, variant: str) -> None:
    """Stop playing a variant at a place."""
    tavern = open_tavern()
    here = named(tavern, name)
    do_and_say(tavern, DropVariant.read({"place": here.id, "name": variant}))
