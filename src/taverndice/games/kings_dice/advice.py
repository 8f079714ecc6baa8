"""How many dice to throw, in words and tables: from one position, or as a rule of thumb."""

from collections.abc import Sequence

from taverndice.core.dice import dice_count
from taverndice.core.errors import TavernError
from taverndice.core.report import Report, Section
from taverndice.core.text import counted, listed
from taverndice.games.kings_dice import strategy, styles
from taverndice.games.kings_dice.rules import MAX_DICE_EACH, KingsDiceRules
from taverndice.games.kings_dice.weighing import weigh

MAX_ROWS = 12
WORTH_LEARNING = 0.05  # dice


def advice(
    rules: KingsDiceRules, held: Sequence[int], target: int, declared: Sequence[int] = ()
) -> Report:
    """For the next speaker. `held` is in speaking order, as at the round's start."""
    _check(rules, held, target, declared)
    weighed = weigh(rules, held, target, declared)
    values = dict(enumerate(weighed.values, 1))
    heard = f", having heard {listed(declared)}" if declared else ""
    text = [
        f"The target is {target}. You hold {dice_count(len(values))} and speak next{heard}.",
        f"Throw {weighed.reason}.",
    ]
    if weighed.exact and rules.max_rounds:
        text.append(f"This takes the round to be the first of {rules.max_rounds:,}.")
    shown = {weighed.best, *sorted(values, key=lambda count: -values[count])[:MAX_ROWS]}
    if len(values) > MAX_ROWS:
        text.append("The counts left out are worth no more than these.")
    rows = [[str(count), f"{values[count]:z.3f}"] for count in sorted(shown)]
    head = ["Throw", "Dice at the end" if weighed.exact else "Dice after the round"]
    data = {
        "best": weighed.best,
        "values": {str(count): value for count, value in values.items()},
        "exact": weighed.exact,
    }
    return Report([Section(rules.name, text, head, rows, ">>")], data)


def _check(
    rules: KingsDiceRules, held: Sequence[int], target: int, declared: Sequence[int]
) -> None:
    if len(held) not in rules.seats:
        raise TavernError(
            f"{rules.name} needs a hand for each of {rules.seats[0]} to {rules.seats[-1]} players, "
            f"not {len(held)}. List them in speaking order, such as 20,20."
        )
    if min(held) < 1:
        raise TavernError("The game is over once anyone holds no dice. Give everyone at least one.")
    most = MAX_DICE_EACH * len(held)
    if sum(held) > most:
        raise TavernError(
            f"That is {sum(held):,} dice. Players start with at most {MAX_DICE_EACH} each, "
            f"so {len(held)} hold up to {most:,}."
        )
    if not 1 <= target <= rules.kings_die:
        raise TavernError(f"The King's Die shows 1 to {rules.kings_die}, not {target}.")
    if len(declared) >= len(held):
        raise TavernError(
            "Everyone has declared, so nobody is left to advise. "
            f"List at most {counted(len(held) - 1, 'declaration')}."
        )
    for place, (count, hand) in enumerate(zip(declared, held, strict=False), 1):
        if not 1 <= count <= hand:
            raise TavernError(
                f"Speaker {place} holds {dice_count(hand)}, so declares 1 to {hand}, not {count}."
            )


def strategy_chart(rules: KingsDiceRules) -> Section:
    bands = styles.bands(styles.wanted(rules, "steady"))
    text = (
        "Throw this many dice, or all you hold if that is fewer, and break ties toward the target. "
        f"This is how the regular plays, and it {strategy.costs(rules)['steady']}."
    )
    rows = [[targets, str(count)] for targets, count in bands]
    return Section("Rule of thumb", [text], ["Target", "Dice"], rows, ">>")


def endgames(rules: KingsDiceRules) -> Section:
    """Where a duel's first speaker gains most by leaving the rule of thumb."""
    title = "Exceptions in a duel"
    duel = strategy.solve(rules).duel
    if duel is None:
        return Section(title, ["This duel is too large to solve, so no exceptions are known."])
    found = duel.departures(styles.wanted(rules, "steady"))
    notable = sorted((each for each in found if each.gain >= WORTH_LEARNING), reverse=True)
    if not notable:
        return Section(title, ["None is worth learning: keep to the rule of thumb."])
    text = "Where the first speaker gains most by leaving the rule of thumb"
    text += ", as of the first round." if rules.max_rounds else "."
    rows = [
        [str(each.held), str(each.target), str(each.instead), f"{each.gain:.2f}"]
        for each in sorted(notable[:MAX_ROWS], key=lambda each: (each.held, each.target))
    ]
    return Section(title, [text], ["You hold", "Target", "Throw", "Dice gained"], rows, ">>>>")
