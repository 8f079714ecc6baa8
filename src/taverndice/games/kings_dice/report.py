"""King's Dice odds and advice in words and tables, for every face."""

from collections.abc import Sequence
from dataclasses import asdict

from taverndice.core.dice import dice_count
from taverndice.core.errors import TavernError
from taverndice.core.money import Coins
from taverndice.core.report import Report, Section
from taverndice.core.styles import STYLES
from taverndice.core.text import counted, listed, percent
from taverndice.games.kings_dice import strategy, styles, survey
from taverndice.games.kings_dice.rules import MAX_DICE_EACH, KingsDiceRules
from taverndice.games.kings_dice.survey import ORDINARY, Estimate, Outlook
from taverndice.games.kings_dice.weighing import weigh

DEFAULT_PLAYERS = 2
TABLE_SIZES = (2, 3, 4, 5, 6, 8, 12)
MAX_ROWS = 12
WORTH_LEARNING = 0.05  # dice


def odds(rules: KingsDiceRules, coins: Coins, players: int | None = None) -> Report:
    players = DEFAULT_PLAYERS if players is None else players
    rules.check_seats(players)
    sizes = sorted({*TABLE_SIZES, players})
    outlook = survey.outlook(rules, players)
    sections = [
        verdict(rules, [players]),
        length_and_swing(rules, coins, sizes),
        seat_advantage(rules, players),
        skill(rules, players),
        strategy_chart(rules),
    ]
    if players == 2:
        sections += [style_costs(rules), endgames(rules)]
    data = {
        "return": strategy.Solution.expected_return,
        **asdict(outlook),
        "seats": [asdict(gain) for gain in survey.seat_gains(rules, players)],
        "skill": {style: asdict(gain) for style, gain in _skill(rules, players).items()},
        "by_players": [asdict(each) for each in outlooks(rules, sizes)],
    }
    return Report(sections, data)


def verdict(rules: KingsDiceRules, sizes: Sequence[int]) -> Section:
    opening = "There is no house and no edge: every coin staked is paid out."
    lengths = (outlook.length for outlook in outlooks(rules, sizes))
    return Section(rules.name, [" ".join([opening, *lengths])])


def outlooks(rules: KingsDiceRules, sizes: Sequence[int] = TABLE_SIZES) -> list[Outlook]:
    """The numbers behind `length_and_swing`, for a chart."""
    return [survey.outlook(rules, players) for players in sizes]


def length_and_swing(
    rules: KingsDiceRules, coins: Coins, sizes: Sequence[int] = TABLE_SIZES
) -> Section:
    stake, tables = rules.usual_stake(coins), outlooks(rules, sizes)

    def row(outlook: Outlook) -> list[str]:
        lengths = outlook.median_rounds, outlook.long_rounds
        return [
            str(outlook.players),
            *(f"{rounds:,}" if rounds else f"over {outlook.longest:,}" for rounds in lengths),
            percent(outlook.broke, 0),
            *(coins.signed(dice * rules.die_worth(stake)) for dice in (outlook.low, outlook.high)),
        ]

    text = (
        f"From at least {min(table.games for table in tables):,} simulated games for each row, "
        f"between {STYLES[ORDINARY]}s who stake {coins.show(stake)}. One game in twenty is longer "
        "than a long one. One result in twenty is worse than a bad one, and one better than a good."
    )
    unfinished = any(table.long_rounds is None for table in tables)
    return Section(
        "Length and swing",
        [text],
        ["Players", "Usual rounds", "Long game", "Loses all", "Bad result", "Good result"],
        [row(table) for table in tables],
        ">>>>>>",
        'Where a length says "over", time was called then, so purses can swing farther.'
        * unfinished,
    )


def seat_advantage(rules: KingsDiceRules, players: int) -> Section:
    gains = survey.seat_gains(rules, players)
    if players == 2 and strategy.solve(rules).duel:
        holder = gains[-1]
        finding = "is worth nothing to either side"
        if holder.clear:
            finding = f"{'gains' if holder.mean > 0 else 'loses'} {abs(holder.mean):.2g} dice"
        return Section("Seats", [f"Under perfect play, starting with the King's Die {finding}."])
    finding = "Where one sits makes a difference."
    if not any(gain.clear for gain in gains):
        finding = "No seat has an advantage that stands out from the noise."
    places = [*map(str, range(1, players)), f"{players} (holder)"]
    return Section(
        "Seats",
        [f"{finding} These are simulated games between regulars, by first speaking order."],
        ["Speaks", "Dice a game"],
        [[place, _shown(gain)] for place, gain in zip(places, gains, strict=True)],
        "<>",
        _caveat(gains),
    )


def _skill(rules: KingsDiceRules, players: int) -> dict[str, Estimate]:
    return {
        style: survey.gain(rules, style, ORDINARY, players) for style in STYLES if style != ORDINARY
    }


def skill(rules: KingsDiceRules, players: int) -> Section:
    gains = _skill(rules, players)
    text = (
        f"What one player gains from {counted(players - 1, STYLES[ORDINARY])}, "
        f"with {dice_count(rules.dice_each)} at stake."
    )
    if any(gain.stderr for gain in gains.values()):
        text += " A figure with ± is simulated, and that is its standard error."
    rows = [
        [STYLES[style], _shown(gain), f"{gain.mean / rules.dice_each:+z.0%}".replace("-", "−")]
        for style, gain in gains.items()
    ]
    head = ["Plays as", "Dice a game", "Of the stake"]
    return Section("What skill is worth", [text], head, rows, "<>>", _caveat([*gains.values()]))


def style_costs(rules: KingsDiceRules) -> Section:
    costs = strategy.costs(rules)
    rows = [
        [role, f"{strategy.describe(rules, style)} {costs[style].capitalize()}."]
        for style, role in STYLES.items()
    ]
    return Section("NPC styles", head=["Plays as", "How, and what it costs"], rows=rows)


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
    title, duel = "Exceptions in a duel", strategy.solve(rules).duel
    if duel is None:
        return Section(title, ["This duel is too large to solve, so no exceptions are known."])
    found = duel.departures(styles.wanted(rules, "steady"))
    notable = sorted((each for each in found if each.gain >= WORTH_LEARNING), reverse=True)
    if not notable:
        return Section(title, [f"No exception gains the first speaker {WORTH_LEARNING} dice."])
    text = "Where the first speaker gains most by leaving the rule of thumb"
    text += ", as of the first round." if rules.max_rounds else "."
    rows = [
        [str(each.held), str(each.target), str(each.instead), f"{each.gain:.2f}"]
        for each in sorted(notable[:MAX_ROWS], key=lambda each: (each.held, each.target))
    ]
    return Section(title, [text], ["You hold", "Target", "Throw", "Dice gained"], rows, ">>>>")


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
    if sum(held) > (most := MAX_DICE_EACH * len(held)):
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


def _shown(gain: Estimate) -> str:
    return f"{gain.mean:+z.2f}".replace("-", "−") + f" ± {gain.stderr:.2f}" * bool(gain.stderr)


def _caveat(gains: Sequence[Estimate]) -> str:
    cut_short = any(gain.cut_short for gain in gains)
    return "Time was called on long games, so the true figures may be larger." * cut_short
