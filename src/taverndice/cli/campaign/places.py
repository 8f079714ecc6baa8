"""`places`: named houses, with their limits and variants."""

import click

from taverndice.cli.campaign.opening import do_and_say, open_tavern
from taverndice.cli.output import columns, heading, say
from taverndice.core.errors import AskFirst, TavernError
from taverndice.core.numbers import show_percent
from taverndice.games.rules_files import load_rules
from taverndice.tavern.people import characters
from taverndice.tavern.people.places import (
    AddPlace,
    DropVariant,
    SaveVariant,
    SetCrooked,
    SetLimits,
    crooked,
    named,
    variants,
)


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
        if share := crooked(tavern, here.id):
            say(f"Crooked: it switches {show_percent(share)} of the players' rolls.")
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
    """Set a place's limits, for tables opened from now on."""
    tavern = open_tavern()
    here = named(tavern, name)
    keys = {"min_bet": min_bet or here.min_bet, "max_bet": max_bet or here.max_bet}
    do_and_say(tavern, SetLimits.read(keys | {"place": here.id}, tavern.coins))


@places.command()
@click.argument("name")
@click.argument("source", metavar="RULES")
@click.option("--replace", is_flag=True, help="In place of another of the same name.")
def save(name: str, source: str, replace: bool) -> None:
    """Keep a variant at a place, under the name in its rules."""
    tavern = open_tavern()
    here = named(tavern, name)
    rules = load_rules(source, tavern.coins)
    try:
        do_and_say(tavern, SaveVariant(place=here.id, rules=rules, replace=replace))
    except AskFirst as error:
        raise TavernError(f"{error} (--replace)") from None


@places.command("crooked")
@click.argument("name")
@click.argument("share")
def set_crooked(name: str, share: str) -> None:
    """Have a place switch a share of the players' rolls, such as 25%."""
    tavern = open_tavern()
    here = named(tavern, name)
    do_and_say(tavern, SetCrooked.read({"place": here.id, "share": share}))


@places.command()
@click.argument("name")
@click.argument("variant")
def drop(name: str, variant: str) -> None:
    """Stop playing a variant at a place."""
    tavern = open_tavern()
    here = named(tavern, name)
    do_and_say(tavern, DropVariant.read({"place": here.id, "name": variant}))
