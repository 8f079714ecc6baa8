"""The game master's sheet: findings and rulings in two columns, on one page where they fit."""

from collections.abc import Sequence
from itertools import takewhile

from taverndice.core.report import Section
from taverndice.core.styles import STYLES
from taverndice.core.text import figure
from taverndice.games.registry import game_of
from taverndice.handouts import Den, Gambler
from taverndice.handouts.blocks import Block, Column, height, kept, stack
from taverndice.handouts.canvas import Canvas, Type
from taverndice.handouts.page import MARGIN, Subject, area, masthead, page

GUTTER = 8.0
SIZES = (11, 10.5, 10, 9.5, 9, 8.5)


def plain_findings(subject: Subject) -> list[Section]:
    """What any game can say of itself."""
    rules = subject.rules
    strategy = game_of(subject.rules).strategy
    styles = [(role, strategy.describe(rules, style)) for style, role in STYLES.items()]
    forecast = strategy.forecast(rules, rules.seats[0])
    npcs = Section("NPCs", rows=styles)
    return [Section("What to expect", forecast), npcs] if forecast else [npcs]


def _about(den: Den, subject: Subject) -> Section:
    """Who is there, and how to play each of them."""
    rows = [_gambler(den.bank, "banks", subject)] if den.bank else []
    for who in den.regulars:
        assert who.style
        how = game_of(subject.rules).strategy.describe(subject.rules, who.style)
        rows.append(_gambler(who, STYLES[who.style], subject, how))
    return Section(den.name, den.secrets, rows=rows)


def _gambler(who: Gambler, role: str, subject: Subject, how: str = "") -> tuple[str, str]:
    purse = subject.coins.show(who.purse)
    told = f"{purse}; sleight {figure(who.sleight, '+d')}, notice {who.notice}."
    if who.habit:
        told += f" Tries a {who.habit} by habit."
    return f"{who.name}\n({role})", f"{told} {how}".strip()


def draw(canvas: Canvas, subject: Subject, findings: Sequence[Section]) -> None:
    if den := subject.reckoning.den:
        findings = [_about(den, subject), *findings]
    whole, room = area(canvas)
    top = masthead(whole, subject, "For the game master’s eyes only")
    column, room = Column(canvas, (whole.width - GUTTER) / 2), room - height(top)
    for size in SIZES:
        columns = _flow(_blocks(column, subject, findings, Type(size)), room)
        if len(columns) <= 2:
            break
    for first in range(0, len(columns), 2):
        with page(canvas, subject):
            stack(top, MARGIN, MARGIN)
            for at, blocks in enumerate(columns[first : first + 2]):
                stack(blocks, MARGIN + at * (column.width + GUTTER), MARGIN + height(top))


def _blocks(
    column: Column, subject: Subject, findings: Sequence[Section], type: Type
) -> list[Block]:
    """The last finding comes after the rulings, so that a long chart has the second column."""
    small, large = Block(type.em * 0.4), Block(type.em * 0.9)

    def found(section: Section) -> list[Block]:
        body = column.heading(section.title, type)
        for text in section.text:
            body += [*column.paragraph(text, type), small]
        if section.warning:
            body += [*column.paragraph(section.warning, Type(type.size, "Bold")), small]
        if not section.rows:
            return body
        return [*kept(body), *column.table(section.head, section.rows, section.align, type), small]

    def listing(title: str, items: Sequence[str]) -> list[Block]:
        return kept(column.heading(title, type) + column.items(items, type)) if items else []

    parts = [
        *map(found, findings[:-1]),
        listing("Finer points", subject.words.details),
        listing("Rulings (ours, not the inventor’s)", subject.words.rulings),
        found(findings[-1]),
    ]
    return [block for part in parts for block in (*part, large)]


def _flow(blocks: Sequence[Block], room: float) -> list[list[Block]]:
    """Blocks that keep together move on together, unless no column could hold them."""
    columns: list[list[Block]] = [[]]
    for at, block in enumerate(blocks):
        run = height(list(takewhile(lambda each: each.keep, blocks[at:])))
        whole = run <= room - height(block.head) and not blocks[at - 1].keep
        if block.draw and height(columns[-1]) + (run if whole else block.height) > room:
            columns.append(list(block.head))
        columns[-1].append(block)
    return columns
