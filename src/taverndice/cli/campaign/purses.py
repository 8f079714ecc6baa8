"""`purses`: who has what, and the game master's changes to it."""

from contextlib import suppress

import click

from taverndice.cli.campaign import debts
from taverndice.cli.campaign.opening import do_and_say, open_tavern
from taverndice.cli.options import json_option
from taverndice.cli.output import columns, print_json, say
from taverndice.core.errors import TavernError, Unreadable
from taverndice.core.text import listed, quoted
from taverndice.tavern import ledger
from taverndice.tavern.economy.purses import Give, GiveCredit, SetPurse, Take
from taverndice.tavern.economy.visits import BringIn
from taverndice.tavern.people import cast, characters, names, retiring
from taverndice.tavern.tavern import Command, Tavern


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def purses(ctx: click.Context, as_json: bool) -> None:
    """List everyone's purse and debts, or change one."""
    if ctx.invoked_subcommand:
        return
    tavern = open_tavern()
    with tavern.db.transaction("DEFERRED"):
        if as_json:
            listing = {who.name: who.purse for who in _listed(tavern)}
            print_json(
                {"purses": listing, "held": ledger.held(tavern), "debts": debts.listing(tavern)}
            )
        else:
            show_purses(tavern)


def _listed(tavern: Tavern) -> list[characters.Person]:
    """The retired stay on the list while they have coin, so that it all adds up."""
    return [
        who for who in characters.everyone(tavern, retired=True) if who.purse or not who.retired
    ]


def show_purses(tavern: Tavern) -> None:
    show = tavern.coins.show
    columns(([who.name, show(who.purse), who.notes(tavern.coins)] for who in _listed(tavern)), "<>")
    if held := ledger.held(tavern):
        say(f"Open games and side bets hold {show(held)}.")
    debts.show_debts(tavern)


def _name_and_amount(tavern: Tavern, words: list[str], may_be_new: bool) -> tuple[str, str]:
    """An amount may be several words, and so may a name: "Guard 2 500" can be read two ways."""
    if words[0].startswith("-") and not characters.find(tavern, words[0]):
        raise click.NoSuchOption(words[0].partition("=")[0])
    readings: list[tuple[str, str]] = []
    for cut in range(1, len(words)):
        name, amount = " ".join(words[:cut]), " ".join(words[cut:])
        numbered = cut == 2 and words[1].isdigit() and words[2][:3].isdigit()
        known = characters.find(tavern, name) or cast.is_to_come(tavern, name)
        if known or (may_be_new and (cut == 1 or (numbered and readings))):
            with suppress(Unreadable):
                tavern.coins.parse(amount)
                readings.append((name, amount))
    if len(readings) > 1:
        coins = tavern.coins
        both = (
            f"{quoted(name)} and {coins.show(coins.parse(amount))}" for name, amount in readings
        )
        raise TavernError(
            f"That could mean {listed(both, 'or')}. Put quotes around the name and the amount."
        )
    if readings:
        return readings[0]
    if not (may_be_new or cast.is_to_come(tavern, words[0])):
        characters.named(tavern, words[0])  # which says who is known
    tavern.coins.parse(" ".join(words[1:]))  # which says what is wrong with it
    return words[0], " ".join(words[1:])


def _coin_command(name: str, command: type[Command], meaning: str) -> None:
    # Unknown options are let through so that "-3" is refused as an amount.
    @purses.command(name, help=meaning, context_settings={"ignore_unknown_options": True})
    @click.argument("who", metavar="NAME")
    @click.argument("amount", nargs=-1, required=True)
    def change(who: str, amount: tuple[str, ...]) -> None:
        tavern = open_tavern()
        who, figure = _name_and_amount(tavern, [who, *amount], command is SetPurse)
        if command is SetPurse and not characters.find(tavern, who):
            do_and_say(tavern, BringIn.read({"name": who, "brings": figure}, tavern.coins))
            return
        with tavern.together():  # a regular comes in only if the change is made
            keys = {"person": cast.anyone(tavern, who), "amount": figure}
            do_and_say(tavern, command.read(keys, tavern.coins))


_coin_command("set", SetPurse, "Make a purse match the character sheet. A new name is a player.")
_coin_command("give", Give, "Give coin. The recap puts it on the sheet.")
_coin_command("take", Take, "Take coin. The recap takes it off the sheet.")
_coin_command("credit", GiveCredit, "Let a purse go this far below nothing.")


@purses.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Rename a player, an NPC or a place."""
    tavern = open_tavern()
    keys = {"person": characters.named(tavern, name).id, "name": new_name}
    do_and_say(tavern, names.Rename.read(keys))


@purses.command()
@click.argument("name")
@click.option("--back", is_flag=True, help="Bring them back instead.")
def retire(name: str, back: bool) -> None:
    """Take someone off the lists. Their games and coin are kept."""
    tavern = open_tavern()
    do_and_say(tavern, retiring.Retire(person=characters.named(tavern, name).id, back=back))


for command in debts.COMMANDS:
    purses.add_command(command)
