"""The topics of King's Dice. Only the worker loads this."""

from dataclasses import replace

from taverndice.core.text import figure
from taverndice.games.kings_dice import advice, report
from taverndice.games.kings_dice.rules import KingsDiceRules
from taverndice.web.workshop.charts import Bar, Bars
from taverndice.web.workshop.topics import Finding, Question, beside

Asked = Question[KingsDiceRules]


def verdict(asked: Asked) -> Finding:
    return Finding(report.verdict(asked.rules, (2, 4)))


def length(asked: Asked) -> Finding:
    rules, coins = asked.rules, asked.coins
    stake = asked.stake
    table = report.length_and_swing(rules, coins, stake)
    lengths, swings = [], []
    die = rules.die_worth(stake) / coins.main.worth
    places = 0 if stake >= 5 * coins.main.worth else 2  # the table has them to the last coin
    for outlook, (_, usual, long, *_) in zip(report.outlooks(rules), table.rows, strict=True):
        label = f"{outlook.players} players"
        rounds = (
            (outlook.long_rounds or outlook.longest, "faint"),
            (outlook.median_rounds or outlook.longest, "solid"),
        )
        bad, good = outlook.low * die, outlook.high * die
        swing = " to ".join(figure(end, f"+z,.{places}f") for end in (bad, good))
        lengths.append(Bar(label, f"{usual}, at times {long}" if long != usual else usual, rounds))
        swings.append(Bar(label, swing, ((bad, "loss"), (good, "gain"))))
    won = f"One player’s result, in {coins.main.plural}"
    staking = f"Swing, staking {coins.show(stake)}"
    charts = [
        Bars.of("Length of a game", "Rounds", lengths, solid="Usual game", faint="Long game"),
        Bars.of(staking, won, swings, loss="Bad result", gain="Good result"),
    ]
    return Finding(replace(table, text=()), charts, small_print=table.text, folded=True)


def compared(asked: Asked) -> Finding:
    def figures(rules: KingsDiceRules) -> dict[str, str]:
        stake = rules.usual_stake(asked.coins)
        table = report.length_and_swing(rules, asked.coins, stake, [asked.dials.players])
        cells = zip(table.head[1:], table.rows[0][1:], strict=True)
        return {"At a stake of": asked.coins.show(stake), **dict(cells)}

    return beside(asked, figures)


def skill(asked: Asked) -> Finding:
    table = report.skill(asked.rules, asked.dials.players)
    said = table.text[0].replace("its standard error", "about how far it may be off")
    return Finding(replace(table, text=[said]))


def strategy(asked: Asked) -> Finding:
    return Finding(advice.strategy_chart(asked.rules))
