"""King's Dice odds in words and tables."""

from collections.abc import Sequence
from dataclasses import asdict

from taverndice.core.dice import dice_count
from taverndice.core.money import Coins
from taverndice.core.report import Report, Section
from taverndice.core.styles import STYLES
from taverndice.core.text import counted, figure, percent
from taverndice.games.kings_dice import strategy, survey
from taverndice.games.kings_dice.advice import endgames, strategy_chart
from taverndice.games.kings_dice.rules import KingsDiceRules
from taverndice.games.kings_dice.survey import ORDINARY, Estimate, Outlook

TABLE_SIZES = (2, 3, 4, 5, 6, 8, 12)


def odds(rules: KingsDiceRules, coins: Coins, players: int) -> Report:
    rules.check_seats(players)
    sizes = sorted({*TABLE_SIZES, players})
    outlook = survey.outlook(rules, players)
    sections = [
        verdict(rules, [players]),
        length_and_swing(rules, coins, rules.usual_stake(coins), sizes),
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
    rules: KingsDiceRules, coins: Coins, stake: int, sizes: Sequence[int] = TABLE_SIZES
) -> Section:
    tables = outlooks(rules, sizes)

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
    warning = ""
    if any(table.long_rounds is None for table in tables):
        warning = 'Where a length says "over", time was called then, so purses can swing farther.'
    return Section(
        "Length and swing",
        [text],
        ["Players", "Usual rounds", "Long game", "Loses all", "Bad result", "Good result"],
        [row(table) for table in tables],
        ">>>>>>",
        warning,
    )


def seat_advantage(rules: KingsDiceRules, players: int) -> Section:
    gains = survey.seat_gains(rules, players)
    if players == 2 and strategy.solve(rules).duel:
        holder = gains[-1]
        finding = f"is worth {'next to ' if holder.clear else ''}nothing to either side"
        if abs(holder.mean) >= 0.0005:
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
        [STYLES[style], _shown(gain), figure(gain.mean / rules.dice_each, "+z.0%")]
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


def compare(variants: Sequence[tuple[str, KingsDiceRules]], coins: Coins, players: int) -> Section:
    """A row for each variant, under its label."""
    rows = []
    warning = ""
    for label, rules in variants:
        rules.check_seats(players)
        stake = rules.usual_stake(coins)
        alone = length_and_swing(rules, coins, stake, [players])
        rows.append([label, coins.show(stake), *alone.rows[0][1:]])
        warning = warning or alone.warning
    text = (
        "From simulated games. One in twenty lasts more rounds than a long one. One result in "
        "twenty is worse than a bad one, and one better than a good."
    )
    head = ["Rules", "Stake", "Rounds", "Long", "Loses all", "Bad", "Good"]
    return Section(f"King's Dice for {players}", [text], head, rows, "<>>>>>>", warning)


def _shown(gain: Estimate) -> str:
    mean = figure(gain.mean, "+z.2f")
    return f"{mean} ± {gain.stderr:.2f}" if gain.stderr else mean


def _caveat(gains: Sequence[Estimate]) -> str:
    if any(gain.cut_short for gain in gains):
        return "Time was called on long games, so the true figures may be larger."
    return ""
