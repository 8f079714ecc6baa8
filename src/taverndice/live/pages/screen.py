"""The big screen, which only watches."""

import json
from typing import NamedTuple

from taverndice.core.game import Rules
from taverndice.core.money import Coins
from taverndice.live import log
from taverndice.live.actions import Panels, Row
from taverndice.live.log import LogLine
from taverndice.live.pages.setting import Setting, setting_of
from taverndice.live.panels import bets, door, night_story
from taverndice.live.panels.door import WayIn
from taverndice.live.panels.night_story import Story
from taverndice.live.table_view import TableView
from taverndice.live.views import View
from taverndice.tavern.people import characters
from taverndice.tavern.people.characters import Member
from taverndice.tavern.play.tables import tables
from taverndice.tavern.tavern import Tavern, tracked

LOG_LINES = 7
PATTER_LINGERS = 5  # lines
MOST_GUESTS = 18
IN_A_ROW = 4  # boards
# What the boards and the speech bubble show already, and what is nobody's news.
FILLER = {"choice", "has-rolled", "patter", "sits", "agrees", "driven", "hurries", "slows"}


class Speech(NamedTuple):
    who: Member | None  # nobody, for a notice
    words: str


class Head(NamedTuple):
    table_id: int
    title: str
    pinned: bool
    banker: Member | None
    speech: Speech | None
    roomy: bool  # whether the boards are in one row


class Guests(NamedTuple):
    shown: tuple[Member, ...] = ()
    unlisted: int = 0


class Lesson(NamedTuple):
    rules: Rules
    stake: int


class Stage(NamedTuple):
    coins: Coins
    guests: Guests = Guests()  # who is here, and on no board
    table: TableView | None = None
    lesson: Lesson | None = None  # until its first game
    story: Story | None = None


class Door(NamedTuple):
    way_in: WayIn
    large: bool


class Margin(NamedTuple):
    betting: bool  # whether the table is pausing for side bets
    bets: tuple[Row, ...]
    things: Panels


class ScreenView(NamedTuple):
    head: Head | None
    notices: Panels
    stage: Stage
    door: Door
    setting: Setting
    bets: Margin
    log: tuple[LogLine, ...]


def screen_view(tavern: Tavern, view: View, asked: int | None) -> ScreenView:
    table = view.table
    wagers = tuple(bet for panel in view.slot("bets") for bet in panel.rows)
    betting = table is not None and bets.called_for(tavern, table.id)
    spoken = None if view.slot("notice") else _spoken(view.log)
    news = tuple(line for line in view.log if line.event not in FILLER and line != spoken)
    return ScreenView(
        head=_head(tavern, table, asked, spoken) if table else None,
        notices=view.slot("notice"),
        stage=_stage(tavern, table),
        door=Door(door.on_screen(tavern), large=not (table and table.games)),
        setting=setting_of(table),
        bets=Margin(betting, wagers, view.slot("table")),
        log=news[-LOG_LINES:],
    )


def _head(tavern: Tavern, table: TableView, asked: int | None, spoken: LogLine | None) -> Head:
    return Head(
        table_id=table.id,
        title=table.title,
        pinned=table.id == asked,
        banker=_banker(tavern, table),
        speech=_speech(tavern, table.id, spoken) if spoken else None,
        roomy=len(table.games) <= IN_A_ROW,
    )


def _banker(tavern: Tavern, table: TableView) -> Member | None:
    if table.format == "turns" and table.game:
        return characters.member(tavern, table.game.people[-1])
    return tables.table(tavern, table.id).house


def _spoken(lines: tuple[LogLine, ...]) -> LogLine | None:
    """The game master's words come before an NPC's own."""
    patter = (line for line in reversed(lines[-PATTER_LINGERS:]) if line.event == "patter")
    return log.cry(lines) or next(patter, None)


def _speech(tavern: Tavern, table_id: int, line: LogLine) -> Speech:
    said = json.loads(line.data)
    for who in tables.table(tavern, table_id).company:
        if line.kind == "patter" and who.name == said.get("who"):
            return Speech(who, said["line"])
    return Speech(None, line.text)


def _stage(tavern: Tavern, table: TableView | None) -> Stage:
    if not table:
        return Stage(tavern.coins, _guests(tavern, None), story=night_story.story(tavern))
    if not table.games:
        terms = tables.terms(tavern, table.id)
        lesson = Lesson(terms.rules, terms.stake)
        return Stage(tavern.coins, _guests(tavern, table.id), table, lesson)
    if table.format != "house":
        return Stage(tavern.coins, table=table)
    playing = frozenset(game.people[0] for game in table.games)
    return Stage(tavern.coins, _guests(tavern, table.id, playing), table)


@tracked
def _guests(tavern: Tavern, table_id: int | None, but: frozenset[int] = frozenset()) -> Guests:
    """Those who sit here, and then those who have come in and sit nowhere."""
    seated = tables.table(tavern, table_id).seated if table_id else []
    standing = (who for who in characters.visitors(tavern) if not tables.tables_of(tavern, who))
    here = (*seated, *(characters.member(tavern, who) for who in standing))
    guests = tuple(who for who in here if who.id not in but)
    return Guests(guests[:MOST_GUESTS], len(guests[MOST_GUESTS:]))
