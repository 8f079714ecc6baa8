"""King's Dice on paper: its emblem, its mat, and what goes on its sheet."""

from dataclasses import replace
from math import ceil
from typing import cast

from taverndice.core.report import Section
from taverndice.games.kings_dice import advice, report
from taverndice.games.kings_dice.rules import KingsDiceRules
from taverndice.handouts import shapes
from taverndice.handouts.blocks import Block, Column, fitted, height, stack
from taverndice.handouts.canvas import GREY, Canvas, Type
from taverndice.handouts.page import MARGIN, Subject, area, masthead, page

POOL = 41.0  # its radius
GUTTER = 10.0
# The hands that the cash-in table lists, and in how many columns. Long amounts get a later one.
CASH_INS = (
    ((*range(1, 21), *range(30, 101, 10)), 4),
    ((*range(1, 11), 20, 30, 50, 100), 2),
    ((1, 2, 5, 10, 20, 50), 1),
)


def emblem(column: Column, subject: Subject, scale: float) -> Block:
    rules = cast(KingsDiceRules, subject.rules)
    canvas = column.canvas

    def draw(x: float, y: float) -> None:
        x, y = x + column.width / 2, y + 31 * scale
        shapes.crown(canvas, x, y - 17 * scale, 9.5 * scale)
        shapes.emblem(canvas, rules.kings_die, x, y, 15 * scale)
        for across, pips in ((-50, 3), (-29, 6), (29, 5), (50, 4)):
            shapes.emblem(canvas, rules.die, x + across * scale, y, 9.5 * scale, pips)

    return Block(47 * scale, draw)


def findings(subject: Subject) -> list[Section]:
    rules = cast(KingsDiceRules, subject.rules)
    return [
        replace(report.verdict(rules, [2]), title="The edge"),
        report.length_and_swing(rules, subject.coins, subject.stake),
        advice.strategy_chart(rules),
        *([] if subject.reckoning.den else [report.style_costs(rules)]),  # a den has its own people
        advice.endgames(rules),
    ]


def mat(canvas: Canvas, subject: Subject) -> None:
    column, room = area(canvas)
    half = Column(canvas, (column.width - GUTTER) / 2)
    gap = Block(4, stretch=1)
    above = [*masthead(column, subject, "Roll into the pool"), gap, _pool(column, subject), gap]

    def build(scale: float) -> list[Block]:
        type = Type(11 * scale)
        words = subject.words
        order = half.heading("A round", type) + half.items(words.steps, type, numbered=True)
        tie = half.heading("A tie", type) + half.items(words.details, type)

        def both(x: float, y: float) -> None:
            stack(order, x, y)
            stack(tie, x + half.width + GUTTER, y)

        return [Block(max(height(order), height(tie)), both), gap, *_cash_in(column, subject, type)]

    with page(canvas, subject):
        stack(above + fitted(build, room - height(above)), MARGIN, MARGIN, room)


def _pool(column: Column, subject: Subject) -> Block:
    rules = cast(KingsDiceRules, subject.rules)
    canvas = column.canvas
    caption = Type(12, "Italic")

    def draw(x: float, y: float) -> None:
        left, right = x + 21, x + column.width - 21
        middle = x + column.width / 2
        y += POOL
        shapes.crown(canvas, left, y - 14, 8)
        shapes.spot(canvas, rules.kings_die, left, y)
        canvas.label("The King’s Die", left, y + 18, caption)
        canvas.circle(middle, y, POOL, 0.9)
        canvas.circle(middle, y, POOL - 1.8, 0.25)
        canvas.label("The pool", middle, y, Type(26, "Italic", GREY))
        for call, level in (("add", y - 22), ("subtract", y + 16)):
            shapes.spot(canvas, rules.die, right, level)
            canvas.label(f"Tie: {call}", right, level + 15.5, caption)

    return Block(2 * POOL, draw)


def _cash_in(column: Column, subject: Subject, type: Type) -> list[Block]:
    rules = cast(KingsDiceRules, subject.rules)
    coins = subject.coins
    worth = rules.die_worth(subject.stake)
    most = rules.dice_each * rules.seats[-1]
    for hands, across in CASH_INS:
        rows = [(str(hand), coins.show(hand * worth)) for hand in hands if hand <= most]
        narrow = Column(column.canvas, (column.width + GUTTER) / across - GUTTER)
        if all(column.canvas.measure("Dice  " + pay, type) < narrow.width for _, pay in rows):
            break
    down = ceil(len(rows) / across)
    tables = [
        narrow.table(("Dice", "Worth"), rows[at : at + down], "<>", type)
        for at in range(0, len(rows), down)
    ]

    def draw(x: float, y: float) -> None:
        for at, table in enumerate(tables):
            stack(table, x + at * (narrow.width + GUTTER), y)

    said = " ".join(f"{when} {pays}." for when, pays in subject.posted(subject.stake))
    return [
        *column.heading("Cashing in", type),
        *column.paragraph(f"{said} For other hands, add rows together.", type),
        Block(type.em * 0.5),
        Block(max(map(height, tables)), draw),
    ]
