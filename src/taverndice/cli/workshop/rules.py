"""`rules`: the presets, and any rules in words."""

import click

from taverndice.cli.options import coins_option
from taverndice.cli.output import columns, heading, line, say
from taverndice.core.game import Rules
from taverndice.core.money import Coins
from taverndice.games.registry import GAMES, game_of
from taverndice.games.rules_files import load_rules, preset, write_rules


@click.command()
@click.argument("source", metavar="[RULES]", required=False)
@click.option("--toml", is_flag=True, help="Print them as a rules file, to start a variant from.")
@coins_option
def rules(source: str | None, toml: bool, coins: Coins) -> None:
    """List the presets, or explain one, or a rules file."""
    if source is None:
        for game in GAMES.values():
            heading(f"By {game.inventor}")
            columns([key, preset(key).name] for key in game.presets)
        line()
        say('"taverndice rules NAME" explains one, and "taverndice odds NAME" weighs it up.')
        return
    chosen = load_rules(source, coins)
    if toml:
        click.echo(write_rules(chosen, coins).encode(), nl=False)
        return
    game, stake = game_of(chosen), chosen.usual_stake(coins)
    words = game.explain(chosen)
    show_steps(chosen, coins)
    for detail in words.details:
        say(detail, lead="  - ")
    heading(f"For a {chosen.stake_word} of {coins.show(stake)}")
    columns(game.posted(chosen, stake, coins))
    if words.rulings:
        heading("Rulings (ours, where the inventor left it open)")
    for ruling in words.rulings:
        say(ruling, lead="  - ")
    line()
    say(game.credit)


def show_steps(rules: Rules, coins: Coins) -> None:
    heading(rules.name)
    for number, step in enumerate(game_of(rules).explain(rules).steps, 1):
        say(step, lead=f"  {number}. ")
    if rules.min_bet or rules.max_bet:
        say(f"Limits: {rules.limits(coins)}.", lead="  ")


def show_forecast(rules: Rules, seats: int) -> None:
    for notice in game_of(rules).strategy.forecast(rules, seats):
        say(notice, fg="yellow")
    line()
