"""`npcs`: the cast, and the styles that they play in."""

from typing import Any

import click

from taverndice.cli.campaign.opening import do_and_say, open_tavern
from taverndice.cli.output import columns, heading, say
from taverndice.core.styles import STYLES
from taverndice.games.registry import GAMES, game_of
from taverndice.games.rules_files import load_rules
from taverndice.tavern.people import cast, characters, ready_cast


@click.group(invoke_without_command=True)
@click.pass_context
def npcs(ctx: click.Context) -> None:
    """List the NPCs, or add your own."""
    if ctx.invoked_subcommand:
        return
    tavern = open_tavern()
    for title, is_ready in (("Your cast", False), ("The ready cast", True)):
        rows = [
            [name, STYLES[style], tavern.coins.show(purse)]
            for name, style, purse in cast.roll_call(tavern)
            if ready_cast.has(name) == is_ready
        ]
        if rows:
            columns(rows, "<<>", [title, "Plays as", "Purse"])
            say()
    say('Seat one with "play --npc NAME". "npcs styles" says what each style costs.')


@npcs.command()
@click.argument("name")
@click.option("--style", help=f"One of {', '.join(STYLES.values())}.")
@click.option("--purse", metavar="AMOUNT", help="What a new NPC starts with.")
@click.option("--won", metavar="LINE", multiple=True, help="Something they say on winning.")
@click.option("--lost", metavar="LINE", multiple=True, help="Something they say on losing.")
@click.option("--jackpot", metavar="LINE", multiple=True, help="Something they say on a big win.")
def add(name: str, style: str | None, purse: str | None, **lines: Any) -> None:
    """Add an NPC, or change the style and patter of one."""
    tavern = open_tavern()
    keys = {"style": style, "patter": {mood: said for mood, said in lines.items() if said}}
    if (known := characters.find(tavern, name)) and purse is None:
        do_and_say(tavern, cast.Recast.read(keys | {"person": known.id}))
    else:
        do_and_say(tavern, cast.AddNpc.read(keys | {"name": name, "purse": purse}, tavern.coins))


@npcs.command()
@click.argument("sources", metavar="[RULES]...", nargs=-1)
def styles(sources: tuple[str, ...]) -> None:
    """How each style plays, and what that costs it."""
    for rules in map(load_rules, sources or GAMES):
        strategy = game_of(rules).strategy
        heading(rules.name)
        columns(
            [STYLES[style], f"{strategy.describe(rules, style)} It {cost}."]
            for style, cost in strategy.costs(rules).items()
        )
