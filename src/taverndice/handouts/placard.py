"""The placard: what the house tells its guests. It asks no solver, so it gives nothing away."""

import re
from collections.abc import Callable

from taverndice.core.text import listed
from taverndice.games.rules_files import PRESETS, preset
from taverndice.handouts import shapes
from taverndice.handouts.blocks import Block, Column, fitted, height, stack
from taverndice.handouts.canvas import Canvas, Type
from taverndice.handouts.page import MARGIN, Subject, area, page

INSET = 15.0  # from the frame to the text

_ASIDE = re.compile(r", | (?=for \d)")  # before "profit 5 gp" or "for 20 dice"

Emblem = Callable[[Column, Subject, float], Block]  # at a scale


def draw(canvas: Canvas, subject: Subject, emblem: Emblem | None) -> None:
    whole, tall = area(canvas)
    column = Column(canvas, whole.width - 2 * INSET)
    room = tall - 20
    rules, words = subject.rules, subject.words
    # Rules that set no limits may still be played at a place that does, so nothing is promised.
    limited = rules.min_bet or rules.max_bet
    limits = f"{rules.stake_word.title()}s: {rules.limits(subject.coins)}"
    small_print = list(words.details)
    if rules.stake_step > 1:
        step = subject.coins.show(rules.stake_step)
        small_print.insert(0, f"{rules.stake_word.title()}s go in steps of {step}.")

    def build(scale: float) -> list[Block]:
        gap = Block(3.5 * scale, stretch=1)
        return [
            Block(0, stretch=0.7),
            *_names(column, subject, scale),
            gap,
            emblem(column, subject, scale) if emblem else divider(column, scale),
            gap,
            gap,
            *column.items(words.steps, Type(16.5 * scale), numbered=True),
            gap,
            *_payouts(column, subject, Type(13.5 * scale)),
            *([gap, *column.centred(limits, Type(16.5 * scale, "Bold"))] if limited else []),
            *_people(column, subject, Type(13.5 * scale, "Italic")),
            gap,
            *column.centred(" ".join(small_print), Type(10.5 * scale, "Italic")),
            Block(0, stretch=0.7),
        ]

    with page(canvas, subject):
        shapes.frame(canvas, MARGIN, MARGIN, MARGIN + whole.width, MARGIN + tall)
        stack(fitted(build, room), MARGIN + INSET, MARGIN + 10, room)


def _people(column: Column, subject: Subject, type: Type) -> list[Block]:
    den = subject.reckoning.den
    if not den:
        return []
    told = []
    if den.bank and den.bank.name != den.name:
        told.append(f"{den.bank.name} banks.")
    if den.regulars:
        told.append(f"At the table: {listed(who.name for who in den.regulars)}.")
    return column.centred(" ".join(told), type) if told else []


def _names(column: Column, subject: Subject, scale: float) -> list[Block]:
    blocks = []
    if subject.tavern:
        blocks += column.title(subject.tavern, Type(28 * scale, "Italic"))
        blocks.append(divider(column, scale))
    # In "Crabjack, ones lose", what follows a game's own name is a subtitle.
    known = "|".join(re.escape(preset(key).name) for key in sorted(PRESETS))
    parts = re.fullmatch(rf"({known}),? (.+)", subject.rules.name)
    name, variant = parts.groups() if parts else (subject.rules.name, "")
    blocks += column.title(name, Type(72 * scale, "Bold"))
    return blocks + (column.title(variant, Type(24 * scale, "Italic")) if variant else [])


def divider(column: Column, scale: float) -> Block:
    def draw(x: float, y: float) -> None:
        x, y = x + column.width / 2, y + 3 * scale
        for side in (-1, 1):
            column.canvas.line([(x + 7.5 * side, y), (x + 40 * side, y)], 0.3)
            shapes.lozenge(column.canvas, x + 4.2 * side, y, 0.9)
        shapes.lozenge(column.canvas, x, y, 1.7)

    return Block(6.5 * scale, draw)


def _usual_stakes(subject: Subject) -> list[int]:
    """The stake, between the house's limits or else a small one and a large one."""
    rules, stake = subject.rules, subject.stake
    ends = {
        limit
        if limit and limit in rules.stakes
        else rules.round_stake(limit or near, subject.coins)
        for limit, near in ((rules.min_bet, stake // 10), (rules.max_bet, stake * 5))
    }
    return sorted({stake, *ends})


def _payouts(column: Column, subject: Subject, type: Type) -> list[Block]:
    def table(stakes: list[int]) -> list[Block]:
        head = [subject.rules.stake_word.title(), *map(subject.coins.show, stakes)]
        rows = [
            [posts[0][0], *(_ASIDE.sub("\n", pays, 1) for _, pays in posts)]
            for posts in zip(*map(subject.posted, stakes), strict=True)
        ]
        body = column.table(head, rows, "<" + "^" * len(stakes), type, "Bold", pad=0.28)
        return [column.rule(0.7, type.em * 0.3), *body, column.rule(0.7, type.em * 0.3)]

    # Long amounts read better in one wide column than in three narrow ones.
    several = table(_usual_stakes(subject))
    return several if height(several) <= 20 * type.em else table([subject.stake])
