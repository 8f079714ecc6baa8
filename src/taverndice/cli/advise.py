"""`taverndice advise`."""

import re
from collections.abc import Mapping

import click

from taverndice.cli.options import coins_option, json_option, whole_number
from taverndice.cli.output import print_report
from taverndice.core.dice import MAX_SIDES, Dice
from taverndice.core.errors import TavernError, Unreadable
from taverndice.core.money import Coins
from taverndice.core.moves import Choose
from taverndice.core.numbers import parse_whole
from taverndice.core.prompts import Choosing
from taverndice.core.report import Report
from taverndice.core.text import listed, quoted, tidy
from taverndice.games.crabjack import report
from taverndice.games.crabjack.narration import outcome_name
from taverndice.games.crabjack.play import PLAYER, Crabjack, start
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
        state = _after(rules, " ".join(rolled))
        found = report.advice(state)
        if (chart or not state.rolled) and not as_json:
            found = Report([*found.sections, report.strategy_chart(rules, strayed=chart)])
    else:
        from taverndice.games.kings_dice.report import advice  # it loads NumPy

        assert isinstance(rules, KingsDiceRules)
        example = f"--held {rules.dice_each},{rules.dice_each} --target {rules.kings_die}"
        _refuse({"--rolled": rolled, "--chart": chart}, rules.name, example)
        if not held or not target:
            raise TavernError(f"Advice on {rules.name} needs the hands and the target: {example}.")
        found = advice(rules, _counts("--held", held), target, _counts("--declared", declared))
    print_report(found, as_json)


def _refuse(options: Mapping[str, object], game: str, example: str) -> None:
    if given := [name for name, value in options.items() if value]:
        raise TavernError(f"{game} has no use for {listed(given, 'or')}. Try {example}.")


def _words(typed: str) -> list[str]:
    return [word for word in re.split(r"[ ,;]+|\band\b", typed) if word]


def _counts(option: str, typed: tuple[str, ...]) -> list[int]:
    words = _words(tidy(" ".join(typed)))
    try:
        return [parse_whole(word, 0, MAX_PLAYERS * MAX_DICE_EACH) for word in words]
    except Unreadable as error:
        raise Unreadable(f"{option}: {error} Give counts of dice with commas between.") from None


def _after(rules: CrabjackRules, typed: str) -> Crabjack:
    """Play these rolls, so that the game itself refuses what cannot have happened."""
    state = start(rules, rules.stake_step)
    for word in _words(re.sub(r"\bd (?=\d)", "d", re.sub(" ?[=:] ?", "=", tidy(typed)))):
        die, _, face = word.partition("=")
        if not die or not face:
            raise Unreadable(
                f"{quoted(word)} is not a die and its face. Type the rolls like d8=3,d4=2."
            )
        assert isinstance(state.prompt, Choosing)
        state = state.apply(Choose(PLAYER, state.prompt.read(die)))
        assert state.picked
        state = state.apply(Dice(1, state.picked).read(PLAYER, face))
        if state.outcome:
            raise TavernError(
                f"The game is over after {word}, at a total of {state.total} "
                f"({outcome_name(rules, state.outcome).lower()}). Give only the rolls before that."
            )
    return state
