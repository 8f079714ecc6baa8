"""`taverndice advise`."""

from collections.abc import Mapping

import click

from taverndice.cli.options import coins_option, json_option, whole_number
from taverndice.cli.output import print_report
from taverndice.core.dice import MAX_SIDES
from taverndice.core.errors import TavernError, Unreadable
from taverndice.core.money import Coins
from taverndice.core.numbers import parse_whole
from taverndice.core.report import Report
from taverndice.core.text import items, listed
from taverndice.games.crabjack import advice as crabjack
from taverndice.games.crabjack.rules import CrabjackRules
from taverndice.games.kings_dice.rules import MAX_DICE_EACH, MAX_PLAYERS, KingsDiceRules
from taverndice.games.rules_files import load_rules


@click.command()
@click.argument("source", metavar="RULES")
@click.option("--rolled", multiple=True, metavar="d8=3,d4=2", help="Crabjack: the rolls so far.")
@click.option("--chart", is_flag=True, help="Crabjack: the strategy chart for every position.")
@click.option(
    "--held",
    multiple=True,
    metavar="20,20",
    help="King's Dice: everyone's dice as the round began, in speaking order (holder last).",
)
@click.option("--target", type=whole_number(1, MAX_SIDES), help="King's Dice: the King's Die.")
@click.option("--declared", multiple=True, metavar="4", help="King's Dice: what has been said.")
@coins_option
@json_option
def advise(
    source: str,
    rolled: tuple[str, ...],
    chart: bool,
    held: tuple[str, ...],
    target: int | None,
    declared: tuple[str, ...],
    coins: Coins,
    as_json: bool,
) -> None:
    """Say what each choice is worth, and which is best.

    Before the first roll of Crabjack, it also prints the strategy chart.
    """
    rules = load_rules(source, coins)
    if isinstance(rules, CrabjackRules):
        unwanted = {"--held": held, "--target": target, "--declared": declared}
        _refuse(unwanted, rules.name, "--rolled d8=3,d4=2")
        state = crabjack.after_rolls(rules, " ".join(rolled))
        found = crabjack.advice(state)
        if (chart or not state.rolled) and not as_json:
            found = Report([*found.sections, crabjack.strategy_chart(rules, strayed=chart)])
    elif isinstance(rules, KingsDiceRules):
        from taverndice.games.kings_dice.advice import advice  # it loads NumPy

        example = f"--held {rules.dice_each},{rules.dice_each} --target {rules.kings_die}"
        _refuse({"--rolled": rolled, "--chart": chart}, rules.name, example)
        if not held or not target:
            raise TavernError(f"Advice on {rules.name} needs the hands and the target: {example}.")
        found = advice(rules, _counts("--held", held), target, _counts("--declared", declared))
    else:
        raise TavernError(f'{rules.name} has no table of advice. Type "hint" while you play it.')
    print_report(found, as_json)


def _refuse(options: Mapping[str, object], game: str, example: str) -> None:
    if given := [name for name, value in options.items() if value]:
        raise TavernError(f"{game} has no use for {listed(given, 'or')}. Try {example}.")


def _counts(option: str, typed: tuple[str, ...]) -> list[int]:
    words = items(" ".join(typed))
    try:
        return [parse_whole(word, 0, MAX_PLAYERS * MAX_DICE_EACH) for word in words]
    except Unreadable as error:
        raise Unreadable(f"{option}: {error} Give counts of dice with commas between.") from None
