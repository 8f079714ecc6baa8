"""`downtime`: days of gambling, settled in one step."""

import click

from taverndice.cli.campaign.opening import open_tavern, place_named, rules_at
from taverndice.cli.campaign.recaps import mark_told
from taverndice.cli.options import json_option, seed_option
from taverndice.cli.output import line, paint, print_json, say, width
from taverndice.core.money import Coins
from taverndice.core.styles import DEFAULT_STYLE, STYLES
from taverndice.tavern.economy import recap_reports as reports
from taverndice.tavern.economy import recaps
from taverndice.tavern.economy.recaps import Recap
from taverndice.tavern.play.downtime.downtime import MAX_DAYS, Downtime
from taverndice.tavern.play.downtime.downtime_story import Story, story

ROWS = 6


@click.command()
@click.argument("name")
@click.argument("source", metavar="RULES")
@click.option("--brings", metavar="AMOUNT", required=True, help="The coin that they set aside.")
@click.option("--bet", metavar="AMOUNT", required=True, help="What they stake on each game.")
@click.option("--days", metavar="N", required=True, help=f"1 to {MAX_DAYS}.")
@click.option("--at", "place", metavar="PLACE", help="Where (default: the tavern itself).")
@click.option(
    "--style", default=DEFAULT_STYLE, help=f"How they play: {', '.join(STYLES.values())}."
)
@seed_option
@json_option
def downtime(source: str, place: str | None, seed: int | None, as_json: bool, **keys: str) -> None:
    """Settle days of gambling for one character."""
    tavern = open_tavern(seed)
    coins = tavern.coins

    def settle() -> int:
        here = place_named(tavern, place or None).id
        rules = rules_at(tavern, here, source)
        asked = {**keys, "rules": rules, "place": here, "read_out": False}
        return tavern.do(Downtime.read(asked, coins))

    number = tavern.persist(settle)
    recap = recaps.recap(tavern, number)
    told = story(tavern, number)
    if as_json:
        print_json(reports.data(recap) | {"broke": told.broke, "story": told.sentences})
    else:
        _tell(told, recap, coins)
    mark_told(tavern, recap)


def _tell(told: Story, recap: Recap, coins: Coins) -> None:
    say(" ".join(told.sentences))
    line()
    _chart(told.purse, coins.show(max(told.purse)), coins.show(0))
    line()
    for own in recap.lines:
        line(paint(f"For the sheet: {own.words(coins)}", bold=True))
    for gift in reports.between_visits(recap, coins):
        line(gift)


def _chart(purse: list[int], top: str, bottom: str) -> None:
    """The purse from first to last, in plain characters that any console has."""
    count = min(len(purse), width() - len(top) - 6)
    heights = [purse[at * (len(purse) - 1) // max(count - 1, 1)] for at in range(count)]
    for row in reversed(range(ROWS)):
        label = {ROWS - 1: top, 0: bottom}.get(row, "")
        bars = "".join("#" if height * ROWS > row * max(purse) else " " for height in heights)
        line(f"  {label:>{max(len(top), len(bottom))}} |{bars}".rstrip())
