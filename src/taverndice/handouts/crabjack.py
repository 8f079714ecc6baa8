"""Crabjack on paper: its emblem, its mat, and what goes on its sheet."""

from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import cast

from taverndice.analysis import bankroll, bankroll_report
from taverndice.core.errors import TavernError
from taverndice.core.report import Section
from taverndice.core.styles import STYLES
from taverndice.games.crabjack import advice, report, strategy
from taverndice.games.crabjack.cheating_report import priced
from taverndice.games.crabjack.rules import CrabjackRules
from taverndice.handouts import shapes
from taverndice.handouts.blocks import Block, Column, fitted, height, stack
from taverndice.handouts.canvas import BLACK, GREY, PALE, WHITE, Canvas, Type
from taverndice.handouts.page import MARGIN, Subject, area, masthead, page

SPOTS_ACROSS = 7
WIDEST_STEP = 38.0


def emblem(column: Column, subject: Subject, scale: float) -> Block:
    dice = cast(CrabjackRules, subject.rules).dice
    dice = dice if len(dice) <= 8 else tuple(sorted(set(dice)))
    step = min(25 * scale, column.width / len(dice))

    def draw(x: float, y: float) -> None:
        for at, sides in enumerate(dice):
            across = x + column.width / 2 + step * (at - (len(dice) - 1) / 2)
            shapes.emblem(column.canvas, sides, across, y + step / 2, step * 0.44)

    return Block(step, draw)


def findings(subject: Subject) -> list[Section]:
    rules = cast(CrabjackRules, subject.rules)
    coins = subject.coins
    games = subject.reckoning.games
    risk = subject.reckoning.risk
    cheats = subject.reckoning.cheats
    bankroll.check_risk(risk)
    try:
        cheating = priced(rules, cheats)
    except TavernError:  # too long a sum for a trick, but never for a crooked house
        cheating = priced(rules, replace(cheats, kinds=()))
    try:
        net = bankroll_report.house(rules, coins, subject.stake, games, risk)
    except TavernError:  # too long a sum for these payouts, but the worst case is always known
        net = bankroll_report.house(rules, coins, subject.stake, games, Fraction(0))
    return [
        replace(report.verdict(rules, coins), title="The edge"),
        replace(net.sections[0], warning=""),  # the verdict has just given it
        replace(report.return_table(rules), text=()),  # its exact fraction is no use at a table
        *([_styles(rules)] if rules.has_choices and not subject.reckoning.den else []),
        *cheating.sections,
        *([advice.strategy_chart(rules)] if rules.has_choices else []),
    ]


def _styles(rules: CrabjackRules) -> Section:
    rows = [
        (role, strategy.describe(rules, style), report.house_edge(rules, style))
        for style, role in STYLES.items()
    ]
    return Section("NPC styles", (), ("Style", "How to play it", "House edge"), rows, "<<>")


def mat(canvas: Canvas, subject: Subject) -> None:
    rules = cast(CrabjackRules, subject.rules)
    column, room = area(canvas)
    gap, caption = Block(2.5, stretch=1), Type(12, "Italic")
    above = [
        *masthead(column, subject, "Take each die from its spot as you roll it"),
        gap,
        *_spots(column, rules.dice),
        gap,
        column.rule(0.2, 2),
        *column.centred("Move a coin along to keep the total", caption),
        gap,
    ]
    below = [gap, *fitted(lambda scale: _payouts(column, subject, Type(13 * scale)), 46)]
    track = _track(column, rules, room - height(above + below))
    with page(canvas, subject):
        stack([*above, track, *below], MARGIN, MARGIN, room)


def _payouts(column: Column, subject: Subject, type: Type) -> list[Block]:
    heading = column.heading(f"On a bet of {subject.coins.show(subject.stake)}", type)
    return heading + column.table((), subject.posted(subject.stake), "<<", type, pad=0.2)


def _spots(column: Column, dice: tuple[int, ...]) -> list[Block]:
    across = ceil(len(dice) / ceil(len(dice) / SPOTS_ACROSS))
    step = min(column.width / across, 34)

    def row(some: tuple[int, ...]) -> Block:
        def draw(x: float, y: float) -> None:
            for at, sides in enumerate(some):
                middle = x + column.width / 2 + step * (at - (len(some) - 1) / 2)
                shapes.spot(column.canvas, sides, middle, y + shapes.SPOT + 1)

        return Block(2 * shapes.SPOT + 2, draw)

    return [row(dice[at : at + across]) for at in range(0, len(dice), across)]


def _track(column: Column, rules: CrabjackRules, room: float) -> Block:
    """A winding road from 0 to one past the limit, with steps as large as the room allows."""
    canvas = column.canvas
    count = rules.limit + 2

    def size(across: int) -> float:
        return min(column.width / across, room / ceil(count / across), WIDEST_STEP)

    # Slightly smaller steps are worth it for a fuller last row.
    across = max(range(count, 0, -1), key=lambda n: size(n) * (count / (count + -count % n)) ** 2)
    step = size(across)
    stride = min(column.width / across, step * 1.25)

    def draw(x: float, y: float) -> None:
        left = x + (column.width - stride * (across - 1)) / 2
        places = [
            (left + stride * (across - 1 - at if row % 2 else at), y + step * (row + 0.5))
            for row, at in (divmod(total, across) for total in range(count))
        ]
        canvas.line(places, step * 0.06, GREY)
        for total, (middle, level) in enumerate(places):
            _step(canvas, rules, total, middle, level, step * 0.41)

    return Block(step * ceil(count / across), draw)


def _step(canvas: Canvas, rules: CrabjackRules, total: int, x: float, y: float, r: float) -> None:
    target, bust = total in rules.targets, total > rules.limit
    ink = WHITE if target else BLACK
    if bust:
        canvas.shape(shapes.arc(x, y, r * 1.06, 22, 337, 45), r * 0.08, PALE)
    else:
        canvas.circle(x, y, r, r * 0.035, BLACK if target else WHITE)
    if target:
        canvas.circle(x, y, r * 0.9, r * 0.025, ink=WHITE)
    note = _note(rules, total) if r > 8 else ""
    type = Type(r * (1.8 if bust else 2.3), "Bold", ink)
    canvas.label("Bust" if bust else str(total), x, y - r * 0.12 if note else y, type)
    if note:
        canvas.label(note, x, y + r * 0.44, Type(r * 0.78, "Italic", ink))


def _note(rules: CrabjackRules, total: int) -> str:
    if total > rules.limit:
        return f"over {rules.limit}"
    if rules.decide(total, len(rules.dice) - 1) == "first_one":
        return "ends if first"
    if total in rules.targets:
        return "target"
    return "" if total else "start"
