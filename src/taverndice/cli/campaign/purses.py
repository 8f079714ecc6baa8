"""`purses`: who has what, and the game master's changes to it."""

import click

from taverndice.cli.campaign.opening import carry_out, open_tavern
from taverndice.cli.options import json_option
from taverndice.cli.output import columns, print_json, say
from taverndice.tavern import ledger
from taverndice.tavern.economy.purses import Give, GiveCredit, SetPurse, Take
from taverndice.tavern.people import characters
from taverndice.tavern.tavern import Command, Tavern


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def purses(ctx: click.Context, as_json: bool) -> None:
    """List everyone's purse, or change one."""
    if ctx.invoked_subcommand:
        return
    tavern = open_tavern()
    with tavern.db.transaction("DEFERRED"):
        if as_json:
            listing = {who.name: who.purse for who in _listed(tavern)}
            print_json({"purses": listing, "held": ledger.held(tavern)})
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


def _coin_command(name: str, command: type[Command], meaning: str) -> None:
    @purses.command(name, help=meaning, context_settings={"ignore_unknown_options": True})
    @click.argument("who", metavar="NAME")
    @click.argument("amount", nargs=-1, required=True)
    def change(who: str, amount: tuple[str, ...]) -> None:
        tavern, typed = open_tavern(), " ".join(amount)
        if command is SetPurse and not characters.find(tavern, who):
            carry_out(
                tavern, characters.AddPlayer.read({"name": who, "brings": typed}, tavern.coins)
            )
        else:
            keys = {"person": characters.named(tavern, who).id, "amount": tavern.coins.parse(typed)}
            carry_out(tavern, command.read(keys))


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
    carry_out(tavern, characters.Rename.read(keys))


@purses.command()
@click.argument("name")
@click.option("--back", is_flag=True, help="Bring them back instead.")
def retire(name: str, back: bool) -> None:
    """Take someone off the lists. Their games and coin are kept."""
    tavern = open_tavern()
    carry_out(tavern, characters.Retire(person=characters.named(tavern, name).id, back=back))
