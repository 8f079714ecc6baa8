"""Practice: a phone's own board and moves, with a coach beside them."""

import json
from typing import NamedTuple

from taverndice.analysis import coaching
from taverndice.core.game import Rules
from taverndice.games.records import read_record
from taverndice.live import sums
from taverndice.live.log import LogLine
from taverndice.live.pages.phone import Dock, Stage, Top, phone_view
from taverndice.live.practice import TABLE_OPEN
from taverndice.live.table_view import RulesView
from taverndice.live.viewers import Viewer
from taverndice.tavern.play.tables import matches
from taverndice.tavern.tavern import Tavern

SHORT_GAME = 100  # moves, which are weighed in a moment


class WayBack(NamedTuple):
    address: str
    table_open: bool


class Coaching(NamedTuple):
    remark: str  # on the latest choice
    costly: bool
    reckoning: str  # of luck and choices, once the game is over
    lesson: str


class PracticeView(NamedTuple):
    top: Top
    way_back: WayBack
    stage: Stage
    log: tuple[LogLine, ...]
    info: RulesView | None
    coach: Coaching
    action: Dock


def practice_view(
    tavern: Tavern, viewer: Viewer, table_id: int | None, way_back: str
) -> PracticeView:
    phone = phone_view(tavern, viewer, table_id)
    assert phone.stage.playing, "a learner cannot leave their table"
    return PracticeView(
        top=phone.top,
        way_back=WayBack(way_back, bool(tavern.db.tracker.recall(TABLE_OPEN))),
        stage=phone.stage,
        log=phone.log,
        info=phone.info,
        coach=_coaching(tavern, phone.stage.playing.game.id),
        action=phone.action._replace(bets=()),
    )


def _coaching(tavern: Tavern, game_id: int) -> Coaching:
    playing = matches.match(tavern, game_id)
    lesson = coaching.lesson(playing.position.before_roll, tavern.coins)
    if not tavern.gives_hints:
        return Coaching("", False, "", lesson)
    record = matches.record(tavern, playing)
    quick = not playing.rules.solves_slowly(["perfect"])
    remark = reckoning = None
    if choices := coaching.choices(record):
        remark = sums.known(tavern, coaching.remark, *choices[-1], tavern.coins, quick=quick)
    if playing.ended:
        quick = quick and len(record.moves) <= SHORT_GAME
        reckoning = sums.known(tavern, _reckon, playing.rules, record.text(), quick=quick)
    if not remark:
        return Coaching("", False, reckoning or "", lesson)
    return Coaching(remark.text, bool(remark.cost), reckoning or "", lesson)


def _reckon(rules: Rules, written: str) -> str:
    """A host goes by the rules in choosing where to work it out."""
    return coaching.luck_and_choices(read_record(json.loads(written)))
