"""The `purses` commands that make a debt, and that end or move one."""

from pathlib import Path

import click

from taverndice.cli.campaign.opening import do_and_say, open_tavern, take_up_if_ready
from taverndice.cli.options import FILE, NUMBER
from taverndice.cli.output import columns, heading, say, write_pdf
from taverndice.handouts import PAPERS
from taverndice.tavern.economy import debts
from taverndice.tavern.economy.collecting import Forgive, PassDebt, Repay, Seize
from taverndice.tavern.economy.loans import Lend
from taverndice.tavern.people import cast, characters
from taverndice.tavern.tavern import Tavern

debt_argument = click.argument("debt", type=NUMBER)
repay_option = click.option(
    "--repay", metavar="AMOUNT", help="The sum owed, where the lender wants more back."
)


def listing(tavern: Tavern) -> list[dict[str, object]]:
    return [
        debt._asdict() | {"debtor": debt.debtor.name, "holder": debt.holder.name}
        for debt in debts.standing(tavern)
    ]


def show_debts(tavern: Tavern) -> None:
    if standing := debts.standing(tavern):
        heading("Debts")
        columns([debt.id, debt.words(tavern.coins)] for debt in standing)


def _lend(name: str, **terms: str | None) -> None:
    """On the game master's word that the lender agrees."""
    tavern = open_tavern()
    with tavern.together():  # a regular who borrows comes in only if the loan is made
        take_up_if_ready(tavern, terms["lender"])
        keys = {"person": cast.anyone(tavern, name), "agreed": True, **terms}
        do_and_say(tavern, Lend.read(keys, tavern.coins))
    made = debts.standing(tavern)[-1]
    say(f"Debt {made.id}: {made.words(tavern.coins)}")


@click.command()
@click.argument("name")
@click.argument("amount", nargs=-1, required=True)
@click.option("--from", "lender", metavar="LENDER", required=True, help="Whose coin it is.")
@repay_option
def lend(name: str, amount: tuple[str, ...], lender: str, repay: str | None) -> None:
    """Lend someone coin. The debt stands until it is ended."""
    _lend(name, amount=" ".join(amount), lender=lender, repay=repay)


@click.command()
@click.argument("name")
@click.argument("thing")
@click.option("--for", "amount", metavar="AMOUNT", required=True, help="What it is worth.")
@click.option("--to", "lender", metavar="LENDER", required=True, help="Who lends the coin.")
@repay_option
def pawn(name: str, **terms: str | None) -> None:
    """Lend against a thing, which can be redeemed or seized."""
    _lend(name, **terms)


@click.command()
@debt_argument
@click.argument("amount", nargs=-1)
def repay(debt: int, amount: tuple[str, ...]) -> None:
    """Repay a debt, or part of it. "purses" lists their numbers."""
    tavern = open_tavern()
    keys = {"debt": debt, "amount": tavern.coins.parse(" ".join(amount)) if amount else None}
    do_and_say(tavern, Repay.read(keys))


@click.command()
@click.argument("name")
@click.argument("thing")
def redeem(name: str, thing: str) -> None:
    """Repay all that is owed against a thing."""
    tavern = open_tavern()
    debt = debts.pledging(tavern, characters.named(tavern, name).member, thing)
    do_and_say(tavern, Repay(debt=debt.id))


@click.command()
@debt_argument
def forgive(debt: int) -> None:
    """End a debt unpaid. A pledged thing is the debtor's again."""
    do_and_say(open_tavern(), Forgive(debt=debt))


@click.command()
@debt_argument
def seize(debt: int) -> None:
    """End a debt. Its holder keeps the pledged thing."""
    do_and_say(open_tavern(), Seize(debt=debt))


@click.command("pass")
@debt_argument
@click.option("--to", "taker", metavar="NAME", required=True, help="Its new holder.")
def pass_on(debt: int, taker: str) -> None:
    """Have someone else hold a debt. No coin moves."""
    tavern = open_tavern()
    with tavern.together():
        take_up_if_ready(tavern, taker)
        do_and_say(tavern, PassDebt.read({"debt": debt, "to": taker, "agreed": True}))


@click.command()
@debt_argument
@click.option("-o", "--output", type=FILE, required=True, help="The PDF to write.")
@click.option("--paper", type=click.Choice(list(PAPERS), case_sensitive=False), default="a4")
def marker(debt: int, output: Path, paper: str) -> None:
    """Print a debt as a note to hand across the table."""
    from taverndice.handouts import marker  # it loads fpdf2, which --help can do without

    tavern = open_tavern(existing=True)
    made = marker.marker(debts.get(tavern, debt), tavern.coins, paper)
    write_pdf(output, made.data, made.warnings)


COMMANDS = (lend, pawn, repay, redeem, forgive, seize, pass_on, marker)
