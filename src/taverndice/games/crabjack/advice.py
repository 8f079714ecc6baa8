"""Which die to roll, in words and tables: from one position, or as a chart of them all."""

import re
from collections.abc import Sequence

from taverndice.core.dice import Dice
from taverndice.core.errors import TavernError, Unreadable
from taverndice.core.moves import Choose
from taverndice.core.prompts import Choosing
from taverndice.core.report import Report, Section
from taverndice.core.text import items, quoted, ranges, share, tidy
from taverndice.games.crabjack import strategy
from taverndice.games.crabjack.chart import Row, chart
from taverndice.games.crabjack.narration import outcome_name
from taverndice.games.crabjack.play import PLAYER, Crabjack, start
from taverndice.games.crabjack.rules import CrabjackRules
from taverndice.games.crabjack.solver import solve


def after_rolls(rules: CrabjackRules, typed: str) -> Crabjack:
    """Play these rolls, so that the game itself refuses what cannot have happened."""
    state = start(rules, rules.stake_step)
    joined = re.sub(r"\bd (?=\d)", "d", re.sub(" ?[=:] ?", "=", tidy(typed)))
    for word in map(str, items(joined)):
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


def advice(state: Crabjack) -> Report:
    values = solve(state.rules).values(state.left, state.total)
    hint = strategy.hint(state)
    reason = "; ".join(filter(None, [hint.reason, strategy.temptation(state)]))
    section = Section(
        f"At a total of {state.total}, roll the {hint.option}",
        [f"{reason}."],
        ("Die", "Return", "On this roll"),
        [(f"d{die}", share(back), strategy.prospects(state, die)) for die, back in values.items()],
        "<><",
    )
    named = {f"d{die}": back for die, back in values.items()}
    return Report([section], {"best": hint.option, "values": named, "reason": reason})


def strategy_chart(rules: CrabjackRules, strayed: bool = False) -> Section:
    found = chart(rules, strayed)
    if not found.blocks:
        return Section("Strategy chart", ["With one die there is nothing to choose."])
    rows = [
        ("" if at else ranges(block.totals), _condition(row, at), " ".join(_names(row.order)))
        for block in found.blocks
        for at, row in enumerate(block.rows)
    ]
    if not found.complete:
        scope = "A whole chart for these rules is too long, so this has the first two rolls only."
    elif strayed:
        scope = "It is perfect play from any position."
    else:
        scope = "Followed from the first roll, it is perfect play."
    how = "Find your total, and roll the first die listed that you still have, or your last die."
    if not any(condition for _, condition, _ in rows):
        plain = [(totals, order) for totals, _, order in rows]
        return Section("Strategy chart", [f"{how} {scope}"], ("Total", "Roll"), plain, "><")
    said = f"{how} Where a total has several rows, use the first that fits. {scope}"
    return Section("Strategy chart", [said], ("Total", "If you have", "Roll"), rows, "><<")


def _names(dice: Sequence[int]) -> list[str]:
    return [f"d{die}" for die in dice]


def _condition(row: Row, at: int) -> str:
    parts = _names(row.holding) + [f"no {name}" for name in _names(row.without)]
    return "anything else" if at and not parts else ", ".join(parts)
